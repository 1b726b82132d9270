"""Random presses, throws and faults. For a long run: `python -m support.soak STEPS [SEED]`."""

import gc
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from dicetable.errors import DicetableError
from dicetable.games import GAMES
from dicetable.panel.screens.new_game import NextGame
from dicetable.panel.screens.play import MainScreen
from dicetable.referee.commands import PlayMove
from dicetable.referee.typed_moves import TypeLine
from support.moves import random_move
from support.nights import check_balance, second_thoughts
from support.party import PINS, Party
from support.tour import CROWD

MOST_PRESSES_TO_LEAVE = 40


class Soak:
    def __init__(self, party, seed):
        self.party, self.chance = party, random.Random(seed)
        self.screens = Counter()
        self.revision = 0
        self.acts = {
            self.tap: 520,
            self.hold: 50,
            self.throw: 200,
            self.spill: 50,
            self.phone_move: 90,
            self.phone_start: 15,
            self.camera_fault: 25,
            self.display_fault: 5,
            self.disk_fault: 10,
            self.time_passes: 20,
            self.restart: 3,
            self.find_the_way_out: 12,
        }

    def run(self, steps):
        for step in range(steps):
            self.chance.choices(list(self.acts), self.acts.values())[0]()
            self.screens[type(self.party.panel.top).__name__] += 1
            assert self.party.screen
            assert self.party.state["revision"] >= self.revision
            self.revision = self.party.state["revision"]
            if step % 50 == 0:
                check_balance(self.party.archive.tally())

    @property
    def game(self):
        return self.party.view.game

    def tap(self):
        button = self.chance.choices(list(PINS), (9, 3, 6, 2))[0]
        self.party.press(button, after=self.chance.choice((0.1, 1, 1, 1)))

    def hold(self):
        self.party.hold(self.chance.choices(list(PINS), (6, 1, 1, 1))[0])

    def throw(self, count=None):
        game, party = self.game, self.party
        faces = game.faces if game else "123456"
        due = game.waiting.dice if game else 3
        lying = [die.face for die in party.lying.values()]
        keep = self.chance.randint(0, min(len(lying), 4)) if game and game.waiting.kept else 0
        count = due - keep if count is None else count
        doubts = self.chance.choices(("", "?"), (20, 1), k=count)
        thrown = [self.chance.choice(faces) + doubt for doubt in doubts]
        party.throw(" ".join(thrown), leave=" ".join(lying[:keep]))
        if self.chance.random() < 0.8:
            party.press("ok")

    def spill(self):
        self.throw(self.chance.randint(0, 8))

    def phone(self, command):
        with suppress(DicetableError):
            self.party.send(command)

    def phone_move(self):
        if self.game and not self.game.result and self.chance.random() < 0.9:
            move = random_move(self.game, self.chance)
            self.phone(PlayMove(move))
        else:
            lines = ("undo", "again", "again", "abandon", "nonsense", "end")
            other = self.chance.choice(second_thoughts(self.party.view, self.chance))
            self.phone(TypeLine(self.chance.choice((*lines, other))))

    def phone_start(self):
        name, game = self.chance.choice(list(GAMES.items()))
        dice = self.chance.choice(game.about.dice)
        options = [each for each in game.options(dice) if self.chance.random() < 0.25]
        with suppress(DicetableError):
            self.party.start(
                name,
                self.chance.sample(CROWD, self.chance.randint(2, 5)),
                dice=dice,
                rules=tuple(self.chance.choice(option.settings) for option in options),
                stake=self.chance.choice((0, 25, 25, 100)),
                coins=self.chance.random() < 0.2,
            )

    def camera_fault(self):
        state = self.chance.choice(("blind", "moving", "covered", "slid"))
        if state == "slid":
            self.party.lose_track()
            self.party.rest()
        else:
            self.party.see(state, fault="no camera" if state == "blind" else None)

    def display_fault(self):
        self.chance.choice((self.party.glass.unplug, self.party.glass.plug))()

    def disk_fault(self):
        before = self.party.view.published()
        with self.party.failing_disk():
            for _ in range(3):
                self.chance.choice((self.tap, self.throw, self.phone_move))()
        assert self.party.view.published() == before

    def time_passes(self):
        self.party.wait(self.chance.choice((5, 200, 2000)))

    def restart(self):
        before = self.game
        self.party.switch_on()
        self.party.rest()
        assert self.game == before or self.party.moves[-1] == "time-up"

    def find_the_way_out(self):
        """With taps on back alone, or for the button test, in which back is a test, a hold."""
        for _ in range(MOST_PRESSES_TO_LEAVE):
            panel = self.party.panel
            if isinstance(panel.top, MainScreen | NextGame):
                return
            (self.party.hold if "Button test" in self.party.screen else self.party.press)("back")
        raise AssertionError(f"no way out of {self.party.screen}")


def resident_mb():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


if __name__ == "__main__":
    steps, seed = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    with tempfile.TemporaryDirectory() as data, Party(Path(data)) as party:
        soak = Soak(party, seed)
        for tenth in range(1, 11):
            soak.run(steps // 10)
            print(f"{tenth * steps // 10} steps, {resident_mb():.1f} MB resident", flush=True)
        played = party.archive.all_time()
        print(f"{played.nights} nights, {played.games} games, screens: {dict(soak.screens)}")
