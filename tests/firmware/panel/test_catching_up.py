"""The short menu, and catching up at a long table with four buttons."""

import pytest

from dicetable.model.people import numbered_seats

FOURTEEN = numbered_seats(14)


@pytest.fixture
def lcr(party):
    party.start("lcr", dice="lcr")
    return party


def test_who_won_among_fourteen_takes_at_most_twelve_presses(party):
    party.start("lcr", FOURTEEN, dice="lcr", rules=("rebuy",))
    party.type("C C C")
    for place, name in enumerate(FOURTEEN):
        party.hold("back")
        before = party.presses
        party.hold("ok")
        party.choose("Catch up", "Who won?")
        party.press(*(["right"] * place if place <= 7 else ["left"] * (14 - place)), "ok")
        assert (party.state["winners"], party.presses - before <= 12) == ([name], True)
        party.type("undo")


def test_the_menu_is_one_screen_with_the_rest_behind_its_last_row(party):
    def front():
        party.hold("ok")
        rows = [line.removeprefix("> ") for line in party.screen[1:]]
        party.press(*["right"] * 4)
        assert party.screen[1] == f"> {rows[0]}"
        return rows

    party.start("lcr", dice="lcr")
    party.type("L C .")
    assert front() == ["Enter a throw by hand", "Catch up", "History", "More"]
    party.type("won Ann")
    assert front() == ["New game", "Tally", "End the night", "More"]
    party.type("end")
    party.hold("back")
    assert front() == ["New game", "Tally", "Reopen the night", "More"]


def test_dice_that_lay_in_the_tray_before_catching_up_are_not_counted(lcr):
    lcr.throw("L C R")
    lcr.menu("Catch up", "Who still has chips?", "Cy")
    lcr.press("right", "right", "ok")
    lcr.choose("Ann")
    lcr.press("ok")
    lcr.choose("Done")
    assert (lcr.chips, lcr.turn) == ((1, 0, 3, 5), "Cy")
    lcr.press("ok")
    assert lcr.moves == ["fix"]


def test_a_latecomer_who_is_renamed_meanwhile_is_still_the_same_person(lcr):
    lcr.type("add Di")
    lcr.menu("Latecomer", "Di")
    lcr.type("rename Di to Diana")
    lcr.press("ok")
    assert [person.name for person in lcr.view.roster] == ["Ann", "Bob", "Cy", "Diana"]
    assert lcr.view.seats[-1].name == "Diana"
