"""The chance that a bid holds, to somebody who has seen none of the dice."""

from math import comb

from dicetable.games.dice import SIDES, plural
from dicetable.games.liar.position import LiarPosition
from dicetable.games.seats import clockwise
from dicetable.games.values import Row
from dicetable.games.words import percent

BIDS_SHOWN = 3
"""Rows of the odds page, under its heading."""


def odds_page(position: LiarPosition) -> tuple[Row, ...]:
    """The chances of the bid and the next ones up; before any bid, of the likely first ones."""
    bid, dice = position.bid, position.in_play
    if bid is None:
        faces = 2 if position.wild else 1
        heading = "Any one face, with wilds" if position.wild else "Chance for any one face"
        return (heading,), *_at_least(max(dice * faces // SIDES, 1), dice, faces)
    faces = len({bid.face, position.wild} - {None})
    heading = f"Chance of {plural(bid.face)}{', with wilds' if faces > 1 else ''}"
    if position.caller is None:
        exactly = f"Exactly {bid.count}", percent(chance_of_exactly(bid.count, dice, faces))
        return (heading,), *_at_least(bid.count, dice, faces), *[exactly] * position.spot_on
    unshown = clockwise(position.live, position.caller)[position.shown :]
    hidden = sum(position.dice[seat] for seat in unshown)
    chance = chance_of_exactly if position.exact else chance_of_at_least
    label = f"{'Exactly' if position.exact else 'At least'} {bid.count}"
    return (heading,), (label, percent(chance(bid.count - position.matched, hidden, faces)))


def _at_least(lowest: int, dice: int, faces: int) -> list[Row]:
    return [
        (f"At least {count}", percent(chance_of_at_least(count, dice, faces)))
        for count in range(lowest, dice + 1)[:BIDS_SHOWN]
    ]


def chance_of_at_least(count: int, dice: int, faces: int) -> float:
    """That `count` or more of `dice` show one of `faces` given faces."""
    ways: int = sum(
        comb(dice, hits) * faces**hits * (SIDES - faces) ** (dice - hits)
        for hits in range(max(count, 0), dice + 1)
    )
    throws: int = SIDES**dice
    return ways / throws


def chance_of_exactly(count: int, dice: int, faces: int) -> float:
    """That just `count` of `dice` show one of `faces` given faces."""
    return chance_of_at_least(count, dice, faces) - chance_of_at_least(count + 1, dice, faces)
