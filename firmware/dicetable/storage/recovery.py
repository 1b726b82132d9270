"""Rebuilds a journal from all that its copies still hold, and says what none of them does."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path

from msgspec import Struct

from dicetable.games.words import counted, listed
from dicetable.model.events import Event, Heading, Night, Played, Started, Undone
from dicetable.model.ledger import Ledger
from dicetable.model.money import PLAIN
from dicetable.model.people import People
from dicetable.model.state import LOSS, State
from dicetable.storage import codec, format1, salvage
from dicetable.storage.commit_log import LastShown
from dicetable.storage.records import (
    NIGHT,
    Commit,
    Contents,
    NightRecord,
    StoredRecord,
    StoredRow,
    digest_of,
    night_of,
    people_bodies,
    settings_bodies,
)
from dicetable.storage.salvage import LONGEST_NIGHT, SalvagedCopy
from dicetable.structs import replace

REVISION_MARGIN = 10_000
"""A loss raises the revision by this, which is more changes than can go unwitnessed."""


class Rebuilt(Struct, frozen=True):
    """A rebuilt journal. Its state's `loss` says what no copy holds."""

    contents: Contents
    state: State
    commit: Commit | None
    """The change that records a new loss, if there is one."""


def try_rebuilding(data: Path, shown: LastShown) -> Rebuilt:
    """Works out what rebuilding would give, and writes nothing."""
    with salvage.copies(data) as copies:
        return rebuild(copies, shown, put=lambda rows: None)


def rebuild(
    copies: list[SalvagedCopy], shown: LastShown, put: Callable[[Iterable[StoredRow]], None]
) -> Rebuilt:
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
        is_last = record.number == head.nights
        rows, holes = _rows(copies, record, head.revision, enough=trusted and not is_last)
        put(rows)
        if holes or is_last or record.rows is None:
            was_void, known_short = len(record.void), (record.rows or 0) - len(rows)
            record, latest = _mended(record, rows, holes, head.revision, add_up=not trusted)
            bodies[record.key] = record.encoded()
            seen.update(total.person for total in record.added_up(latest).totals)
            # A hole may be only a pause or a new name, so a night's own count is nearer.
            gone = min(len(holes), known_short) if known_short > 0 else len(holes)
            if lost := gone + len(record.void) - was_void:
                gaps[record.number] = lost
        seen.update(total.person for total in record.totals)

    names_lost = head.digest != digest_of(merged.records.values())
    if names_lost:
        bodies |= _stand_ins(merged.people(), seen)
    missing = _what_is_missing(merged, head.revision, shown, latest, gaps)
    if names_lost and (merged.serial or latest):
        missing.append("Some names or settings may be wrong or missing.")
    if undated := [str(n) for n in range(1, head.nights + 1) if n not in numbers]:
        missing.append(f"The date and currency of night {listed(undated, 'and')} are lost.")

    if not missing:
        contents = merged.plus(merged.rewriting(head, bodies, merged.serial))
        return Rebuilt(contents, contents.state(latest), None)
    # The loss is stored with the rebuilt journal, so no kill or failed write can part the two.
    told = merged.settings().get(LOSS) or "The journal was damaged."
    bodies |= settings_bodies({LOSS: " ".join([told, *missing])})
    head = replace(
        head,
        revision=max(head.revision, shown.revision) + REVISION_MARGIN,
        skipped=max(head.skipped, shown.skipped) + REVISION_MARGIN,
    )
    serial = max(max(merged.serial, shown.serial) + REVISION_MARGIN, head.revision)
    records = merged.rewriting(head, bodies, serial)
    commit = Commit(head.lineage, serial, {one.key: one.body for one in records}, None)
    contents = merged.plus(records)
    return Rebuilt(contents, contents.state(latest), commit)


def _newest_records(copies: list[SalvagedCopy]) -> Contents:
    newest: dict[str, StoredRecord] = {}
    for copy in copies:
        for key, record in copy.contents.records.items():
            if key not in newest or record.serial >= newest[key].serial:
                newest[key] = record
    # Format 1 has no checksum on a closed night. Even so it outranks an earlier, open copy.
    for copy in copies:
        for key, record in copy.contents.records.items():
            if record.serial == format1.UNVERIFIED and _is_closed(record):
                later = not 0 < copy.contents.serial <= newest[key].serial
                if later and not _is_closed(newest[key]):
                    newest[key] = record
    merged = Contents(newest)
    merged.refuse_unknown_keys()
    return merged


def _is_closed(record: StoredRecord) -> bool:
    return record.key.startswith(NIGHT) and NightRecord.decoded(record).heading.closed


def _night_records(merged: Contents, nights: int, revision: int) -> list[tuple[NightRecord, bool]]:
    """Lists each night's record, and whether it can be believed. A lost one is made up to fit."""
    keys = {number: f"{NIGHT}{number}" for number in range(1, nights + 1)}
    known = {number: merged.night(number) for number, key in keys.items() if key in merged.records}
    records: list[tuple[NightRecord, bool]] = []
    for number, key in keys.items():
        trusted = number in known and merged.records[key].serial != format1.UNVERIFIED
        before = records[-1][0] if records else None
        first = (before.last or 0) + 1 if before else 1
        if (record := known.get(number)) is None:
            like = (
                before.night if before else Heading(PLAIN, date.today().isoformat(), closed=False)
            )
            record = NightRecord(
                Heading(like.currency, like.opened, closed=False), first, rows=None, number=number
            )
        elif not trusted:
            record = replace(record, first=first, rows=None)
        if number < nights and (record.last is None or not trusted):
            after = (known[n].first for n in range(number + 1, nights + 1) if n in known)
            closed = replace(record.heading, closed=True)
            record = replace(record, heading=closed, last=next(after, revision + 1) - 1, rows=None)
            trusted = False
        records.append((record, trusted))
    return records


def _rows(
    copies: list[SalvagedCopy], record: NightRecord, revision: int, *, enough: bool
) -> tuple[list[StoredRow], set[int]]:
    """Returns a night's sound rows, and the revisions at which one may be lost.

    With `enough`, it stops at the copy that completes the record's count.
    """
    first, last = record.first, min(record.last or revision, revision, record.first + LONGEST_NIGHT)
    rows: dict[int, StoredRow] = {}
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
    record: NightRecord, rows: list[StoredRow], holes: set[int], revision: int, *, add_up: bool
) -> tuple[NightRecord, Night]:
    """Returns the record that fits the rows that are left, and the night that they make."""
    void = _void_rows(record, rows, holes) if holes or record.rows is None else record.void
    record = replace(record, rows=len(rows), void=void)
    night = night_of(record, rows)
    if not night.records and not night.closed:
        night = replace(night, closed=True)
        record = replace(record, heading=night, last=revision)
    return record.added_up(night) if add_up and night.closed else record, night


def _stand_ins(people: People, seen: set[int]) -> dict[str, str]:
    lost = {id: f"Lost name {id}" for id in seen if id not in people.names}
    return people_bodies(People(names=lost))


def _what_is_missing(
    merged: Contents, reached: int, shown: LastShown, latest: Night | None, gaps: dict[int, int]
) -> list[str]:
    if not merged.serial and latest is None:
        return ["It had no copy. Earlier play is missing."]
    missing = []
    behind = shown.revision - reached - max(0, shown.skipped - merged.head.skipped)
    if behind > 0:
        later = counted(behind, "later change")
        missing.append(
            f"Back to {_point(latest)}. Missing: {'' if shown.verified else 'up to '}{later}."
        )
    elif not shown.revision or shown.revision > reached:
        missing.append(f"Back to {_point(latest)}. Later play may be missing.")
    elif shown.serial > merged.serial > 0:
        missing.append("The last change to the settings is missing.")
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


def _void_rows(record: NightRecord, rows: list[StoredRow], holes: set[int]) -> tuple[int, ...]:
    """Returns the ids of the rows to pass over, given the revisions at which one may be lost.

    A finished game keeps its result when one of its moves is lost. Two lost in a run may be the
    end of one game and the start of the next, for other people, so what follows counts only if the
    night's stored totals bear it out. The game in play goes back to its first hole, since later
    throws would be charged to the wrong people.
    """
    if record.totals:
        night, void = _follow(record, rows, [])
        if set(record.added_up(night).totals) == set(record.totals):
            return void
    return _follow(record, rows, sorted(holes))[1]


def _follow(
    record: NightRecord, rows: list[StoredRow], holes: list[int]
) -> tuple[Night, tuple[int, ...]]:
    night, void = record.night, set(record.void)
    began, previous, adrift = 0, 0, True

    def holes_between(after: int, before: int) -> int:
        return bisect_left(holes, before) - bisect_left(holes, after + 1)

    for row in (row for row in rows if row.id not in record.void):
        event = codec.decode(row.kind, row.body)
        if isinstance(event, Started):
            began, adrift = row.id, False
        elif holes_between(previous, row.id) > 1:
            adrift = True
        elif isinstance(event, Played) and not adrift:
            game = night.records[-1]
            adrift = game.result is not None or game.abandoned  # Its own game's start is lost.
        elif isinstance(event, Undone) and not adrift:
            # It may have taken back the lost row, and must not take another in its place.
            adrift = holes_between(row.id - event.steps - 1, row.id) > 0
        if not adrift and (following := _following(night, event)):
            night = following
        else:
            void.add(row.id)
        previous = row.id
    if night.in_play and (later := holes[bisect_left(holes, began) :]):
        void.update(row.id for row in rows if row.id > later[0])
    return night, tuple(sorted(void))


def _following(night: Night, event: Event) -> Night | None:
    """Returns the night after `event`, or None if the event refers to something that is lost."""
    try:
        night = night.after([event])
        if not isinstance(event, Played) or event.result:
            Ledger(night)
    except (LookupError, ValueError):
        return None
    return night if night.records else None
