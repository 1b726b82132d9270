"""Writing to a journal. Each commit is a transaction, synced before it returns."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dicetable.storage import format1, journal
from dicetable.storage.contents import Contents
from dicetable.storage.errors import DamagedError, is_damage, not_saved
from dicetable.storage.forms import FORMAT, Commit
from dicetable.storage.records import Record, Row, records_of, rows_of

_BUSY_SECONDS = 2
"""Readers never block a commit, so this is only for a stranger's tool; the buttons wait as long."""


class Writer:
    """Connects at the first commit and again after a failure, so it outlasts a bad disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None

    def commit(self, held: Contents, commit: Commit) -> None:
        """Adds `commit` to the journal, which should hold `held`."""
        try:
            if (db := self._db) is not None:
                db.execute("BEGIN IMMEDIATE")
            else:
                db = self._begin_first(held)
            put_records(db, records_of(commit))
            put_rows(db, rows_of(commit))
            db.execute("COMMIT")
        except sqlite3.Error as error:
            self.close()
            if is_damage(error):
                raise DamagedError(f"The journal is damaged ({error}).") from error
            raise not_saved(error, self._path.parent) from error
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        db, self._db = self._db, None
        if db is not None:
            with suppress(sqlite3.Error):
                db.close()

    def _begin_first(self, held: Contents) -> sqlite3.Connection:
        """Connects and begins a transaction, in which the journal holds exactly `held`."""
        # The table is built on one thread and then run on another, never on two at once.
        self._db = db = sqlite3.connect(
            self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        journal.format_of(db)  # Before anything is written.
        # With a write-ahead log, a phone reading the tally never holds up a throw.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("BEGIN IMMEDIATE")
        stored = journal.Journal(db)
        if stored.contents.serial < held.serial:
            raise sqlite3.DatabaseError("it has lost its latest changes")
        # A commit whose sync failed was refused aloud, yet may turn up in the file after all.
        if stored.format != FORMAT or stored.contents.serial != held.serial:
            set_contents(db, held)
        return db


def set_contents(db: sqlite3.Connection, contents: Contents) -> None:
    """Makes a blank, older or current journal hold `contents`, in the current format.

    This is the whole migration from format 1, whose rows stay where they are.
    """
    found = journal.format_of(db)
    if found == journal.BLANK:
        db.execute(journal.ROWS)
    if found != FORMAT:
        for table in format1.TABLES:
            db.execute(f"DROP TABLE IF EXISTS {table}")
        db.execute(journal.RECORDS)
        db.execute(journal.DICE)
        db.execute(f"PRAGMA application_id = {journal.APPLICATION}")
        db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute("DELETE FROM rows WHERE id > ?", (contents.head.revision,))
    db.execute("DELETE FROM records")
    put_records(db, contents.records.values())


def put_records(db: sqlite3.Connection, records: Iterable[Record]) -> None:
    db.executemany("REPLACE INTO records VALUES (?, ?, ?, ?)", records)


def put_rows(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?)", rows)


@contextmanager
def drafting(path: Path, *, stands_alone: bool = False) -> Iterator[sqlite3.Connection]:
    """A transaction on a file that nothing relies on yet. The caller syncs it afterwards.

    A backup `stands_alone`. A journal needs its write-ahead log from the start, or its first
    reader would hold up its first commit.
    """
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN")
        yield db
        db.execute("COMMIT")
        if not stands_alone:
            db.execute("PRAGMA journal_mode = WAL")
