"""Play with no press: what counts by itself, what asks, and what an OK out of habit does."""

import pytest

from dicetable.referee.commands import SetSwitch, Switch


@pytest.fixture
def lcr(party):
    party.send(SetSwitch(Switch.HANDS_FREE, on=True))
    party.start("lcr", dice="lcr")
    return party


@pytest.fixture
def poker(party):
    party.send(SetSwitch(Switch.HANDS_FREE, on=True))
    party.start("poker", ("Ann", "Bob"), dice="poker")
    throw_all(party, "9 Q K J A", side=0)
    return party


def throw_all(table, faces, side):
    table.keep_only("")
    table.lay(faces, side=side)
    table.rest()


def test_it_is_chosen_as_a_game_is_set_up_and_is_remembered(party):
    party.start("lcr", dice="lcr")
    assert "Throw, then OK" in party.screen
    party.type("won Ann")
    party.menu("New game", "LCR", "Hands-free")
    party.choose("Start")
    party.switch_on()
    party.choose("Resume")
    assert "Just throw" in party.screen


def test_a_throw_that_lost_a_die_may_be_made_again(lcr):
    lcr.throw("C C")
    lcr.wait(3)
    assert lcr.screen[0] == "Not counted"
    lcr.throw("L . .")
    assert (lcr.moves, lcr.turn) == (["L dot dot"], "Bob")


def test_dice_thrown_one_at_a_time_raise_no_question_in_between(lcr):
    for faces, leave in (("L", ""), ("C", "L"), (".", "L C")):
        assert lcr.view.question is None
        lcr.throw(faces, leave)
        lcr.wait(1)
    assert lcr.moves == ["L C dot"]


@pytest.mark.parametrize("by", ["person", "script"])
def test_an_ok_out_of_habit_does_nothing(lcr, by):
    lcr.throw("C . .")
    lcr.wait(1)
    lcr.press("ok", after=0) if by == "person" else lcr.ask(lcr.table.press("ok"))
    assert (lcr.moves, lcr.view.question) == (["C dot dot"], None)


def test_an_ok_out_of_habit_accepts_no_guess(lcr):
    lcr.throw("L C? .")
    lcr.press("ok")
    assert (lcr.moves, lcr.screen[0]) == ([], "Is this right?")
    lcr.press("ok")
    assert lcr.moves == ["L C dot"]


def test_a_poker_turn_ends_at_its_third_throw(poker):
    poker.throw("K K", leave="K J A")
    poker.throw("K", leave="K K K A")
    assert (poker.moves[1:], poker.turn) == (["J K K K A", "K K K K A"], "Bob")


def test_a_poker_turn_ends_at_an_ok_that_is_no_habit(poker):
    poker.press("ok")
    assert poker.turn == "Ann"
    poker.press("ok")
    assert poker.turn == "Bob"


@pytest.mark.parametrize(
    ("side", "moves", "turn"),
    [(90, ["stand", "9 9 9 Q A"], "Bob"), (-5, ["9 9 9 Q A"], "Ann")],
    ids=["another arm", "the same arm"],
)
def test_the_arm_that_throws_all_five_says_whose_turn_it_is(poker, side, moves, turn):
    throw_all(poker, "9 9 9 Q A", side)
    assert (poker.moves[1:], poker.turn) == (moves, turn)


@pytest.mark.parametrize("side", [35, None])
def test_an_arm_that_may_be_anybodys_is_asked_about(poker, side):
    throw_all(poker, "9 9 9 Q A", side)
    assert (poker.moves[1:], poker.screen[0]) == ([], "Ann again, or Bob?")


def test_kept_dice_that_are_moved_about_end_no_turn(poker):
    poker.keep_only("9 Q J")
    poker.lay("K A", "knocked")
    poker.rest()
    poker.wait(3)
    assert (poker.moves[1:], poker.view.question) == ([], None)


@pytest.mark.parametrize(
    ("face", "came", "counted"), [("Q", "probable", 1), ("A", "probable", 0), ("A", "thrown", 1)]
)
def test_a_throw_that_leaves_the_hand_as_it_was_needs_more_proof(poker, face, came, counted):
    poker.keep_only("9 Q J K")
    poker.lay(face, came)
    poker.rest()
    poker.wait(3)
    assert len(poker.moves[1:]) == counted
