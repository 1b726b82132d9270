"""The rows of the journal, and the night that they add up to. No game's rules are needed here."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from typing import TypeGuard

from msgspec import Struct

from dicetable.games.values import Effect, Move, Result
from dicetable.model.people import People, Person
from dicetable.structs import replace


class Started(Struct, frozen=True):
    game: str
    title: str
    version: int
    """Of the game's rules."""
    people: tuple[int, ...]
    """By seat, without latecomers."""
    dice: str
    """A kind or a taught set."""
    kind: str
    faces: tuple[str, ...]
    rules: tuple[str, ...]
    first: int | None
    carry: int
    stake: int
    coins: bool
    unit: str
    standings: tuple[int, ...]


class Played(Struct, frozen=True):
    """A move and what it did."""

    id: int
    move: Move
    effect: Effect
    """Without its news, which quotes names. `thrown` is the camera's, where it knew."""
    seconds: float
    """Playing time."""
    standings: tuple[int, ...]
    result: Result | None = None
    right: tuple[str, ...] = ()
    """The true faces of a throw that was played as misread, and made good by a later fix."""
    amends: int | None = None
    """Marks such a fix, with the id of that throw."""
    person: int | None = None
    """The latecomer whom a `join` seats."""


class Corrected(Struct, frozen=True):
    moves: tuple[Played, ...]
    """These replace the move with the first one's id, and all after it."""


class CashedOut(Struct, frozen=True):
    person: int
    payments: tuple[tuple[int, int, int], ...] = ()
    """Payer, payee and amount."""
    mid_game: bool = False
    forfeit: int = 0
    """The chips that they had bought in the game on the table."""
    leaving: Played | None = None
    aliases: tuple[int, ...] = ()
    """The ids that had been merged into theirs by then, whose shares of a carry go with them."""


class Abandoned(Struct, frozen=True):
    pass


class Undone(Struct, frozen=True):
    steps: int


Step = Played | Corrected | CashedOut | Abandoned
Event = Started | Step | Undone


class GameRecord(Struct, frozen=True):
    """One game, and whatever else stands between its start and the next game's.

    `after` keeps every field up to date, so that no question has to go through all the steps.
    """

    start: Started
    steps: tuple[Step, ...] = ()
    moves: tuple[Played, ...] = ()
    """As corrected."""
    joins: tuple[Played, ...] = ()
    """The moves that seated a latecomer."""
    cash_outs: tuple[CashedOut, ...] = ()
    left: frozenset[int] = frozenset()
    """The ids that have cashed out since the start, and not joined again."""
    abandoned: bool = False
    _earlier: "GameRecord | None" = None
    """The record before the last step that is more than a plain move, for undo."""

    @property
    def people(self) -> tuple[int, ...]:
        """By seat number, so latecomers are last."""
        people = list(self.start.people)
        for join in self.joins:
            if join.person is not None and join.move.seat == len(people):
                people.append(join.person)
        return tuple(people)

    @property
    def result(self) -> Result | None:
        return self.moves[-1].result if self.moves else None

    def cashed_out(self, people: People) -> set[int]:
        """Who has left. Merging a leaver into somebody who is playing does not unseat them."""
        gone = {people[person].id for person in self.left}
        return gone and gone - {people[who].id for who in self.people if who not in self.left}

    def after(self, step: Step) -> "GameRecord":
        if _is_plain_move(step):
            return self.after_moves((step,))
        record = replace(self, steps=(*self.steps, step), _earlier=self)
        match step:
            case Played():
                moves, joins = (*self.moves, step), (*self.joins, step)
                # Somebody who comes back has their old seat, which may be under an id since merged.
                back = {step.person, *self.people[step.move.seat :][:1]}
                return replace(record, moves=moves, joins=joins, left=self.left - back)
            case Corrected():
                first = step.moves[0].id
                kept = self.moves[: bisect_left(self.moves, first, key=lambda played: played.id)]
                if self.moves[len(kept)].id != first:
                    raise LookupError(f"there is no move {first} to correct")
                joins = (
                    *(join for join in self.joins if join.id < first),
                    *(played for played in step.moves if played.person is not None),
                )
                return replace(record, moves=kept + step.moves, joins=joins)
            case CashedOut():
                return replace(
                    record,
                    moves=(*self.moves, step.leaving) if step.leaving else self.moves,
                    cash_outs=(*self.cash_outs, step),
                    left=self.left | {step.person, *step.aliases},
                )
            case Abandoned():
                return replace(record, abandoned=True)

    def after_moves(self, moves: tuple[Played, ...]) -> "GameRecord":
        """After a run of moves that seat nobody."""
        return replace(self, steps=self.steps + moves, moves=self.moves + moves)

    def undone(self) -> "GameRecord":
        """Without its last step."""
        if _is_plain_move(self.steps[-1]):
            return replace(self, steps=self.steps[:-1], moves=self.moves[:-1])
        assert self._earlier is not None
        return self._earlier


def _is_plain_move(step: Event) -> TypeGuard[Played]:
    return isinstance(step, Played) and step.person is None


class Opening(Struct, frozen=True):
    """When a night opened, by a clock that may yet turn out to be wrong."""

    boot: str
    uptime: float
    at: float
    """Seconds since 1970."""


class Night(Struct, frozen=True):
    id: int
    currency: str
    opened: str
    """The date, which may be wrong: for showing, never for ordering."""
    closed: bool = False
    records: tuple[GameRecord, ...] = ()
    banker: int | None = None
    """The person through whom everybody settles up."""
    opening: Opening | None = None
    """None once the date is sure."""

    @property
    def current(self) -> GameRecord | None:
        """The game on the table, finished or not."""
        if self.closed or not self.records or self.records[-1].abandoned:
            return None
        return self.records[-1]

    @property
    def in_play(self) -> GameRecord | None:
        return self.current if self.current and self.current.result is None else None

    @property
    def staked(self) -> bool:
        return any(record.start.stake for record in self.records)

    def cashed_out(self, people: People) -> frozenset[int]:
        """Who has cashed out, and not sat down since."""
        gone: set[int] = set()
        for record in self.records:
            if gone:
                gone -= {people[person].id for person in record.people}
            gone |= record.cashed_out(people)
        return frozenset(gone)

    def banker_present(self, people: People) -> Person | None:
        """The banker, unless they have cashed out and gone."""
        if self.banker is None:
            return None
        banker = people[self.banker]
        return None if banker.id in self.cashed_out(people) else banker

    def after(self, events: Iterable[Event]) -> "Night":
        records = list(self.records)
        # Moves are taken a run at a time, or opening a long game would copy it for each move.
        for plain, run in groupby(events, key=_is_plain_move):
            if plain:
                records[-1] = records[-1].after_moves(tuple(filter(_is_plain_move, run)))
                continue
            for event in run:
                _apply(event, records)
        return replace(self, records=tuple(records))


def _apply(event: Event, records: list[GameRecord]) -> None:
    if isinstance(event, Started):
        records.append(GameRecord(event))
    elif isinstance(event, Undone):
        for _ in range(event.steps):
            last = records.pop()
            if last.steps:
                records.append(last.undone())
    else:
        records[-1] = records[-1].after(event)
