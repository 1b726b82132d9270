"""What a bid is: how it is typed and spoken, which is higher, and which dice make it good."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import combinations_with_replacement, permutations

from msgspec import Struct

from dicetable.games import words
from dicetable.games.dice import RANKED, RANKED_WORDS, SIDES, plural, read_face, singular
from dicetable.games.errors import MalformedMoveError
from dicetable.games.poker.hands import DICE, Hand, Rank, Ranking

GROUPS: Mapping[Rank, tuple[int, ...]] = {
    Rank.HIGH_DIE: (1,),
    Rank.ONE_PAIR: (2,),
    Rank.TWO_PAIR: (2, 2),
    Rank.THREE_OF_A_KIND: (3,),
    Rank.STRAIGHT: (1, 1, 1, 1, 1),
    Rank.FULL_HOUSE: (3, 2),
    Rank.FOUR_OF_A_KIND: (4,),
    Rank.FIVE_OF_A_KIND: (5,),
}
"""The sizes of the groups of like dice that make each rank. Stored moves hold these."""

_RANKS = {groups: rank for rank, groups in GROUPS.items()}
_RANK_PATTERNS = {
    Rank.TWO_PAIR: r"(two|2) ?pairs?",
    Rank.ONE_PAIR: r"(a |one |1 )?pair",
    Rank.STRAIGHT: r"(a )?straight",
    Rank.FULL_HOUSE: r"(a )?full[ -]?house",
    Rank.HIGH_DIE: r"high die",
}
_FILLER = re.compile(r"\b(of a kind|of|and|over|with|up)\b")
_TIMES = re.compile(r"(?<![a-z])[x*\N{MULTIPLICATION SIGN}]")
"""Finds the sign in "3x5", but not the last letter of "six"."""


class BidStyle(Enum):
    COUNTS = "counts"
    HANDS = "hands"
    ONE_CUP = "one-cup"


class Bid(Struct, frozen=True):
    """A bid. Seven 4s is `Bid((7,), ("4",))`, and any full house is `Bid((3, 2))`."""

    groups: tuple[int, ...]
    faces: tuple[str, ...] = ()
    """The groups' faces, as far as they are named. With one cup, the spare dice may follow."""

    @property
    def rank(self) -> Rank | None:
        return _RANKS.get(self.groups)

    @property
    def count(self) -> int | None:
        """How many dice must show the face, in a bid on one named face."""
        return self.groups[0] if len(self.groups) == len(self.faces) == 1 else None


class Bidding(Struct, frozen=True):
    """The bids of one game."""

    style: BidStyle
    dice: str
    wild: str | None

    @property
    def faces(self) -> tuple[str, ...]:
        return RANKED[self.dice]

    @property
    def ranking(self) -> Ranking:
        return Ranking(self.faces, self.wild)

    def read(self, text: str) -> Bid:
        """Reads the folded words after "bid"."""
        spellings = RANKED_WORDS[self.dice]
        five = words.read_faces(text, spellings) if self.style is BidStyle.ONE_CUP else None
        if five and len(five) == DICE:
            return self.naming(Ranking(self.faces).hand(five))
        groups, named = self._split(text)
        faces = []
        for word in named:
            if (face := read_face(word, spellings)) is None:
                raise MalformedMoveError(
                    f"{words.quote(word)} is not a face of these dice; "
                    f"use {words.listed(self.faces)}."
                )
            faces.append(face)
        # Only the order of a full house's groups matters; two pairs and spare dice go high to low.
        fixed = 0 if groups == GROUPS[Rank.TWO_PAIR] else len(groups)
        for part in (slice(fixed, len(groups)), slice(len(groups), None)):
            faces[part] = sorted(faces[part], key=self.faces.index, reverse=True)
        return Bid(groups, tuple(faces))

    def _split(self, text: str) -> tuple[tuple[int, ...], list[str]]:
        """Gives a typed bid's groups, and the words that name its faces."""
        on_hands = self.style is not BidStyle.COUNTS
        for rank, pattern in _RANK_PATTERNS.items():
            if on_hands and (found := re.match(rf"{pattern}\b", text)):
                return GROUPS[rank], words.split_list(_FILLER.sub(" ", text[found.end() :]))
        first, *named = words.split_list(_FILLER.sub(" ", _TIMES.sub(" ", text))) or [""]
        count = words.read_number(first)
        if count is not None and (on_hands or len(named) == 1):
            return (count,), named
        raise MalformedMoveError(self.usage)

    @property
    def usage(self) -> str:
        low, high = self.faces[0], self.faces[-2]
        if self.style is BidStyle.COUNTS:
            return f"A bid is a count and then a face, as in 'bid 3 {high}'."
        more = f"'bid 6 {high}'"
        if self.style is BidStyle.ONE_CUP:
            more = f"'bid {high} {high} {high} {low} {low}'"
        return (
            f"A bid is a poker hand, as in 'bid pair {high}', 'bid straight', "
            f"'bid full house {high} {low}' or {more}."
        )

    def naming(self, hand: Hand) -> Bid:
        """Gives the one-cup claim that names all of `hand`."""
        named = () if hand.rank is Rank.STRAIGHT else dict.fromkeys(hand.values)
        return Bid(GROUPS[hand.rank], tuple(self.faces[value] for value in named))

    def is_bid(self, bid: Bid) -> bool:
        """Whether the rules know such a bid, however many dice are in play."""
        if not set(bid.faces) <= set(self.faces):
            return False
        if self.style is BidStyle.ONE_CUP:
            return bid in _lowest_hands(self)
        if self.style is BidStyle.COUNTS or bid.rank is None:
            return bid.count is not None and (self.style is BidStyle.COUNTS or bid.count > DICE)
        known = bid.rank is not Rank.HIGH_DIE and len(bid.faces) <= len(bid.groups)
        return known and bid in _lowest_hands(self)

    def height(self, bid: Bid) -> tuple[int, ...]:
        """Orders the bids: a raise must be higher."""
        if self.style is BidStyle.ONE_CUP:
            return (_lowest_hands(self)[bid].strength,)
        values = tuple(map(self.faces.index, bid.faces))
        if self.style is BidStyle.COUNTS or bid.rank is None:
            return len(Rank) + bid.groups[0], *values
        return bid.rank, *values

    def spoken(self, bid: Bid) -> str:
        """Gives the bid as people say it: "seven 4s", "full house, K over 9"."""
        rank, faces = None if self.style is BidStyle.COUNTS else bid.rank, bid.faces
        if rank is not None and not faces:
            return rank.words
        if rank is Rank.HIGH_DIE:
            return f"high die, {' '.join(faces)}"
        if rank in (Rank.TWO_PAIR, Rank.FULL_HOUSE):
            link = " and " if rank is Rank.TWO_PAIR else " over "
            named = link.join(faces[:2]) if len(faces) > 1 else f"{plural(faces[0])} up"
            said = f"{rank.words}, {named}"
        else:
            many = "pair of" if rank is Rank.ONE_PAIR else words.spell_number(bid.groups[0])
            said = f"{many} {(singular if bid.groups[0] == 1 else plural)(faces[0])}"
        spare = faces[len(bid.groups) :]
        return f"{said} with {' '.join(spare)}" if spare else said

    def named_dice(self, bid: Bid) -> tuple[str, ...]:
        sizes = (*bid.groups, *[1] * len(bid.faces))
        return tuple(face for face, n in zip(bid.faces, sizes, strict=False) for _ in range(n))

    def ways(self, bid: Bid) -> list[Counter[str]]:
        """Lists each set of dice that would make the bid good, if it could be picked out."""
        if bid.groups == GROUPS[Rank.STRAIGHT]:
            return [Counter(self.faces[:-1]), Counter(self.faces[1:])]
        if bid.count is not None:
            return [Counter({bid.faces[0]: bid.count})]
        return [
            Counter(dict(zip(faces, bid.groups, strict=True)))
            for faces in permutations(self.faces, len(bid.groups))
            if faces[: len(bid.faces)] == bid.faces and self.is_bid(Bid(bid.groups, faces))
        ]

    def short(self, way: Counter[str], shown: Sequence[str]) -> int:
        """Counts the dice that `shown` lacks for one way. It is negative with wilds to spare."""
        lacking = way - Counter(face for face in shown if face != self.wild)
        return lacking.total() - sum(face == self.wild for face in shown)

    def missing(self, bid: Bid, shown: Sequence[str]) -> int:
        """Counts the fewest further dice that could make the bid good."""
        return max(0, min(self.short(way, shown) for way in self.ways(bid)))

    def reaches(self, bid: Bid, hand: Hand) -> bool:
        """Whether the hand under the one cup ranks at least as high as the claim."""
        return hand.strength >= _lowest_hands(self)[bid].strength


@cache
def _lowest_hands(bidding: Bidding) -> Mapping[Bid, Hand]:
    """Maps every way to name a hand, in whole or in part, to the lowest hand that it fits."""
    every = map(Ranking(bidding.faces).best, combinations_with_replacement(range(SIDES), DICE))
    lowest = {}
    for hand in sorted(every, key=lambda hand: -hand.strength):
        whole = bidding.naming(hand)
        for named in range(len(whole.faces) + 1):
            lowest[Bid(whole.groups, whole.faces[:named])] = hand
    return lowest
