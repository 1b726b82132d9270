import random
from collections import Counter

import pytest

from dicetable.model.settlement import is_exact, settle, through_banker


def fewest(amounts):
    """By trying everybody with whom the first could square up entirely."""
    amounts = [amount for amount in amounts if amount]
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + min(
        fewest([*rest[:index], other + first, *rest[index + 1 :]])
        for index, other in enumerate(rest)
        if other * first < 0
    )


def clears(debts, balances):
    left = Counter(balances)
    for payer, payee, amount in debts:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())


def table(rng, players, spread):
    amounts = [rng.randint(-spread, spread) for _ in range(players - 1)]
    return dict(enumerate([*amounts, -sum(amounts)]))


def test_largest_to_largest_is_not_always_fewest():
    assert len(settle(dict(enumerate([4, 3, -2, -2, -3])))) == 3


def test_payments_clear_the_table_and_equal_a_brute_force_minimum():
    rng = random.Random(1)
    for _ in range(400):
        balances = table(rng, rng.randint(1, 9), rng.choice([3, 9, 30]))
        debts = settle(balances)
        assert clears(debts, balances)
        assert len(debts) == fewest(list(balances.values()))
        assert all(balances[payer] < 0 < balances[payee] for payer, payee, _ in debts)


def test_sixteen_players_are_split_into_their_hidden_groups():
    amounts = [size * part for size in (1, 10, 100, 1000) for part in (1, 3, 5, -9)]
    random.Random(2).shuffle(amounts)
    balances = dict(enumerate(amounts))
    assert (len(settle(balances)), is_exact(balances)) == (12, True)


@pytest.mark.parametrize("players", [17, 60])
def test_a_larger_table_is_cleared_but_marked_approximate(players):
    balances = table(random.Random(3), players, 5000)
    assert clears(settle(balances), balances)
    assert len(settle(balances)) < players
    assert not is_exact(balances)


def test_everybody_deals_with_the_banker_alone():
    balances = {1: 4, 2: -3, 3: 0, 4: -1}
    assert through_banker(balances, 4) == [(2, 4, 3), (4, 1, 4)]
