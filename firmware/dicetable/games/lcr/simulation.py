"""Odds for any table and rules, from many hands played side by side.

Nobody rebuys, no time cap falls due, and a wild steals from whoever holds most.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from dicetable.games.lcr.house import MOST_DICE, House

Hands = NDArray[np.intp]
"""Which of the hands."""

SEED = 261133
"""Fixed, so that one position always gives the same odds."""
MOST_LAPS = 64
"""Of the table. Jackpots can recycle a large carried pot almost for ever, so the work is capped."""
MOST_THROWS = 14
"""A seat, averaged over the hands, for the same reason. Ordinary hands take under 10."""

# How many dice show L, R, C and wild, by the dice thrown and then by which of 216 throws it is.
_DICE = np.indices((6,) * MOST_DICE).reshape(MOST_DICE, -1)
_SHOWN = np.array(
    [[(_DICE[:dice] == face).sum(axis=0) for dice in range(MOST_DICE + 1)] for face in range(4)],
    dtype=np.int32,
)


class Simulation:
    """All the hands go round the table together, each skipping the seats where it has no chips."""

    def __init__(self, house: House, chips: Sequence[int], pot: int, hands: int) -> None:
        self._house = house
        self._chips = np.repeat(np.array(chips, np.int32)[:, None], hands, axis=1)
        self._pot = np.full(hands, pot, np.int32)
        self._ran_out = np.zeros(hands, np.intp)
        # numpy's own generator would cost 6 MB, and may change between its releases.
        self._rng = Random(SEED)
        self._hands = hands
        self._wins = np.zeros(len(chips))
        self._throws = 0

    def run(self, turn: int, steals: int, *, time_up: bool) -> tuple[tuple[float, ...], float]:
        """Each seat's chance of winning, and the mean number of throws to come."""
        seats = len(self._chips)
        everywhere = np.arange(self._hands)
        if steals:
            self._steal(turn, everywhere, np.full(self._hands, steals, np.int32))
            self._end_decided(everywhere)
        else:
            self._throw(turn)
        for _ in range(0 if time_up else MOST_LAPS):
            if not self._chips.any() or self._throws > MOST_THROWS * seats * self._hands:
                break
            for step in range(1, seats + 1):
                self._throw((turn + step) % seats)
        # A hand that is over has had its chips cleared away. Any other goes to most chips.
        leaders = (self._chips == self._chips.max(axis=0))[:, self._chips.any(axis=0)]
        self._wins += (leaders / leaders.sum(axis=0)).sum(axis=1)
        return tuple((self._wins / self._hands).tolist()), self._throws / self._hands

    def _throw(self, seat: int) -> None:
        chips = self._chips
        hands = chips[seat].nonzero()[0]
        if not len(hands):
            return
        self._throws += len(hands)
        held = chips[seat, hands]
        throws = np.frombuffer(self._rng.randbytes(4 * len(hands)), "<u4") % _SHOWN.shape[2]
        left, right, centre, wilds = _SHOWN[:, np.minimum(held, MOST_DICE), throws]
        passed = left + right + centre
        chips[seat, hands] = held - passed
        chips[(seat + 1) % len(chips), hands] += left
        chips[seat - 1, hands] += right
        if self._house.reverse:
            self._ran_out[hands[held == passed]] = seat
        if self._house.dot_to_win:
            kept = hands[passed == 0]
            self._end(kept[self._holders(kept) == 1])
        if self._house.jackpot:
            self._pot[hands] += centre
            lucky = hands[(wilds == MOST_DICE) & (chips[seat, hands] > 0)]
            chips[seat, lucky] += self._pot[lucky]
            self._pot[lucky] = 0
            wilds %= MOST_DICE
        if self._house.wild:
            self._steal(seat, hands, wilds)
        # Only a chip lost can decide a hand: the thrower's last, or a stolen one.
        self._end_decided(hands[(held == passed) | (self._house.wild & (wilds > 0))])

    def _steal(self, seat: int, hands: Hands, wilds: NDArray[np.int32]) -> None:
        chips = self._chips
        rivals = (seat + np.arange(1, len(chips))) % len(chips)
        for wild in range(wilds.max()):
            stealing = hands[wilds > wild]
            victims = rivals[chips[:, stealing][rivals].argmax(axis=0)]
            held = chips[victims, stealing]
            chips[victims, stealing] -= held > 0
            chips[seat, stealing] += held > 0
            if self._house.reverse:
                self._ran_out[stealing[held == 1]] = victims[held == 1]

    def _holders(self, hands: Hands) -> Hands:
        holders: Hands = (self._chips[:, hands] > 0).sum(axis=0)
        return holders

    def _end_decided(self, hands: Hands) -> None:
        if not self._house.dot_to_win:
            self._end(hands[self._holders(hands) == 1])

    def _end(self, hands: Hands) -> None:
        if not len(hands):
            return
        holder = self._chips[:, hands].argmax(axis=0)
        winners = self._ran_out[hands] if self._house.reverse else holder
        self._wins += np.bincount(winners, minlength=len(self._wins))
        self._chips[:, hands] = 0
