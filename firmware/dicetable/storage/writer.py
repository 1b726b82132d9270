"""The journal's one writing connection: each change is a transaction, synced before it returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicetable.model.events import Event, Night
from dicetable.model.ledger import Ledger
from dicetable.model.state import State
from dicetable.storage import codec, journal
from dicetable.storage.errors import DamagedError, not_saved

_BUSY_SECONDS = 2
"""Readers never block a commit, so this is only for a stranger's tool; the buttons wait as long."""


class Writer:
    """Connects at the first change and again after a failure, so it outlasts a bad disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None

    def commit(self, before: State, after: State, event: Event | None) -> None:
        with self._connection() as db:
            db.execute("BEGIN IMMEDIATE")
            # A commit whose sync failed was refused aloud, yet may turn up in the log after all.
            db.execute("DELETE FROM rows WHERE id > ?", (before.revision,))
            write(db, before, after, event)
            db.execute("COMMIT")

    def replace_with(self, source: sqlite3.Connection) -> None:
        """All at once, and in a way that readers follow."""
        with self._connection() as db:
            source.backup(db)

    def close(self) -> None:
        db, self._db = self._db, None
        if db is not None:
            with suppress(sqlite3.Error):
                db.close()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._db or self._connect()
        except sqlite3.Error as error:
            self.close()
            if journal.is_damage(error):
                raise DamagedError(f"The journal is damaged ({error}).") from error
            raise not_saved(error) from error
        except BaseException:
            self.close()
            raise

    def _connect(self) -> sqlite3.Connection:
        # The table is built on one thread and then run on another, never on two at once.
        self._db = db = sqlite3.connect(
            self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        blank = journal.is_blank(db)
        # With a write-ahead log, a phone reading the tally never holds up a throw.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if blank:
            db.execute("BEGIN IMMEDIATE")
            journal.create(db)
            db.execute("COMMIT")
        return db


def write(db: sqlite3.Connection, before: State, after: State, event: Event | None) -> None:
    """Stores what differs between the states. An event's row has the new revision as its id."""
    journal.write_box(db, after)
    if after.people is not before.people:
        _write_people(db, before, after)
    for key, value in after.settings.items():
        if key not in before.settings or before.settings[key] != value:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))
    if after.latest is not None:
        _write_night(db, before.latest, after.latest, after.revision)
    if event is not None:
        kind, body = codec.encode(event)
        row = (after.revision, kind, body, journal.checksum(kind, body))
        db.execute("INSERT INTO rows VALUES (?, ?, ?, ?)", row)


def _write_people(db: sqlite3.Connection, before: State, after: State) -> None:
    was, now = before.people, after.people
    for person, name in now.names.items():
        forgotten = person in now.forgotten
        if (name, forgotten) != (was.names.get(person), person in was.forgotten):
            db.execute("REPLACE INTO people VALUES (?, ?, ?)", (person, name, forgotten))


def _write_night(db: sqlite3.Connection, was: Night | None, night: Night, revision: int) -> None:
    if was is None or was.id != night.id:
        row = (night.id, night.currency, night.opened, revision)
        db.execute("REPLACE INTO nights VALUES (?, ?, ?, ?, NULL, NULL)", row)
    elif was.currency != night.currency:
        db.execute("UPDATE nights SET currency = ? WHERE id = ?", (night.currency, night.id))
    elif night.closed and not was.closed:
        games = sum(1 for record in night.records if record.result)
        closing = (revision, games, night.id)
        db.execute("UPDATE nights SET last_row = ?, games = ? WHERE id = ?", closing)
        for person, account in Ledger(night).accounts.items():
            total = (night.id, person, account.games, account.wins, account.net, account.net_chips)
            db.execute("REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?)", total)
