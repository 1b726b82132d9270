"""The exact chance that a bid holds, to somebody who has seen only the dice that are public."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from dicetable.games.dice import SIDES, plural
from dicetable.games.liar.bids import GROUPS, Bid, Bidding, BidStyle
from dicetable.games.liar.position import LiarPosition
from dicetable.games.poker.hands import DICE, Hand, Rank, Ranking
from dicetable.games.values import OddsRow
from dicetable.games.words import counted, percent, sentence

BIDS_SHOWN = 3
"""The odds page lists this many counts."""

Needs = tuple[int, ...]
"""How many more dice of each face one way to make a bid needs. A wild's come last."""


def odds_page(position: LiarPosition) -> tuple[OddsRow, ...]:
    """Gives the chances of the bid and the next ones up or, before any bid, of the likely ones."""
    bidding, bid = position.bidding, position.bid
    if bidding.style is BidStyle.COUNTS:
        return _counts_page(position)
    if not (hidden := position.unshown):
        return ()
    among = f"With {counted(hidden, 'die', 'dice')} unseen"
    rows: list[OddsRow] = [("On one throw of five" if position.one_cup else among,)]
    if bid:
        chance = chance_of(bidding, bid, hidden, position.shown_faces)
        rows += [(sentence(bidding.spoken(bid)),), ("Holds", percent(chance))]
    if position.caller is None:
        for rank in tuple(Rank)[1:]:
            higher = Bid(GROUPS[rank])
            if bid is None or bidding.height(higher) > bidding.height(bid):
                rows.append((sentence(rank.words), percent(chance_of(bidding, higher, hidden))))
    return tuple(rows)


def _counts_page(position: LiarPosition) -> tuple[OddsRow, ...]:
    bid, dice, wild = position.bid, position.in_play, position.bidding.wild
    if bid is None:
        faces = 2 if wild else 1
        heading = "Any one face, with wilds" if wild else "Chance for any one face"
        return (heading,), *_at_least(max(dice * faces // SIDES, 1), dice, faces)
    (count,), (face,) = bid.groups, bid.faces
    faces = len({face, wild} - {None})
    heading = f"Chance of {plural(face)}{', with wilds' if faces > 1 else ''}"
    if position.caller is None:
        exactly = f"Exactly {count}", percent(chance_of_exactly(count, dice, faces))
        return (heading,), *_at_least(count, dice, faces), *[exactly] * position.spot_on
    chance = chance_of_exactly if position.exact else chance_of_at_least
    label = f"{'Exactly' if position.exact else 'At least'} {count}"
    return (heading,), (label, percent(chance(count - position.matched, position.unshown, faces)))


def _at_least(lowest: int, dice: int, faces: int) -> list[OddsRow]:
    return [
        (f"At least {count}", percent(chance_of_at_least(count, dice, faces)))
        for count in range(lowest, dice + 1)[:BIDS_SHOWN]
    ]


def chance_of(bidding: Bidding, bid: Bid, hidden: int, shown: Sequence[str] = ()) -> float:
    """Gives the chance that `bid` holds, over the dice `shown` and `hidden` more.

    Nobody knows what was kept under one cup, so there it is the chance of a single throw.
    """
    if bidding.style is BidStyle.ONE_CUP:
        throws = _throws_by_hand(bidding.ranking)
        return sum(n for hand, n in throws.items() if bidding.reaches(bid, hand)) / throws.total()
    if bid.count is not None:
        faces = len({*bid.faces, bidding.wild} - {None})
        return chance_of_at_least(bidding.missing(bid, shown), hidden, faces)
    plain = [face for face in bidding.faces if face != bidding.wild]
    have = Counter(shown)
    ways = frozenset(
        (
            *(max(0, way[face] - have[face]) for face in plain),
            *([way[bidding.wild] - have[bidding.wild]] if bidding.wild else []),
        )
        for way in bidding.ways(bid)
    )
    every: int = SIDES**hidden
    return (every - _failing_throws(ways, hidden, wild=bool(bidding.wild))) / every


def _failing_throws(ways: frozenset[Needs], dice: int, *, wild: bool) -> int:
    """Counts the throws of `dice` that meet none of `ways`, by dealing out one face at a time."""

    @cache
    def after(ways: frozenset[Needs], count: int) -> frozenset[Needs]:
        """Gives the ways that are left once `count` dice show the first face."""
        least: dict[Needs, int] = {}
        for first, *others, last in ways:
            lacking = max(0, first - count)
            if wild or not lacking:
                least[tuple(others)] = min(last + lacking, least.get(tuple(others), 2 * DICE))
        return frozenset((*others, last) for others, last in least.items())

    @cache
    def failing(ways: frozenset[Needs], faces: int, dice: int) -> int:
        if faces == 1:
            return all(dice < last for (last,) in ways)
        total = 0
        for count in range(dice + 1):
            left = after(ways, min(count, DICE))
            if any(max(needs) <= 0 for needs in left):
                break  # More dice of this face would make the bid good too.
            rest = failing(left, faces - 1, dice - count) if left else (faces - 1) ** (dice - count)
            total += comb(dice, count) * rest
        return total

    return failing(ways, SIDES, dice)


@cache
def _throws_by_hand(ranking: Ranking) -> Counter[Hand]:
    throws: Counter[Hand] = Counter()
    for values in combinations_with_replacement(range(SIDES), DICE):
        orders = factorial(DICE) // prod(map(factorial, Counter(values).values()))
        throws[ranking.best(values)] += orders
    return throws


def chance_of_at_least(count: int, dice: int, faces: int) -> float:
    """Gives the chance that `count` or more of `dice` show one of `faces` given faces."""
    ways: int = sum(
        comb(dice, hits) * faces**hits * (SIDES - faces) ** (dice - hits)
        for hits in range(max(count, 0), dice + 1)
    )
    throws: int = SIDES**dice
    return ways / throws


def chance_of_exactly(count: int, dice: int, faces: int) -> float:
    """Gives the chance that just `count` of `dice` show one of `faces` given faces."""
    return chance_of_at_least(count, dice, faces) - chance_of_at_least(count + 1, dice, faces)
