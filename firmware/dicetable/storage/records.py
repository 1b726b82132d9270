"""The two things that a journal holds, each with its own checksum.

A row is an event, and never changes. A record is one small fact under a key, such as a name or a
night's totals, and is replaced when the fact changes.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple, Self

from msgspec import Struct

from dicetable.model.events import Night
from dicetable.model.ledger import Ledger
from dicetable.storage import codec, forms
from dicetable.storage.forms import Commit, Total, dump, parse
from dicetable.structs import replace

BOX, PERSON, SETTING, NIGHT = "box", "person/", "setting/", "night/"
"""A record's key is `BOX`, or one of the others and then a number or a name."""
REMOVED = ""
"""The body of a record whose fact is gone. It stays, to outrank older copies."""


def checksum(text: str) -> int:
    """SQLite checks its own structure, but would hand back a move with a flipped bit."""
    return zlib.crc32(text.encode())


class Row(NamedTuple):
    id: int
    """The revision that the event made."""
    kind: str
    body: str
    crc: int

    @classmethod
    def of(cls, revision: int, kind: str, body: str) -> Self:
        return cls(revision, kind, body, checksum(f"{kind}{body}"))

    @property
    def sound(self) -> bool:
        return self.crc == checksum(f"{self.kind}{self.body}")


class Record(NamedTuple):
    key: str
    serial: int
    """Of the commit that wrote it. Of two copies, the higher is the newer."""
    body: str
    crc: int

    @classmethod
    def of(cls, key: str, serial: int, body: str) -> Self:
        return cls(key, serial, body, checksum(f"{key} {serial} {body}"))

    @property
    def sound(self) -> bool:
        return self.crc == checksum(f"{self.key} {self.serial} {self.body}")


class NightRecord(Struct, frozen=True):
    """Where a night's rows are, and what they came to."""

    night: Night
    """Without its events."""
    first: int
    last: int | None = None
    """The revisions that opened and closed it."""
    rows: int | None = 0
    """How many lie between those. Format 1 did not count them."""
    void: tuple[int, ...] = ()
    """Rows that are passed over, because they build on one that was lost."""
    games: int = 0
    totals: tuple[Total, ...] = ()
    """Stored as the night closes, so that the all-time table reads no moves."""

    @property
    def key(self) -> str:
        return f"{NIGHT}{self.night.id}"

    def added_up(self, night: Night) -> "NightRecord":
        """With the games and totals of `night`, whose events are loaded."""
        totals = tuple(
            Total(person, one.games, one.wins, one.net, one.net_chips)
            for person, one in Ledger(night).accounts.items()
        )
        games = sum(1 for game in night.records if game.result)
        return replace(self, games=games, totals=totals)

    def encoded(self) -> str:
        stored = forms.Night(
            heading=codec.write_heading(self.night),
            first=self.first,
            last=self.last,
            rows=self.rows,
            void=self.void,
            games=self.games,
            totals=self.totals,
        )
        return dump(stored)

    @classmethod
    def decoded(cls, record: Record) -> Self:
        stored = parse(record.body, forms.Night)
        return cls(
            night=codec.read_heading(int(record.key.removeprefix(NIGHT)), stored.heading),
            first=stored.first,
            last=stored.last,
            rows=stored.rows,
            void=stored.void,
            games=stored.games,
            totals=stored.totals,
        )


def records_of(commit: Commit) -> list[Record]:
    return [Record.of(key, commit.serial, body) for key, body in commit.bodies.items()]


def rows_of(commit: Commit) -> list[Row]:
    return [Row.of(*commit.row)] if commit.row else []


def night_of(record: NightRecord, rows: Iterable[Row]) -> Night:
    """The night with its events, from rows that are sound."""
    void = set(record.void)
    return record.night.after(
        codec.decode(row.kind, row.body) for row in rows if row.id not in void
    )


def digest_of(records: Iterable[Record]) -> int:
    """What `Head.digest` should be. It does not depend on order or on serials."""
    facts = (one for one in records if one.key.startswith((PERSON, SETTING)))
    return sum(checksum(f"{one.key} {one.body}") for one in facts) % 2**32
