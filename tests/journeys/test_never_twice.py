"""Whatever dies, and whatever was entered in between, counted dice are not counted again."""

import os
import signal

import pytest

from dicetable.referee.commands import Correct
from support.party import Party
from support.staged_webcam import Stage
from support.tray_pictures import frame, laid

ENTRIES = {
    "nothing": (),
    "a typed throw": ("L . .",),
    "an undo": ("R . .", "undo"),
    "a fixed table": ("fix Bob 2 3 3 pot 1",),
    "a steal": ("wild . .", "steal Cy"),
    "a rebuy": ("fix Cy 5 0 3 pot 1", "rebuy Bob"),
}


def enter(table, name):
    if name == "a correction":
        table.send(Correct(table.view.history[0].id, ("L", "dot", "dot")))
    else:
        table.type(*ENTRIES[name])


def presses_count_nothing(table):
    """Neither a press nor the default answer to what it asks."""
    before = table.moves
    table.press("ok")
    asked = table.view.question.title
    table.press("ok")
    return asked in ("Nothing moved", "The undone throw") and table.moves == before


@pytest.mark.parametrize("entry", [*ENTRIES, "a correction"])
def test_after_everything_has_died(party, entry):
    party.start("lcr", dice="lcr", rules=("wild", "rebuy"))
    party.throws("C . .")
    enter(party, entry)
    party.switch_on()
    party.rest()
    party.choose("Resume")
    assert presses_count_nothing(party)


def test_a_stand_leaves_no_dice_for_the_next_player_after_a_restart(party):
    party.start("poker", dice="poker")
    party.throws("K K 9 10 J")
    party.press("ok")
    party.switch_on()
    party.rest()
    party.choose("Resume")
    assert (party.turn, presses_count_nothing(party)) == ("Bob", True)


class WatchedParty(Party):
    source = "0"

    def until_rest(self, *faces):
        def at_rest():
            camera = self.view.camera
            return camera.state == "rest" and sorted(camera.rest.reading.faces) == sorted(faces)

        self.until(at_rest)


def test_after_the_cameras_process_or_the_whole_table_is_killed(tmp_path, monkeypatch):
    webcam = Stage(tmp_path / "stage", monkeypatch)
    webcam.sees(frame([], "lcr"))
    with WatchedParty(tmp_path / "data") as table:
        table.start("lcr", dice="lcr")
        table.until_rest()
        webcam.sees(frame(laid("C dot dot"), "lcr"))
        table.until_rest("C", "dot", "dot")
        table.press("ok")
        assert table.moves == ["C dot dot"]

        os.kill(webcam.child, signal.SIGKILL)
        table.until(lambda: table.view.camera.state == "blind")
        table.type("L . .")
        table.until_rest("C", "dot", "dot")
        assert presses_count_nothing(table)

        table.switch_on()
        table.choose("Resume")
        table.until_rest("C", "dot", "dot")
        assert presses_count_nothing(table)
        webcam.sees(frame(laid("R R dot", first=3), "lcr"))
        table.until_rest("R", "R", "dot")
        table.press("ok")
        assert table.moves == ["C dot dot", "L dot dot", "R dot R"]
