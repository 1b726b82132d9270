"""Gathers what a move does while the rules work through it."""

from collections import Counter

from msgspec import Struct, field

from dicetable.games.values import Effect, Transfer


class Log(Struct):
    """Collects the parts of a move's `Effect`."""

    seat: int | None = None
    thrown: tuple[str, ...] = ()
    hand: tuple[int, str] | None = None
    moved: Counter[tuple[int, int]] = field(default_factory=Counter)
    """The chips moved, by source and target, so that two Ls make one hand-over."""
    news: list[str] = field(default_factory=list)

    def announce(self, *sentences: str) -> None:
        """Puts `sentences` before the news so far: a move's outcome matters more than its cause."""
        self.news[:0] = sentences

    @property
    def effect(self) -> Effect:
        transfers = tuple(Transfer(*ends, chips) for ends, chips in self.moved.items())
        return Effect(self.seat, transfers, tuple(self.news), self.thrown, self.hand)
