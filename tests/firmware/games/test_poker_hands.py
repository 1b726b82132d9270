"""The ranking, against one written another way: by matching patterns in strings."""

import re
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from dicetable.games.dice import CARDS
from dicetable.games.poker.hands import Rank, Ranking

LETTERS = "abcdef"
"""Nine to Ace."""
HANDS = ["".join(dice) for dice in combinations_with_replacement(LETTERS, 5)]
GROUPS = [(7, [5]), (6, [4]), (5, [3, 2]), (3, [3]), (2, [2, 2]), (1, [2]), (0, [])]


def take_out(dice, sizes):
    """The highest group of each size in turn, then the spare dice; None if a group is missing."""
    taken = ""
    for size in sizes:
        group = re.search(rf"(.)\1{{{size - 1}}}", dice)
        if not group:
            return None
        taken, dice = taken + group[1], dice.replace(group[1], "")
    return taken + dice


@cache
def natural(dice, high_straight):
    if dice in ("edcba", "fedcb"):
        return 4, dice if high_straight else ""
    return next((rank, order) for rank, sizes in GROUPS if (order := take_out(dice, sizes)))


def brute_force(hand, wild, high_straight):
    ways = product(*(LETTERS if die == wild else die for die in hand))
    return max(natural("".join(sorted(dice, reverse=True)), high_straight) for dice in ways)


def faces(hand):
    return [CARDS[LETTERS.index(die)] for die in hand]


@pytest.mark.parametrize("high_straight", [False, True])
@pytest.mark.parametrize("wild", [None, *LETTERS])
def test_every_pair_of_the_252_hands_compares_the_same(wild, high_straight):
    ranking = Ranking(CARDS, wild and faces(wild)[0], high_straight)
    both = [(ranking.hand(faces(h)).strength, brute_force(h, wild, high_straight)) for h in HANDS]
    assert len(both) == 252
    assert all((a < b) == (x < y) for (a, x), (b, y) in product(both, repeat=2))


@pytest.mark.parametrize(
    ("wild", "counts"),
    [
        (None, [6, 150, 300, 240, 1200, 1800, 3600, 480]),
        ("9", [156, 1300, 500, 1320, 2400, 900, 1200, 0]),
    ],
)
def test_the_7776_throws_fall_into_the_known_ranks(wild, counts):
    ranking = Ranking(CARDS, wild)
    found = Counter(ranking.hand(throw).rank for throw in product(CARDS, repeat=5))
    assert [found[rank] for rank in reversed(Rank)] == counts
