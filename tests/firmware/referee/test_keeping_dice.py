"""Poker Dice and Liar Dice at the panel."""

import pytest


@pytest.fixture
def poker(party):
    party.start("poker", ("Ann", "Bob"), dice="poker")
    party.throws("K K 9 J A")
    return party


def test_kept_dice_may_stay_in_the_tray(poker):
    poker.throw("K Q Q", leave="K K")
    poker.press("ok")
    assert poker.moves[-1] == "Q Q K K K"
    assert poker.archive.fairness().sets[0].thrown == 5 + 3


def test_kept_dice_lifted_out_are_asked_for_with_the_likeliest_first(poker):
    poker.throws("K Q Q")
    assert poker.screen[:2] == ("Which were kept?", "> K K")
    poker.press("ok")
    assert poker.moves[-1] == "Q Q K K K"


def test_ok_with_nothing_moved_stands_but_a_double_tap_does_not(poker):
    assert "Throw again, or OK to stand" in poker.screen
    poker.press("ok", after=0.6)
    assert poker.turn == "Ann"
    poker.press("ok")
    assert poker.turn == "Bob"


def test_a_scripted_double_tap_does_not_stand_either(poker):
    poker.ask(poker.table.press("ok"))
    assert poker.turn == "Ann"


def test_picking_dice_up_does_not_stand(poker):
    poker.throw("", leave="K K")
    poker.press("ok", "ok")
    assert (poker.turn, len(poker.moves)) == ("Ann", 1)


@pytest.mark.parametrize(
    ("answer", "moves", "turn"),
    [("Ann again", ["9 9 9 Q A"], "Ann"), ("Bob", ["stand", "9 9 9 Q A"], "Bob")],
)
def test_when_all_five_move_it_asks_whose_throw_it_was(poker, answer, moves, turn):
    poker.throws("9 9 9 Q A")
    assert poker.screen[0] == "Ann again, or Bob?"
    poker.choose(answer)
    assert (poker.moves[1:], poker.turn) == (moves, turn)


def test_after_a_restart_the_same_five_dice_can_stand(poker):
    poker.switch_on()
    poker.rest()
    poker.choose("Resume")
    poker.press("ok")
    assert poker.turn == "Bob"


def test_dice_that_nobody_threw_are_not_the_next_players_throw(poker):
    poker.throws("9 9 9 Q A")
    poker.choose("Nobody threw")
    poker.press("ok")
    assert (poker.screen[0], poker.moves[1:]) == ("Nothing moved", ["stand"])


def test_a_die_on_the_floor_is_not_taken_for_a_kept_one(party):
    party.start("poker", ("Ann", "Bob"), dice="poker")
    party.throws("K K K K A")
    party.throw("9", leave="K K A")
    party.press("ok")
    party.choose("Wait for it")
    party.throw("J", leave="K K A 9")
    party.press("ok")
    assert party.moves[1:] == ["9 J K K A"]


def test_a_player_who_opens_the_next_round_is_not_asked_about_by_name_twice(poker):
    poker.press("ok")
    poker.throws("9 9 J Q A", "9 9 9 Q A")
    assert poker.screen[0] == "Which turn?"
    poker.choose("A new turn")
    assert (poker.turn, poker.state["round"]) == ("Bob", 2)


def test_a_forgotten_press_between_two_rethrows_is_offered(poker):
    poker.throw("K 9 9", leave="K K")
    poker.throw("A A", leave="K K K")
    poker.press("ok", "ok", "ok")
    assert poker.moves[1:] == ["9 9 K K K", "K K K A A"]


def test_without_a_camera_a_player_can_stand_or_enter_dice(poker):
    poker.see("blind", fault="no camera")
    poker.press("ok")
    poker.choose("Stand")
    assert poker.turn == "Bob"


def test_a_double_tap_does_not_name_a_loser(party):
    party.start("liar")
    party.press("ok")
    party.press("ok", after=0.2)
    assert (party.screen[0], party.moves) == ("Who lost?", [])


def test_a_round_of_liar_dice_is_one_question(party):
    party.start("liar")
    party.press("ok")
    assert party.screen[0] == "Who lost?"
    party.choose("Bob")
    assert party.state["dice_left"] == {"Ann": 5, "Bob": 4, "Cy": 5}


def test_a_forgotten_stand_that_ends_the_round_still_names_its_winner(poker):
    poker.press("ok")
    poker.throws("9 9 J Q A", "9 9 9 Q A")
    poker.choose("A new turn")
    assert poker.screen[:2] == ("Round 1", "Ann wins round 1")
    poker.throw("K K", leave="9 9 9")
    poker.press("ok")
    assert poker.moves[-1] == "9 9 9 K K"


def test_three_of_a_kind_leaves_room_to_say_how_to_stand(poker):
    poker.press("ok")
    poker.throws("Q Q Q 9 A")
    assert poker.screen[-3:] == (
        "Three Queens, 2 to go",
        "Beat K K A J 9",
        "Throw again, or OK to stand",
    )


def test_liar_dice_opens_by_saying_what_to_do(party):
    party.start("liar")
    assert "Round 1: throw, bid" in party.screen
    party.type("bid 2 3")
    assert "Bid: two 3s" in party.screen
    party.type("call Bob")
    assert party.screen[-2:] == ("Show dice in the tray", "Then OK. No dice? Just OK")


def test_a_spare_ok_while_liar_dice_are_shown_costs_nobody_a_die(party):
    party.start("liar")
    party.type("bid 2 3", "call Bob")
    party.throw("3 1 1 2 2")
    party.press("ok", "ok", "ok")
    assert party.screen[:4] == ("How many matched?", "1", "> Count the tray", "2")
    party.throw("3 4 4 5 5")
    party.press("ok")
    assert (party.moves[2:], party.view.question) == (["3 1 1 2 2", "3 4 4 5 5"], None)


def test_dice_that_land_close_the_question_that_stood_in_for_them(party):
    party.start("liar")
    party.type("bid 2 3", "call Bob")
    party.throws("3 1 1 2 2")
    party.press("ok")
    assert party.screen[0] == "How many matched?"
    party.throw("3 4 4 5 5")
    assert party.view.question is None


def test_dice_that_lay_in_the_tray_during_the_bidding_are_no_missed_press(party):
    party.start("liar")
    party.rest()
    party.type("bid 2 3", "call Bob")
    party.throw("6 6 6 6 6")
    party.throws("3 1 1 2 2")
    assert party.moves[2:] == ["3 1 1 2 2"]


def test_a_lost_die_thrown_in_after_the_press_closes_the_question_and_completes_the_hand(poker):
    poker.throw("A A", leave="K K")
    poker.press("ok")
    assert poker.screen[0] == "Throw in the missing die"
    poker.throw("Q", leave="K K A A")
    poker.press("ok")
    assert (poker.moves[1:], poker.view.question) == (["Q K K A A"], None)
