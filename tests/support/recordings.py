"""Parties that are recorded, and replays of them."""

import json
import random

from click.testing import CliRunner

from dicetable.camera.virtual_tray import load_tray
from dicetable.cli import main
from dicetable.recording.destination import Destination
from dicetable.recording.files import open_recording
from dicetable.referee.commands import ArrangeTray
from dicetable.web import tray as moves
from support.party import Party, spelt


class RecordedParty(Party):
    """At the virtual tray, so that the real watcher is given moving pictures."""

    source = "virtual"

    def __init__(self, folder, most_bytes=10**8):
        self.record = Destination(folder / "recording", most_bytes)
        self.chance = random.Random(2)
        self.tray = load_tray(folder / "data")
        super().__init__(folder / "data")

    def arrange(self, tray):
        self.tray = tray
        self.send(ArrangeTray(tray))
        self.until_seen()

    def until_seen(self):
        self.until(lambda: self.view.camera.state in ("rest", "covered"))

    def throw(self, faces, keep=()):
        left = moves.holding(self.tray, keep, self.view.game.setup.dice)
        self.arrange(moves.adding(left, spelt(faces), self.chance))


def run_replay(path, *flags):
    return CliRunner().invoke(main, ["replay", str(path), *flags], catch_exceptions=False)


def replayed(path):
    result = run_replay(path, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def told(presses):
    """Each press as its question, or else as its faces in order."""
    return [press["asked"] or " ".join(sorted(press["counted"])) for press in presses]


def records_in(path):
    with open_recording(path) as parts:
        return [record for part in parts for record in part.records()]
