"""What the scorekeeper is given and what it shows. All of it is frozen."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field

from dicetable.games.game import Game
from dicetable.games.values import RECOUNTS, Effect, Move, Transfer
from dicetable.model.money import format_amount, keeps_its_value, unit_format
from dicetable.model.people import Person
from dicetable.structs import replace

THE_POT = "The pot"
"""This stands for a person in a `Payment` of cash that lies on the table."""


class Plan(Struct, frozen=True):
    """A game to start."""

    game: str
    players: tuple[str, ...]
    """The players' names, clockwise."""
    dice: str | None = None
    """A kind of dice or a taught set; None is the game's own kind."""
    rules: tuple[str, ...] = ()
    first: str | None = None
    """Who throws first. None, as in every remembered plan, leaves it to chance, rotation or a roll-
    off."""
    stake: int = 0
    """The value of a chip or an ante, in minor units."""
    coins: bool = False
    """Whether it is paid on the table as it goes, and so left out of the settling up."""
    currency: str | None = None
    """The currency of the stake, if it is not the night's so far."""
    lapsed_stake: str | None = None
    """The stake before the currency changed, as it read then: set-up must ask for a new one."""

    def in_currency(self, code: str) -> "Plan":
        """Returns the plan in another currency. Its stake lapses rather than change its value."""
        if not self.stake or self.currency is None or keeps_its_value(self.currency, code):
            return replace(self, currency=code)
        was = format_amount(self.stake, self.currency, among=[code])
        return replace(self, stake=0, currency=code, lapsed_stake=was)


class Entry(Struct, frozen=True):
    """A move that stands."""

    id: int
    move: Move
    effect: Effect
    text: str
    faces: tuple[str, ...] = ()
    picture: bool = False
    shown: tuple[str, ...] = ()
    """These are `faces`, but L, C, R and dots where pip dice were entered by what they meant."""

    def handed_over(self, game: Game) -> tuple[Transfer, ...]:
        """Returns the chips to pass. A recount only records chips that have moved already."""
        to_pass = game.board.has_chips and self.move.verb not in RECOUNTS
        return self.effect.transfers if to_pass else ()


class Payment(Struct, frozen=True):
    payer: str
    payee: str
    amount: int

    def sentence(self, currency: str, verb: str = "pays") -> str:
        return f"{self.payer} {verb} {self.payee} {format_amount(self.amount, currency)}"

    def as_json(self) -> dict[str, object]:
        return {"from": self.payer, "to": self.payee, "amount": self.amount}


class Balance(Struct, frozen=True):
    """What somebody who has cashed out is owed after all; below zero, what they owe."""

    name: str
    amount: int

    def sentence(self, currency: str) -> str:
        verb = "is now owed" if self.amount > 0 else "now owes"
        return (
            f"{self.name} has cashed out, but {verb} {format_amount(abs(self.amount), currency)}."
        )


class ChangeKind(StrEnum):
    CORRECTION = "correction"
    UNDO_MOVE = "undo-move"
    UNDO_CORRECTION = "undo-correction"
    UNDO_CASH_OUT = "undo-cash-out"
    UNDO_ABANDON = "undo-abandon"
    UNDO_START = "undo-start"
    UNDO_ARRANGEMENT = "undo-arrangement"

    @property
    def heading(self) -> str:
        if self is ChangeKind.CORRECTION:
            return "Corrected"
        return "Correction undone" if self is ChangeKind.UNDO_CORRECTION else "Undone"


class Change(Struct, frozen=True):
    """What an undo or a correction did."""

    kind: ChangeKind
    subject: str
    """What was taken back or put right, to follow the kind's heading: "Ann: L C dot"."""
    entry: Entry | None = None
    """The move that was undone, or the throw as corrected."""
    notes: tuple[str, ...] = ()
    """What else the table must know, in sentences. They include `payments` and `balances`."""
    transfers: tuple[Transfer, ...] = ()
    """The chips that change hands now."""
    names: tuple[str, ...] = ()
    """The seats in `transfers`, which may include a latecomer's that is no longer there."""
    payments: tuple[Payment, ...] = ()
    """The cash that changes hands now, other than chips."""
    balances: tuple[Balance, ...] = ()

    @property
    def text(self) -> str:
        """The whole change in one line, apart from the transfers."""
        if self.kind is ChangeKind.CORRECTION:
            return " ".join((f"{self.subject}.", *self.notes))
        line = f"{self.kind.heading}: {self.subject}"
        return " ".join((f"{line}.", *self.notes)) if self.notes else line


class FinishedGame(Struct, frozen=True):
    """One of tonight's games, as a front end offers it for putting right."""

    number: int
    """Its place among the night's finished games, from 1."""
    title: str
    outcome: str
    """Who is taken to have won or lost it, as in "Ann won"."""
    has_one_loser: bool
    """Whether all but one won, so that it is the loser who is named."""
    players: tuple[Person, ...]
    """Those who stayed to the end."""


class CashOutResult(Struct, frozen=True):
    """What cashing out does for one person."""

    person: Person
    payments: tuple[Payment, ...] = ()
    leaves_game: bool = False
    """Whether they are in the game under way. The fields below say what that does to it."""
    chips_to_pot: int = 0
    forfeit: int = 0
    """The money that they have put into that game, and lose."""
    ends_game: bool = False
    winners: tuple[str, ...] = ()
    consequences: tuple[str, ...] = ()
    """The fields above in sentences, to show before they confirm."""
    notes: tuple[str, ...] = ()
    """The sentences that explain the payments, to show with them."""


class Enrolment(StrEnum):
    NEW = "new"
    BACK = "back"
    """The person had been removed from the roster."""
    KNOWN = "known"


class Added(Struct, frozen=True):
    person: Person
    arrival: Enrolment

    @property
    def text(self) -> str:
        return {
            Enrolment.NEW: f"{self.person.name} is added.",
            Enrolment.BACK: f"{self.person.name} is back.",
            Enrolment.KNOWN: f"{self.person.name} is on the list already.",
        }[self.arrival]


class View(Struct, frozen=True):
    """The table as last committed."""

    revision: int
    night: int | None
    """The number of the open night."""
    currency: str
    game: Game | None
    """A finished game stays until the next one starts."""
    plan: Plan | None
    """The current game's plan, or else last time's, with those who are still here."""
    roster: tuple[Person, ...]
    seats: tuple[Person, ...]
    """The person in each seat, by seat number. `game.board.order` has them clockwise."""
    history: tuple[Entry, ...]
    """The current game's moves, oldest first."""
    paused: bool
    can_undo: bool
    undo_question: str | None
    """What to ask a person before an undo, if it would take back a win."""
    banker: Person | None = None
    """The banker of the open night, or else of the last."""
    cashed_out: frozenset[int] = frozenset()
    """The ids of those who have cashed out tonight, and not sat down since."""
    merged: Mapping[int, int] = {}
    """For each id that was merged away, the person that it now stands for."""
    date: str | None = None
    """The date of the open night, or else of the last, as 2026-12-25."""
    loss: str | None = None
    """What a damaged card has lost, until somebody acknowledges it."""
    payers: Mapping[int, Person] = field(default_factory=dict)
    """Who pays for each member of a household, by the member's id."""

    @property
    def numbered(self) -> bool:
        """Whether some seats have only a number, so that hand-overs should say left and right."""
        return any(person.numbered for person in self.seats)

    @property
    def in_play(self) -> bool:
        """Whether a game has started and is not over."""
        return self.game is not None and self.game.result is None

    @property
    def cash_format(self) -> str | None:
        """How a number of chips is written where each is a dollar on the table, as in "${}"."""
        if not (self.game and self.game.board.has_chips and self.plan and self.plan.coins):
            return None
        return unit_format(self.plan.stake, self.currency)

    def chips_text(self, chips: int) -> str:
        """Writes a number of chips as "3", or as "$3" where the chips are dollars."""
        return (self.cash_format or "{}").format(chips)

    def published(self) -> dict[str, object]:
        """Returns the state as `play --json` and the routes give it."""
        state: dict[str, object] = {"game": None, "turn": None, "dice": 0}
        if self.game is None:
            state |= {"chips": {}, "pot": 0, "waiting": "nothing", "choices": []}
            state |= {"over": False, "winners": []}
        else:
            state |= self._position(self.game)
        return state | {"revision": self.revision, "error": None}

    def _position(self, game: Game) -> dict[str, object]:
        waiting, result, names = game.waiting, game.result, game.setup.players
        questions = waiting.offer.questions if waiting.offer and waiting.kind == "choice" else ()
        return {
            "game": game.about.name,
            "turn": None if waiting.seat is None else names[waiting.seat],
            "dice": waiting.dice,
            **game.board.public,
            "waiting": waiting.kind,
            "choices": [answer.label for answer in questions[0].answers] if questions else [],
            "over": result is not None,
            "winners": [names[seat] for seat in result.winners] if result else [],
        }
