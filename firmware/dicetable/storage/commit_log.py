"""What each commit leaves outside the journal: a second copy, and the revision that was shown.

The copy is a text file with one checksummed line for each commit. With the newest backup it holds
all that the journal does, and it shares no byte with either.
"""

import logging
import os
import threading
import zlib
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from dicetable.files import sync, write_atomically
from dicetable.storage import layout
from dicetable.storage.codec import dump, parse
from dicetable.storage.records import Commit, Contents, checksum

log = logging.getLogger(__name__)

TRIM_BYTES = 256_000
"""A shorter log is not worth rewriting. This is about 400 commits."""
DELAY_S = 0.05
"""Each sync waits this long, so that the change is shown first and a burst shares one sync."""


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
        """Drops the commits before `serial`, which backups hold. Any thread may call it."""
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
    """Returns the commits whose lines are sound, oldest first."""
    with suppress(OSError):
        return _commits((data / layout.COMMIT_LOG).read_bytes())
    return []


def reach(commits: Iterable[Commit], lineage: str, serial: int) -> int:
    """Returns the serial to which `commits` bring a backup at `serial`, without a gap."""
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


_DIGITS = 20
_MOST = 10**15
"""This is above any true revision, and below what JavaScript can count."""


class LastShown(Struct, frozen=True):
    """How far the journal had got at its last commit."""

    revision: int = 0
    verified: bool = False
    """This is false for the file that release 0.1 wrote, which has no checksum."""
    serial: int = 0
    skipped: int = 0
    """The head's `skipped`. Neither this nor the serial was noted before format 3."""

    @classmethod
    def of(cls, contents: Contents) -> "LastShown":
        return cls(contents.head.revision, True, contents.serial, contents.head.skipped)


def note_shown(data: Path, shown: LastShown) -> None:
    """Writes the note without a sync. It may lag, but is never ahead of the journal."""
    with suppress(OSError):
        # Overwritten in place: truncating first would leave it empty after a power cut.
        descriptor = os.open(f"{data}/{layout.LAST_SHOWN}", os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            os.write(descriptor, _encoded(shown.revision) + _encoded(shown.serial, shown.skipped))
        finally:
            os.close(descriptor)


def last_shown(data: Path) -> LastShown:
    try:
        stored = (data / layout.LAST_SHOWN).read_bytes()
        revision = int(stored[:_DIGITS])
    except (OSError, ValueError):
        return LastShown()
    if not stored.startswith(first := _encoded(revision)):
        plausible = len(stored) == _DIGITS + 1 and 0 < revision < _MOST
        return LastShown(revision if plausible else 0)
    with suppress(ValueError):
        serial, skipped = map(int, stored.split()[2:4])
        if stored == first + _encoded(serial, skipped):
            return LastShown(revision, True, serial, skipped)
    return LastShown(revision, verified=True)


def _encoded(*numbers: int) -> bytes:
    """Writes a line of numbers of a fixed width, and a line with their checksum."""
    line = " ".join(f"{number:0{_DIGITS}}" for number in numbers)
    return f"{line}\n{checksum(' '.join(map(str, numbers))):08x}\n".encode()
