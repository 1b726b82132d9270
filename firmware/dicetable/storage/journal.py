"""The journal: one SQLite file, its format, and reading it. `writer` changes it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from dicetable.model.events import Event, Night
from dicetable.model.money import CURRENCIES
from dicetable.model.people import People
from dicetable.model.state import State
from dicetable.storage import codec
from dicetable.storage.errors import DamagedError, NewerDataError, UnreadableError

FILE = "journal.sqlite3"
SUSPECT = "check-journal"
"""An empty file that asks the next start to check the journal whole, however large it is."""
FORMAT = 1
APPLICATION = int.from_bytes(b"dice")

SCHEMA = (
    "CREATE TABLE box (revision INTEGER NOT NULL, seconds REAL NOT NULL, "
    "paused INTEGER NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL, forgotten INTEGER NOT NULL)",
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    # A night is a run of rows, so finding them needs no index for each throw to write.
    "CREATE TABLE nights (id INTEGER PRIMARY KEY, currency TEXT NOT NULL, opened TEXT NOT NULL, "
    "first_row INTEGER NOT NULL, last_row INTEGER, games INTEGER)",
    "CREATE TABLE rows (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL, "
    "crc INTEGER NOT NULL)",
    # Written as a night closes, so that the all-time table reads no moves.
    "CREATE TABLE totals (night INTEGER, person INTEGER, games INTEGER NOT NULL, "
    "wins INTEGER NOT NULL, net INTEGER NOT NULL, net_chips INTEGER NOT NULL, "
    "PRIMARY KEY (night, person)) WITHOUT ROWID",
)

_LAST_ROW = 2**63 - 1
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
"""The last is a missing table or column, since every statement here is sound."""


def create(db: sqlite3.Connection) -> None:
    """Lays out an empty journal, inside the caller's transaction."""
    for statement in SCHEMA:
        db.execute(statement)
    db.execute("INSERT INTO box VALUES (0, 0, 0, ?)", (_state_checksum(State()),))
    db.execute(f"PRAGMA application_id = {APPLICATION}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def is_blank(db: sqlite3.Connection) -> bool:
    """Whether nothing was ever committed. Refuses a later format, or another program's file."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application == APPLICATION and version > FORMAT:
        raise NewerDataError(f"format {version}; this one reads {FORMAT}")
    if (application, version) == (APPLICATION, FORMAT):
        return False
    if db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is not dicetable's")
    return True


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, read-only or busy."""
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
    return not isinstance(error, OSError)


def checksum(kind: str, body: str) -> int:
    """SQLite checks its own structure, but would hand back a move with a flipped bit."""
    return zlib.crc32(f"{kind}{body}".encode())


def _state_checksum(state: State) -> int:
    """Of all that play needs besides the rows, which have their own."""
    night, people = state.latest, state.people
    box = state.revision, float(state.seconds), state.paused
    latest = night and (night.id, night.currency, night.opened, night.closed)
    parts = box, latest, people.names, sorted(people.forgotten), state.settings
    return checksum("box", json.dumps(parts, sort_keys=True))


def write_box(db: sqlite3.Connection, state: State) -> None:
    box = state.revision, state.seconds, state.paused, _state_checksum(state)
    db.execute("UPDATE box SET revision = ?, seconds = ?, paused = ?, crc = ?", box)


def set_revision(db: sqlite3.Connection, revision: int) -> None:
    write_box(db, replace(read_state(db), revision=revision))


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent look at the journal, which cannot write. A missing one is empty."""
    try:
        with closing(_open_to_read(path)) as db:
            yield db
    except (sqlite3.Error, OSError, ValueError, LookupError, TypeError) as error:
        if is_damage(error):
            raise DamagedError(
                f"The journal {path} is damaged ({error}). Starting the table, or "
                "`dicetable play`, sets it aside and goes back to the last backup."
            ) from error
        raise UnreadableError(f"Cannot read {path}: {error}. Check its disk and owner.") from error


@contextmanager
def reading_live(data: Path) -> Iterator[sqlite3.Connection]:
    """As `reading`, for a data folder's journal. Damage is noted for the next start to mend."""
    try:
        with reading(data / FILE) as db:
            yield db
    except DamagedError:
        with suppress(OSError):
            (data / SUSPECT).touch()
        raise


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _open_to_read(path: Path) -> sqlite3.Connection:
    if size(path):
        # With nothing in the write-ahead log the file is whole, and `immutable` reads it without
        # making files beside it. That matters until we know that its format is ours to touch.
        whole = not size(Path(f"{path}-wal"))
        if whole:
            _connect(path, "immutable=1").close()
        try:
            db = _connect(path, "mode=ro")
        except sqlite3.OperationalError:
            # A full or read-only disk has no room for the log's index.
            db = _connect(path, "immutable=1" if whole else "mode=ro&readonly_shm=1")
        if not is_blank(db):
            return db
        db.close()
    db = sqlite3.connect(":memory:", isolation_level=None)
    create(db)
    return db


def _connect(path: Path, how: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, isolation_level=None)
    try:
        db.execute("BEGIN")
        is_blank(db)
    except BaseException:
        db.close()
        raise
    return db


def layout(db: sqlite3.Connection) -> set[str]:
    return {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}


def check(db: sqlite3.Connection) -> State:
    """The state, once the whole file has been read and found sound."""
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    if not layout(db) >= set(SCHEMA):
        raise sqlite3.DatabaseError("a table is missing")
    _check_nights(db)
    for row in db.execute("SELECT * FROM rows"):
        _verify(*row)
    return read_state(db)


def _check_nights(db: sqlite3.Connection) -> None:
    for night, currency, opened, first_kind in db.execute(
        "SELECT nights.id, currency, opened, kind FROM nights LEFT JOIN rows ON rows.id = first_row"
    ):
        date.fromisoformat(opened)
        if currency not in CURRENCIES or first_kind != "start":
            raise sqlite3.DatabaseError(f"night {night} has lost its beginning")
    unbalanced = db.execute(
        "SELECT night FROM totals GROUP BY night HAVING sum(net) != 0 OR sum(net_chips) != 0 "
        "OR max(person NOT IN (SELECT id FROM people)) OR night NOT IN (SELECT id FROM nights)"
    ).fetchone()
    if unbalanced:
        raise sqlite3.DatabaseError(f"night {unbalanced[0]} does not balance")


def _verify(id: int, kind: str, body: str, crc: int) -> None:
    if checksum(kind, body) != crc:
        raise sqlite3.DatabaseError(f"row {id} fails its checksum")


def read_revision(db: sqlite3.Connection) -> int:
    (revision,) = db.execute("SELECT revision FROM box").fetchone()
    return int(revision)


def read_people(db: sqlite3.Connection) -> People:
    found = db.execute("SELECT id, name, forgotten FROM people ORDER BY id").fetchall()
    forgotten = frozenset(person for person, _, forgotten in found if forgotten)
    return People({person: name for person, name, _ in found}, forgotten)


def read_settings(db: sqlite3.Connection) -> dict[str, object]:
    return {key: json.loads(value) for key, value in db.execute("SELECT * FROM settings")}


def last_night(db: sqlite3.Connection) -> int:
    """Nights count from 1, so 0 is none."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM nights").fetchone()[0])


def read_night(db: sqlite3.Connection, number: int, *, only_if_open: bool = False) -> Night:
    query = "SELECT currency, opened, first_row, last_row FROM nights WHERE id = ?"
    currency, opened, first, last = db.execute(query, (number,)).fetchone()
    night = Night(number, CURRENCIES[currency].code, opened, closed=last is not None)
    if night.closed and only_if_open:
        return night
    return night.after(_events(db, first, last or _LAST_ROW))


def _events(db: sqlite3.Connection, first: int, last: int) -> Iterator[Event]:
    for row in db.execute("SELECT * FROM rows WHERE id BETWEEN ? AND ? ORDER BY id", (first, last)):
        _verify(*row)
        yield codec.decode(row[1], row[2])


def read_state(db: sqlite3.Connection) -> State:
    revision, seconds, paused, crc = db.execute("SELECT * FROM box").fetchone()
    number = last_night(db)
    latest = read_night(db, number, only_if_open=True) if number else None
    state = State(revision, read_people(db), read_settings(db), latest, seconds, bool(paused))
    if _state_checksum(state) != crc:
        raise sqlite3.DatabaseError("the roster and settings fail their checksum")
    return state
