"""A finished game's skill and luck, as values and in words."""

from collections.abc import Sequence

from msgspec import Struct

from dicetable.games.words import counted, listed

NOTHING = 1e-9
"""Figures closer than this are equal: the rest is rounding."""
LEAST_LUCK = 0.01
"""Less luck than this would read as none, so it makes nobody the luckiest."""


class SeatReview(Struct, frozen=True):
    """One player's totals, in the review's `unit`."""

    keeps: int = 0
    """How many keeps and stands were graded."""
    given_away: float = 0.0
    """How far those fell short of the best ones. Perfect play gives 0."""
    throws: int = 0
    """How many throws had known odds."""
    luck: float = 0.0
    """How far those ran above their odds, or below them if negative."""


class BoldKeep(Struct, frozen=True):
    """A keep that broke up a made hand."""

    seat: int
    had: tuple[str, ...]
    kept: tuple[str, ...]
    got: tuple[str, ...]
    risk: float
    """The chance that the throw would leave a lower rank."""
    paid_off: bool
    words: str
    """What happened, such as "Gave up a straight, kept K, and threw four Kings"."""


class Review(Struct, frozen=True):
    unit: str
    """The unit is "points" in a game on points, or else "rounds", where 0.1 is a 10% chance."""
    seats: tuple[SeatReview, ...]
    boldest: BoldKeep | None

    @property
    def best(self) -> tuple[int, ...]:
        """The seats that gave away least for each keep. It takes two graded players to compare."""
        loss = {n: one.given_away / one.keeps for n, one in enumerate(self.seats) if one.keeps}
        least = min(loss.values(), default=0)
        return tuple(seat for seat in loss if len(loss) > 1 and loss[seat] < least + NOTHING)

    @property
    def luckiest(self) -> int | None:
        """The seat whose dice ran furthest above their odds, if anybody's did."""
        seat = max(range(len(self.seats)), key=lambda seat: self.seats[seat].luck)
        return seat if self.seats[seat].luck >= LEAST_LUCK else None

    def skill_words(self, seat: int) -> str:
        one = self.seats[seat]
        if one.given_away < NOTHING:
            return counted(one.keeps, "perfect keep")
        amount = f"{one.given_away:.2f}" if one.given_away >= 0.01 else "under 0.01"
        return f"gave away {amount} {self.unit} in {counted(one.keeps, 'keep')}"

    def luck_words(self, seat: int) -> str:
        luck = self.seats[seat].luck
        return f"{abs(luck):.2f} {self.unit} {'above' if luck >= 0 else 'below'} the odds"

    def lines(self, names: Sequence[str]) -> tuple[str, ...]:
        """The best player, the luckiest and the boldest keep, a sentence each."""
        lines = []
        if len(best := self.best) == 1:
            lines.append(f"Best player: {names[best[0]]}, {self.skill_words(best[0])}.")
        elif best:
            lines.append(f"Best players: {listed((names[seat] for seat in best), 'and')}, level.")
        if (lucky := self.luckiest) is not None:
            lines.append(f"Luckiest: {names[lucky]}, {self.luck_words(lucky)}.")
        if bold := self.boldest:
            lines.append(f"Boldest keep: {names[bold.seat]}. {bold.words}.")
        return tuple(lines)
