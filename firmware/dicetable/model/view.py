"""What the scorekeeper is given and what it shows. All of it is frozen."""

from dataclasses import dataclass

from dicetable.games.game import Game
from dicetable.games.values import FIX, Effect, Move, Transfer
from dicetable.model.people import Person


@dataclass(frozen=True)
class Plan:
    """A game to start."""

    game: str
    players: tuple[str, ...]
    """Clockwise."""
    dice: str | None = None
    """A kind of dice or a taught set; None is the game's own kind."""
    rules: tuple[str, ...] = ()
    first: str | None = None
    """None leaves it to chance, rotation or the roll-off, and so does every remembered plan."""
    stake: int = 0
    """Minor units for a chip or an ante."""
    coins: bool = False
    """Paid on the table as it goes, so left out of the settling up."""
    currency: str | None = None
    """What the stake is in, if not the night's currency so far."""


@dataclass(frozen=True)
class Entry:
    """A move that stands."""

    id: int
    move: Move
    effect: Effect
    text: str
    faces: tuple[str, ...] = ()
    picture: bool = False

    def handed_over(self, game: Game) -> tuple[Transfer, ...]:
        """A fix only records chips that have moved already, and some games have none."""
        chips = game.board.unit == "chips"
        return self.effect.transfers if chips and self.move.verb != FIX else ()


@dataclass(frozen=True)
class Change:
    """What an undo or a correction did."""

    entry: Entry | None
    text: str
    transfers: tuple[Transfer, ...] = ()
    """The chips that change hands now."""


@dataclass(frozen=True)
class Payment:
    payer: str
    payee: str
    amount: int

    def as_json(self) -> dict[str, object]:
        return {"from": self.payer, "to": self.payee, "amount": self.amount}


@dataclass(frozen=True)
class View:
    """The table as last committed."""

    revision: int
    night: int | None
    """The open one."""
    currency: str
    game: Game | None
    """A finished game stays until the next one starts."""
    plan: Plan | None
    """The current game's, or else last time's, with today's names."""
    roster: tuple[Person, ...]
    seats: tuple[Person, ...]
    history: tuple[Entry, ...]
    """The current game's moves, oldest first."""
    paused: bool
    can_undo: bool

    @property
    def in_play(self) -> bool:
        """Whether a game has started and is not over."""
        return self.game is not None and self.game.result is None

    def published(self) -> dict[str, object]:
        """The state as `play --json` and the routes give it."""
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
