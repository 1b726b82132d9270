"""Reads whatever is still sound in each copy of a journal, however damaged the rest is."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from dicetable.storage import backups, commit_log, format1, journal, layout
from dicetable.storage.records import (
    BOX,
    Commit,
    Contents,
    StoredRecord,
    StoredRow,
    records_of,
    rows_of,
)

LONGEST_NIGHT = 1_000_000
"""No night has this many revisions, though a damaged record may claim any number."""
_ROWS_COMPARED = 10
_SPAN = "SELECT id, kind, body, crc FROM rows WHERE id BETWEEN ? AND ? ORDER BY id"
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError)
"""The second is SQLite quoting a damaged table name in its own message."""


class SalvagedRows(Struct):
    """One copy's rows within a span of revisions."""

    rows: list[StoredRow] = field(default_factory=list)
    unreadable: set[int] = field(default_factory=set)
    """Revisions at which it has a damaged row, or cannot tell whether it has one."""


class SalvagedCopy(ABC):
    """The sound records and rows of one file."""

    def __init__(self, records: Iterable[StoredRecord]) -> None:
        self.contents = Contents({record.key: record for record in records if record.sound})
        self.lineage = self.contents.head.lineage if BOX in self.contents.records else None
        self.last_row = 0

    @cached_property
    def whole_until(self) -> int:
        """The revision up to which a row that it neither has nor fails to read never existed."""
        return 0

    @abstractmethod
    def rows(self, first: int, last: int) -> SalvagedRows: ...


class _LogCopy(SalvagedCopy):
    def __init__(self, commits: list[Commit]) -> None:
        super().__init__(record for commit in commits for record in records_of(commit))
        self._rows = [row for commit in commits for row in rows_of(commit)]

    def rows(self, first: int, last: int) -> SalvagedRows:
        return SalvagedRows([row for row in self._rows if first <= row.id <= last])


class _FileCopy(SalvagedCopy):
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        super().__init__(self._records() or format1.salvage(self._select))
        for row in map(
            StoredRow._make, self._select("SELECT * FROM rows ORDER BY id DESC LIMIT 1")
        ):
            # With a head, rows beyond it belong to a commit that was refused.
            self.last_row = row.id if row.sound and self.lineage is None else 0

    @cached_property
    def whole_until(self) -> int:
        sound = self._select("PRAGMA quick_check(rows)") == [("ok",)]
        return max(self.contents.head.revision, self.last_row) if sound else 0

    def rows(self, first: int, last: int) -> SalvagedRows:
        found, reached = SalvagedRows(), first
        try:
            for stored in self._db.execute(_SPAN, (first, last)):
                reached = max(reached, stored[0] if first <= stored[0] <= last else 0)
                self._add(found, stored, first, last)
        except _UNREADABLE:
            # A damaged page ends a scan, but looking each row up goes round it.
            for revision in range(reached, last + 1):
                try:
                    for stored in self._db.execute(_SPAN, (revision, revision)):
                        self._add(found, stored, revision, revision)
                except _UNREADABLE:
                    found.unreadable.add(revision)
        return found

    def _add(self, found: SalvagedRows, stored: Any, first: int, last: int) -> None:
        if first <= (row := StoredRow._make(stored)).id <= last:
            if row.sound:
                found.rows.append(row)
            else:
                found.unreadable.add(row.id)

    def _records(self) -> list[StoredRecord]:
        # From both ends, since a damaged page ends a scan.
        query = "SELECT * FROM records ORDER BY key"
        return list(map(StoredRecord._make, self._select(query) + self._select(f"{query} DESC")))

    def _select(self, query: str) -> list[Any]:
        answer = []
        with suppress(*_UNREADABLE):
            for stored in self._db.execute(query):
                answer.append(stored)
        return answer


@contextmanager
def copies(data: Path) -> Iterator[list[SalvagedCopy]]:
    """Opens the copies of the newest lineage: the backups, newest first, the log, the journal.

    Raises `NewerDataError` if a later release wrote any of the files.
    """
    with ExitStack() as stack:

        def opened(path: Path, *ways: str) -> list[SalvagedCopy]:
            connections = [db for how in ways if (db := _open(path, how))]
            return [_FileCopy(stack.enter_context(closing(db))) for db in connections]

        # The last way ignores the write-ahead log, which may itself be the damage.
        ways = ("mode=ro", "mode=ro&readonly_shm=1", "immutable=1")
        path = layout.journal_path(data)
        live = opened(path, *(ways if layout.size(Path(f"{path}-wal")) else ways[-1:]))
        paths = [*backups.numbered(data, backups.AUTO), *backups.numbered(data, backups.SPARE)]
        files = [opened(one, "immutable=1") for one in paths]
        commits = commit_log.read(data)
        logs = [
            _LogCopy([commit for commit in commits if commit.lineage == lineage])
            for lineage in {commit.lineage for commit in commits}
        ]
        kept = _without_strangers([one for found in files for one in found])
        every = [*kept, *logs, *live]
        newest = max(every, key=lambda one: one.contents.serial, default=None)
        lineage = newest and newest.lineage
        yield [
            one for one in every if one.lineage == lineage or (one.lineage is None and one in live)
        ]


def _without_strangers(files: list[SalvagedCopy]) -> list[SalvagedCopy]:
    """Drops backups from before a restore. Format 1 has no lineages, so their last rows tell."""
    for position, newest in enumerate(files):
        if newest.lineage == "":
            older = files[position + 1 :]
            return files[: position + 1] + [one for one in older if _leads_to(one, newest)]
    return files


def _leads_to(older: SalvagedCopy, newer: SalvagedCopy) -> bool:
    reached = older.contents.head.revision
    span = reached - _ROWS_COMPARED, reached
    return set(newer.rows(*span).rows) >= set(older.rows(*span).rows)


def _open(path: Path, how: str) -> sqlite3.Connection | None:
    if not layout.size(path):
        return None
    try:
        db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, isolation_level=None)
    except sqlite3.Error:
        return None
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        with suppress(*_UNREADABLE):
            # Lets SQLite read a file that is cut short, or has a damaged table definition.
            db.execute("PRAGMA writable_schema = ON")
            journal.format_of(db)
    except BaseException:
        db.close()
        raise
    return db
