"""Finds the fewest payments that settle a night.

A group of n people whose balances sum to zero needs n - 1 payments, so the fewest come from
splitting the table into the most such groups. A small table is searched in full. At a large one,
groups that are easy to find are taken out until it is small.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, combinations

from msgspec import Struct

from dicetable.model.events import Debt

EXACT_LIMIT = 18
"""The most different balances that the full search takes. Its time doubles with each.

Equal balances cost far less, so a table of 40 is often within it.
"""
MAX_SUM = 100_000
"""The largest balance, in the table's smallest common amount, that others are fitted to."""

_Group = list[int]
_Finder = Callable[[Mapping[int, int]], _Group | None]


class Settlement(Struct, frozen=True):
    debts: tuple[Debt, ...]
    fewest: bool
    """Whether it is certain that no fewer payments would do."""


def settle(balances: Mapping[int, int]) -> Settlement:
    """Returns payments that clear `balances`, which sum to zero. A positive one is owed money."""
    groups, others = _opposite_pairs(balances)
    rest = {who: balances[who] for who in others}
    # Each group needs somebody who pays and somebody who is paid, and the pairs are gone.
    owed = sum(amount > 0 for amount in rest.values())
    most = min(owed, len(rest) - owed, len(rest) // 3)
    split = _split(rest, [_one_against_many])
    fewest = _searchable(rest) or len(split) == most
    if not fewest:
        split = max(split, _split(rest, [_three_or_four, _one_against_many]), key=len)
    debts = [
        debt
        for group in groups + split
        for debt in _largest_first({who: balances[who] for who in group})
    ]
    debts.sort(key=lambda debt: (balances[debt[0]], debt[0], -debt[2]))
    return Settlement(tuple(debts), fewest or len(split) == most)


def through_banker(balances: Mapping[int, int], banker: int) -> Settlement:
    """Losers pay the banker, who then pays the winners."""
    debts = tuple(
        (who, banker, -amount) if amount < 0 else (banker, who, amount)
        for who, amount in sorted(balances.items(), key=lambda item: item[1])
        if amount and who != banker
    )
    return Settlement(debts, fewest=True)


def _opposite_pairs(balances: Mapping[int, int]) -> tuple[list[list[int]], list[int]]:
    """Pairs people who cancel out. Some best split has them as a group, so no search is needed."""
    pairs = []
    single: dict[int, list[int]] = defaultdict(list)
    for who, amount in balances.items():
        if single[-amount]:
            pairs.append([single[-amount].pop(0), who])
        elif amount:
            single[amount].append(who)
    return pairs, [who for people in single.values() for who in people]


def _split(balances: Mapping[int, int], finders: Iterable[_Finder]) -> list[_Group]:
    """Splits people into zero-sum groups: by the finders while many are left, then by search."""
    rest, groups = dict(balances), []
    for find in finders:
        while not _searchable(rest) and (group := find(rest)):
            groups.append(group)
            rest = {who: amount for who, amount in rest.items() if who not in group}
    if not _searchable(rest):
        return [*groups, list(rest)]
    return groups + _most_groups(rest) if rest else groups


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
    """Finds somebody on the smaller side, and people on the other whose balances cancel theirs."""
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


def _searchable(balances: Mapping[int, int]) -> bool:
    return math.prod(count + 1 for count in Counter(balances.values()).values()) <= 1 << EXACT_LIMIT


def _most_groups(balances: Mapping[int, int]) -> list[_Group]:
    """Finds the most zero-sum groups: the steps of the longest chain of nested zero-sum subsets.

    People with the same balance are interchangeable, so a subset is how many it takes of each
    amount, read as the digits of one number. A family of subsets is an integer whose bit s says
    that subset s is in it, so that a step for every subset at once is one operation.
    """
    holders = defaultdict(list)
    for who, amount in balances.items():
        holders[amount].append(who)
    digits, subsets = [], 1
    for amount, people in holders.items():
        digits.append(_Digit(amount, len(people), subsets))
        subsets *= len(people) + 1
    balanced = _zero_sum_subsets(digits)
    with_room = [digit.at_most(digit.people - 1, subsets) for digit in digits]
    levels = [1]  # The subsets that end a chain of 0 steps (the empty one), of 1 step, of 2...
    while True:
        larger = 0
        for digit, room in zip(digits, with_room, strict=True):
            for _ in range(digit.people):
                larger |= ((levels[-1] | larger) & room) << digit.place
        if not larger & balanced:
            break
        levels.append(larger & balanced)
    groups, whole = [], subsets - 1
    for level in reversed(levels[:-1]):
        for digit in digits:
            level &= digit.at_most(digit.of(whole), subsets)
        part = (level & -level).bit_length() - 1
        taken = (holders[one.amount][one.of(part) : one.of(whole)] for one in digits)
        groups.append(list(chain.from_iterable(taken)))
        whole = part
    return groups


class _Digit(Struct, frozen=True):
    """One digit of a subset's number: how many it takes of the `people` who have `amount`."""

    amount: int
    people: int
    place: int

    def of(self, subset: int) -> int:
        return subset // self.place % (self.people + 1)

    def at_most(self, taken: int, subsets: int) -> int:
        """Returns the family of subsets that take no more than that many."""
        family, length = (1 << self.place * (taken + 1)) - 1, self.place * (self.people + 1)
        while length < subsets:
            family |= family << length
            length *= 2
        return family


def _zero_sum_subsets(digits: Sequence[_Digit]) -> int:
    """Finds the zero-sum subsets by matching sums of the low digits with sums of the high ones."""
    half = sum(digit.place**2 < digits[-1].place for digit in digits)
    low_sums, families = _subset_sums(digits[:half]), defaultdict[int, int](int)
    for subset, total in enumerate(low_sums):
        families[total] |= 1 << subset
    high = enumerate(_subset_sums(digits[half:]))
    return sum(families[-total] << n * len(low_sums) for n, total in high if -total in families)


def _subset_sums(digits: Sequence[_Digit]) -> list[int]:
    sums = [0]
    for digit in digits:
        sums = [total + digit.amount * n for n in range(digit.people + 1) for total in sums]
    return sums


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
