"""What `throw_flow` is given and what it gives back, as plain values."""

from enum import StrEnum

from msgspec import Struct

from dicetable.camera.events import CameraState
from dicetable.games.game import Game
from dicetable.games.values import Answer, Move, Offer
from dicetable.referee.arms import Arm
from dicetable.referee.questions import Question
from dicetable.referee.throws import Faces, Throw, Verdict
from dicetable.referee.tracker import Seen
from dicetable.structs import replace


class Trigger(StrEnum):
    """What can happen besides an answer, which is an `Action`."""

    PRESS = "press"
    LOOK = "look"
    """Hands-free play does what a press would do."""
    ENTER = "enter by hand"
    DISMISS = "dismiss"
    DICE_LANDED = "dice landed"
    TICK = "tick"
    """Time has passed, or the camera has reported."""


class Candidate(Struct, frozen=True):
    """One report of the tray, and what it would mean for the turn."""

    seen: Seen
    verdict: Verdict


class Situation(Struct, frozen=True):
    """All that the flow knows of the table when something happens."""

    game: Game
    camera: CameraState
    present: Candidate | None
    """The tray, while it is at rest."""
    pending: Candidate | None
    """The oldest throw that nobody has pressed for, though its dice may have gone."""
    in_hand: bool
    """Dice have been picked up since the last count, and have not come back."""
    arm: Arm
    """Whose arm made the pending throw, beside the earlier throws of this turn."""
    missed: bool
    """Another throw has come after the pending one."""
    undone: Faces
    """The throw that was last undone, while it can be made again."""
    now: float
    moved_at: float
    hands_free: bool
    """Throws are counted with no press, so nobody may have seen what the screen says."""
    choice: int = 0
    faces: Faces = ()
    """The faces in the answer that was just given, beside its `choice` and `by_meaning`."""
    by_meaning: bool = False


class Play(Struct, frozen=True):
    """Makes a move. With `seen`, it is a throw that the camera saw, and `thrown` is new in it."""

    move: Move
    seen: Seen | None = None
    thrown: Faces = ()


class Redo(Struct, frozen=True):
    faces: Faces


class Settle(Struct, frozen=True):
    """These dice are accounted for, though they make no throw."""

    seen: Seen
    then_press: bool = False
    """The press goes on to the next throw."""


class Drop(Struct, frozen=True):
    """Offers a throw no more. Its dice may yet be joined by one that was missing."""

    seen: Seen


class NoteMisread(Struct, frozen=True):
    picture: bytes
    read: Faces
    right: Faces


Effect = Play | Redo | Settle | Drop | NoteMisread


class Flow(Struct, frozen=True):
    """The open question with what its answer will need, and the effects of getting here."""

    question: Question | None = None
    effects: tuple[Effect, ...] = ()
    about: Candidate | None = None
    throw: Throw | None = None
    offer: Offer | None = None
    answers: tuple[Answer, ...] = ()
    since: float = float("-inf")
    """When OK was pressed, for as long as that press may still count a throw."""

    def after(self, *effects: Effect) -> "Flow":
        return replace(self, effects=(*effects, *self.effects))


IDLE = Flow()
