"""The rows of the journal, and the night that they add up to. No game's rules are needed here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from dicetable.games.values import Effect, Move, Result


@dataclass(frozen=True)
class Started:
    game: str
    title: str
    version: int
    """Of the game's rules."""
    people: tuple[int, ...]
    """By seat."""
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


@dataclass(frozen=True)
class Played:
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


@dataclass(frozen=True)
class Corrected:
    moves: tuple[Played, ...]
    """These replace the move with the first one's id, and all after it."""


@dataclass(frozen=True)
class CashedOut:
    person: int
    payments: tuple[tuple[int, int, int], ...] = ()
    """Payer, payee and amount."""
    mid_game: bool = False
    forfeit: int = 0
    """The chips that they had bought in the game in progress."""
    leaving: Played | None = None


@dataclass(frozen=True)
class Abandoned:
    pass


@dataclass(frozen=True)
class Undone:
    steps: int


Step = Played | Corrected | CashedOut | Abandoned
Event = Started | Step | Undone


@dataclass(frozen=True)
class GameRecord:
    """One game, and whatever else stands between its start and the next game's."""

    start: Started
    steps: tuple[Step, ...] = ()

    @cached_property
    def moves(self) -> tuple[Played, ...]:
        moves: list[Played] = []
        for step in self.steps:
            if isinstance(step, Played):
                moves.append(step)
            elif isinstance(step, Corrected):
                moves[[played.id for played in moves].index(step.moves[0].id) :] = step.moves
            elif isinstance(step, CashedOut) and step.leaving:
                moves.append(step.leaving)
        return tuple(moves)

    @property
    def result(self) -> Result | None:
        return self.moves[-1].result if self.moves else None

    @property
    def abandoned(self) -> bool:
        return any(isinstance(step, Abandoned) for step in self.steps)

    @property
    def cash_outs(self) -> tuple[CashedOut, ...]:
        return tuple(step for step in self.steps if isinstance(step, CashedOut))


@dataclass(frozen=True)
class Night:
    id: int
    currency: str
    opened: str
    """The date by the box's clock, which may be wrong: for showing, never for ordering."""
    closed: bool = False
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

    def after(self, events: Iterable[Event]) -> "Night":
        records = list(self.records)
        for event in events:
            if isinstance(event, Started):
                records.append(GameRecord(event))
            elif isinstance(event, Undone):
                for _ in range(event.steps):
                    last = records.pop()
                    if last.steps:
                        records.append(GameRecord(last.start, last.steps[:-1]))
            else:
                records[-1] = GameRecord(records[-1].start, (*records[-1].steps, event))
        return replace(self, records=tuple(records))
