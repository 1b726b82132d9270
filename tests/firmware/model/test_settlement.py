import random
from collections import Counter

import pytest

from dicetable.model import settlement
from dicetable.model.settlement import settle, through_banker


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
    assert len(settle(dict(enumerate([4, 3, -2, -2, -3]))).debts) == 3


def test_payments_clear_the_table_and_equal_a_brute_force_minimum():
    rng = random.Random(1)
    for _ in range(400):
        balances = table(rng, rng.randint(1, 9), rng.choice([3, 9, 30]))
        debts = settle(balances).debts
        assert clears(debts, balances)
        assert len(debts) == fewest(list(balances.values()))
        assert all(balances[payer] < 0 < balances[payee] for payer, payee, _ in debts)


def test_sixteen_players_are_split_into_their_hidden_groups():
    amounts = [size * part for size in (1, 10, 100, 1000) for part in (1, 3, 5, -9)]
    random.Random(2).shuffle(amounts)
    balances = dict(enumerate(amounts))
    assert (len(settle(balances).debts), settle(balances).fewest) == (12, True)


@pytest.mark.parametrize("spread", [5000, 10**8])
@pytest.mark.parametrize("players", [19, 40, 60])
def test_a_larger_table_is_cleared_but_marked_approximate(players, spread):
    balances = table(random.Random(3), players, spread)
    found = settle(balances)
    assert clears(found.debts, balances)
    assert (len(found.debts) < players, found.fewest) == (True, False)


def test_forty_after_five_hands_of_lcr_pay_once_each():
    balances = {who: 25 * (120 * (who < 5) - 15) for who in range(40)}
    found = settle(balances)
    assert (len(found.debts), found.fewest, clears(found.debts, balances)) == (35, True, True)


def test_a_crowd_with_few_different_balances_is_searched_in_full():
    # No winner's 7 can be made of 2s, so the winners must go in pairs.
    balances = dict(enumerate([7] * 8 + [-2] * 28))
    found = settle(balances)
    assert (len(found.debts), found.fewest, clears(found.debts, balances)) == (32, True, True)


def test_a_table_is_called_the_fewest_only_when_it_is(monkeypatch):
    rng, called_fewest = random.Random(5), Counter()
    for _ in range(300):
        balances = table(rng, rng.randint(8, 14), rng.choice([4, 12, 40]))
        best = len(settle(balances).debts)
        with monkeypatch.context() as patch:
            patch.setattr(settlement, "EXACT_LIMIT", 5)
            found = settle(balances)
        assert clears(found.debts, balances)
        assert len(found.debts) - best in ((0,) if found.fewest else (0, 1, 2))
        called_fewest[found.fewest] += 1
    assert min(called_fewest[True], called_fewest[False]) > 30


def test_everybody_deals_with_the_banker_alone():
    balances = {1: 4, 2: -3, 3: 0, 4: -1}
    assert through_banker(balances, 4).debts == ((2, 4, 3), (4, 1, 4))
