"""`dicetable run` with 1,000 nights stored: presses and memory while it backs up and restores."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import BinaryIO

from dicetable.bench import journal
from dicetable.bench.figure import Figure, milliseconds, percentile
from dicetable.bench.program import KEY, PATIENCE_S, Program, film_of_a_tray, running, stalled
from dicetable.errors import DicetableError
from dicetable.files import open_paced
from dicetable.storage import backups

PRESS_MS = 100
MEMORY_MB = 330
"""What a 512 MB Pi has left, once the system and the camera's buffers have theirs."""
_GAME = {"game": "lcr", "players": ["Ann", "Bob", "Cy"], "first": "Ann", "dice": "lcr"}
_BETWEEN_S = 0.02


def measure(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        return
    nights, throws = (20, 60) if quick else (journal.NIGHTS, journal.THROWS_A_NIGHT)
    # Under the home folder, since /tmp may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=Path.home(), prefix=".dicetable-bench-") as name:
        data, file = Path(name, "data"), Path(name, "backup")
        journal.fill(data, nights, throws)
        with running(data, film_of_a_tray(Path(name, "tray.avi"), 3 if quick else 60)) as table:
            table.post("/api/game", _GAME)
            jobs: dict[str, Callable[[], None]] = {
                "nothing else": partial(time.sleep, 0.2 if quick else 5),
                "a backup's download": partial(_download, table, file),
                "a restore": partial(_restore, table, file, data),
            }
            for what, job in jobs.items():
                yield from _during(what, job, table)


def _during(what: str, job: Callable[[], None], table: Program) -> Iterator[Figure]:
    """A throw is typed and Back takes it back, again and again. Times include HTTP and the sync."""
    presses: list[float] = []
    memory = []
    with ThreadPoolExecutor(1) as phone:
        started, busy = time.monotonic(), phone.submit(job)
        while not (presses and busy.done()):
            for route, body in (("move", {"move": ". . ."}), ("press", {"button": "back"})):
                presses.append(milliseconds(partial(_play, table, route, body)))
                time.sleep(_BETWEEN_S)
            memory.append(table.megabytes())
        busy.result()
    yield Figure(f"{what}, with {len(presses)} presses", time.monotonic() - started, "s")
    yield Figure("  press, 99th percentile", percentile(presses, 99), "ms", PRESS_MS)
    yield Figure("  press, slowest", max(presses), "ms")
    yield Figure("  memory of all processes (PSS), highest", max(memory), "MB", MEMORY_MB)


def _play(table: Program, route: str, body: object) -> None:
    if error := table.post(f"/api/{route}", body)["error"]:
        raise DicetableError(f"The benchmark's {route} was refused: {error}")


def _download(table: Program, file: Path) -> None:
    with _request(table, "GET", "/api/backup") as response, open_paced(file) as saved:
        shutil.copyfileobj(response, saved)


def _restore(table: Program, file: Path, data: Path) -> None:
    """Until the restored journal has its own backup, and the replaced one is packed."""
    with file.open("rb") as upload, _request(table, "POST", "/api/restore", upload):
        pass
    _await(lambda: [one.is_file() for one in backups.numbered(data, backups.REPLACED)] == [True])


def _await(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 10 * PATIENCE_S
    while not done():
        if time.monotonic() > deadline:
            raise stalled("a backup")
        time.sleep(0.1)


@contextmanager
def _request(
    table: Program, method: str, route: str, body: BinaryIO | None = None
) -> Iterator[HTTPResponse]:
    with closing(HTTPConnection("127.0.0.1", table.port, timeout=10 * PATIENCE_S)) as connection:
        connection.request(method, route, body, {"Authorization": f"Bearer {KEY}"})
        response = connection.getresponse()
        if response.status != HTTPStatus.OK:
            raise DicetableError(f"The benchmark's {route} was refused: {response.read(200)!r}")
        yield response
