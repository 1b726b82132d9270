"""What every game is: an immutable position that a move turns into the next one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Self

from dicetable.games.about import About, Option, Verb
from dicetable.games.errors import IllegalMoveError
from dicetable.games.review import Review
from dicetable.games.rules import Rule
from dicetable.games.seats import who
from dicetable.games.values import (
    WON,
    Board,
    Effect,
    Fit,
    Move,
    OddsRow,
    Offer,
    OfferQuestion,
    Result,
    Setup,
    Waiting,
)


class Game(ABC):
    """Games are frozen structs: equal positions compare equal, and undo is the one before."""

    about: ClassVar[About]
    setup: Setup

    @classmethod
    @abstractmethod
    def options(cls, dice: str) -> tuple[Option, ...]:
        """The options that make sense with this kind of dice."""

    @classmethod
    @abstractmethod
    def needs(cls, players: int) -> str:
        """What to fetch for that many players: "3 dice, 12 chips"."""

    @classmethod
    def needs_under(cls, players: int, rules: Iterable[str]) -> str:
        """Says what to fetch, allowing for a house rule that changes it."""
        on = {Rule.read(rule).name for rule in rules}
        changed = (each.needs for each in cls.options(cls.about.dice[0]) if each.name in on)
        return next(filter(None, changed), cls.needs(players))

    @classmethod
    @abstractmethod
    def start(cls, setup: Setup) -> Self:
        """The opening position, whose `setup.rules` are spelt in the standard way."""

    @abstractmethod
    def parse(self, text: str) -> Move:
        """Reads a move as people type it."""

    @abstractmethod
    def play(self, move: Move) -> tuple[Self, Effect]:
        """Returns the position after `move`, and what the move did."""

    @property
    @abstractmethod
    def waiting(self) -> Waiting:
        """What the game needs next."""

    @property
    @abstractmethod
    def offers(self) -> tuple[Offer, ...]:
        """The moves that are allowed now besides the one awaited: a rebuy, a bid."""

    @property
    @abstractmethod
    def board(self) -> Board:
        """The position in the terms that screens show."""

    @property
    @abstractmethod
    def faces(self) -> tuple[str, ...]:
        """The faces that a throw may show under these dice and rules."""

    @property
    @abstractmethod
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""

    @abstractmethod
    def paid_in(self, seat: int) -> int:
        """The chips that `seat` has bought so far, which is what leaving now would cost."""

    @property
    def at_stake(self) -> int:
        """The chips or antes that are being played for."""
        return len(self.setup.players) if self.about.antes else self.board.prize

    def describe(self, move: Move) -> str | None:
        """Words a move for the history, where its verb, numbers and faces would not do."""
        return None

    def fit_of(self, move: Move, was: "Game") -> Fit:
        """Says whether a move that was made in `was` means the same here, after a correction."""
        return Fit.FITS

    def joining(self, name: str, right_of: int | None = None) -> Move:
        """The move that seats `name` on the right of a seat: by default, the one due to play."""
        raise IllegalMoveError(
            f"Nobody can join {self.about.title} once it has begun; seat them in the next game."
        )

    @property
    def join_seats(self) -> OfferQuestion | None:
        """Where a latecomer may sit, the usual place first; None while nobody may join.

        Each answer's `seat` is a `right_of` for `joining`.
        """
        return None

    @property
    def has_one_loser(self) -> bool:
        """Whether all but one win, so that `WON` and `WINNER` moves name the loser instead."""
        return False

    @property
    def who_won(self) -> Offer:
        """The questions that end a game which went on without the box."""
        seats = (seat for seat in self.board.order if seat not in self.board.out)
        return Offer("Who won?", WON, (who("Who won?", self.setup, seats),))

    def holding(self, holders: Sequence[tuple[int, int]]) -> Move:
        """The move that gives each of these seats its chips, and the pot the rest.

        The first of them throws next.
        """
        raise IllegalMoveError(f"Nobody holds chips in {self.about.title}; say who won instead.")

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The house rules that are on."""
        return tuple(map(Rule.read, self.setup.rules))

    @property
    def terms(self) -> tuple[str, ...]:
        """The house rules in words, such as "Rebuy", "Time cap: 20 min"."""
        options = {option.name: option for option in self.options(self.setup.dice)}
        return tuple(options[rule.name].describe(rule) for rule in self.rules)

    @property
    def verbs(self) -> tuple[Verb, ...]:
        """The typed moves that these rules have a use for."""
        return self.about.verbs_under(self.setup.rules)

    @property
    def key(self) -> str | None:
        """What the faces mean, where they do not say so themselves: "1 left 2 right 3 pot"."""
        return None

    @property
    def meanings(self) -> Mapping[str, str]:
        """The LCR face that each face stands for; empty in a game that passes no chips."""
        return {}

    @property
    def hidden(self) -> bool:
        """Whether the dice are the players' secret just now, so that no camera may read them."""
        return self.about.secret and self.result is None and not self.waiting.dice

    @property
    def time_cap(self) -> float | None:
        """The seconds of play after which the game wants a `time-up` move, until it has had it."""
        return None

    @abstractmethod
    def odds_rows(self) -> tuple[OddsRow, ...]:
        """Works out a page of odds or hints from public facts. It may take 200 ms."""

    def odds(self) -> tuple[str, ...]:
        """Returns `odds_rows` as short lines of text."""
        return tuple("  ".join(row) for row in self.odds_rows())

    def chances(self) -> tuple[tuple[float, ...], bool] | None:
        """Returns each seat's chance of winning, and whether it is exact. It may take 200 ms."""
        return None

    def review(self, moves: Iterable[tuple[Move, Effect]]) -> Review | None:
        """Grades this game's `moves`, from its first, or gives None for a game without skill.

        Any position of the game will do. It may take 200 ms.
        """
        return None
