"""The pictures behind readings, and those that were misread. Losing one never stops play."""

import io
import json
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from dicetable.files import write_atomically

log = logging.getLogger(__name__)

FORMAT = 1
KEPT = 200
"""How many pictures of throws are kept: about a whole hand at a full table."""
MISREADS_KEPT = 100
MAX_BYTES = 1_000_000
"""The largest picture that is kept. A marked-up reading is a tenth of that."""
MAX_WAITING = 16
"""How many pictures wait in memory while a slow card catches up. Later ones are dropped."""


def picture_path(data: Path, entry: int) -> Path:
    return data / "pictures" / f"{entry}.jpg"


def _numbered(folder: Path, suffix: str) -> list[int]:
    try:
        names = [path.name.removesuffix(suffix) for path in folder.iterdir()]
    except OSError:
        return []
    return sorted(int(name) for name in names if name.isdecimal())


class Pictures:
    """Writes on a thread of its own, in the order asked."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._worker = ThreadPoolExecutor(1, "pictures")
        self._waiting: list[Future[None]] = []
        self.kept = set(_numbered(data / "pictures", ".jpg"))
        """The ids of the entries that have a picture."""

    def keep(self, entry: int, picture: bytes) -> None:
        path = picture_path(self._data, entry)
        if self._fits(picture):
            self._later(lambda: write_atomically(path, picture))
            self.kept.add(entry)
            self._drop(sorted(self.kept)[:-KEPT])

    def keep_misread(self, picture: bytes | int, facts: dict[str, object]) -> None:
        """Keeps a misread with its facts. `picture` may be the id of an entry that has one."""
        if isinstance(picture, int) or self._fits(picture):
            self._later(lambda: self._write_misread(picture, facts))

    def clear(self) -> None:
        self._drop(list(self.kept))

    def wait(self) -> None:
        for job in self._waiting:
            job.result()

    def close(self) -> None:
        self._worker.shutdown()

    def _fits(self, picture: bytes) -> bool:
        waiting = sum(not job.done() for job in self._waiting)
        return 0 < len(picture) <= MAX_BYTES and waiting < MAX_WAITING

    def _later(self, work: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                work()
            except OSError as error:
                log.warning("A picture was not kept: %s", error)

        self._waiting = [job for job in self._waiting if not job.done()]
        self._waiting.append(self._worker.submit(attempt))

    def _drop(self, entries: list[int]) -> None:
        def unlink() -> None:
            for entry in entries:
                picture_path(self._data, entry).unlink(missing_ok=True)

        if entries:
            self.kept.difference_update(entries)
            self._later(unlink)

    def _write_misread(self, picture: bytes | int, facts: dict[str, object]) -> None:
        if isinstance(picture, int):
            picture = picture_path(self._data, picture).read_bytes()
        folder = self._data / "misreads"
        numbers = _numbered(folder, ".jpg")
        numbers.append(max(numbers, default=0) + 1)
        write_atomically(folder / f"{numbers[-1]}.jpg", picture)
        write_atomically(
            folder / f"{numbers[-1]}.json", json.dumps({"format": FORMAT, **facts}).encode()
        )
        for old in numbers[:-MISREADS_KEPT]:
            (folder / f"{old}.json").unlink(missing_ok=True)
            (folder / f"{old}.jpg").unlink()


def _misreads(folder: Path) -> Iterator[tuple[str, bytes]]:
    for number in _numbered(folder, ".json"):
        # The table may be dropping the oldest just now.
        with suppress(OSError):
            names = (f"{number}.jpg", f"{number}.json")
            yield from [(name, (folder / name).read_bytes()) for name in names]


def misreads_zip(data: Path) -> bytes:
    """Zips each misread picture with the faces read and the right ones. It names nobody."""
    import zipfile  # Slow to import, and the table starts without it.

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in _misreads(data / "misreads"):
            archive.writestr(zipfile.ZipInfo(f"misreads/{name}"), content)
    return packed.getvalue()
