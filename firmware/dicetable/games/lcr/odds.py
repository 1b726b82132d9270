"""Each seat's chance of winning a hand of LCR: exact where that is affordable."""

from functools import lru_cache
from math import sqrt

from msgspec import Struct

from dicetable.games.lcr.chain import chain_for
from dicetable.games.lcr.house import BUY_IN
from dicetable.games.lcr.position import LcrPosition
from dicetable.games.lcr.simulation import batch_size, simulate
from dicetable.games.values import OddsRow
from dicetable.games.words import percent


class Effort(Struct, frozen=True):
    exact_seats: int
    """The largest table to solve. Each further seat has nine times the states."""
    batches: int
    """How many batches of hands to simulate otherwise."""
    patience: int
    """How many times the usual work a batch may take, where jackpots prolong its hands."""


LIVE = Effort(exact_seats=5, batches=1, patience=1)
"""This effort is used in play. At the start a chance is within about a point, 19 times in 20."""
THOROUGH = Effort(exact_seats=6, batches=28, patience=4)
"""This effort takes a few seconds, and brings a chance within 0.2 points."""
MOST_LISTED = 12
"""With more players than this, most chances differ by less than a simulation can tell."""
MOST_FAVOURITES = 6
CLEAR_LEAD = 4
"""A favourite leads an even share by this many standard errors, so luck seldom names one."""


class WinningOdds(Struct, frozen=True):
    win: tuple[float, ...]
    """Each seat's chance. A shared win counts in part; with dot-to-win, the rest is nobody's."""
    throws: float
    """The mean number of throws that are still to come."""
    exact: bool


@lru_cache(maxsize=1)
def live_odds(position: LcrPosition) -> WinningOdds:
    """The odds to show during play. Cached, since every phone asks about the same position."""
    return odds_of(position, LIVE)


def odds_page(position: LcrPosition) -> tuple[OddsRow, ...]:
    """Everybody's chance, best first; at a large table the favourites, and a range for the rest."""
    odds, names = live_odds(position), position.setup.players
    named = sorted(position.seated, key=lambda seat: -odds.win[seat])
    rest: list[int] = []
    if len(named) > MOST_LISTED:
        even = sum(odds.win) / len(named)
        clear = even + CLEAR_LEAD * sqrt(even / batch_size(position))
        favourites = sum(odds.win[seat] > clear for seat in named[:MOST_FAVOURITES])
        named, rest = named[:favourites], named[favourites:]
    rows: list[OddsRow] = [(f"To win ({'exact' if odds.exact else 'simulated'})",)]
    rows += [(names[seat], percent(odds.win[seat])) for seat in named]
    if rest:
        low, high = percent(odds.win[rest[-1]]), percent(odds.win[rest[0]])
        label = f"{len(rest)} others" if named else f"All {len(rest)}"
        rows.append((label, f"{high} each" if low == high else f"{low} to {high}"))
    return tuple(rows)


def odds_of(position: LcrPosition, effort: Effort) -> WinningOdds:
    """The odds from `position`: exact if `effort` allows, or else simulated."""
    seated = position.seated
    chips = [position.chips[seat] for seat in seated]
    turn = seated.index(position.turn)
    # A large table that players have left may hold more chips than a small one starts with.
    most_chips = BUY_IN * effort.exact_seats
    exact = len(seated) <= effort.exact_seats and sum(chips) <= most_chips and _is_plain(position)
    if exact:
        win, throws = chain_for(len(seated), most_chips).odds(chips, turn)
    else:
        win, throws = simulate(position, effort.batches, effort.patience)
    by_seat = dict(zip(seated, win, strict=True))
    return WinningOdds(
        tuple(by_seat.get(seat, 0.0) for seat in range(len(position.chips))), throws, exact
    )


def _is_plain(position: LcrPosition) -> bool:
    """Whether the rules leave the chances as they are in the plain game."""
    house = position.house
    return not (house.wild or house.reverse or house.dot_to_win or house.rebuy or house.minutes)
