"""The chance that a bid holds, to somebody who has seen none of the dice."""

from math import comb

SIDES = 6


def chance_of_at_least(count: int, dice: int, faces: int) -> float:
    """That `count` or more of `dice` show one of `faces` given faces."""
    ways: int = sum(
        comb(dice, hits) * faces**hits * (SIDES - faces) ** (dice - hits)
        for hits in range(max(count, 0), dice + 1)
    )
    throws: int = SIDES**dice
    return ways / throws
