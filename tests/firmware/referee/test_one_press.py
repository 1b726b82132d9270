"""A press belongs to one throw, whatever is on the screen and whatever comes next."""

import pytest


@pytest.fixture
def lcr(party):
    party.start("lcr", dice="lcr")
    return party


@pytest.fixture
def poker(party):
    party.start("poker", ("Ann", "Bob"), dice="poker")
    party.throws("9 Q K J A")
    return party


def lift(table, *leaving):
    for leave in leaving:
        table.throw("", leave=leave)


@pytest.mark.parametrize("state", ["rest", "covered"])
def test_a_press_for_dice_that_were_not_seen_thrown_never_counts_the_next_players(lcr, state):
    lcr.throws("C . .")
    lift(lcr, "")
    lcr.lay("L R C", "placed")
    lcr.rest(state=state)
    lcr.press("ok")
    lcr.wait(0.3)
    lcr.see("covered")
    lcr.throw("L L L")
    assert lcr.moves == ["C dot dot"]
    if not lcr.view.question:
        lcr.press("ok")
    assert lcr.screen[:3] == ("Missed a press?", "Bob threw", "L R C")


def test_a_late_press_counts_while_the_next_hand_is_in_the_tray(lcr):
    lcr.throw("C . .")
    lift(lcr, "")
    lcr.see("covered")
    lcr.press("ok")
    assert lcr.moves == ["C dot dot"]


@pytest.mark.parametrize("landed", ["L C .", "L", ""])
def test_a_throw_that_lands_just_after_a_typed_one_is_still_to_count(lcr, landed):
    lcr.throw(landed)
    lcr.see("covered")
    lcr.type("L C .", "fix Bob 3 1 4 pot 1")
    lcr.throw(".")
    lcr.press("ok")
    assert lcr.moves[-1] == "dot"


def test_ok_while_new_dice_roll_does_not_bring_back_an_undone_throw(lcr):
    lcr.throws("C . .")
    lcr.press("back", "ok")
    assert "The undone throw" in lcr.text
    lcr.see("moving")
    lcr.press("ok")
    lcr.throw("L L L")
    assert (lcr.moves, lcr.turn) == (["L L L"], "Bob")


def test_ok_while_new_dice_roll_counts_them_though_nothing_had_moved(lcr):
    lcr.throws("C . .")
    lcr.press("ok")
    assert lcr.screen[0] == "Nothing moved"
    lcr.see("moving")
    lcr.press("ok")
    lcr.throw("L L L")
    assert lcr.moves == ["C dot dot", "L L L"]


def test_ok_while_new_dice_roll_does_not_accept_a_doubtful_throw(lcr):
    lcr.throws("L C? .")
    lcr.see("moving")
    lcr.press("ok")
    lcr.throw("R R R")
    assert (lcr.moves, lcr.screen[0]) == ([], "Missed a press?")


def test_dice_that_were_only_set_down_again_are_not_counted_by_the_lit_answer(lcr):
    lcr.throws("L C .")
    lift(lcr, "")
    lcr.lay("L C .", "knocked")
    lcr.rest()
    lcr.press("ok", "ok")
    assert lcr.moves == ["L C dot"]


def test_a_lost_die_thrown_in_after_a_restart_brings_the_offer_of_all_three(lcr):
    lcr.throws("L R")
    lcr.switch_on()
    lcr.rest()
    lcr.choose("Resume")
    lcr.throw("C", leave="L R")
    lcr.press("ok")
    assert (lcr.screen[0], lcr.view.question.faces) == ("Were these thrown?", ("L", "R", "C"))
    lcr.choose("Count these dice")
    assert lcr.moves == ["L R C"]


def test_a_second_throw_that_lay_uncounted_through_a_restart_is_offered(poker):
    poker.throw("10 10", leave="K J A")
    poker.switch_on()
    poker.rest()
    poker.choose("Resume")
    poker.press("ok")
    poker.choose("Count these dice")
    assert poker.moves[1:] == ["10 10 J K A"]


def test_kept_dice_may_stay_out_for_a_third_throw(poker):
    lift(poker, "9 Q J", "")
    poker.throws("10 10 K")
    lift(poker, "")
    poker.throws("9 J Q")
    assert poker.moves[1:] == ["10 10 K K A", "9 J Q K A"]


def test_some_kept_dice_may_be_lifted_out_and_others_left_lying(poker):
    lift(poker, "9 Q J", "Q")
    poker.throw("10 10", leave="Q")
    poker.press("ok")
    assert poker.moves[1:] == ["10 10 Q K A"]


def test_four_kept_dice_may_be_lifted_out_one_by_one(poker):
    lift(poker, "9 Q K J", "9 Q J", "9 J", "9", "")
    poker.throws("10")
    assert poker.moves[1:] == ["10 J Q K A"]


def test_a_die_that_was_kept_out_and_is_thrown_after_all_is_asked_about(poker):
    lift(poker, "Q K J A", "")
    poker.throws("A A A A")
    lift(poker, "A A A", "A A", "A", "")
    poker.throws("K")
    assert (poker.screen[0], poker.screen[1]) == ("Which were kept?", "> A A A A")


def test_a_lost_die_is_not_taken_for_a_kept_one_that_was_lifted_out(poker):
    lift(poker, "K J A", "")
    poker.throws("10 10")
    assert poker.screen[0] == "Throw in the missing die"
    poker.press("ok")
    poker.throw("K", leave="10 10")
    poker.press("ok")
    assert poker.moves[1:] == ["9 10 10 Q K"]


def test_a_hidden_throw_that_gives_the_same_hand_again_is_not_taken_for_a_stand(poker):
    lift(poker, "9 Q J")
    poker.lay("K A", "unclear")
    poker.rest()
    poker.press("ok")
    assert (poker.view.question.title, poker.moves[1:]) == ("Nothing thrown", [])


def test_kept_dice_that_are_put_back_before_a_stand_are_no_throw(poker):
    lift(poker, "9 Q J", "")
    poker.throws("10 10 K")
    poker.lay("K A", "unclear")
    poker.rest()
    poker.press("ok")
    assert poker.moves[2:] == ["stand"]
