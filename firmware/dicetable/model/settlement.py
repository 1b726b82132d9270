"""Settling up in the fewest payments.

A group of n people whose balances sum to zero needs n - 1 payments, so the fewest come from
splitting the table into the most such groups. A small table is searched in full. At a large one,
groups that are easy to find are taken out until it is small.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

EXACT_LIMIT = 16
"""People with a balance whom the full search takes. Its time doubles with each one."""
MAX_SUM = 100_000
"""The largest balance, in the table's smallest common amount, that others are fitted to."""

Debt = tuple[int, int, int]
"""Payer, payee and amount."""
_Group = list[int]
_Finder = Callable[[Mapping[int, int]], _Group | None]


@dataclass(frozen=True)
class Settlement:
    debts: tuple[Debt, ...]
    fewest: bool
    """Whether it is certain that no fewer payments would do."""


def settle(balances: Mapping[int, int]) -> Settlement:
    """Payments that clear `balances`, which sum to zero; a positive one is owed money."""
    groups, others = _opposite_pairs(balances)
    rest = {who: balances[who] for who in others}
    # Each group needs somebody who pays and somebody who is paid, and the pairs are gone.
    owed = sum(amount > 0 for amount in rest.values())
    most = min(owed, len(rest) - owed, len(rest) // 3)
    split = _split(rest, [_one_against_many])
    if len(rest) > EXACT_LIMIT and len(split) < most:
        split = max(split, _split(rest, [_three_or_four, _one_against_many]), key=len)
    debts = [
        debt
        for group in groups + split
        for debt in _largest_first({who: balances[who] for who in group})
    ]
    debts.sort(key=lambda debt: (balances[debt[0]], debt[0], -debt[2]))
    return Settlement(tuple(debts), len(rest) <= EXACT_LIMIT or len(split) == most)


def through_banker(balances: Mapping[int, int], banker: int) -> Settlement:
    """Losers pay the banker, who then pays the winners."""
    debts = tuple(
        (who, banker, -amount) if amount < 0 else (banker, who, amount)
        for who, amount in sorted(balances.items(), key=lambda item: item[1])
        if amount and who != banker
    )
    return Settlement(debts, fewest=True)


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


def _split(balances: Mapping[int, int], finders: Iterable[_Finder]) -> list[_Group]:
    """Zero-sum groups: those that the finders give while many are left, then the best."""
    rest, groups = dict(balances), []
    for find in finders:
        while len(rest) > EXACT_LIMIT and (group := find(rest)):
            groups.append(group)
            rest = {who: amount for who, amount in rest.items() if who not in group}
    if len(rest) > EXACT_LIMIT:
        return [*groups, list(rest)]
    masks = _most_groups(list(rest.values())) if rest else []
    return groups + [[who for bit, who in enumerate(rest) if mask >> bit & 1] for mask in masks]


def _three_or_four(balances: Mapping[int, int]) -> _Group | None:
    pairs = defaultdict(list)
    for one, other in combinations(balances, 2):
        pairs[balances[one] + balances[other]].append((one, other))
    for size in (1, 2):
        for some in combinations(balances, size):
            for pair in pairs.get(-sum(balances[who] for who in some), ()):
                if set(some).isdisjoint(pair):
                    return [*some, *pair]
    return None


def _one_against_many(balances: Mapping[int, int]) -> _Group | None:
    """Somebody on the smaller side, with those on the other whose balances add up to theirs."""
    unit = math.gcd(*balances.values())
    size = {who: abs(amount) // unit for who, amount in balances.items()}
    by_size = sorted((who for who in balances if size[who] <= MAX_SUM), key=size.__getitem__)
    few, many = sorted(
        ([who for who in by_size if (balances[who] > 0) == owed] for owed in (True, False)), key=len
    )
    many.reverse()  # Large amounts first, which keeps the small ones to make up later sums.
    sums = [1]  # Bit s of sums[n] says that some of the first n add up to s.
    for who in many:
        sums.append(sums[-1] | sums[-1] << size[who])
    for one in few:
        if sums[-1] >> (due := size[one]) & 1:
            group = [one]
            for place in reversed(range(len(many))):
                if not sums[place] >> due & 1:
                    group.append(many[place])
                    due -= size[many[place]]
            return group
    return None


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
