"""Each seat's chance of winning a hand of LCR: exact where that is affordable."""

from dataclasses import dataclass
from functools import lru_cache

from dicetable.games.lcr.chain import chain_for
from dicetable.games.lcr.house import BUY_IN
from dicetable.games.lcr.position import Position
from dicetable.games.lcr.simulation import Simulation


@dataclass(frozen=True)
class Effort:
    exact_seats: int
    """The largest table to solve. Each further seat has nine times the states."""
    seat_hands: int
    """Hands to simulate otherwise, times the seats, since a larger table takes longer."""


LIVE = Effort(exact_seats=5, seat_hands=24_000)
"""During play. At the start a chance is then within 1.3 points, 19 times in 20."""
THOROUGH = Effort(exact_seats=6, seat_hands=1_000_000)
"""When somebody will wait a few seconds: within 0.2 points."""


@dataclass(frozen=True)
class Odds:
    win: tuple[float, ...]
    """By seat. A shared win counts in part; with dot-to-win, the rest is nobody's."""
    throws: float
    """The mean number still to come."""
    exact: bool


@lru_cache(maxsize=1)
def live_odds(position: Position) -> Odds:
    """Kept, because a page asks for the same position more than once."""
    return odds_of(position, LIVE)


def odds_of(position: Position, effort: Effort) -> Odds:
    seated = position.seated
    chips = [position.chips[seat] for seat in seated]
    turn = seated.index(position.turn)
    # A large table that players have left may hold more chips than a small one starts with.
    most_chips = BUY_IN * effort.exact_seats
    exact = len(seated) <= effort.exact_seats and sum(chips) <= most_chips and _is_plain(position)
    if exact:
        win, throws = chain_for(len(seated), most_chips).odds(chips, turn)
    else:
        hands = effort.seat_hands // len(seated)
        simulation = Simulation(position.house, chips, position.pot, hands)
        win, throws = simulation.run(turn, position.steals, time_up=position.time_up)
    by_seat = dict(zip(seated, win, strict=True))
    return Odds(tuple(by_seat.get(seat, 0.0) for seat in range(len(position.chips))), throws, exact)


def _is_plain(position: Position) -> bool:
    """Whether the rules leave the chances as they are in the plain game."""
    house = position.house
    return not (house.wild or house.reverse or house.dot_to_win or house.rebuy or house.minutes)
