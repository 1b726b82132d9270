"""A journal's records, read as a state, and the commit that turns one state into the next."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from dicetable.model.events import Event, Night
from dicetable.model.people import People
from dicetable.model.state import State
from dicetable.storage import codec, forms
from dicetable.storage.errors import NewerDataError
from dicetable.storage.forms import Commit, Head, dump, dump_ascii, parse
from dicetable.storage.records import (
    BOX,
    NIGHT,
    PERSON,
    REMOVED,
    SETTING,
    NightRecord,
    Record,
    digest_of,
)
from dicetable.structs import replace


class Contents:
    """Sound records by key. It never changes; `plus` makes the next."""

    def __init__(self, records: Mapping[str, Record] | None = None) -> None:
        self.records = records or {}
        self._latest: NightRecord | None = None
        """The latest night's record, if it is at hand without decoding."""

    @cached_property
    def head(self) -> Head:
        return parse(self.records[BOX].body, Head) if BOX in self.records else Head()

    @property
    def serial(self) -> int:
        return self.records[BOX].serial if BOX in self.records else 0

    def people(self) -> People:
        stored = {int(id): parse(body, forms.Person) for id, body in self._under(PERSON).items()}
        return codec.read_people(stored)

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(body) for name, body in self._under(SETTING).items()}

    def night(self, number: int) -> NightRecord:
        return NightRecord.decoded(self.records[f"{NIGHT}{number}"])

    def nights(self) -> list[NightRecord]:
        """Oldest first."""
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

    def plus(self, records: Iterable[Record]) -> "Contents":
        return Contents({**self.records, **{record.key: record for record in records}})

    def commit_of(
        self, before: State, after: State, event: Event | None, earlier: Night | None = None
    ) -> tuple[Commit, "Contents"]:
        """What to store when `before`, which these hold, becomes `after`, and what then is held."""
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
            record = replace(self.night(earlier.id), night=earlier)
            bodies[record.key] = record.encoded()
        head = Head(
            # A journal from format 1 keeps its empty lineage, and with it its backups.
            lineage=self.head.lineage if self.serial else new_lineage(),
            revision=after.revision,
            seconds=after.seconds,
            paused=after.paused,
            nights=after.latest.id if after.latest else 0,
            digest=self.head.digest,
        )
        row = (after.revision, *codec.encode(event)) if event is not None else None
        serial = self.serial + 1
        head, records = self._changes(head, bodies, serial)
        held = self.plus(records)
        held.head, held._latest = head, latest
        written = {record.key: record.body for record in records}
        return Commit(head.lineage, serial, written, row), held

    def rewriting(self, head: Head, bodies: Mapping[str, str], serial: int) -> tuple[Record, ...]:
        """The records that store `head`, and those of `bodies` that differ from what is here."""
        return self._changes(head, bodies, serial)[1]

    def _changes(
        self, head: Head, bodies: Mapping[str, str], serial: int
    ) -> tuple[Head, tuple[Record, ...]]:
        changed = [
            Record.of(key, serial, body)
            for key, body in bodies.items()
            if key not in self.records or self.records[key].body != body
        ]
        if any(not record.key.startswith(NIGHT) for record in changed):
            head = replace(head, digest=digest_of(self.plus(changed).records.values()))
        return head, (*changed, Record.of(BOX, serial, dump(head)))

    def _latest_record(self, night: Night, revision: int, *, new_row: bool) -> NightRecord:
        if night.id > self.head.nights:
            record = NightRecord(night, first=revision)
        else:
            record = self._latest or self.night(night.id)
        rows = None if record.rows is None else record.rows + new_row
        if night.closed and record.last is None:
            record = replace(record.added_up(night), last=revision)
        return replace(record, night=night, rows=rows)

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
