"""A second copy of the latest commits: a text file with one checksummed line for each.

With the newest backup it holds all that the journal does, and it shares no byte with either.
"""

import logging
import threading
import zlib
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from dicetable.files import sync, write_atomically
from dicetable.storage import layout
from dicetable.storage.forms import Commit, dump, parse

log = logging.getLogger(__name__)

TRIM_BYTES = 256_000
"""A shorter log is not worth rewriting. This is about 400 commits."""
DELAY_S = 0.05
"""Before each sync, so that the change is shown first, and a burst of commits shares one."""


class CommitLog:
    """Appends at once and syncs on a thread of its own, so a press waits for one sync, not two."""

    def __init__(self, data: Path) -> None:
        self._path = data / layout.COMMIT_LOG
        self._lock = threading.Lock()
        self._syncer = ThreadPoolExecutor(1, "commit-log")
        self._syncing: Future[None] | None = None
        self._awaited = threading.Event()

    def append(self, commit: Commit) -> None:
        with self._lock, self._path.open("ab") as file:
            new = not file.tell()
            file.write(_line(commit))
        waiting = self._syncing and not (self._syncing.running() or self._syncing.done())
        if new or not waiting:
            self._syncing = self._syncer.submit(self._sync, new)

    def trim(self, serial: int) -> None:
        """Drops the commits before `serial`, which backups hold. For any thread."""
        if layout.size(self._path) < TRIM_BYTES:
            return
        before = self._path.read_bytes()
        whole_lines, _, _ = before.rpartition(b"\n")
        kept = b"".join(_line(one) for one in _commits(whole_lines) if one.serial >= serial)
        with self._lock:
            write_atomically(self._path, kept + self._path.read_bytes()[len(whole_lines) :])

    def wait(self) -> None:
        if self._syncing is not None:
            self._awaited.set()
            self._syncing.result()
            self._awaited.clear()

    def close(self) -> None:
        self._awaited.set()
        self._syncer.shutdown()

    def _sync(self, new: bool) -> None:
        self._awaited.wait(DELAY_S)
        try:
            sync(self._path)
            if new:
                sync(self._path.parent)
        except OSError as error:
            log.warning("The commit log was not synced: %s", error)


def read(data: Path) -> list[Commit]:
    """The commits whose lines are sound, oldest first."""
    with suppress(OSError):
        return _commits((data / layout.COMMIT_LOG).read_bytes())
    return []


def reach(commits: Iterable[Commit], lineage: str, serial: int) -> int:
    """The serial to which `commits` bring a backup at `serial`, without a gap."""
    for commit in commits:
        if (commit.lineage, commit.serial) == (lineage, serial + 1):
            serial += 1
    return serial


def _line(commit: Commit) -> bytes:
    """The newline comes first, so that a line torn by a power cut does not spoil the next."""
    body = dump(commit).encode()
    return b"\n%08x %s" % (zlib.crc32(body), body)


def _commits(text: bytes) -> list[Commit]:
    lines = (line.partition(b" ") for line in text.split(b"\n"))
    sound = (body for crc, _, body in lines if body and crc == b"%08x" % zlib.crc32(body))
    return [parse(body, Commit) for body in sound]
