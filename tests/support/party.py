"""A table for tests to sit at: mock pins, the real buttons, the real driver, a real journal."""

import io
import itertools
import random
import time
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue

from dicetable.app.devices import open_devices
from dicetable.app.platform import Platform
from dicetable.app.settings import Settings
from dicetable.app.wiring import open_table
from dicetable.camera.events import CameraStatus
from dicetable.model.view import Plan
from dicetable.referee.commands import FinishWriting, ShowPicture, StartGame
from dicetable.referee.typed_moves import TypeLine
from dicetable.reports.archive import Archive
from dicetable.web.keys import Keys
from dicetable_hardware.virtual import VirtualPanel
from dicetable_vision.drawing import draw_tray, scatter
from dicetable_vision.reading import Arrival, Die, Reading, SettledTray
from support.full_disk import no_room

PLAYERS = ("Ann", "Bob", "Cy")
CHANCES = {
    "thrown": 0.999,
    "probable": 0.97,
    "thrown or knocked": 0.85,
    "unclear": 0.49,
    "knocked": 0.2,
    "placed": 0.04,
    "found": 0.0,
}
"""The chance of having been thrown that the watcher gives a die, by how it came."""
PINS = Settings().buttons.pins


def spelt(faces):
    return [{".": "dot", "W": "wild"}.get(face, face) for face in faces.split()]


class StrictPlatform(Platform):
    """A bug in a screen fails the test, where at a party it would only show a notice."""

    def report(self, bug):
        raise bug


class Party:
    """The test steps the loop itself, on a clock of its own, and says what the camera sees."""

    source = "none"
    record = None

    def __init__(self, data, machine=StrictPlatform):
        self.data = data
        self.archive = Archive(data)
        self.now = 0.0
        self.presses = 0
        self._lots = random.Random(0)
        self.machine = machine(data, Keys(data, fixed="abcdefghjkmnpqrs"), is_box=False)
        self.machine.serving = ("192.168.100.100", 8080)
        self.events = SimpleQueue()
        self.glass = VirtualPanel(clock=lambda: 0)
        self.lying = {}
        self._identities = itertools.count()
        self._hardware, self._program = ExitStack(), ExitStack()
        self.devices = self._hardware.enter_context(
            open_devices(Settings(), self.events.put, virtual=self.glass)
        )
        self.switch_on()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._program.close()
        self._hardware.close()

    def switch_off(self):
        self._program.close()

    def switch_on(self):
        """Nothing but the data folder is left of the time before."""
        self.switch_off()
        self.table = self._program.enter_context(
            open_table(
                self.data,
                self.devices,
                self.events,
                self.machine,
                source=self.source,
                clock=lambda: self.now,
                chance=self._lots,
                record=self.record,
            )
        )
        self.lose_track()
        self.settle()

    def settle(self):
        """Runs the loop until it is idle, and so is the panel's worker."""
        self.table.step(0)
        while self.panel.context.worker.submit(int).result() or not self.table.idle:
            self.table.step(0)

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    def until(self, happened, patience=60):
        """For what other threads and processes do, in real time."""
        deadline = time.monotonic() + patience
        self.settle()
        while not happened():
            assert time.monotonic() < deadline, self.screen
            self.table.step(0.05)

    @contextmanager
    def failing_disk(self):
        self.table.referee.send(FinishWriting())
        with no_room():
            yield

    # The buttons

    def press(self, *buttons, after=1.0):
        for button in buttons:
            self.now += after
            self.presses += 1
            self.glass.tap(PINS[button][0])
            self.settle()

    def hold(self, button):
        self.now += 1
        self.presses += 1
        self.glass.hold(PINS[button][0])
        self.settle()

    def choose(self, *labels):
        """Goes right to each row in turn, and presses OK on it."""
        for label in labels:
            for _ in range(60):
                if any(line.startswith(f"> {label}") for line in self.screen):
                    break
                self.press("right")
            else:
                raise AssertionError(f"no {label!r} on {self.screen}")
            self.press("ok")

    def menu(self, *labels):
        """Holds OK and chooses these rows. The first is looked for behind More if need be."""
        self.hold("ok")
        if labels and not any(
            line.removeprefix("> ").startswith(labels[0]) for line in self.screen
        ):
            self.choose("More")
        self.choose(*labels)

    def enter(self, meanings):
        """Enters an LCR throw by hand, on the screen that asks for one."""
        gestures = {
            "L": lambda: self.press("left"),
            "R": lambda: self.press("right"),
            "C": lambda: self.hold("left"),
            "wild": lambda: self.hold("right"),
        }
        for meaning in spelt(meanings):
            if meaning != "dot":
                gestures[meaning]()
        self.press("ok")

    def spell(self, name):
        """Spells a name of plain letters and says that it is done."""
        for letter in name.upper():
            while self.screen[-2] != letter:
                self.press("right")
            self.press("ok")
        self.hold("ok")

    # A phone

    def ask(self, answer):
        self.until(answer.done)
        return answer.result()

    def send(self, command):
        return self.ask(self.table.send(command)).result

    def start(self, game="lcr", players=PLAYERS, **plan):
        plan.setdefault("first", players[0])
        self.send(StartGame(Plan(game, tuple(players), **plan)))

    def type(self, *moves):
        for move in moves:
            self.send(TypeLine(move))

    # The tray

    def see(self, state, **details):
        self.events.put(CameraStatus(state, **details))
        self.settle()

    def throw(self, faces, leave="", doubt=None):
        """`leave` names dice that stay where they lie. A face with a `?` is a doubtful one."""
        self.keep_only(leave)
        self.lay(faces)
        self.rest(doubt=doubt)

    def lay(self, faces, came="thrown", side=None):
        """Adds dice that the camera has yet to see."""
        for face in spelt(faces):
            unclear = "a die is cocked: lay it flat" if "?" in face else None
            die = Die(spelt(face.rstrip("?"))[0], 0.5 if unclear else 1.0, (0, 0, 9, 9), unclear)
            arrival = Arrival(
                next(self._identities), CHANCES[came], self.now, side, "knocked" in came
            )
            self.lying[arrival] = die

    def lose_track(self):
        """As when the camera starts again: the same dice are only found lying there."""
        before, self.lying = self.lying, {}
        for die in before.values():
            self.lying[Arrival(next(self._identities), CHANCES["found"])] = die

    def keep_only(self, leave):
        wanted, before, self.lying = spelt(leave), self.lying, {}
        for identity, die in before.items():
            if die.face in wanted:
                wanted.remove(die.face)
                self.lying[identity] = die
        assert not wanted

    def rest(self, doubt=None, state="rest", **details):
        reading = Reading(tuple(self.lying.values()), doubt)
        self.see("moving")
        self.see(state, rest=SettledTray(reading, tuple(self.lying), state == "rest"), **details)

    def throws(self, *throws):
        for faces in throws:
            self.throw(faces)
            self.press("ok")

    # What people see

    @property
    def view(self):
        return self.table.referee.view

    @property
    def panel(self):
        return self.table.controller.panel

    @property
    def screen(self):
        return self.table.snapshot.screen

    @property
    def text(self):
        return " ".join(self.screen)

    @property
    def state(self):
        return self.table.snapshot.view.published() | {"screen": self.screen}

    @property
    def chips(self):
        return (*self.state["chips"].values(), self.state["pot"])

    @property
    def turn(self):
        return self.state["turn"]

    @property
    def moves(self):
        return [" ".join(entry.faces) or entry.move.verb for entry in self.view.history]

    def picture(self):
        """From the bytes that the driver put on the bus."""
        assert self.devices.display.flush(30)
        return self.glass.picture()


class FilmedParty(Party):
    """The same, but the real watcher and reader are shown pictures."""

    source = "virtual"

    def __init__(self, data):
        self.chance = random.Random(1)
        self.lying_drawn = []
        super().__init__(data)

    def show(self, picture):
        self.send(ShowPicture(picture))
        self.until(lambda: self.table.snapshot.view.camera.state in ("rest", "covered"))

    def throw(self, faces, leave=""):
        wanted, kept = spelt(leave), []
        for die in self.lying_drawn:
            if die.face in wanted:
                wanted.remove(die.face)
                kept.append(die)
        # Clear of where the last dice lay, so that none can be taken for one left lying.
        self.lying_drawn = kept + scatter(spelt(faces), self.chance, avoid=self.lying_drawn)
        game = self.view.game
        jpeg = io.BytesIO()
        draw_tray(self.lying_drawn, game.setup.dice if game else "pips").save(
            jpeg, "JPEG", quality=90
        )
        self.show(jpeg.getvalue())
