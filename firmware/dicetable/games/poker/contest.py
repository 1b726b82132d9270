"""Once round the table: some players each take a turn, and their hands are compared."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from msgspec import Struct

from dicetable.games.poker.hands import Hand
from dicetable.structs import replace


class FinishedTurn(NamedTuple):
    seat: int
    hand: Hand
    faces: tuple[str, ...]


class Contest(Struct, frozen=True):
    due: tuple[int, ...]
    """The seats still to finish a turn, the thrower first."""
    throws: int
    """How many throws a turn may take."""
    tie_break: bool = False
    opener_sets_throws: bool = False
    """The first turn to finish will set `throws` for the others; False once it has."""
    hands: tuple[FinishedTurn, ...] = ()
    """The turns are listed in the order thrown."""
    lying: tuple[str, ...] = ()
    thrown: int = 0
    """How many throws this turn has taken so far."""

    @property
    def throws_left(self) -> int:
        return self.throws - self.thrown

    @property
    def seats(self) -> tuple[int, ...]:
        return (*(turn.seat for turn in self.hands), *self.due)

    def after_throw(self, faces: tuple[str, ...]) -> Self:
        return replace(self, lying=faces, thrown=self.thrown + 1)

    def after_turn(self, hand: Hand) -> Self:
        hands = (*self.hands, FinishedTurn(self.due[0], hand, self.lying))
        after = replace(self, due=self.due[1:], hands=hands, lying=(), thrown=0)
        if self.opener_sets_throws:
            return replace(after, throws=self.thrown, opener_sets_throws=False)
        return after

    def without(self, leaver: int) -> Self:
        after = replace(self, lying=(), thrown=0) if self.due[0] == leaver else self
        due = tuple(seat for seat in self.due if seat != leaver)
        hands = tuple(turn for turn in self.hands if turn.seat != leaver)
        return replace(after, due=due, hands=hands)

    def level_at(self, extreme: Callable[[Iterable[int]], int]) -> tuple[int, ...]:
        """The seats with the `max` or `min` hand, in the order thrown."""
        strength = extreme(turn.hand.strength for turn in self.hands)
        return tuple(turn.seat for turn in self.hands if turn.hand.strength == strength)

    @property
    def ranked(self) -> list[Hand]:
        """The finished hands, best first."""
        return sorted((turn.hand for turn in self.hands), key=lambda hand: -hand.strength)
