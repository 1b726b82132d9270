"""The television: whether the buttons notice it, how soon the finale is ready, and its memory."""

import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from dicetable.app.wiring import VIRTUAL_CAMERA
from dicetable.bench.figure import Figure, milliseconds, percentile
from dicetable.bench.program import Program, film_of_a_tray, running

_BETWEEN_S = 0.05
_HANDS = 5


def measure(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with running(folder / "presses", VIRTUAL_CAMERA) as program:
            yield from _presses(program, 5 if quick else 300)
            yield from _finale(program, 1 if quick else _HANDS, quick)
        film = film_of_a_tray(folder / "tray.avi", seconds=30)
        with running(folder / "memory", film) as program:
            yield _memory(program)


def _start(program: Program, players: int) -> None:
    names = [f"Guest {number}" for number in range(players)]
    game = {"game": "lcr", "dice": "lcr", "players": names, "stake": "1", "abandon": True}
    program.post("/api/game", game)


def _presses(program: Program, count: int) -> Iterator[Figure]:
    """The television asks for the chances and for a replay, again and again without a pause."""
    _start(program, 14)
    program.post("/api/tray/lay", {"faces": ["L", "C", "dot"]})
    entry = program.post("/api/count", {})["revision"]
    done, presses = Event(), []
    replays: list[float] = []

    def watch() -> None:
        while not (done.is_set() and replays):
            program.get("/api/odds")
            replays.append(milliseconds(lambda: program.get(f"/api/show/replay?entry={entry}")))

    with ThreadPoolExecutor(1) as television:
        watching = television.submit(watch)
        try:
            for _ in range(count):
                program.post("/api/move", {"move": "L C R"})
                time.sleep(_BETWEEN_S)
                presses.append(milliseconds(lambda: program.post("/api/press", {"button": "back"})))
        finally:
            done.set()
        watching.result()
    yield Figure("making a replay, median", statistics.median(replays), "ms")
    yield Figure("press meanwhile, over HTTP, median", statistics.median(presses), "ms")
    yield Figure("press meanwhile, over HTTP, 99th percentile", percentile(presses, 99), "ms", 100)


def _finale(program: Program, hands: int, quick: bool) -> Iterator[Figure]:
    chance, sides = random.Random(0), "C" if quick else "LCR..."
    for _ in range(hands):
        _start(program, 40)
        state = json.loads(program.get("/api/state"))
        while not state["over"]:
            throw = " ".join(chance.choices(sides, k=state["dice"]))
            state = program.post("/api/move", {"move": throw})
    ending = milliseconds(lambda: program.post("/api/move", {"move": "end"}))
    ready = ending + milliseconds(lambda: program.get("/api/show/finale"))
    yield Figure("end of a night of 40 players to its finale", ready, "ms", 1000)
    yield Figure("  its picture", milliseconds(lambda: program.get("/api/night.png")), "ms")


def _memory(program: Program) -> Figure:
    """After all that a television asks for in play: the real dice, a replay and the chances."""
    program.read_a_throw()
    # The film's dice lay there from the start, so the table asks whether they count.
    if question := json.loads(program.get("/api/page"))["question"]:
        actions = [choice["action"] for choice in question["choices"]]
        program.post("/api/answer", {"question": question["id"], "choice": actions.index("count")})
    entry = json.loads(program.get("/api/state"))["revision"]
    for path in ("dice", "replay"):
        program.get(f"/api/show/{path}?entry={entry}")
    _start(program, 14)
    program.get("/api/odds")
    time.sleep(2)  # The camera's process loads the other dice.
    return Figure("memory of all processes with the television on", program.megabytes(), "MB", 200)
