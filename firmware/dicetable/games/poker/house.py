"""Poker Dice's house rules."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.dice import CARD_WORDS, CARDS, PIP_WORDS, RANKED
from dicetable.games.errors import BadSetupError
from dicetable.games.poker.contest import Contest
from dicetable.games.poker.hands import Hand, Rank, Ranking
from dicetable.games.poker.help import ABOUT, options
from dicetable.games.values import Setup
from dicetable.games.words import read_number, split_list

POINTS = (6, 5, 4, 3, 2, 1, 0, 0)
"""The usual points for each rank, from the best down."""
THROWS = 3
ROUNDS = 5
ROUNDS_ON_POINTS = 10
MOST_POINTS = 999
"""The limit for a hand or a target, since the panel has room for three figures."""
MOST_ROUNDS = 99
FEWEST_FOR_CONSOLATION = 4
"""A consolation round needs two players besides the two finalists."""

_CLASHES = {
    ("elimination", "points"): "a knock-out keeps no score",
    ("elimination", "target"): "a knock-out keeps no score",
    ("elimination", "rounds"): "a knock-out lasts until one player is left",
    ("loser-buys", "points"): "finding a loser keeps no score",
    ("loser-buys", "target"): "finding a loser keeps no score",
    ("loser-buys", "rounds"): "loser-buys lasts until one player is left",
    ("loser-buys", "elimination"): "one drops the best hand, and the other the lowest",
    ("target", "rounds"): "a target takes the place of a number of rounds",
}


def spellings(dice: str) -> tuple[Mapping[str, str], ...]:
    """The ways to type these dice. Pips may also be called by the cards they stand for."""
    if dice != "pips":
        return (CARD_WORDS,)
    return PIP_WORDS, {word: str(CARDS.index(face) + 1) for word, face in CARD_WORDS.items()}


class PokerRules(Struct, frozen=True):
    """The house rules of one game, read and checked."""

    ranking: Ranking
    agreed_rounds: int | None
    table: tuple[int, ...] | None
    """The points for each rank, best first, where the points rule was asked for."""
    target: int | None
    showdown: bool
    elimination: bool
    consolation: bool
    opener_sets_throws: bool
    loser_buys: bool

    @classmethod
    def read(cls, setup: Setup) -> Self:
        faces = RANKED[setup.dice]
        known = [option.name for option in options(faces)]
        rules = checks.read_rules(setup.rules, known, ABOUT)
        checks.refuse_clashes(rules, _CLASHES)
        if "consolation" in rules and "elimination" not in rules:
            raise BadSetupError("consolation is for those knocked out; add elimination.")
        if "consolation" in rules and len(setup.players) < FEWEST_FOR_CONSOLATION:
            raise BadSetupError("consolation needs four players or more; leave it out.")
        names = {word: face for way in spellings(setup.dice) for word, face in way.items()}
        return cls(
            Ranking(faces, checks.wild_face(rules, names), checks.switch(rules, "high-straight")),
            agreed_rounds=checks.number(rules, "rounds", range(1, MOST_ROUNDS + 1)),
            table=_table(rules["points"]) if "points" in rules else None,
            target=checks.number(rules, "target", range(1, MOST_POINTS + 1)),
            showdown=checks.switch(rules, "showdown"),
            elimination=checks.switch(rules, "elimination"),
            consolation=checks.switch(rules, "consolation"),
            opener_sets_throws=checks.switch(rules, "opener-sets-throws"),
            loser_buys=checks.switch(rules, "loser-buys"),
        )

    @property
    def spelt(self) -> tuple[str, ...]:
        """The rules that are on, in their standard spelling and order."""
        return checks.spell_rules(
            {
                "rounds": self.agreed_rounds,
                "points": self.table == POINTS or ",".join(map(str, self.table or ())),
                "showdown": self.showdown,
                "elimination": self.elimination,
                "wild": self.ranking.wild,
                "opener-sets-throws": self.opener_sets_throws,
                "loser-buys": self.loser_buys,
                "target": self.target,
                "consolation": self.consolation,
                "high-straight": self.ranking.high_straight,
            }
        )

    @property
    def on_points(self) -> bool:
        return bool(self.table or self.target)

    @property
    def rounds(self) -> int | None:
        """The number of rounds, or None where the game has no set length."""
        if self.target or self.elimination or self.loser_buys:
            return None
        return self.agreed_rounds or (ROUNDS_ON_POINTS if self.on_points else ROUNDS)

    def contest(self, order: tuple[int, ...]) -> Contest:
        """A fresh round among the seats in `order`."""
        throws = 1 if self.showdown else THROWS
        return Contest(order, throws, opener_sets_throws=self.opener_sets_throws)

    def points(self, hand: Hand) -> int:
        return (self.table or POINTS)[max(Rank) - hand.rank]


def _table(value: str | None) -> tuple[int, ...]:
    if value is None:
        return POINTS
    found = [read_number(word) for word in split_list(value)]
    table = tuple(points for points in found if points is not None and points <= MOST_POINTS)
    if not len(found) == len(table) == len(Rank):
        wanted = f"eight whole numbers from 0 to {MOST_POINTS}, as in points=8,7,6,5,4,3,2,1"
        raise checks.bad_value("points", value, wanted)
    if list(table) != sorted(table, reverse=True) or not table[0]:
        raise checks.bad_value("points", value, "numbers that start above 0 and never rise")
    return table
