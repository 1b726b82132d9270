"""The running table: a press, start-up, memory, and what it costs to watch a still tray."""

import io
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue

from dicetable.app.devices import open_devices
from dicetable.app.loop import Event, Table
from dicetable.app.platform import Platform
from dicetable.app.settings import Settings
from dicetable.app.wiring import VIRTUAL_CAMERA, open_table
from dicetable.bench import program
from dicetable.bench.figure import Figure, milliseconds, percentile
from dicetable.model.view import Plan
from dicetable.referee.commands import ShowPicture, StartGame
from dicetable.web.keys import Keys
from dicetable_hardware.virtual import VirtualPanel
from dicetable_vision.drawing import DrawnDie, draw_tray, scatter

PLAN = Plan("lcr", tuple(f"Player {seat}" for seat in range(1, 9)), dice="lcr", stake=25)


def measure(quick: bool) -> Iterator[Figure]:
    yield from _presses(10 if quick else 500)
    yield from program.measure(quick)


def _presses(count: int) -> Iterator[Figure]:
    """Times presses from the pin to the finished frame, with a throw waiting in the tray."""
    events: SimpleQueue[Event] = SimpleQueue()
    panel, settings, chance = VirtualPanel(), Settings(), random.Random(0)
    frames: list[float] = []
    syncs, buses = [], []
    lying: list[DrawnDie] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        open_devices(settings, events.put, virtual=panel) as devices,
        open_table(
            data := Path(folder),
            devices,
            events,
            Platform(data, Keys(data), is_box=False),
            source=VIRTUAL_CAMERA,
            # A second passes with each throw, or the presses would be taken for double taps.
            clock=lambda: time.monotonic() + len(frames),
        ) as table,
    ):
        referee = table.referee

        def press() -> None:
            panel.tap(settings.buttons.ok[0])
            table.step(0)

        while len(frames) < count:
            if referee.view.game is None or referee.view.game.result:
                referee.send(StartGame(PLAN))
            lying = _throw(table, chance, lying)
            revision = referee.view.revision
            taken = milliseconds(press)
            bus = milliseconds(devices.display.flush)
            if referee.view.revision > revision:
                frames.append(taken - referee.last_commit_ms)
                syncs.append(referee.last_commit_ms)
                buses.append(bus)
            else:  # The reader asked. A new game leaves no question and no throw pending.
                referee.send(StartGame(PLAN, abandon=True))
    yield Figure("press to finished frame, median", statistics.median(frames), "ms")
    yield Figure("press to finished frame, 99th percentile", percentile(frames, 99), "ms", 30)
    yield Figure("  apart: commit and fsync, 99th percentile", percentile(syncs, 99), "ms")
    yield Figure("  apart: driver and fake bus, 99th percentile", percentile(buses, 99), "ms")


def _throw(table: Table, chance: random.Random, lying: list[DrawnDie]) -> list[DrawnDie]:
    game = table.referee.view.game
    assert game is not None
    dice = scatter(chance.choices(game.faces, k=game.waiting.dice), chance, avoid=lying)
    picture = io.BytesIO()
    draw_tray(dice, game.setup.dice).save(picture, "JPEG")
    table.controller.panel.home()
    shown = table.send(ShowPicture(picture.getvalue()))
    deadline = time.monotonic() + program.PATIENCE_S
    while not (shown.done() and table.idle and table.snapshot.view.camera.state == "rest"):
        if time.monotonic() > deadline:
            raise program.stalled("the reader")
        table.step()
    return dice
