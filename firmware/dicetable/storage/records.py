"""What a journal holds, each item with its own checksum, and the commit that changes it.

A row is an event, and never changes. A record is one small fact under a key, such as a name or a
night's totals, and is replaced when the fact changes.
"""

import json
import os
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from msgspec import field, structs

from dicetable.model.events import Event, Heading, Night
from dicetable.model.ledger import Ledger
from dicetable.model.money import CURRENCIES
from dicetable.model.people import People
from dicetable.model.state import State
from dicetable.storage import codec
from dicetable.storage.codec import dump, dump_ascii, parse
from dicetable.storage.errors import NewerDataError
from dicetable.structs import Stored, replace

FORMAT = 3
"""The format that is written. It has the tables of format 2, and more kinds of move and field."""

BOX, PERSON, SETTING, NIGHT = "box", "person/", "setting/", "night/"
"""A record's key is `BOX`, or one of the others and then a number or a name."""
REMOVED = ""
"""The body of a record whose fact is gone. It stays, to outrank older copies."""


def checksum(text: str) -> int:
    """Gives a CRC-32, since SQLite would hand back a move with a flipped bit."""
    return zlib.crc32(text.encode())


class StoredRow(NamedTuple):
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


class StoredRecord(NamedTuple):
    key: str
    serial: int
    """The serial of the commit that wrote it. Of two copies, the higher is the newer."""
    body: str
    crc: int

    @classmethod
    def of(cls, key: str, serial: int, body: str) -> Self:
        return cls(key, serial, body, checksum(f"{key} {serial} {body}"))

    @property
    def sound(self) -> bool:
        return self.crc == checksum(f"{self.key} {self.serial} {self.body}")


class Head(Stored, frozen=True):
    """The record that every commit writes."""

    format: int = field(name="format")
    lineage: str = field(name="lineage", default="")
    """A journal shares this with its own copies. A restore changes it, and format 1 has none."""
    revision: int = field(name="revision", default=0)
    seconds: float = field(name="seconds", default=0.0)
    paused: bool = field(name="paused", default=False)
    nights: int = field(name="nights", default=0)
    digest: int = field(name="digest", default=0)
    """The digest of the people and the settings, by which a lost or stale one is noticed."""
    skipped: int = field(name="skipped", default=0)
    """How much of the revision is the jumps made after losses, which stand for no change."""


class Total(Stored, frozen=True, array_like=True):
    """One person's result for one night. It is stored as a list, so this order never changes."""

    person: int
    games: int
    wins: int
    net: int
    net_chips: int


class _NightBody(Stored, frozen=True, omit_defaults=False):
    heading: Heading = field(name="heading")
    first: int = field(name="first")
    """The revision that opened the night."""
    last: int | None = field(name="last", default=None)
    """The revision that closed it."""
    rows: int | None = field(name="rows", default=0)
    """How many rows lie between those. Format 1 did not count them."""
    void: tuple[int, ...] = field(name="void", default=())
    """The rows that are passed over, because they build on one that was lost."""
    games: int = field(name="games", default=0)
    totals: tuple[Total, ...] = field(name="totals", default=())
    """These are stored as the night closes, so that the all-time table reads no moves."""


class NightRecord(_NightBody, frozen=True, kw_only=True):
    """Where a night's rows are, and what they came to. Its number is stored in its key."""

    number: int

    @property
    def key(self) -> str:
        return f"{NIGHT}{self.number}"

    @property
    def night(self) -> Night:
        """The night without its events."""
        return self.heading.as_night(self.number)

    def added_up(self, night: Night) -> "NightRecord":
        """Returns the record with the games and totals of `night`, whose events are loaded."""
        totals = tuple(
            Total(person, one.games, one.wins, one.net, one.net_chips)
            for person, one in Ledger(night).accounts.items()
        )
        games = sum(1 for game in night.records if game.result)
        return replace(self, games=games, totals=totals)

    def encoded(self) -> str:
        _, *rest = (getattr(self, name) for name in _NightBody.__struct_fields__)
        return dump(_NightBody(self.heading.as_heading(), *rest))

    @classmethod
    def decoded(cls, record: StoredRecord) -> Self:
        body = parse(record.body, _NightBody)
        if body.heading.currency not in CURRENCIES:
            raise NewerDataError(f"in the currency {body.heading.currency!r}")
        return cls(*structs.astuple(body), number=int(record.key.removeprefix(NIGHT)))


class Commit(Stored, frozen=True):
    """One change. The journal stores it as records and a row, and the log as one line."""

    lineage: str = field(name="lineage")
    serial: int = field(name="serial")
    """This counts every commit, also those that leave the revision alone."""
    bodies: dict[str, str] = field(name="records")
    """The bodies of the records that it wrote, by key."""
    row: tuple[int, str, str] | None = field(name="row")
    """The id, kind and body of its event."""


def records_of(commit: Commit) -> list[StoredRecord]:
    return [StoredRecord.of(key, commit.serial, body) for key, body in commit.bodies.items()]


def rows_of(commit: Commit) -> list[StoredRow]:
    return [StoredRow.of(*commit.row)] if commit.row else []


def night_of(record: NightRecord, rows: Iterable[StoredRow]) -> Night:
    """Returns the night with its events, from rows that are sound."""
    void = set(record.void)
    return record.night.after(
        codec.decode(row.kind, row.body) for row in rows if row.id not in void
    )


def digest_of(records: Iterable[StoredRecord]) -> int:
    """Returns what `Head.digest` should be. It does not depend on order or on serials."""
    facts = (one for one in records if one.key.startswith((PERSON, SETTING)))
    return sum(checksum(f"{one.key} {one.body}") for one in facts) % 2**32


class Contents:
    """A journal's sound records, by key. It never changes, and `plus` makes the next."""

    def __init__(self, records: Mapping[str, StoredRecord] | None = None) -> None:
        self.records = records or {}
        self._latest: NightRecord | None = None
        """The latest night's record, if it is at hand without decoding."""

    @cached_property
    def head(self) -> Head:
        return parse(self.records[BOX].body, Head) if BOX in self.records else Head(FORMAT)

    @property
    def serial(self) -> int:
        return self.records[BOX].serial if BOX in self.records else 0

    def people(self) -> People:
        stored = {
            int(id): parse(body, codec.StoredPerson) for id, body in self._under(PERSON).items()
        }
        return codec.read_people(stored)

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(body) for name, body in self._under(SETTING).items()}

    def night(self, number: int) -> NightRecord:
        return NightRecord.decoded(self.records[f"{NIGHT}{number}"])

    def nights(self) -> list[NightRecord]:
        """Returns every night's record, oldest first."""
        return [self.night(number) for number in range(1, self.head.nights + 1)]

    def state(self, latest: Night | None) -> State:
        return State(
            revision=self.head.revision,
            people=self.people(),
            settings=self.settings(),
            latest=latest,
            seconds=self.head.seconds,
            paused=self.head.paused,
        )

    def refuse_unknown_keys(self) -> None:
        for key in self.records:
            if key != BOX and not key.startswith((PERSON, SETTING, NIGHT)):
                raise NewerDataError(f"with the record {key!r}")

    def has_every_fact(self) -> bool:
        """Whether the head is here, with the very people and settings that it speaks of."""
        return BOX in self.records and self.head.digest == digest_of(self.records.values())

    def has_nights(self, numbers: Iterable[int]) -> bool:
        return all(f"{NIGHT}{number}" in self.records for number in numbers)

    def plus(self, records: Iterable[StoredRecord]) -> "Contents":
        return Contents({**self.records, **{record.key: record for record in records}})

    def commit_of(
        self, before: State, after: State, event: Event | None, earlier: Night | None = None
    ) -> tuple[Commit, "Contents"]:
        """Returns the commit from `before`, which these hold, to `after`, and its result."""
        bodies: dict[str, str] = {}
        latest = None
        if after.people is not before.people:
            bodies |= dict.fromkeys(people_bodies(before.people), REMOVED)
            bodies |= people_bodies(after.people)
        if after.settings is not before.settings:
            bodies |= dict.fromkeys(settings_bodies(before.settings), REMOVED)
            bodies |= settings_bodies(after.settings)
        if after.latest is not None:
            latest = self._latest_record(after.latest, after.revision, new_row=event is not None)
            bodies[latest.key] = latest.encoded()
        if earlier is not None:
            record = replace(self.night(earlier.id), heading=earlier)
            bodies[record.key] = record.encoded()
        head = replace(
            self.head,
            format=FORMAT,
            # A journal from format 1 keeps its empty lineage, and with it its backups.
            lineage=self.head.lineage if self.serial else new_lineage(),
            revision=after.revision,
            seconds=after.seconds,
            paused=after.paused,
            nights=after.latest.id if after.latest else 0,
        )
        row = (after.revision, *codec.encode(event)) if event is not None else None
        serial = self.serial + 1
        head, records = self._changes(head, bodies, serial)
        held = self.plus(records)
        held.head, held._latest = head, latest
        written = {record.key: record.body for record in records}
        return Commit(head.lineage, serial, written, row), held

    def rewriting(
        self, head: Head, bodies: Mapping[str, str], serial: int
    ) -> tuple[StoredRecord, ...]:
        """Returns the records that store `head`, and those of `bodies` that differ from these."""
        return self._changes(head, bodies, serial)[1]

    def _changes(
        self, head: Head, bodies: Mapping[str, str], serial: int
    ) -> tuple[Head, tuple[StoredRecord, ...]]:
        changed = [
            StoredRecord.of(key, serial, body)
            for key, body in bodies.items()
            if key not in self.records or self.records[key].body != body
        ]
        if any(not record.key.startswith(NIGHT) for record in changed):
            head = replace(head, digest=digest_of(self.plus(changed).records.values()))
        return head, (*changed, StoredRecord.of(BOX, serial, dump(head)))

    def _latest_record(self, night: Night, revision: int, *, new_row: bool) -> NightRecord:
        if night.id > self.head.nights:
            record = NightRecord(night, first=revision, number=night.id)
        else:
            record = self._latest or self.night(night.id)
        rows = None if record.rows is None else record.rows + new_row
        if night.closed and record.last is None:
            record = replace(record.added_up(night), last=revision)
        elif not night.closed and record.last is not None:  # It has been reopened.
            record = replace(record, last=None, games=0, totals=())
        return replace(record, heading=night, rows=rows)

    def _under(self, prefix: str) -> dict[str, str]:
        return {
            key.removeprefix(prefix): record.body
            for key, record in self.records.items()
            if key.startswith(prefix) and record.body != REMOVED
        }


def new_lineage() -> str:
    return os.urandom(6).hex()


def people_bodies(people: People) -> dict[str, str]:
    return {f"{PERSON}{id}": dump_ascii(one) for id, one in codec.write_people(people).items()}


def settings_bodies(settings: Mapping[str, Any]) -> dict[str, str]:
    return {f"{SETTING}{name}": dump_ascii(value) for name, value in settings.items()}
