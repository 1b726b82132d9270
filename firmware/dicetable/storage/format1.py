"""Reads the tables of format 1, which release 0.1 wrote, as today's records.

Its `rows` table is the same as today's. One checksum covered the rest, apart from closed nights.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

from dicetable.model.events import Heading
from dicetable.model.money import CURRENCIES
from dicetable.model.people import People
from dicetable.storage.codec import dump
from dicetable.storage.records import (
    BOX,
    FORMAT,
    Head,
    NightRecord,
    StoredRecord,
    Total,
    checksum,
    digest_of,
    people_bodies,
    settings_bodies,
)
from dicetable.structs import replace

TABLES = {
    "box": "CREATE TABLE box (revision INTEGER NOT NULL, seconds REAL NOT NULL, "
    "paused INTEGER NOT NULL, crc INTEGER NOT NULL)",
    "people": "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL, "
    "forgotten INTEGER NOT NULL)",
    "settings": "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "nights": "CREATE TABLE nights (id INTEGER PRIMARY KEY, currency TEXT NOT NULL, "
    "opened TEXT NOT NULL, first_row INTEGER NOT NULL, last_row INTEGER, games INTEGER)",
    "totals": "CREATE TABLE totals (night INTEGER, person INTEGER, games INTEGER NOT NULL, "
    "wins INTEGER NOT NULL, net INTEGER NOT NULL, net_chips INTEGER NOT NULL, "
    "PRIMARY KEY (night, person)) WITHOUT ROWID",
}
UNVERIFIED = 0
"""The serial of a salvaged record that no checksum vouches for: any other copy outranks it."""

Select = Callable[[str], list[Any]]
_GARBLED = (ValueError, TypeError, LookupError, OverflowError)
"""A value with a flipped bit raises one of these."""


def read(db: sqlite3.Connection) -> list[StoredRecord]:
    """Returns every record. Raises `sqlite3.DatabaseError` unless they are sound."""
    tables = _Tables(lambda query: db.execute(query).fetchall())
    if not tables.verified:
        raise sqlite3.DatabaseError("the roster and settings fail their checksum")
    if tables.garbled or not all(_balances(night, tables.names) for night in tables.nights):
        raise sqlite3.DatabaseError("a night does not balance")
    if tables.nights and not (tonight := tables.nights[-1]).heading.closed:
        after = tables.nights[-2].last if len(tables.nights) > 1 else 0
        (count,) = db.execute("SELECT count(*) FROM rows WHERE id > ?", (after,)).fetchone()
        tables.nights[-1] = replace(tonight, rows=count)
    return tables.records(closed_nights=tables.revision)


def salvage(select: Select) -> list[StoredRecord]:
    """Returns the records that can still be made out. `select` gives what it can of a query."""
    tables = _Tables(select)
    if not tables.verified:
        tables.settings = {}  # A garbled name is still a name, but a garbled plan or aim is a trap.
    return tables.records(closed_nights=UNVERIFIED)


def _balances(night: NightRecord, names: dict[int, str]) -> bool:
    totals = night.totals
    return (
        all(one.person in names and 0 <= one.wins <= one.games <= night.games for one in totals)
        and sum(one.net for one in totals) == 0
        and sum(one.net_chips for one in totals) == 0
    )


class _Tables:
    def __init__(self, select: Select) -> None:
        people = select(
            "SELECT rowid, name, forgotten FROM people WHERE typeof(name) = 'text' ORDER BY rowid"
        )
        self.names = {id: name for id, name, _ in people}
        self.forgotten = [id for id, _, forgotten in people if forgotten]
        self.settings: dict[str, object] = {}
        for key, value in select("SELECT * FROM settings WHERE typeof(key) = 'text'"):
            with suppress(*_GARBLED):
                self.settings[key] = json.loads(value)
        self.nights: list[NightRecord] = []
        self.garbled = False
        self._read_nights(select)
        self.revision, self.seconds, self.paused, self.verified = 0, 0.0, False, False
        with suppress(*_GARBLED):
            [(revision, seconds, paused, crc)] = select("SELECT * FROM box")
            self.revision, self.seconds, self.paused = int(revision), float(seconds), bool(paused)
            self.verified = crc == self._checksum()
        if not math.isfinite(self.seconds):  # JSON has no word for it.
            self.seconds = 0.0

    def records(self, *, closed_nights: int) -> list[StoredRecord]:
        """Returns the tables as records. Those of closed nights get the serial `closed_nights`."""
        serial = self.revision if self.verified else UNVERIFIED
        people = People(names=self.names, forgotten=frozenset(self.forgotten))
        bodies = people_bodies(people) | settings_bodies(self.settings)
        records = [StoredRecord.of(key, serial, body) for key, body in bodies.items()]
        for one in self.nights:
            rank = closed_nights if one.heading.closed else serial
            records.append(StoredRecord.of(one.key, rank, one.encoded()))
        head = Head(
            format=FORMAT,
            revision=self.revision,
            seconds=self.seconds,
            paused=self.paused,
            nights=len(self.nights) and self.nights[-1].number,
            digest=digest_of(records) if self.verified else -1,
        )
        # Without its `box` row a journal cannot say how far it got.
        known = self.verified or self.revision
        return [*records, StoredRecord.of(BOX, self.revision, dump(head))] if known else records

    def _read_nights(self, select: Select) -> None:
        totals = defaultdict(list)
        for night, *numbers in select("SELECT * FROM totals"):
            with suppress(*_GARBLED):
                person, games, wins, net, chips = map(int, numbers)
                total = Total(person=person, games=games, wins=wins, net=net, net_chips=chips)
                totals[night].append(total)
        [(most,)] = select("SELECT max(id) FROM rows") or [(None,)]
        for id, currency, opened, first, last, games in select("SELECT * FROM nights ORDER BY id"):
            try:
                date.fromisoformat(opened)
                if not 0 < id <= first <= (last or first) or id > (most or id):
                    raise ValueError
                code, closed = CURRENCIES[currency].code, last is not None
                record = NightRecord(
                    number=id,
                    heading=Heading(currency=code, opened=opened, closed=closed),
                    first=int(first),
                    last=int(last) if closed else None,
                    rows=None,
                    games=int(games or 0),
                    totals=tuple(totals[id]),
                )
                self.nights.append(record)
            except _GARBLED:
                self.garbled = True

    def _checksum(self) -> int:
        night = self.nights[-1].night if self.nights else None
        latest = night and (night.id, night.currency, night.opened, night.closed)
        box = self.revision, self.seconds, self.paused
        parts = box, latest, self.names, self.forgotten, self.settings
        return checksum(f"box{json.dumps(parts, sort_keys=True)}")
