"""Measures presses and memory while a table with 1,000 nights backs up and restores."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from dicetable.bench import journal
from dicetable.bench.figure import Figure
from dicetable.bench.load import GAME, during, request, wait_for
from dicetable.bench.program import Program, film_of_a_tray, running
from dicetable.files import open_paced
from dicetable.storage import backups


def measure(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        return
    nights, throws = (20, 60) if quick else (journal.NIGHTS, journal.THROWS_A_NIGHT)
    # Under the home folder, since /tmp may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=Path.home(), prefix=".dicetable-bench-") as name:
        data, file = Path(name, "data"), Path(name, "backup")
        journal.fill(data, nights, throws)
        with running(data, film_of_a_tray(Path(name, "tray.avi"), 3 if quick else 60)) as table:
            table.post("/api/game", GAME)
            jobs: dict[str, Callable[[], None]] = {
                "nothing else": partial(time.sleep, 0.2 if quick else 5),
                "a backup's download": partial(_download, table, file),
                "a restore": partial(_restore, table, file, data),
            }
            for what, job in jobs.items():
                yield from during(what, job, table)


def _download(table: Program, file: Path) -> None:
    with request(table, "GET", "/api/backup") as response, open_paced(file) as saved:
        shutil.copyfileobj(response, saved)


def _restore(table: Program, file: Path, data: Path) -> None:
    """Restores, and waits until the new journal has its backup and the old one is packed."""
    with file.open("rb") as upload, request(table, "POST", "/api/restore", upload):
        pass
    replaced = partial(backups.numbered, data, backups.REPLACED)
    wait_for(lambda: [one.is_file() for one in replaced()] == [True], "a backup")
