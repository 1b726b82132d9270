"""Whole copies of the journal: making them, checking them, and finding the last sound one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from dicetable.model.errors import RefusedError
from dicetable.model.state import State
from dicetable.storage import journal
from dicetable.storage.errors import UnreadableError

FOLDER = "backups"
KEPT = 3
"""Of each kind: automatic copies, journals replaced by a restore, and damaged ones."""
MAX_BYTES = 256 * 2**20
"""About 3,000 nights."""

_HEADER = b"SQLite format 3\0"


def numbered(folder: Path, kind: str) -> list[Path]:
    """The files `KIND-N.sqlite3`, newest first. N is a revision: the clock cannot be trusted."""
    return sorted(filter(number, folder.glob(f"{kind}-*.sqlite3")), key=number, reverse=True)


def number(path: Path) -> int:
    digits = path.stem.rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 0


def prune(folder: Path, kind: str) -> None:
    for old in numbered(folder, kind)[KEPT:]:
        for path in folder.glob(f"{old.name}*"):
            path.unlink()


def copy(source: sqlite3.Connection, target: Path) -> None:
    """A journal in one file, which needs no write-ahead log beside it."""
    target.unlink(missing_ok=True)
    with closing(sqlite3.connect(target)) as db:
        db.execute("PRAGMA synchronous = OFF")  # Nothing relies on it before `put_in_place`.
        db.execute("PRAGMA journal_mode = OFF")
        source.backup(db)
        db.execute("PRAGMA journal_mode = DELETE")


def put_in_place(draft: Path, target: Path) -> None:
    _sync(draft)
    draft.replace(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def keep(data: Path, kind: str) -> None:
    """Adds a copy to the folder. It is checked first, so damage never pushes out a sound one."""
    folder = data / FOLDER
    folder.mkdir(exist_ok=True)
    draft = folder / f"{kind}.draft"
    try:
        with journal.reading_live(data) as db:
            revision = journal.check(db).revision
            copy(db, draft)
        put_in_place(draft, folder / f"{kind}-{revision}.sqlite3")
    finally:
        draft.unlink(missing_ok=True)
    prune(folder, kind)


def verified(path: Path) -> State:
    with journal.reading(path) as db:
        return journal.check(db)


def last_sound(data: Path) -> tuple[Path, State] | None:
    for path in numbered(data / FOLDER, "auto"):
        try:
            if (state := verified(path)).revision:
                return path, state
        except UnreadableError:
            continue
    return None


def read_offered(backup: bytes | Path) -> bytes:
    """The bytes of what somebody says is a backup, if it looks like one."""
    if isinstance(backup, Path):
        try:
            with backup.open("rb") as file:
                backup = file.read(min(backup.stat().st_size, MAX_BYTES + 1))
        except OSError as error:
            raise RefusedError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not backup.startswith(_HEADER):
        raise RefusedError("That is not a dicetable backup. Choose a file that dicetable saved.")
    if len(backup) > MAX_BYTES:
        raise RefusedError(f"A backup is at most {MAX_BYTES // 2**20} MB.")
    return backup


@contextmanager
def staged(data: Path, backup: bytes, above: int) -> Iterator[sqlite3.Connection]:
    """A checked copy of `backup` with a revision above `above`, ready to become the journal."""
    draft = data / "restore.draft"
    try:
        draft.write_bytes(backup)
        try:
            with journal.reading(draft) as db:
                _check_layout(db)
            revision = max(verified(draft).revision, above) + 1
        except UnreadableError as error:
            raise RefusedError(
                f"That backup is damaged, or not dicetable's ({error.__cause__}). Try another."
            ) from error
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            journal.set_revision(db, revision)
            yield db
    finally:
        for path in data.glob(f"{draft.name}*"):
            path.unlink()


def _check_layout(db: sqlite3.Connection) -> None:
    """Exactly our tables: a trigger or a view in a stranger's file would be run."""
    if journal.layout(db) != set(journal.SCHEMA) or not journal.read_revision(db):
        raise sqlite3.DatabaseError("it holds no journal")
