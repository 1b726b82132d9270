"""Exact odds for plain LCR, as a Markov chain.

A state is everybody's chips, counted from the thrower, so one state serves every seat. Chips never
leave the pot, so the states are solved in layers by the chips still held, fewest first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product

import numpy as np
from numpy.typing import NDArray

from dicetable.games.dice import SIDES
from dicetable.games.lcr.house import MOST_DICE

Counts = NDArray[np.int8]
Places = NDArray[np.intp]

SETTLED = 1e-10
"""A layer is solved once a sweep changes no value by this much."""


class Chain:
    """Holds each seat's chance of winning, and the mean throws to come, for every state."""

    def __init__(self, seats: int, most_chips: int) -> None:
        self._seats = seats
        layers = [_states(seats, held) for held in range(1, most_chips + 1)]
        # The leading digit of a code is the chips held, which keeps each layer together.
        base = most_chips + 1
        self._digits = base**seats + base ** np.arange(seats - 1, -1, -1, dtype=np.int64)
        self._codes = np.concatenate([layer @ self._digits for layer in layers])
        self._values = np.zeros((len(self._codes), seats + 1))
        for layer in layers:
            self._solve(layer)

    def odds(self, chips: Sequence[int], turn: int) -> tuple[tuple[float, ...], float]:
        """Each seat's chance of winning, and the mean number of throws to come."""
        *win, throws = self._values[self._places(np.roll(np.array([chips], np.int8), -turn))[0]]
        return tuple(np.roll(win, turn).tolist()), float(throws)

    def _places(self, states: Counts) -> Places:
        places: Places = np.searchsorted(self._codes, states @ self._digits)
        return places

    def _solve(self, layer: Counts) -> None:
        won = np.count_nonzero(layer, axis=1) == 1
        self._values[self._places(layer[won]), 0] = 1
        # Most throws hand chips round within the layer, so its values feed each other.
        parts = []
        for dice in range(1, MOST_DICE + 1):
            states = layer[~won & (np.minimum(layer[:, 0], MOST_DICE) == dice)]
            known = np.zeros((len(states), self._seats + 1))
            known[:, -1] = 1
            within = []
            for chance, to_pot, cells in self._throws(states, dice):
                if to_pot:
                    known += chance * self._values.take(cells)
                else:
                    within.append((chance, cells))
            parts.append((self._places(states), known, within))
        change = 1.0
        while change > SETTLED:
            change = 0.0
            for places, known, within in parts:
                values = sum((chance * self._values.take(cells) for chance, cells in within), known)
                change = max(change, np.abs(values - self._values[places]).max(initial=0))
                self._values[places] = values

    def _throws(self, states: Counts, dice: int) -> Iterator[tuple[float, int, NDArray[np.int32]]]:
        """Gives each outcome's chance, its chips to the pot, and the cells that it leads to."""
        seats = np.arange(self._seats)
        outcomes = Counter(
            (throw.count("L"), throw.count("R"), throw.count("C"))
            for throw in product("LRC...", repeat=dice)
        )
        for (left, right, centre), ways in outcomes.items():
            after = states.copy()
            after[:, 0] -= left + right + centre
            after[:, 1] += left
            after[:, -1] += right
            shift = (np.roll(after, -1, axis=1) > 0).argmax(axis=1)[:, None] + 1
            places = self._places(np.take_along_axis(after, (seats + shift) % self._seats, axis=1))
            columns = np.column_stack([(seats - shift) % self._seats, np.full_like(shift, -1)])
            cells = places[:, None] * (self._seats + 1) + columns % (self._seats + 1)
            yield ways / SIDES**dice, centre, cells.astype(np.int32)


@lru_cache(maxsize=4)
def chain_for(seats: int, most_chips: int) -> Chain:
    return Chain(seats, most_chips)


def _states(seats: int, held: int) -> Counts:
    """Every way to share `held` chips that gives the thrower some, in rising order."""
    ends = combinations(range(1, held + seats - 1), seats - 1)
    bars = np.fromiter(chain.from_iterable(ends), np.int8).reshape(-1, seats - 1)
    return (np.diff(bars, prepend=-1, append=held + seats - 1) - 1).astype(np.int8)
