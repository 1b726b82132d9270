"""A room full of phones: how soon a move reaches them all, and whether the buttons notice them."""

import json
import multiprocessing
import selectors
import socket
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from dicetable.app.wiring import virtual_table
from dicetable.bench.figure import Figure, percentile
from dicetable.bench.program import stalled
from dicetable.model.view import Plan
from dicetable.referee.commands import SetSwitch, StartGame, Switch
from dicetable.referee.port import Remote, Reply
from dicetable.referee.typed_moves import TypeLine
from dicetable.web.keys import Keys
from dicetable.web.passes import Leave, PassKind
from dicetable.web.server import WebServer

CROWDS = {16: "no", 40: "none of 40"}
"""Each crowd's number of players with phones, and its rows' words for having none."""

_LOOPBACK = "127.0.0.1"
_PATIENCE_S = 60.0
_BETWEEN_S = 0.02
"""The pause between presses, in which the last move reaches every phone."""


def measure(quick: bool) -> Iterator[Figure]:
    for crowd in CROWDS:
        yield from _measure(crowd, quick)


def _measure(crowd: int, quick: bool) -> Iterator[Figure]:
    """Spells with and without phones alternate, so that a busy moment favours neither."""
    spells, moves = (1, 3) if quick else (6, 40)
    plan = Plan("lcr", tuple(f"Player {n}" for n in range(1, crowd + 1)), dice="lcr", stake=25)
    reached: list[float] = []
    alone: list[float] = []
    watched: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        keys = Keys(data)
        with (
            virtual_table(data, keys=keys) as table,
            WebServer(table, data=data, keys=keys, host=_LOOPBACK, port=0) as server,
        ):
            _timed(lambda: table.send(StartGame(plan)))
            _timed(lambda: table.send(SetSwitch(Switch.GUESTS, on=True)))
            passes = _pair_phones(table, keys)
            for _ in range(spells):
                alone += [_throw_and_undo(table)[0] for _ in range(moves)]
                with _phones(server.port, passes) as arrival:
                    arrival(table.snapshot.view.revision)
                    for _ in range(moves):
                        press, thrown_at, revision = _throw_and_undo(table)
                        watched.append(press)
                        reached.append((arrival(revision) - thrown_at) * 1000)
    yield Figure(f"move to all {crowd} phones, median", statistics.median(reached), "ms")
    yield Figure(f"move to all {crowd} phones, 99th percentile", percentile(reached, 99), "ms", 100)
    for name, presses in ((CROWDS[crowd], alone), (crowd, watched)):
        yield Figure(f"press to frame, {name} phones, median", statistics.median(presses), "ms")
        yield Figure(
            f"press to frame, {name} phones, 99th percentile", percentile(presses, 99), "ms"
        )


def _pair_phones(table: Remote, keys: Keys) -> list[str]:
    """Gives each player a pass: half are hosts, and half are guests with a seat each."""
    passes = []
    for seat, person in enumerate(table.snapshot.view.seats):
        kind = PassKind.GUEST if seat % 2 else PassKind.HOST
        held = keys.passes.issue(kind, _LOOPBACK, "Phone", Leave.ONE_SEAT)
        if kind is PassKind.GUEST:
            keys.passes.seat(held, {person.id: person.name})
        passes.append(held.key)
    return passes


def _throw_and_undo(table: Remote) -> tuple[float, float, int]:
    """Returns the milliseconds that Back took, and the throw's time and revision."""
    thrown_at, _ = _timed(lambda: table.send(TypeLine("L C R")))
    revision = table.snapshot.view.revision
    pressed_at, shown_at = _timed(lambda: table.press("back"))
    return (shown_at - pressed_at) * 1000, thrown_at, revision


def _timed(ask: Callable[[], Future[Reply[Any]]]) -> tuple[float, float]:
    """Returns when the table was asked and when it finished, by a clock that processes share."""
    time.sleep(_BETWEEN_S)
    finished: SimpleQueue[float] = SimpleQueue()
    asked_at = time.monotonic()
    answer = ask()
    answer.add_done_callback(lambda _: finished.put(time.monotonic()))
    answer.result(_PATIENCE_S)
    return asked_at, finished.get()


@contextmanager
def _phones(port: int, passes: list[str]) -> Iterator[Callable[[int], float]]:
    """Runs phones in another process, and tells when the last of them had each revision."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_follow, args=(port, passes, theirs))

    def arrival(revision: int) -> float:
        while ours.poll(_PATIENCE_S):
            oldest, moment = ours.recv()
            if oldest >= revision:
                return float(moment)
        raise stalled("the phones")

    with ours, theirs:
        process.start()
        try:
            yield arrival
        finally:
            process.kill()
            process.join()


def _follow(port: int, passes: list[str], report: Connection) -> None:
    """Follows the table on a phone for each pass."""
    lines = selectors.DefaultSelector()
    unread: dict[socket.socket, bytes] = {}
    for key in passes:
        line = socket.create_connection((_LOOPBACK, port))
        # HTTP/1.0, for a stream with no chunk headers in it.
        request = f"GET /api/events HTTP/1.0\r\nAuthorization: Bearer {key}\r\n\r\n"
        line.sendall(request.encode())
        lines.register(line, selectors.EVENT_READ, line)
        unread[line] = b""
    revisions = dict.fromkeys(unread, -1)
    reported = -1
    while True:
        for ready, _ in lines.select():
            line = ready.data
            if not (received := line.recv(1 << 16)):
                return
            *events, unread[line] = (unread[line] + received).split(b"\n\n")
            for event in events:
                if state := event.partition(b"data: ")[2]:
                    revisions[line] = json.loads(state)["revision"]
        if (oldest := min(revisions.values())) > reported:
            report.send((reported := oldest, time.monotonic()))
