"""Odds for any table and rules, from many hands played side by side.

Nobody joins or rebuys, no time cap falls due, and a wild steals from whoever holds most.

Nearly all the throws of a large hand come early, and nearly all the luck comes late. So a few hands
are played until few chips are left, and each is then copied and played on several times. Copies
share their parent's weight, so this sharpens the estimate without biasing it.
"""

from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicetable.games.lcr.house import MOST_DICE
from dicetable.games.lcr.position import LcrPosition

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Phase(NamedTuple):
    copies: int
    """Each hand that reaches this phase is copied this many times."""
    until: int
    """A hand waits for the next phase once no more than this many chips are held."""
    work: int
    """The phase ends anyway after this many throws, over all the hands."""
    stragglers: float
    """The share of its hands that the phase does not wait for."""


PHASES = (
    Phase(copies=300, until=20, work=500_000, stragglers=0.1),
    Phase(copies=5, until=5, work=250_000, stragglers=0.03),
    Phase(copies=6, until=0, work=350_000, stragglers=0.002),
)
"""The phases of a simulation. Only hands with jackpots need all of this work."""
CROWD = 20
"""Above this many seats, a hand with jackpots is so long that only half as many are played."""
STEP_WORK = 800
"""numpy's fixed cost for one throw in every hand, counted in throws."""
SEED = 261133
"""The seed is fixed, so that one position always gives the same odds."""

# How many dice show L, R, C and wild, by the number of dice and then by which of 216 throws it is.
_DICE = np.indices((6,) * MOST_DICE).reshape(MOST_DICE, -1)
_THROWS = _DICE.shape[1]
_LEFT, _RIGHT, _CENTRE, _WILD = (
    np.concatenate([(_DICE[:dice] == face).sum(0, np.int32) for dice in range(MOST_DICE + 1)])
    for face in range(4)
)


class Hands(NamedTuple):
    """Hands in play, one to a row. Seats count from 0 round the table as it sits."""

    chips: NDArray[np.int32]
    holders: Numbers
    """A bit for each seat that has chips."""
    turn: Numbers
    pot: Numbers
    ran_out: Numbers
    """The seat that last lost its last chip."""

    def pick(self, rows: Numbers) -> "Hands":
        return Hands._make(column.take(rows, axis=0) for column in self)


def batch_size(position: LcrPosition) -> int:
    """The hands that one batch plays to the end."""
    return prod(phase.copies for phase in _phases(position))


def _phases(position: LcrPosition) -> tuple[Phase, ...]:
    if not (position.house.jackpot and len(position.seated) > CROWD):
        return PHASES
    first, *later = (phase._replace(work=phase.work * 3 // 4) for phase in PHASES)
    return first._replace(copies=first.copies // 2), *later


def simulate(position: LcrPosition, batches: int, patience: int) -> tuple[tuple[float, ...], float]:
    """The chance of winning for each of `position.seated`, and the mean throws still to come."""
    simulation = _Simulation(position, patience)
    for _ in range(batches):
        simulation.play_batch()
    return tuple((simulation.wins / batches).tolist()), simulation.throws / batches


class _Simulation:
    def __init__(self, position: LcrPosition, patience: int) -> None:
        self._position, self._house, self._patience = position, position.house, patience
        self._seats = len(position.seated)
        self._all_chips = sum(position.chips) + position.pot
        seats = np.arange(self._seats)
        self._left_of, self._right_of = np.roll(seats, -1), np.roll(seats, 1)
        self._bit = 1 << seats
        self._bits_after = -2 * self._bit
        # Added to a victim's chips: among equals the nearest on the left, and never the thief.
        places = (seats - seats[:, None]) % self._seats
        self._nearness = np.where(places, -places / self._seats, -np.inf).astype(np.float32)
        # numpy's own generator would cost 6 MB, and may change between its releases.
        self._rng = Random(SEED)
        self._weight = 1.0
        self.wins = np.zeros(self._seats)
        self.throws = 0.0

    def play_batch(self) -> None:
        position, self._weight = self._position, 1.0
        hands = self._opening()
        if position.steals:
            self._steal(hands, np.array([position.steals]))
            won_by_dots = np.array([False]) if self._house.dot_to_win else None
            hands = hands.pick(np.flatnonzero(~self._end_turn(hands, won_by_dots)))
        if not position.time_up:
            for phase in _phases(position):
                hands = self._play(self._copied(hands, phase.copies), phase)
        elif not position.steals:
            hands = self._copied(hands, batch_size(position))
            hands = hands.pick(np.flatnonzero(~self._throw(hands)))
        # A hand that has not ended goes to most chips.
        leaders = hands.chips == hands.chips.max(axis=1, keepdims=True)
        self.wins += self._weight * (leaders / leaders.sum(axis=1, keepdims=True)).sum(axis=0)

    def _opening(self) -> Hands:
        position = self._position
        chips = np.array([[position.chips[seat] for seat in position.seated]], np.int32)
        turn = np.array([position.seated.index(position.turn)])
        return Hands(chips, (chips > 0) @ self._bit, turn, np.array([position.pot]), turn.copy())

    def _copied(self, hands: Hands, copies: int) -> Hands:
        self._weight /= copies
        return hands.pick(np.arange(len(hands.turn)).repeat(copies))

    def _play(self, hands: Hands, phase: Phase) -> Hands:
        """Plays `hands` through one phase, and returns those that have not ended."""
        stragglers, work = phase.stragglers * len(hands.turn), phase.work * self._patience
        ended, waiting = np.zeros(len(hands.turn), np.bool_), []
        while True:
            stopping = ended | (hands.pot >= self._all_chips - phase.until)
            if len(stopped := np.flatnonzero(stopping)):
                if len(unended := stopped[~ended[stopped]]):
                    waiting.append(hands.pick(unended))
                hands = hands.pick(np.flatnonzero(~stopping))
            work -= len(hands.turn) + STEP_WORK
            if len(hands.turn) <= stragglers or work < 0:
                return Hands._make(map(np.concatenate, zip(hands, *waiting, strict=True)))
            ended = self._throw(hands)

    def _throw(self, hands: Hands) -> Flags:
        """Makes the next throw in every hand, and says which it ended."""
        chips, holders, turn, pot, ran_out = hands
        self.throws += self._weight * len(turn)
        cells, rows = chips.reshape(-1), np.arange(0, chips.size, self._seats)
        own, bit = rows + turn, self._bit[turn]
        held = cells[own]
        luck = np.frombuffer(self._rng.randbytes(4 * len(turn)), "<u4") % _THROWS
        throws = np.minimum(held, MOST_DICE).astype(np.intp) * _THROWS + luck
        left, right, centre = _LEFT[throws], _RIGHT[throws], _CENTRE[throws]
        kept = held - left - right - centre
        won_by_dots = (kept == held) & (holders == bit) if self._house.dot_to_win else None
        cells[own] = kept
        holders ^= bit * (kept == 0)
        for neighbour, passed in (self._left_of[turn], left), (self._right_of[turn], right):
            cells[rows + neighbour] += passed
            holders |= self._bit[neighbour] * (passed > 0)
        pot += centre
        if self._house.reverse:
            np.copyto(ran_out, turn, where=kept == 0)
        if self._house.wild:
            wilds = _WILD[throws]
            if self._house.jackpot and len(lucky := np.flatnonzero(wilds == MOST_DICE)):
                chips[lucky, turn[lucky]] += pot[lucky]
                pot[lucky] = wilds[lucky] = 0
            self._steal(hands, wilds)
        return self._end_turn(hands, won_by_dots)

    def _steal(self, hands: Hands, wilds: NDArray[np.int32]) -> None:
        chips, holders, turn, _, ran_out = hands
        for wild in range(wilds.max()):
            rows = np.flatnonzero(wilds > wild)
            thieves = turn[rows]
            appeal = self._nearness.take(thieves, axis=0)
            appeal += chips.take(rows, axis=0).astype(np.float32)
            victims = appeal.argmax(axis=1)
            held = chips[rows, victims]
            chips[rows, victims] = held - (held > 0)
            chips[rows, thieves] += held > 0
            holders[rows] ^= self._bit[victims] * (held == 1)
            if self._house.reverse:
                ran_out[rows[held == 1]] = victims[held == 1]

    def _end_turn(self, hands: Hands, won_by_dots: Flags | None) -> Flags:
        """Passes each turn to the next holder, credits the winners, and says which hands ended."""
        _, holders, turn, _, ran_out = hands
        later = holders & self._bits_after[turn]
        due = later + holders * (later == 0)
        turn[:] = np.frexp(due & -due)[1] - 1  # The place of the lowest bit.
        won = holders & (holders - 1) == 0 if won_by_dots is None else won_by_dots
        if won.any():
            winners = (ran_out if self._house.reverse else turn)[won]
            self.wins += self._weight * np.bincount(winners, minlength=self._seats)
        ended: Flags = won | (holders == 0)
        return ended
