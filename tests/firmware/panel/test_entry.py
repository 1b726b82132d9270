"""Entering an LCR throw with the buttons."""

from itertools import combinations_with_replacement

import pytest

from dicetable.referee.commands import Undo

MOST_PRESSES = 5


def meant(party):
    meanings = party.view.game.meanings
    return sorted(meanings[face] for face in party.view.history[-1].faces)


def thrown_for_fairness(party):
    return sum(dice.thrown for dice in party.archive.fairness().sets)


@pytest.mark.parametrize("dice", ["lcr", "pips"])
@pytest.mark.parametrize("rules", [(), ("wild",)])
def test_no_throw_takes_more_than_five_presses_and_all_dots_takes_two(party, dice, rules):
    party.start(dice=dice, rules=rules)
    party.see("blind", fault="no camera")
    meanings = sorted(set(party.view.game.meanings.values()))
    for count in (1, 2, 3):
        for throw in combinations_with_replacement(meanings, count):
            party.start(dice=dice, rules=rules)
            if count < 3:
                party.type(f"fix Ann {count} 3 {6 - count} pot 0")
            before = party.presses
            party.press("ok")
            party.enter(" ".join(throw))
            assert meant(party) == list(throw)
            assert party.presses - before <= (2 if set(throw) == {"dot"} else MOST_PRESSES)
            party.type("abandon")


@pytest.mark.parametrize(("throw", "presses"), [(". . .", 2), ("L C R", MOST_PRESSES)])
def test_with_a_camera_a_hold_opens_the_entry_and_it_takes_no_longer(party, throw, presses):
    party.start(dice="lcr")
    party.throws("L . .")
    before = party.presses
    party.hold("right")
    party.enter(throw)
    assert party.moves == ["L dot dot", throw.replace(".", "dot")]
    assert party.presses - before == presses


def test_back_takes_a_die_off_and_then_leaves(party):
    party.start(dice="lcr")
    party.hold("left")
    party.press("left", "right", "right", "left")
    assert "L R R" in party.screen
    party.press("back")
    assert "L R dot" in party.screen
    party.press("back", "back", "back")
    assert (party.screen[0], party.view.question, party.moves) == ("Ann", None, [])


def test_what_the_camera_saw_is_offered_until_the_first_press(party):
    party.start(dice="lcr", rules=("wild",))
    party.throws("L C")
    party.press("right")
    assert "L C dot" in party.screen
    party.enter("R . .")
    assert party.moves == ["R dot dot"]


def test_made_up_pips_are_not_shown_and_never_count_towards_fairness(party):
    party.start(dice="pips")
    party.hold("right")
    party.enter("L . .")
    assert "L dot dot" in party.screen
    party.send(Undo())
    party.press("ok", "ok")
    party.menu("History", "Ann")
    party.enter("C . .")
    assert (party.chips, thrown_for_fairness(party)) == ((2, 3, 3, 1), 0)


def test_lcr_dice_entered_by_hand_count_towards_fairness(party):
    party.start(dice="lcr")
    party.hold("right")
    party.enter("L . .")
    assert thrown_for_fairness(party) == 3
