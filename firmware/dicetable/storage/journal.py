"""Reading a journal or a backup: one SQLite file. `writer` changes it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from dicetable.model.events import Night
from dicetable.model.people import People
from dicetable.model.state import State
from dicetable.storage import codec, format1, layout, mark
from dicetable.storage.contents import Contents
from dicetable.storage.errors import DamagedError, NewerDataError, UnreadableError, is_damage
from dicetable.storage.forms import FORMAT
from dicetable.storage.records import NIGHT, NightRecord, Record, Row, night_of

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
"""Filled only in a backup."""
SCHEMAS = {1: {ROWS, *format1.TABLES.values()}, FORMAT: {ROWS, RECORDS, DICE}}
BLANK = 0
"""The format of a file to which nothing was ever committed."""
LAST_ROW = 2**63 - 1
_BUT_NIGHTS = (
    f"SELECT * FROM records WHERE key < '{NIGHT}0' "
    f"UNION ALL SELECT * FROM records WHERE key > '{NIGHT}:'"
)
"""Two ranges of the index, since a colon sorts next after the digits."""

OPENING = threading.RLock()
"""Held while a journal is opened or moved, so that nobody opens one with another's -wal file."""


class Journal:
    """One consistent look at a journal. All that it hands out has passed its checksum."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.format = format_of(db)

    @cached_property
    def contents(self) -> Contents:
        """Every record."""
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
        """At least the head, people and settings. Unlike `contents`, it need not grow with time."""
        return _checked(self._records(_BUT_NIGHTS)) if self.format == FORMAT else self.contents

    @property
    def revision(self) -> int:
        return self.facts.head.revision

    @property
    def last_night(self) -> int:
        """Nights count from 1, so 0 is none."""
        return self.facts.head.nights

    def people(self) -> People:
        return self.facts.people()

    def night(self, number: int) -> Night:
        record = self._night_record(number)
        return night_of(record, self._rows(record))

    def nights(self) -> list[NightRecord]:
        """Every night with its totals, the open one's so far included. Oldest first."""
        nights = self.contents.nights()
        if nights and not nights[-1].night.closed:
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
            if self.format == 1 and record.night.closed:
                _check_totals(record, rows)
            elif decode:
                for row in rows:
                    codec.decode(row.kind, row.body)
        self.state()

    def _night_record(self, number: int) -> NightRecord:
        if self.format != FORMAT:
            return self.contents.night(number)
        found = self._records("SELECT * FROM records WHERE key = ?", f"{NIGHT}{number}")
        _require(len(found) == 1)
        return NightRecord.decoded(*found)

    def _records(self, query: str, *values: str) -> list[Record]:
        records = list(map(Record._make, self.db.execute(query, values)))
        if not all(record.sound for record in records):
            raise sqlite3.DatabaseError("a record fails its checksum")
        return records

    def _rows(self, record: NightRecord) -> list[Row]:
        span = record.first, record.last or LAST_ROW
        found = self.db.execute("SELECT * FROM rows WHERE id BETWEEN ? AND ? ORDER BY id", span)
        rows = list(map(Row._make, found))
        if bad := [row.id for row in rows if not row.sound]:
            raise sqlite3.DatabaseError(f"row {bad[0]} fails its checksum")
        if record.rows is None:
            whole = bool(rows) and (rows[0].id, rows[0].kind) == (record.first, "start")
        else:
            whole = len(rows) == record.rows
        if not whole:
            raise sqlite3.DatabaseError(f"night {record.night.id} has lost a row")
        return rows


def _checked(records: list[Record]) -> Contents:
    contents = Contents({record.key: record for record in records})
    contents.refuse_unknown_keys()
    _require(contents.has_every_fact())
    return contents


def _require(found: bool) -> None:
    if not found:
        raise sqlite3.DatabaseError("a record is missing")


def _check_totals(stored: NightRecord, rows: list[Row]) -> None:
    """Format 1's totals have no checksum, so they are compared with the games that they add up."""

    def games(record: NightRecord) -> object:
        return record.games, {
            (one.person, one.games, one.wins) for one in record.totals if one.games
        }

    with suppress(LookupError, ValueError):  # Raised by an event that builds on a lost row.
        if games(stored) == games(stored.added_up(night_of(stored, rows))):
            return
    raise sqlite3.DatabaseError(f"the totals of night {stored.night.id} are wrong")


def format_of(db: sqlite3.Connection) -> int:
    """The file's format, or `BLANK`. Refuses a later format; anything else is damage."""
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
    """The journal or backup at `path`, which cannot be written through. A missing one is empty."""
    try:
        with closing(_open_to_read(path)) as db:
            yield Journal(db)
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise _damaged(path, str(error)) from error
        raise UnreadableError(f"Cannot read {path}: {error}. Check its disk and owner.") from error


@contextmanager
def reading_live(data: Path) -> Iterator[Journal]:
    """As `reading`, for a data folder's journal. Damage is noted for the next start to mend."""
    shown = mark.read(data)  # First, since a running table is always ahead of it.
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
    """A connection inside a reading transaction. `how` is the query of a SQLite URI."""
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
