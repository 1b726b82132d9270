"""Reads and writes a journal or a backup, which is one SQLite file.

Each commit is a transaction, and is synced before it returns.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from dicetable.model.events import Night
from dicetable.model.people import People
from dicetable.model.state import State
from dicetable.storage import codec, commit_log, format1, layout
from dicetable.storage.errors import (
    DamagedError,
    NewerDataError,
    UnreadableError,
    is_damage,
    not_saved,
)
from dicetable.storage.records import (
    FORMAT,
    NIGHT,
    Commit,
    Contents,
    NightRecord,
    StoredRecord,
    StoredRow,
    night_of,
    records_of,
    rows_of,
)
from dicetable.structs import replace

APPLICATION = int.from_bytes(b"dice")
ROWS = (
    "CREATE TABLE rows (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL, "
    "crc INTEGER NOT NULL)"
)
RECORDS = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, serial INTEGER NOT NULL, body TEXT NOT NULL, "
    "crc INTEGER NOT NULL) WITHOUT ROWID"
)
DICE = "CREATE TABLE dice (file TEXT NOT NULL, crc INTEGER NOT NULL, zip BLOB NOT NULL)"
"""This table is filled only in a backup."""
SCHEMAS = {
    1: {ROWS, *format1.TABLES.values()},
    2: {ROWS, RECORDS, DICE},
    FORMAT: {ROWS, RECORDS, DICE},
}
BLANK = 0
"""The format of a file to which nothing was ever committed."""
LAST_ROW = 2**63 - 1
_BUT_NIGHTS = (
    f"SELECT * FROM records WHERE key < '{NIGHT}0' "
    f"UNION ALL SELECT * FROM records WHERE key > '{NIGHT}:'"
)
"""This reads two ranges of the index, since a colon sorts next after the digits."""

OPENING = threading.RLock()
"""The lock on opening or moving a journal, so that nobody opens one with another's -wal file."""


class Journal:
    """One consistent look at a journal. All that it hands out has passed its checksum."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.format = format_of(db)
        self.has_records = self.format > 1
        """Whether it has today's tables."""

    @cached_property
    def contents(self) -> Contents:
        """All the records, each of them checked."""
        if self.format == BLANK:
            return Contents()
        if self.format == 1:
            contents = _checked(format1.read(self.db))
        else:
            contents = _checked(self._records("SELECT * FROM records"))
        _require(contents.has_nights(range(1, contents.head.nights + 1)))
        return contents

    @cached_property
    def facts(self) -> Contents:
        """The head, people and settings. Unlike `contents`, this need not grow with the nights."""
        return _checked(self._records(_BUT_NIGHTS)) if self.has_records else self.contents

    @property
    def revision(self) -> int:
        return self.facts.head.revision

    @property
    def last_night(self) -> int:
        """The number of the last night. Nights count from 1, so 0 is none."""
        return self.facts.head.nights

    def people(self) -> People:
        return self.facts.people()

    def night(self, number: int) -> Night:
        record = self._night_record(number)
        return night_of(record, self._rows(record))

    def nights(self) -> list[NightRecord]:
        """Returns every night with its totals, oldest first. The open night's are those so far."""
        nights = self.contents.nights()
        if nights and not nights[-1].heading.closed:
            nights[-1] = nights[-1].added_up(self.night(self.last_night))
        return nights

    def state(self) -> State:
        latest = self._night_record(self.last_night).night if self.last_night else None
        if latest and not latest.closed:
            latest = self.night(latest.id)
        return self.facts.state(latest)

    def check(self, *, decode: bool = False) -> None:
        """Reads the whole file. `decode` also makes sure that every event is understood."""
        (verdict,) = self.db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        for record in self.contents.nights():
            rows = self._rows(record)
            if self.format == 1 and record.heading.closed:
                _check_totals(record, rows)
            elif decode:
                for row in rows:
                    codec.decode(row.kind, row.body)
        self.state()

    def _night_record(self, number: int) -> NightRecord:
        if not self.has_records:
            return self.contents.night(number)
        found = self._records("SELECT * FROM records WHERE key = ?", f"{NIGHT}{number}")
        _require(len(found) == 1)
        return NightRecord.decoded(*found)

    def _records(self, query: str, *values: str) -> list[StoredRecord]:
        records = list(map(StoredRecord._make, self.db.execute(query, values)))
        if not all(record.sound for record in records):
            raise sqlite3.DatabaseError("a record fails its checksum")
        return records

    def _rows(self, record: NightRecord) -> list[StoredRow]:
        span = record.first, record.last or LAST_ROW
        found = self.db.execute("SELECT * FROM rows WHERE id BETWEEN ? AND ? ORDER BY id", span)
        rows = list(map(StoredRow._make, found))
        if bad := [row.id for row in rows if not row.sound]:
            raise sqlite3.DatabaseError(f"row {bad[0]} fails its checksum")
        if record.rows is None:
            whole = bool(rows) and (rows[0].id, rows[0].kind) == (record.first, "start")
        else:
            whole = len(rows) == record.rows
        if not whole:
            raise sqlite3.DatabaseError(f"night {record.number} has lost a row")
        return rows


def _checked(records: list[StoredRecord]) -> Contents:
    contents = Contents({record.key: record for record in records})
    contents.refuse_unknown_keys()
    _require(contents.has_every_fact())
    return contents


def _require(found: bool) -> None:
    if not found:
        raise sqlite3.DatabaseError("a record is missing")


def _check_totals(stored: NightRecord, rows: list[StoredRow]) -> None:
    """Format 1's totals have no checksum, so they are compared with the games that they add up."""

    def games(record: NightRecord) -> object:
        return record.games, {
            (one.person, one.games, one.wins) for one in record.totals if one.games
        }

    with suppress(LookupError, ValueError):  # Raised by an event that builds on a lost row.
        if games(stored) == games(stored.added_up(night_of(stored, rows))):
            return
    raise sqlite3.DatabaseError(f"the totals of night {stored.number} are wrong")


def format_of(db: sqlite3.Connection) -> int:
    """Returns the file's format, or `BLANK`. A later format is refused, and the rest is damage."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    try:
        tables = db.execute("SELECT name, tbl_name, sql FROM sqlite_master").fetchall()
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damage.
        raise sqlite3.DatabaseError("its tables are garbled") from error
    schema = {sql if name == table else None for name, table, sql in tables}
    if application == APPLICATION and version > FORMAT:
        # Our own tables under a number one bit away from ours are a flipped bit, not an upgrade.
        flipped = any(
            schema == own and (version ^ n).bit_count() == 1 for n, own in SCHEMAS.items()
        )
        if version == FORMAT + 1 or not flipped:
            raise NewerDataError(f"format {version}; this one reads {FORMAT}")
    if not schema:
        return BLANK
    # Exactly our tables: a trigger or a view in a stranger's file would be run.
    if application != APPLICATION or schema != SCHEMAS.get(version):
        raise sqlite3.DatabaseError("its tables are not dicetable's")
    return int(version)


@contextmanager
def reading(path: Path) -> Iterator[Journal]:
    """Opens the journal or backup at `path` for reading only. A missing one reads as empty."""
    try:
        with closing(_open_to_read(path)) as db:
            yield Journal(db)
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise _damaged(path, str(error)) from error
        raise UnreadableError(f"Cannot read {path}: {error}. Check its disk and owner.") from error


@contextmanager
def reading_live(data: Path) -> Iterator[Journal]:
    """Opens a data folder's journal for reading. Damage is noted for the next start to mend."""
    shown = commit_log.last_shown(data)  # First, since a running table is always ahead of it.
    try:
        with ExitStack() as stack:
            with OPENING:
                path = layout.journal_path(data)
                journal = stack.enter_context(reading(path))
            if journal.revision < shown.revision:
                raise _damaged(path, "it has lost its latest changes")
            yield journal
    except DamagedError:
        with suppress(OSError):
            (data / layout.SUSPECT).touch()
        raise


def connect(path: Path, how: str) -> sqlite3.Connection:
    """Connects and begins a reading transaction. `how` is the query of a SQLite URI."""
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, isolation_level=None)
    try:
        db.execute("BEGIN")
        format_of(db)
    except BaseException:
        db.close()
        raise
    return db


def _damaged(path: Path, how: str) -> DamagedError:
    return DamagedError(
        f"The journal {path} is damaged ({how}). Starting the table, or `dicetable play`, "
        "mends it from its copies."
    )


def _open_to_read(path: Path) -> sqlite3.Connection:
    if not layout.size(path):
        return sqlite3.connect(":memory:")
    # With nothing in the write-ahead log the file is whole, and `immutable` reads it without
    # making files beside it. That matters until we know that its format is ours to touch.
    whole = not layout.size(Path(f"{path}-wal"))
    if whole:
        connect(path, "immutable=1").close()
    try:
        return connect(path, "mode=ro")
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for the log's index.
        return connect(path, "immutable=1" if whole else "mode=ro&readonly_shm=1")


_BUSY_SECONDS = 2
"""How long a commit, and so a press, waits for a stranger's tool. Readers never block it."""


class JournalWriter:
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
        format_of(db)  # Before anything is written.
        # With a write-ahead log, a phone reading the tally never holds up a throw.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
        db.execute("BEGIN IMMEDIATE")
        stored = Journal(db)
        if stored.contents.serial < held.serial:
            raise sqlite3.DatabaseError("it has lost its latest changes")
        # A commit whose sync failed was refused aloud, yet may turn up in the file after all.
        if stored.format != FORMAT or stored.contents.serial != held.serial:
            set_contents(db, held)
        return db


def set_contents(db: sqlite3.Connection, contents: Contents) -> None:
    """Makes a blank, older or current journal hold `contents`, in the current format.

    This is the whole migration from formats 1 and 2, whose rows stay where they are.
    """
    found = format_of(db)
    if found == BLANK:
        db.execute(ROWS)
    if found <= 1:
        for table in format1.TABLES:
            db.execute(f"DROP TABLE IF EXISTS {table}")
        db.execute(RECORDS)
        db.execute(DICE)
        db.execute(f"PRAGMA application_id = {APPLICATION}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute("DELETE FROM rows WHERE id > ?", (contents.head.revision,))
    db.execute("DELETE FROM records")
    put_records(db, contents.records.values())


def put_records(db: sqlite3.Connection, records: Iterable[StoredRecord]) -> None:
    db.executemany("REPLACE INTO records VALUES (?, ?, ?, ?)", records)


def put_rows(db: sqlite3.Connection, rows: Iterable[StoredRow]) -> None:
    db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?)", rows)


@contextmanager
def drafting(path: Path, *, stands_alone: bool = False) -> Iterator[sqlite3.Connection]:
    """Gives a transaction on a file that nothing relies on yet. The caller syncs it afterwards.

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


def repeat_first_night(data: Path, nights: int) -> int:
    """Turns a journal of one closed night into one of `nights`, and returns its number of moves.

    This is for benchmarks: playing that many nights would take half a million syncs.
    """
    with drafting(data / layout.JOURNAL) as db:
        contents = Journal(db).contents
        first, span = contents.night(1), contents.head.revision
        bodies = {}
        for number in range(2, nights + 1):
            shift = span * (number - 1)
            db.execute(
                "INSERT INTO rows SELECT id + ?, kind, body, crc FROM rows WHERE id <= ?",
                (shift, span),
            )
            record = replace(first, number=number, first=first.first + shift, last=span + shift)
            bodies[record.key] = record.encoded()
        head = replace(contents.head, revision=span * nights, nights=nights)
        put_records(db, contents.rewriting(head, bodies, contents.serial * nights))
        return int(db.execute("SELECT count(*) FROM rows WHERE kind = 'move'").fetchone()[0])
