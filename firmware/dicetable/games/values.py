"""What goes into a game and what comes out.

Seats count from 0, clockwise as the game began. A seat's number never changes: a latecomer takes
the next number wherever they sit, and `Board.order` gives the order round the table.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Literal

from msgspec import Struct, field

from dicetable.games.errors import MalformedMoveError
from dicetable.structs import Stored

POT = -1
"""Stands for a seat in a `Transfer`: the pot."""
BANK = -2
"""Stands for a seat in a `Transfer`: where bought chips come from and lost dice go."""
CHIPS = "chips"
"""The `Board.unit` of a game that is played with chips."""

OddsRow = tuple[str] | tuple[str, str]
"""A line of a page of odds: some text, or a label and its figure."""


class Setup(Struct, frozen=True):
    """How a game begins. No rule depends on a name, so a renamed game replays the same."""

    players: tuple[str, ...]
    dice: str
    """The kind of dice: `pips`, `lcr` or `poker`."""
    rules: tuple[str, ...] = ()
    """Options as `--rule` takes them: `NAME` or `NAME=VALUE`."""
    first: int | None = None
    """The seat that opens. Only a game with a roll-off may leave it open."""
    carry: int = 0
    """Chips that an earlier hand left in the pot."""
    version: int | None = None
    """The version of the rules that a stored game began under. None means today's."""


class Move(Struct, frozen=True):
    """Anything that changes a game. The verb says which other fields it uses."""

    verb: str
    faces: tuple[str, ...] = ()
    seat: int | None = None
    numbers: tuple[int, ...] = ()
    by_meaning: bool = False
    """Whether `faces` were typed by meaning ("L" for a pip die), leaving the real faces unknown."""
    name: str = ""
    """A latecomer's name. It is not stored: whoever replays a `join` supplies today's name."""


THROW = "throw"
"""A throw. `faces` are the dice thrown or, in a game that keeps dice, all as they now lie."""
LEAVE = "leave"
"""`seat` leaves in the middle of the game. Every game takes it."""
JOIN = "join"
"""`seat`, a new one or one that was left, sits on the right of the seat in `numbers`."""
FIX = "fix"
"""`seat` is next; `numbers` are each seat's chips, then the pot."""
WON = "won"
"""`seat` has won a game that went on without the box. Every game takes it.

In LCR, `numbers` end with the chips that the last holder had. Under `reverse` that is not the
winner, and the holder's seat comes before them.
"""
WINNER = "winner"
"""`seat` won a finished game, in place of whoever was taken to. Every game takes it."""
SEATS = "seats"
"""`numbers` are the seats that are in the game, in their new order round the table."""
RECOUNTS = (FIX, WON)
"""These moves only record chips that have changed hands already."""
TIME_UP = "time-up"
"""The playing time in `Game.time_cap` has run out."""


class Transfer(Struct, frozen=True):
    source: int
    target: int
    chips: int


class Effect(Struct, frozen=True):
    """What a move did. The journal keeps it, so that later rules never rewrite an old night."""

    seat: int | None = None
    """The seat that threw or acted."""
    transfers: tuple[Transfer, ...] = ()
    """Chips that change hands on the table, the winner's pot included."""
    news: tuple[str, ...] = ()
    """What else to announce, a whole short sentence each, the chief first: "Bob wins round 2"."""
    thrown: tuple[str, ...] = ()
    """The faces that the rules know to be newly thrown; empty where some may have been kept."""
    hand: tuple[int, str] | None = None
    """A finished poker hand: its strength (higher is better) and its name."""


class Answer(Struct, frozen=True):
    label: str
    words: str
    """The words that this answer adds to the typed move."""
    seat: int | None = None
    numbers: tuple[int, ...] = ()
    face: str | None = None
    verb: str | None = None
    """The move that this answer makes, where that is not its offer's."""
    then: "tuple[OfferQuestion, ...]" = ()
    """The questions that this answer raises, which come before the offer's next."""


class OfferQuestion(Struct, frozen=True):
    prompt: str
    answers: tuple[Answer, ...]
    likely: int = 0
    """The place of the answer to start at."""


class Offer(Struct, frozen=True):
    """A move for a panel or page to offer, and the questions that complete it."""

    label: str
    verb: str
    questions: tuple[OfferQuestion, ...] = ()

    def next_question(self, answers: Sequence[Answer]) -> OfferQuestion | None:
        """Gives the question that follows `answers`, or None once they complete the move."""
        due = self.questions
        for answer in answers:
            if not due or answer not in due[0].answers:
                raise MalformedMoveError(f"Answer '{self.label}' from its choices.")
            due = (*answer.then, *due[1:])
        return due[0] if due else None

    def move(self, answers: Sequence[Answer] = ()) -> Move:
        """Gives the move that one answer to each question, in order, adds up to."""
        if self.next_question(answers):
            raise MalformedMoveError(f"Answer each question of '{self.label}' from its choices.")
        return Move(
            next((answer.verb for answer in answers if answer.verb), self.verb),
            faces=tuple(answer.face for answer in answers if answer.face is not None),
            seat=next((answer.seat for answer in answers if answer.seat is not None), None),
            numbers=tuple(number for answer in answers for number in answer.numbers),
        )


class Waiting(Struct, frozen=True):
    """What the game needs next."""

    kind: Literal["throw", "choice", "count", "nothing"]
    seat: int | None = None
    dice: int = 0
    """How many dice a `throw` move needs now. At 0 the camera must not look."""
    offer: Offer | None = None
    """What OK leads to when no dice are due; with dice due, the way to answer without them."""
    kept: tuple[str, ...] = ()
    """Dice lying from this turn's last throw, any of which may be kept."""
    stand: Move | None = None
    """The move that ends the turn without another throw, while that is allowed."""
    advice: tuple[str, ...] = ()
    """Lines that tell a panel's users how to go on, where its bottom line cannot say it all."""
    shortcut: Offer | None = None
    """The one of the game's offers that a panel reaches by holding left or right."""
    ask_at_once: bool = False
    """Whether `offer` finishes the move just made, and so is asked without waiting for OK."""


class Fit(Enum):
    """What becomes of a later move when an earlier throw is corrected."""

    FITS = auto()
    NEEDLESS = auto()
    WRONG = auto()


class SeatDice(Struct, frozen=True):
    """The dice that one player has thrown or shown in a round."""

    seat: int
    faces: tuple[str, ...]
    name: str
    """What they amount to: "Three Kings", "2 match". It may be empty."""
    final: bool = True
    """Whether the hand stands. It does not while the player may still throw again."""


class Round(Struct, frozen=True):
    """Everybody's dice in one round, as far as they are public."""

    title: str
    """The round's name, such as "Round 2 of 5", "Round 2: tie-break", "Sudden death"."""
    hands: tuple[SeatDice, ...] = ()
    """The dice are listed in the order thrown or shown."""
    marked: int | None = None
    """The seat whose hand is to beat or, once the round is over, who won or lost it."""
    mark: str = ""
    """What to say of that seat: "to beat", "wins", "safe", "out", "loses"."""


class PublicBid(Struct, frozen=True):
    """A bid in Liar Dice, and what has come of it."""

    words: str
    """The bid as it is spoken: "seven 4s", "full house, K over 9"."""
    faces: tuple[str, ...]
    """The dice that it names, one face for each die."""
    caller: int | None = None
    found: str = ""
    """What the dice have shown since the call: "9 found", "Three Kings"."""
    verdict: str = ""
    """Says whether it was good: "holds", "fails", "exact" or "not exact". Empty until known."""

    @property
    def outcome(self) -> str:
        """Gives the verdict as a sentence: "Seven 4s holds: 9 found"."""
        verb = f"is {self.verdict}" if self.verdict.endswith("exact") else self.verdict
        said = f"{self.words[:1].upper()}{self.words[1:]} {verb}"
        return f"{said}: {self.found}" if self.found else said


class Board(Struct, frozen=True):
    """The position, in the terms that every screen shares."""

    prize_label: str
    """What the big number is: "Pot", "Round", "Dice"."""
    prize: int
    unit: str
    """What the standings count: "chips", "rounds", "points", "dice", "lives"."""
    standings: tuple[int, ...]
    """Each seat's count of that unit."""
    order: tuple[int, ...]
    """Every seat, those in `out` too, clockwise round the table."""
    out: frozenset[int] = frozenset()
    """Seats that have left or been knocked out, unless they are playing a consolation round."""
    lines: tuple[str, ...] = ()
    """At most two lines of about 22 characters: "Two pair, 2 to go", "Beat K K K A Q"."""
    public: Mapping[str, object] = field(default_factory=dict)
    """The game's own part of the published state: `chips` and `pot`, `round` and `score`, ..."""
    round: Round | None = None
    """The round under way, in a game of rounds."""
    rounds: int | None = None
    """How many rounds were agreed, while `prize` counts towards them."""
    last_round: Round | None = None
    """The round that has just ended, until the next one's first move."""
    safe: frozenset[int] = frozenset()
    """Seats that can no longer lose, and sit the rest of the game out."""
    face_down: tuple[int, ...] = ()
    """Each seat's secret dice, in a game that has them."""
    bid: PublicBid | None = None
    """The standing bid or, beside `last_round`, the one that was just settled."""

    @property
    def has_chips(self) -> bool:
        """Whether chips lie on the table and change hands as the game goes."""
        return self.unit == CHIPS


class Result(Stored, frozen=True, omit_defaults=False):
    """How a game ended, in chips; an ante counts as one chip. Tuples are by seat."""

    winners: tuple[int, ...] = field(name="winners")
    bought: tuple[int, ...] = field(name="bought")
    """What each seat paid in: the ante, or every buy-in and rebuy."""
    held: tuple[int, ...] = field(name="held")
    """Each seat's chips at the end: `sum(held) + carry == sum(bought) + Setup.carry`."""
    rebuys: tuple[int, ...] = field(name="rebuys")
    pot: int = field(name="pot", default=0)
    """What the winners took from the middle."""
    carry: int = field(name="carry", default=0)
    """Chips that stay in the pot for the next game of this kind."""
    refund: tuple[int, ...] = field(name="refund", default=())
    """Who gets the carry if there is no next game."""
