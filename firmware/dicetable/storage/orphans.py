"""Which of a night's rows make no sense, or could move the wrong chips, once others are lost."""

from bisect import bisect_left

from dicetable.model.events import Event, Night, Played, Started, Undone
from dicetable.model.ledger import Ledger
from dicetable.storage import codec
from dicetable.storage.records import NightRecord, Row


def orphans(record: NightRecord, rows: list[Row], holes: set[int]) -> tuple[int, ...]:
    """The ids to pass over, given the revisions at which a row may have been lost.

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
    record: NightRecord, rows: list[Row], holes: list[int]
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
    """The night after `event`, or None if the event refers to something that is not there."""
    try:
        night = night.after([event])
        if not isinstance(event, Played) or event.result:
            Ledger(night)
    except (LookupError, ValueError):
        return None
    return night if night.records else None
