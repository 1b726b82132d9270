"""What the table asks when one press cannot count a throw. Every front end shows these words."""

from enum import StrEnum

from msgspec import Struct

from dicetable.games import values
from dicetable.games.dice import BLANK
from dicetable.games.game import Game
from dicetable.referee.arms import Arm
from dicetable.referee.throws import Faces as Faces
from dicetable.referee.throws import Miscount, Throw, Unmoved, Verdict
from dicetable_vision.reading import LIKELY


class Topic(StrEnum):
    """What a question is about. Each is also a state of the throw flow."""

    WAITING = "waiting"
    UNSETTLED = "unsettled"
    MISSED = "missed"
    UNSURE = "unsure"
    MISCOUNT = "miscount"
    NOT_THROWN = "not-thrown"
    WHOSE = "whose"
    KEPT = "kept"
    ENTRY = "entry"
    REDO = "redo"
    OFFER = "offer"


class Action(StrEnum):
    """What a choice does."""

    ACCEPT = "accept"
    """Takes the question's faces, or those that come with the answer."""
    COUNT = "count"
    SKIP = "skip"
    ENTER = "enter"
    RETRY = "retry"
    WAIT = "wait"
    STAND = "stand"
    NEXT_PLAYER = "next-player"
    PICK = "pick"
    """One of several like choices: a keep, a player, a number."""


class Choice(Struct, frozen=True):
    action: Action
    label: str
    help: str = ""
    faces: Faces = ()


class Question(Struct, frozen=True):
    topic: Topic
    title: str
    choices: tuple[Choice, ...]
    default: int = 0
    text: str = ""
    advice: str = ""
    faces: Faces = ()
    """The dice that it is about, as far as they are known."""
    marked: tuple[int, ...] = ()
    """The places in `faces` to check."""
    id: int = 0
    """An answer names this, so that it can never land on the next question."""

    @property
    def is_doubt(self) -> bool:
        """Whether a press meant to count a throw, and the table could not."""
        return self.topic not in (Topic.WAITING, Topic.ENTRY, Topic.REDO, Topic.OFFER)

    @property
    def is_about_lying_dice(self) -> bool:
        """Says whether dice that begin to roll make the question an old one."""
        return self.is_doubt or self.topic is Topic.REDO

    def place_of(self, action: Action) -> int:
        return [choice.action for choice in self.choices].index(action)


_ACCEPT = (Choice(Action.ACCEPT, "Accept"),)
_ENTER = Choice(Action.ENTER, "Enter a throw by hand")
_STAND = Choice(Action.STAND, "Stand")
_WAIT = Choice(Action.WAIT, "Wait for a throw")

_OUT_OF_SIGHT = {
    "starting": ("Camera starting", "The camera is not ready."),
    "moving": ("Dice moving", "The dice have not settled."),
    "covered": ("Hand in the way", "Something is over the dice."),
}


def thrower(game: Game) -> str:
    return game.setup.players[game.waiting.seat or 0]


def waiting(camera: str) -> Question:
    choices = (Choice(Action.WAIT, "Wait"), _ENTER)
    title = _OUT_OF_SIGHT[camera][0]
    return Question(Topic.WAITING, title, choices, text="Waiting for a clear view…")


def unsettled(camera: str) -> Question:
    title, cause = _OUT_OF_SIGHT[camera]
    choices = (Choice(Action.RETRY, "Try again"), _ENTER)
    return Question(Topic.UNSETTLED, title, choices, text=f"{cause} Nothing was counted.")


def missed(game: Game, verdict: Verdict, in_view: int) -> Question:
    take, text = Choice(Action.COUNT, "Count it"), f"{thrower(game)} threw"
    faces = verdict.faces if isinstance(verdict, Throw | Miscount) else ()
    if isinstance(verdict, Miscount):
        take = Choice(Action.ENTER, "Enter it")
        text += f" {in_view if game.waiting.kept else len(faces)}, not {game.waiting.dice}"
    choices = (take, Choice(Action.SKIP, "Skip it"))
    return Question(Topic.MISSED, "Missed a press?", choices, text=text, faces=faces)


def unsure(game: Game, throw: Throw) -> Question:
    faces, doubt = _allowed(game, throw.faces), throw.doubt or ""
    return Question(
        Topic.UNSURE, "Is this right?", _ACCEPT, text=doubt, faces=faces, marked=throw.doubtful
    )


def miscount(game: Game, verdict: Miscount, doubt: str | None) -> Question:
    short = game.waiting.dice - len(verdict.faces)
    if not verdict.faces:
        advice = doubt or "Throw, then press OK."
    else:
        advice = f"Throw in {short} more" if short > 0 and not game.waiting.kept else ""
    return Question(
        Topic.MISCOUNT,
        "Not counted",
        (Choice(Action.RETRY, "Try again"), _ENTER),
        text=verdict.problem,
        advice=advice,
        faces=verdict.faces,
    )


def unproven(throw: Throw) -> Question:
    faces = " ".join(throw.faces)
    count = Choice(Action.COUNT, "Count these dice", faces, throw.faces)
    if throw.knocked_over:
        enter = Choice(Action.ENTER, "Enter it by hand", "If it turned over.")
        return Question(Topic.NOT_THROWN, "A die was knocked", (count, enter), faces=throw.faces)
    choices = (
        count,
        Choice(Action.SKIP, "Nobody threw", "They were only moved."),
        Choice(Action.ENTER, "Enter it by hand", "If other dice were thrown."),
    )
    lit = 0 if throw.chance >= LIKELY else 1
    return Question(Topic.NOT_THROWN, "Were these thrown?", choices, lit, faces=throw.faces)


def nothing_moved(lying: Throw | None, verdict: Unmoved) -> Question:
    """`lying` is what the dice in the tray would be, had they all just been thrown."""
    why = "The dice lie as they did." if verdict.untouched else "No throw was seen."
    choices = [Choice(Action.WAIT, "Wait for a throw", why)]
    if lying:
        choices.append(Choice(Action.COUNT, "Count these dice", " ".join(lying.faces), lying.faces))
    choices.append(Choice(Action.ENTER, "Enter it by hand", "If it was thrown elsewhere."))
    return Question(Topic.NOT_THROWN, "Nothing moved", tuple(choices))


def stand_or_throw(title: str) -> Question:
    return Question(Topic.NOT_THROWN, title, (_WAIT, _STAND, _ENTER))


def enter_or_stand(game: Game) -> Question:
    return Question(Topic.NOT_THROWN, thrower(game), (_ENTER, _STAND))


def whose(game: Game, stood: Game, thrown: Faces, arm: Arm) -> Question:
    """Every die has moved: the same player's next throw, or a stand that nobody pressed for."""
    name = thrower(game)
    title = f"{name} again?"
    choices = [Choice(Action.COUNT, f"{name} again", " ".join(thrown))]
    if stood.waiting.dice == len(thrown):
        same = stood.waiting.seat == game.waiting.seat
        following = "A new turn" if same else thrower(stood)
        choices.append(Choice(Action.NEXT_PLAYER, following, f"{name} stood before this."))
        title = "Which turn?" if same else f"{name} again, or {following}?"
    lit = len(choices) - 1 if arm == "other" else 0
    choices.append(Choice(Action.STAND, "Nobody threw", f"{name} stands."))
    return Question(Topic.WHOSE, title, tuple(choices), lit, faces=thrown)


def kept(throw: Throw) -> Question:
    choices = [Choice(Action.PICK, " ".join(keep), faces=keep) for keep in throw.keeps]
    title, missing = "Which were kept?", Choice(Action.WAIT, "A die is missing", "Throw it in.")
    if throw.lost_die >= LIKELY:
        title = "Throw in the missing die"
        choices.insert(0, Choice(Action.WAIT, "Wait for it", "Or say which were kept."))
    elif throw.lost_die:
        choices.insert(1, missing)
    return Question(Topic.KEPT, title, tuple(choices), faces=throw.faces)


def entry(game: Game, guess: Faces) -> Question:
    count = game.waiting.dice
    faces = _allowed(game, (*guess, *[""] * count)[:count])
    return Question(Topic.ENTRY, thrower(game), _ACCEPT, faces=faces, marked=tuple(range(count)))


def redo(game: Game, faces: Faces) -> Question:
    return Question(Topic.REDO, thrower(game), _ACCEPT, text="The undone throw", faces=faces)


def offered(asked: values.OfferQuestion) -> Question:
    choices = tuple(Choice(Action.PICK, answer.label) for answer in asked.answers)
    return Question(Topic.OFFER, asked.prompt, choices, asked.likely)


def _allowed(game: Game, faces: Faces) -> Faces:
    """Replaces any of `faces` that the game does not have by one that moves no chip."""
    harmless = [face for face, meaning in game.meanings.items() if meaning == BLANK] or game.faces
    return tuple(face if face in game.faces else harmless[-1] for face in faces)
