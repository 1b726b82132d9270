"""Plays at a running table while it does something heavy, and measures presses and memory."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse
from typing import BinaryIO

from dicetable.bench.figure import Figure, milliseconds, percentile
from dicetable.bench.program import KEY, PATIENCE_S, Program, stalled
from dicetable.errors import DicetableError

PRESS_MS = 100
MEMORY_MB = 330
"""The memory that a 512 MB Pi has left after the system and the camera's buffers."""
GAME = {"game": "lcr", "players": ["Ann", "Bob", "Cy"], "first": "Ann", "dice": "lcr"}
_BETWEEN_S = 0.02
_SAMPLE_S = 0.02
"""The time between samples of memory. A decoder holds its peak for several times as long."""


def during(what: str, job: Callable[[], None], table: Program) -> Iterator[Figure]:
    """Types a throw and takes it back, again and again, while `job` runs.

    Times include HTTP and the sync.
    """
    presses: list[float] = []
    with ThreadPoolExecutor(2) as threads:
        started, busy = time.monotonic(), threads.submit(job)
        memory = threads.submit(_highest_memory, table, busy)
        while not (presses and busy.done()):
            for route, body in (("move", {"move": ". . ."}), ("press", {"button": "back"})):
                presses.append(milliseconds(partial(_play, table, route, body)))
                time.sleep(_BETWEEN_S)
        busy.result()
    yield Figure(f"{what}, with {len(presses)} presses", time.monotonic() - started, "s")
    yield Figure("  press, 99th percentile", percentile(presses, 99), "ms", PRESS_MS)
    yield Figure("  press, slowest", max(presses), "ms")
    yield Figure("  memory of all processes (PSS), highest", memory.result(), "MB", MEMORY_MB)


def _highest_memory(table: Program, busy: Future[None]) -> float:
    highest = 0.0
    while not (highest and busy.done()):
        with suppress(OSError, IndexError):  # A decoder's process ended as it was being read.
            highest = max(highest, table.megabytes())
        time.sleep(_SAMPLE_S)
    return highest


def _play(table: Program, route: str, body: object) -> None:
    if error := table.post(f"/api/{route}", body)["error"]:
        raise DicetableError(f"The benchmark's {route} was refused: {error}")


def wait_for(done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 10 * PATIENCE_S
    while not done():
        if time.monotonic() > deadline:
            raise stalled(what)
        time.sleep(0.1)


@contextmanager
def request(
    table: Program,
    method: str,
    route: str,
    body: BinaryIO | None = None,
    expected: HTTPStatus = HTTPStatus.OK,
) -> Iterator[HTTPResponse]:
    with closing(HTTPConnection("127.0.0.1", table.port, timeout=10 * PATIENCE_S)) as connection:
        connection.request(method, route, body, {"Authorization": f"Bearer {KEY}"})
        response = connection.getresponse()
        if response.status != expected:
            raise DicetableError(
                f"The benchmark's {route} answered {response.status}: {response.read(200)!r}"
            )
        yield response
