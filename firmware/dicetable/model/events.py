"""The rows of the journal, and the night that they add up to. No game's rules are needed here."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, TypeGuard

from msgspec import Struct, field

from dicetable.games.values import Effect, Move, Result
from dicetable.model.people import People, Person
from dicetable.structs import Stored, replace

Debt = tuple[int, int, int]
"""The id of a payer, the id of a payee, and an amount."""


class Started(Stored, frozen=True):
    """A game has begun."""

    game: str = field(name="game")
    title: str = field(name="title")
    version: int = field(name="version")
    """The version of the game's rules."""
    people: tuple[int, ...] = field(name="people")
    """The id of the person in each seat, without latecomers."""
    dice: str = field(name="dice")
    """The name of a kind of dice, or of a taught set."""
    kind: str = field(name="kind")
    faces: tuple[str, ...] = field(name="faces")
    rules: tuple[str, ...] = field(name="rules")
    first: int | None = field(name="first")
    carry: int = field(name="carry")
    stake: int = field(name="stake")
    coins: bool = field(name="coins")
    unit: str = field(name="unit")
    standings: tuple[int, ...] = field(name="standings")


class Played(Struct, frozen=True):
    """A move and what it did."""

    id: int
    move: Move
    effect: Effect
    """What the move did, without its news, which quotes names. `thrown` is the camera's, if it
    knew."""
    seconds: float
    """The game's playing time when the move was made."""
    standings: tuple[int, ...]
    result: Result | None = None
    right: tuple[str, ...] = ()
    """The true faces of a throw that was played as misread, and made good by a later fix."""
    amends: int | None = None
    """The id of the misread throw, if this move is a fix that makes up for one."""
    person: int | None = None
    """The latecomer whom a `join` seats."""


class Corrected(Stored, frozen=True):
    """Moves of one of tonight's games have been put right."""

    moves: tuple[Played, ...] = field(name="moves")
    """These replace the move with the first one's id, and all after it."""
    game: int | None = field(name="game", default=None)
    """The place of that game in `Night.records`, if it is not the last."""


class CashedOut(Stored, frozen=True):
    """Somebody has settled up and left."""

    person: int = field(name="person")
    payments: tuple[Debt, ...] = field(name="payments")
    mid_game: bool = field(name="mid_game")
    forfeit: int = field(name="forfeit")
    """The chips that they had bought in the game on the table."""
    leaving: Played | None = field(name="leaving")
    """The move by which they left that game."""
    aliases: tuple[int, ...] = field(name="aliases", default=())
    """The ids that had been merged into theirs by then, whose shares of a carry go with them."""


class Abandoned(Stored, frozen=True):
    """The game on the table has been given up."""


class Undone(Stored, frozen=True):
    """The last steps have been taken back."""

    steps: int = field(name="steps")


Step = Played | Corrected | CashedOut | Abandoned
Event = Started | Step | Undone
EVENTS: Mapping[str, type[Event]] = {
    "start": Started,
    "move": Played,
    "correct": Corrected,
    "cash-out": CashedOut,
    "abandon": Abandoned,
    "undo": Undone,
}
"""Each event, by the kind under which its rows are stored."""


class GameRecord(Struct, frozen=True):
    """One game, and whatever else stands between its start and the next game's.

    `after` keeps every field up to date, so that no question has to go through all the steps.
    """

    start: Started
    steps: tuple[Step, ...] = ()
    moves: tuple[Played, ...] = ()
    """The moves that stand, as corrected."""
    joins: tuple[Played, ...] = ()
    """The moves that seated a latecomer."""
    cash_outs: tuple[CashedOut, ...] = ()
    left: frozenset[int] = frozenset()
    """The ids that have cashed out since the start, and not joined again."""
    abandoned: bool = False
    _earlier: "GameRecord | None" = None
    """The record before the last step that is more than a plain move, for undo."""
    _displaced: "GameRecord | None" = None
    """The earlier game as it was before that step corrected it, for undo."""

    @property
    def people(self) -> tuple[int, ...]:
        """The id of the person in each seat. Latecomers have the last seats."""
        people = list(self.start.people)
        for join in self.joins:
            if join.person is not None and join.move.seat == len(people):
                people.append(join.person)
        return tuple(people)

    @property
    def result(self) -> Result | None:
        return self.moves[-1].result if self.moves else None

    def cashed_out(self, people: People) -> set[int]:
        """Returns who has left. Merging a leaver into somebody who is playing unseats nobody."""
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
                return record.with_moves_from(step.moves) if step.game is None else record
            case CashedOut():
                return replace(
                    record,
                    moves=(*self.moves, step.leaving) if step.leaving else self.moves,
                    cash_outs=(*self.cash_outs, step),
                    left=self.left | {step.person, *step.aliases},
                )
            case Abandoned():
                return replace(record, abandoned=True)

    def with_moves_from(self, moves: tuple[Played, ...]) -> "GameRecord":
        """Returns the game with `moves` in place of the move with that id and all later ones."""
        first = moves[0].id
        kept = self.moves[: bisect_left(self.moves, first, key=lambda played: played.id)]
        if self.moves[len(kept)].id != first:
            raise LookupError(f"there is no move {first} to correct")
        joins = (
            *(join for join in self.joins if join.id < first),
            *(played for played in moves if played.person is not None),
        )
        return replace(self, moves=kept + moves, joins=joins)

    def after_moves(self, moves: tuple[Played, ...]) -> "GameRecord":
        """Returns the game after a run of moves that seat nobody."""
        return replace(self, steps=self.steps + moves, moves=self.moves + moves)

    def undone(self) -> "GameRecord":
        """Returns the game without its last step."""
        if _is_plain_move(self.steps[-1]):
            return replace(self, steps=self.steps[:-1], moves=self.moves[:-1])
        assert self._earlier is not None
        return self._earlier


def _is_plain_move(step: Event) -> TypeGuard[Played]:
    return isinstance(step, Played) and step.person is None


class OpeningTime(Stored, frozen=True, array_like=True):
    """When a night opened, by a clock that may be wrong. It is stored as a list, in this order."""

    boot: str
    uptime: float
    at: float
    """The time in seconds since 1970."""


class Heading(Stored, frozen=True):
    """All that is stored about a night, apart from its number and its events."""

    currency: str = field(name="currency")
    opened: str = field(name="opened")
    """The date is only for showing, never for ordering, since it may be wrong."""
    closed: bool = field(name="closed")
    banker: int | None = field(name="banker", default=None)
    """The person through whom everybody settles up."""
    opening: OpeningTime | None = field(name="opening", default=None)
    """This is kept until the date is sure."""
    group: str | None = field(name="group", default=None)
    """The name under which the night is filed, such as Family."""
    paid_by: tuple[tuple[int, int], ...] = field(name="paid_by", default=())
    """Each household member and their payer, as the night closed. `People` has them until then."""
    paid: tuple[Debt, ...] = field(name="paid", default=())
    """The payments that have been ticked as made."""
    due: tuple[Debt, ...] = field(name="due", default=())
    """The payments that were left at the last tick, so that a tick does not reshuffle them."""

    @property
    def year(self) -> int:
        return int(self.opened[:4])

    def as_night(self, number: int) -> "Night":
        """Returns the night that has this heading and no events yet."""
        return Night(id=number, **self._stored_fields())

    def as_heading(self) -> "Heading":
        """Returns the heading alone, also of a `Night`."""
        return Heading(**self._stored_fields())

    def _stored_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Heading.__struct_fields__}


class Night(Heading, frozen=True, kw_only=True):
    """A night with its games."""

    id: int
    records: tuple[GameRecord, ...] = ()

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
        """Returns who has cashed out, and not sat down since."""
        gone: set[int] = set()
        for record in self.records:
            if gone:
                gone -= {people[person].id for person in record.people}
            gone |= record.cashed_out(people)
        return frozenset(gone)

    def banker_present(self, people: People) -> Person | None:
        """Returns the banker, unless they have cashed out and gone."""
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
                if isinstance(step := last.steps[-1], Corrected) and step.game is not None:
                    assert last._displaced is not None
                    records[step.game] = last._displaced
    elif isinstance(event, Corrected) and event.game is not None:
        was = records[:-1][event.game]
        records[event.game] = was.with_moves_from(event.moves)
        records[-1] = replace(records[-1].after(event), _displaced=was)
    else:
        records[-1] = records[-1].after(event)
