"""Settling up in the fewest payments.

A group of n people whose balances sum to zero needs n - 1 payments, so the fewest come from
splitting the table into the most such groups.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

EXACT_LIMIT = 16
"""People with a balance. The search doubles with each one."""

Debt = tuple[int, int, int]
"""Payer, payee and amount."""


def is_exact(balances: Mapping[int, int]) -> bool:
    return sum(1 for amount in balances.values() if amount) <= EXACT_LIMIT


def settle(balances: Mapping[int, int]) -> list[Debt]:
    """Payments that clear `balances`, which sum to zero; a positive one is owed money."""
    groups, rest = _opposite_pairs(balances)
    if len(rest) > EXACT_LIMIT:
        groups.append(rest)
    elif rest:
        found = _most_groups([balances[who] for who in rest])
        groups += [[who for bit, who in enumerate(rest) if group >> bit & 1] for group in found]
    debts = [debt for group in groups for debt in _largest_first({w: balances[w] for w in group})]
    return sorted(debts, key=lambda debt: (balances[debt[0]], debt[0], -debt[2]))


def through_banker(balances: Mapping[int, int], banker: int) -> list[Debt]:
    """Losers pay the banker, who then pays the winners."""
    return [
        (who, banker, -amount) if amount < 0 else (banker, who, amount)
        for who, amount in sorted(balances.items(), key=lambda item: item[1])
        if amount and who != banker
    ]


def _opposite_pairs(balances: Mapping[int, int]) -> tuple[list[list[int]], list[int]]:
    """Two who cancel out are a group in some best split, so they need no search."""
    pairs = []
    single: dict[int, list[int]] = defaultdict(list)
    for who, amount in balances.items():
        if single[-amount]:
            pairs.append([single[-amount].pop(0), who])
        elif amount:
            single[amount].append(who)
    return pairs, [who for people in single.values() for who in people]


def _most_groups(amounts: Sequence[int]) -> list[int]:
    """The most zero-sum groups, each a bit mask over `amounts`.

    They are the steps of the longest chain of nested zero-sum subsets. A family of subsets is one
    integer, whose bit s says that subset s is in it, so that 65,536 subsets take one operation.
    """
    size = len(amounts)
    balanced = _zero_sum_subsets(amounts)
    lacking = [_subsets_lacking(bit, size) for bit in range(size)]
    levels = [1]  # The subsets that end a chain of 0 steps (the empty one), of 1 step, of 2...
    while True:
        larger = 0
        for bit in range(size):
            larger |= ((levels[-1] | larger) & lacking[bit]) << (1 << bit)
        if not larger & balanced:
            break
        levels.append(larger & balanced)
    groups, whole = [], (1 << size) - 1
    for level in reversed(levels[:-1]):
        for bit in range(size):
            if not whole >> bit & 1:
                level &= lacking[bit]
        part = (level & -level).bit_length() - 1
        groups.append(whole ^ part)
        whole = part
    return groups


def _zero_sum_subsets(amounts: Sequence[int]) -> int:
    half = len(amounts) // 2
    lower: dict[int, int] = defaultdict(int)
    for subset, total in enumerate(_subset_sums(amounts[:half])):
        lower[total] |= 1 << subset
    upper = enumerate(_subset_sums(amounts[half:]))
    return sum(lower[-total] << (subset << half) for subset, total in upper)


def _subset_sums(amounts: Sequence[int]) -> list[int]:
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    return sums


def _subsets_lacking(bit: int, size: int) -> int:
    family = 1
    for other in range(size):
        if other != bit:
            family |= family << (1 << other)
    return family


def _largest_first(balances: dict[int, int]) -> list[Debt]:
    debts = []
    while any(balances.values()):
        payer, payee = (
            min(balances, key=balances.__getitem__),
            max(balances, key=balances.__getitem__),
        )
        amount = min(-balances[payer], balances[payee])
        if amount <= 0:
            raise ValueError("the balances do not sum to zero")
        debts.append((payer, payee, amount))
        balances[payer] += amount
        balances[payee] -= amount
    return debts
