"""Are these dice fair? Pearson's chi-square test on the dice known to be newly thrown."""

import math
from collections import Counter, defaultdict
from typing import Literal

from msgspec import Struct

from dicetable.games.dice import KINDS, SIDES, sides_of
from dicetable.games.words import counted
from dicetable.model.events import Night
from dicetable.structs import to_json

ENOUGH_DICE = 120
"""The fewest dice to test. With fewer, even a face that came up twice too often could be missed."""
SUSPECT_BELOW = 0.01
"""Fair dice are wrongly suspected one night in a hundred."""


class FaceCount(Struct, frozen=True):
    face: str
    seen: int
    expected: float


class DiceFairness(Struct, frozen=True):
    dice: str
    """The kind, or the taught set's name."""
    thrown: int
    faces: tuple[FaceCount, ...]
    verdict: Literal["too few", "no sign", "suspect"]
    chance: float | None
    """The chance that fair dice would stray at least this far, or None with too few to tell."""
    text: str

    @property
    def suspect(self) -> bool:
        return self.verdict == "suspect"

    @property
    def title(self) -> str:
        return KINDS.get(self.dice, f"Dice: {self.dice}")


class Fairness(Struct, frozen=True):
    sets: tuple[DiceFairness, ...] = ()

    def shown(self, *, asked: bool) -> tuple[DiceFairness, ...]:
        """The sets to tell people about: all if they asked, and otherwise the suspect ones."""
        return tuple(dice for dice in self.sets if asked or dice.suspect)

    def as_json(self) -> dict[str, object]:
        return to_json(self)


def fairness_of(night: Night) -> Fairness:
    counts: dict[tuple[str, tuple[str, ...]], Counter[str]] = defaultdict(Counter)
    for record in night.records:
        for played in record.moves:
            counts[record.start.dice, record.start.faces].update(played.effect.thrown)
    return Fairness(tuple(judge(*key, seen) for key, seen in counts.items() if seen))


def judge(dice: str, faces: tuple[str, ...], seen: Counter[str]) -> DiceFairness:
    thrown = sum(seen[face] for face in faces)
    sides = Counter(sides_of(faces))
    counts = tuple(FaceCount(face, seen[face], thrown * sides[face] / SIDES) for face in faces)
    so_many = counted(thrown, "die", "dice")
    if thrown < ENOUGH_DICE:
        text = f"Too few to tell: {so_many} thrown, and it takes {ENOUGH_DICE}."
        return DiceFairness(dice, thrown, counts, "too few", None, text)
    straying = sum((count.seen - count.expected) ** 2 / count.expected for count in counts)
    chance = chi_square_tail(straying, len(faces) - 1)
    if chance >= SUSPECT_BELOW:
        text = f"No sign of bias in {so_many}: fair ones stray this far on {chance:.0%} of nights."
        return DiceFairness(dice, thrown, counts, "no sign", chance, text)
    text = f"Suspect: over {so_many}, fair ones stray this far on fewer than 1 night in 100."
    return DiceFairness(dice, thrown, counts, "suspect", chance, text)


def chi_square_tail(value: float, freedom: int) -> float:
    """The upper tail, by the recurrence that takes two degrees of freedom at a time."""
    half = value / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else math.exp(-half)
    for degrees in range(2 - freedom % 2, freedom, 2):
        tail += half ** (degrees / 2) * math.exp(-half) / math.gamma(degrees / 2 + 1)
    return min(tail, 1.0)
