"""Gathers what a move does while the rules work through it."""

from collections import Counter
from dataclasses import dataclass, field

from dicetable.games.values import Effect, Transfer


@dataclass
class Log:
    seat: int | None = None
    thrown: tuple[str, ...] = ()
    hand: tuple[int, str] | None = None
    moved: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Chips by source and target, so that two Ls are one handing over."""
    news: list[str] = field(default_factory=list)

    def announce(self, *lines: str) -> None:
        """What comes later in a move outranks what led to it, so it goes on top."""
        self.news[:0] = lines

    @property
    def effect(self) -> Effect:
        transfers = tuple(Transfer(*ends, chips) for ends, chips in self.moved.items())
        return Effect(self.seat, transfers, tuple(self.news), self.thrown, self.hand)
