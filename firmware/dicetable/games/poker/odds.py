"""Exact hints, by working back from the last throw over the 252 hands and the 462 keeps."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from dicetable.games.dice import SIDES
from dicetable.games.poker.hands import DICE, Hand, Ranking

Worth = NDArray[np.float64]
"""What each hand or keep is worth, along the first axis."""

LEVEL = 1e-13
"""Worths this close are equal: true ones differ by at least 6**-10, roundings by 1e-16."""

_KEEPS = [list(combinations_with_replacement(range(SIDES), size)) for size in range(DICE + 1)]
_PLACE = {keep: place for keeps in _KEEPS for place, keep in enumerate(keeps)}
_WITH_ONE_MORE = [
    np.array([[_PLACE[tuple(sorted((*keep, die)))] for die in range(SIDES)] for keep in keeps])
    for keeps in _KEEPS[:-1]
]
_WITH_ONE_FEWER = [
    np.array([[_PLACE[less] for less in combinations(keep, len(keep) - 1)] for keep in keeps])
    for keeps in _KEEPS[1:]
]


class Hint(Struct, frozen=True):
    keep: tuple[int, ...]
    """The dice's values, highest first; all five means stand."""
    worth: float
    """The chance of the aim, or the mean points, with best play from here."""


def worth_by(ranking: Ranking, value: Callable[[Hand], float]) -> Worth:
    """Gives `value` for each of the 252 ways that five dice can lie."""
    return np.array([value(hand) for hand in _every_hand(ranking)], dtype=np.float64)


@cache
def _every_hand(ranking: Ranking) -> tuple[Hand, ...]:
    return tuple(map(ranking.best, _KEEPS[DICE]))


@cache
def chance_of_being_beaten(ranking: Ranking, throws: int) -> Worth:
    """Gives each hand's chance of being beaten by one rival who plays best."""
    strengths = worth_by(ranking, lambda hand: hand.strength)
    beats = np.greater.outer(strengths, strengths).astype(np.float64)
    chances: Worth = _worth_of_keeps([beats] * (throws + 1))[0][0]
    return chances


def best_keep(lying: tuple[int, ...], throws_left: int, aim: Worth, then: Worth) -> Hint:
    """The keep from sorted `lying` that does most for `aim` and, among equals, for `then`.

    Where a hand's worth depends on the throws that it took, each of the two has a row for standing
    now and one for standing after each further throw.
    """
    shape = (throws_left + 1, len(_KEEPS[DICE]))
    finals = np.stack([np.broadcast_to(worth, shape) for worth in (aim, then)], axis=-1)
    worths = _worth_of_keeps(list(finals))
    # Most dice first, so that nobody is told to throw for no gain.
    keeps = [keep for size in range(len(lying), -1, -1) for keep in combinations(lying, size)]
    table = np.array([worths[len(keep)][_PLACE[keep]] for keep in keeps])
    best = table[:, 0] >= table[:, 0].max() * (1 - LEVEL)
    best &= table[:, 1] >= table[best, 1].max() * (1 - LEVEL)
    choice = int(best.argmax())
    return Hint(keeps[choice][::-1], float(table[choice, 0]))


def worth_of_keep(keep: tuple[int, ...], finals: Sequence[Worth]) -> float:
    """What sorted `keep` is worth with best play after it. `finals` are as for `worth_of_dice`."""
    return float(_worth_of_keeps(finals)[len(keep)][_PLACE[keep]])


def worth_of_dice(lying: tuple[int, ...], finals: Sequence[Worth]) -> float:
    """What five sorted dice are worth with best play.

    `finals` are the hands' worths for standing now, and after each further throw.
    """
    hands = _with_the_best_keep(_worth_of_keeps(finals)) if len(finals) > 1 else finals[0]
    return float(hands[_PLACE[lying]])


def _worth_of_keeps(finals: Sequence[Worth]) -> list[Worth]:
    """Each keep's worth, by number of dice kept; keeping all five is standing.

    `finals` are the hands' worths for standing now, and after each further throw.
    """
    worths = [*_after_a_throw(finals[-1])[:-1], finals[-2]]
    for final in reversed(finals[:-2]):
        worths = [*_after_a_throw(_with_the_best_keep(worths))[:-1], final]
    return worths


def _after_a_throw(hands: Worth) -> list[Worth]:
    worths = [hands]
    for larger in reversed(_WITH_ONE_MORE):
        worths.insert(0, reduce(np.add, (worths[0][die] for die in larger.T)) / SIDES)
    return worths


def _with_the_best_keep(worths: list[Worth]) -> Worth:
    best = worths[0]
    for worth, smaller in zip(worths[1:], _WITH_ONE_FEWER, strict=True):
        best = reduce(np.maximum, (best[die] for die in smaller.T), worth)
    return best
