"""What five dice are worth. A die's value runs from 0, the Nine, to 5, the Ace."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations_with_replacement

from msgspec import Struct

from dicetable.games.dice import SIDES, plural

DICE = 5


class Rank(IntEnum):
    HIGH_DIE = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FULL_HOUSE = 5
    FOUR_OF_A_KIND = 6
    FIVE_OF_A_KIND = 7

    @property
    def words(self) -> str:
        return self.name.replace("_", " ").lower()


_RANKS: dict[tuple[int, ...], Rank] = {
    (5,): Rank.FIVE_OF_A_KIND,
    (4, 1): Rank.FOUR_OF_A_KIND,
    (3, 2): Rank.FULL_HOUSE,
    (3, 1, 1): Rank.THREE_OF_A_KIND,
    (2, 2, 1): Rank.TWO_PAIR,
    (2, 1, 1, 1): Rank.ONE_PAIR,
    (1, 1, 1, 1, 1): Rank.HIGH_DIE,
}


class Hand(Struct, frozen=True):
    strength: int
    """A better hand has a higher strength, and level hands have the same."""
    rank: Rank
    values: tuple[int, ...]
    """The dice in the order that they are compared, with each wild as what it stands for."""


class Ranking(Struct, frozen=True):
    """Compares and names hands of one kind of dice, under one set of rules."""

    faces: tuple[str, ...]
    wild: str | None = None
    high_straight: bool = False

    def values(self, faces: Iterable[str]) -> tuple[int, ...]:
        return tuple(sorted(map(self.faces.index, faces)))

    def hand(self, faces: Iterable[str]) -> Hand:
        return self.best(self.values(faces))

    def best(self, values: tuple[int, ...]) -> Hand:
        plain = tuple(value for value in values if self.faces[value] != self.wild)
        return _best_with(plain, self.high_straight)

    def arranged(self, faces: Sequence[str]) -> tuple[str, ...]:
        """Puts the most numerous faces first, and the higher before the lower."""
        return tuple(sorted(faces, key=lambda face: (-faces.count(face), -self.faces.index(face))))

    def spell(self, values: Iterable[int]) -> str:
        return " ".join(self.faces[value] for value in values)

    def name(self, hand: Hand) -> str:
        top, fourth = self.faces[hand.values[0]], self.faces[hand.values[3]]
        return {
            Rank.FIVE_OF_A_KIND: f"Five {plural(top)}",
            Rank.FOUR_OF_A_KIND: f"Four {plural(top)}",
            Rank.FULL_HOUSE: f"Full house, {top} over {fourth}",
            Rank.STRAIGHT: f"Straight to {top}",
            Rank.THREE_OF_A_KIND: f"Three {plural(top)}",
            Rank.TWO_PAIR: f"Two pair, {top} and {fourth}",
            Rank.ONE_PAIR: f"Pair of {plural(top)}",
            Rank.HIGH_DIE: f"High die, {top}",
        }[hand.rank]

    def why(self, better: Hand, worse: Hand) -> str:
        """What sets two unequal hands apart, in a sentence."""
        if better.rank != worse.rank:
            return f"{better.rank.words.capitalize()} beats {worse.rank.words}"
        if better.rank == Rank.STRAIGHT:
            return "High straight beats low"
        high, low = next(
            pair for pair in zip(better.values, worse.values, strict=True) if pair[0] != pair[1]
        )
        if better.values.count(high) == 1:
            return f"Kicker: {self.faces[high]} over {self.faces[low]}"
        return f"{plural(self.faces[high])} beat {plural(self.faces[low])}"


@cache
def _best_with(plain: tuple[int, ...], high_straight: bool) -> Hand:
    substitutes = combinations_with_replacement(range(SIDES), DICE - len(plain))
    hands = (_natural(plain + wilds, high_straight) for wilds in substitutes)
    return max(hands, key=lambda hand: (hand.strength, hand.values))


def _natural(dice: tuple[int, ...], high_straight: bool) -> Hand:
    counts = Counter(dice)
    values = tuple(sorted(dice, key=lambda value: (counts[value], value), reverse=True))
    rank = _RANKS[tuple(sorted(counts.values(), reverse=True))]
    if rank == Rank.HIGH_DIE and values[0] - values[-1] == DICE - 1:
        rank = Rank.STRAIGHT
    strength = int(rank)
    for value in (0,) * DICE if rank == Rank.STRAIGHT and not high_straight else values:
        strength = strength * SIDES + value
    return Hand(strength, rank, values)
