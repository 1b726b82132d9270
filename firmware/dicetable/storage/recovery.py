"""Rebuilding a journal from all that its copies still hold, and saying what none of them does."""

from collections.abc import Callable, Iterable
from datetime import date

from msgspec import Struct

from dicetable.games.words import counted, listed
from dicetable.model.events import Night
from dicetable.model.money import PLAIN
from dicetable.model.people import People
from dicetable.model.state import State
from dicetable.storage import format1
from dicetable.storage.contents import Contents, people_bodies
from dicetable.storage.mark import Mark
from dicetable.storage.orphans import orphans
from dicetable.storage.records import NIGHT, NightRecord, Record, Row, digest_of, night_of
from dicetable.storage.salvage import LONGEST_NIGHT, Copy
from dicetable.structs import replace

REVISION_MARGIN = 10_000
"""Added after a loss, so that the revision still rises: more changes than can go unwitnessed."""


class Rebuilt(Struct, frozen=True):
    contents: Contents
    state: State
    missing: tuple[str, ...]
    """What no copy holds, in words. Empty only if the journal is exactly as it was."""

    def notice(self) -> str:
        if not self.missing:
            return "The journal was damaged, and has been mended. Nothing is missing."
        return f"The journal was damaged. {' '.join(self.missing)}"


def rebuild(copies: list[Copy], shown: Mark, put: Callable[[Iterable[Row]], None]) -> Rebuilt:
    """Joins `copies`, a night at a time, and hands each night's rows to `put`."""
    merged = _newest_records(copies)
    numbers = [int(key.removeprefix(NIGHT)) for key in merged.records if key.startswith(NIGHT)]
    head = replace(
        merged.head,
        revision=max([merged.head.revision, *(copy.last_row for copy in copies)]),
        nights=max([merged.head.nights, *numbers]),
    )
    bodies, gaps, seen, latest = {}, {}, set[int](), None
    for record, trusted in _night_records(merged, head.nights, head.revision):
        is_last = record.night.id == head.nights
        rows, holes = _rows(copies, record, head.revision, enough=trusted and not is_last)
        put(rows)
        if holes or is_last or record.rows is None:
            was_void = len(record.void)
            record, latest = _mended(record, rows, holes, head.revision, add_up=not trusted)
            bodies[record.key] = record.encoded()
            seen.update(total.person for total in record.added_up(latest).totals)
            if lost := len(holes) + len(record.void) - was_void:
                gaps[record.night.id] = lost
        seen.update(total.person for total in record.totals)

    names_lost = head.digest != digest_of(merged.records.values())
    if names_lost:
        bodies |= _stand_ins(merged.people(), seen)
    missing = _what_is_missing(merged, head.revision, shown, latest, gaps)
    if names_lost and (merged.serial or latest):
        missing.append("Some names or settings may be wrong or missing.")
    if undated := [str(n) for n in range(1, head.nights + 1) if n not in numbers]:
        missing.append(f"The date and currency of night {listed(undated, 'and')} are lost.")

    serial = merged.serial
    if missing:
        revision = max(head.revision, shown.revision) + REVISION_MARGIN
        serial = max(serial + REVISION_MARGIN, revision)
        head = replace(head, revision=revision, digest=digest_of(merged.records.values()))
    contents = merged.plus(merged.rewriting(head, bodies, serial))
    return Rebuilt(contents, contents.state(latest), tuple(missing))


def _newest_records(copies: list[Copy]) -> Contents:
    def rank(record: Record) -> tuple[bool, int]:
        closed = record.key.startswith(NIGHT) and NightRecord.decoded(record).night.closed
        return closed, record.serial  # A night never reopens.

    newest: dict[str, Record] = {}
    for copy in copies:
        for key, record in copy.contents.records.items():
            if key not in newest or (record != newest[key] and rank(record) >= rank(newest[key])):
                newest[key] = record
    merged = Contents(newest)
    merged.refuse_unknown_keys()
    return merged


def _night_records(merged: Contents, nights: int, revision: int) -> list[tuple[NightRecord, bool]]:
    """Each night's record, and whether it can be believed. A lost one is made up to fit."""
    keys = {number: f"{NIGHT}{number}" for number in range(1, nights + 1)}
    known = {number: merged.night(number) for number, key in keys.items() if key in merged.records}
    records: list[tuple[NightRecord, bool]] = []
    for number, key in keys.items():
        trusted = number in known and merged.records[key].serial != format1.UNVERIFIED
        before = records[-1][0] if records else None
        first = (before.last or 0) + 1 if before else 1
        if (record := known.get(number)) is None:
            like = before.night if before else Night(0, PLAIN, date.today().isoformat())
            record = NightRecord(Night(number, like.currency, like.opened), first, rows=None)
        elif not trusted:
            record = replace(record, first=first, rows=None)
        if number < nights and (record.last is None or not trusted):
            after = (known[n].first for n in range(number + 1, nights + 1) if n in known)
            closed = replace(record.night, closed=True)
            record = replace(record, night=closed, last=next(after, revision + 1) - 1, rows=None)
            trusted = False
        records.append((record, trusted))
    return records


def _rows(
    copies: list[Copy], record: NightRecord, revision: int, *, enough: bool
) -> tuple[list[Row], set[int]]:
    """A night's sound rows, and the revisions at which one may be lost.

    With `enough`, it stops at the copy that completes the record's count.
    """
    first, last = record.first, min(record.last or revision, revision, record.first + LONGEST_NIGHT)
    rows: dict[int, Row] = {}
    answers = []
    for copy in copies:
        answers.append((copy, found := copy.rows(first, last)))
        rows = {row.id: row for row in found.rows} | rows
        if enough and len(rows) == record.rows:
            break
    ordered = [rows[id] for id in sorted(rows)]
    if len(rows) == record.rows:
        return ordered, set()
    # A pause or a new name makes a revision and no row, so not every gap is a hole.
    began = ordered[0].id if ordered and ordered[0].kind == "start" and not enough else first
    gaps = set(range(began, last + 1)) - rows.keys()
    if record.rows is None:
        for copy, found in answers:
            gaps = {id for id in gaps if id in found.unreadable or id > copy.whole_until}
        return ordered, gaps
    unreadable = gaps & {id for _, found in answers for id in found.unreadable}
    return ordered, unreadable if len(rows) + len(unreadable) >= record.rows else gaps


def _mended(
    record: NightRecord, rows: list[Row], holes: set[int], revision: int, *, add_up: bool
) -> tuple[NightRecord, Night]:
    """The record that fits the rows that are left, and the night that they make."""
    void = orphans(record, rows, holes) if holes or record.rows is None else record.void
    record = replace(record, rows=len(rows), void=void)
    night = night_of(record, rows)
    if not night.records and not night.closed:
        night = replace(night, closed=True)
        record = replace(record, night=night, last=revision)
    return record.added_up(night) if add_up and night.closed else record, night


def _stand_ins(people: People, seen: set[int]) -> dict[str, str]:
    lost = {id: f"Lost name {id}" for id in seen if id not in people.names}
    return people_bodies(People(names=lost))


def _what_is_missing(
    merged: Contents, reached: int, shown: Mark, latest: Night | None, gaps: dict[int, int]
) -> list[str]:
    if not merged.serial and latest is None:
        return ["It had no copy. Earlier play is missing."]
    missing = []
    if shown.revision > reached:
        later = counted(shown.revision - reached, "later change")
        missing.append(
            f"Back to {_point(latest)}. Missing: {'' if shown.verified else 'up to '}{later}."
        )
    elif not shown.revision:
        missing.append(f"Back to {_point(latest)}. Later play may be missing.")
    if len(gaps) > 1:
        missing.append(f"{len(gaps)} nights, up to night {max(gaps)}, may have lost moves.")
    elif gaps:
        [(number, lost)] = gaps.items()
        missing.append(f"Night {number} has lost up to {counted(lost, 'move')}: check its tally.")
    return missing


def _point(latest: Night | None) -> str:
    if latest is None:
        return "before the first night"
    if latest.closed:
        return f"the end of night {latest.id}"
    games = sum(1 for record in latest.records if record.result)
    return f"night {latest.id}, after {counted(games, 'game')}"
