"""Everything that a person can ask of the table, as data.

The panel, the routes and the terminal all send these to `Referee.send`. A `Command[R]` gives an
`R`, or is refused with a `DicetableError`, and then nothing has changed.
"""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Generic, TypeVar

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games.values import Move, Offer
from dicetable.model.people import Person
from dicetable.model.view import Added, CashOutResult, Change, Entry, Plan
from dicetable.storage.restore import Staged

R_co = TypeVar("R_co", covariant=True)


class Command(Generic[R_co]):
    """Its group, one of the four classes below, says which module carries it out."""


class ScoringCommand(Command[R_co]):
    """Needs only the scorekeeper. See `verbs`."""


class ThrowCommand(Command[tuple[Entry, ...]]):
    """Drives the throw flow, and gives the moves that it made. See `counter`."""


class CameraCommand(Command[None]):
    """Sets the camera up. See `calibration`."""


class TeachingCommand(Command[None]):
    """Teaches the reader a set of dice. The outcome shows in the view. See `teaching`."""


# Counting throws


@dataclass(frozen=True)
class PressOk(ThrowCommand):
    """What OK does in a game: count the throw in the tray, or ask what must be known first."""


@dataclass(frozen=True)
class EnterThrow(ThrowCommand):
    """Asks for the faces of a throw that the camera is not to read."""


@dataclass(frozen=True)
class TakeOffer(ThrowCommand):
    """Makes a move that the game offers, after asking each of its questions."""

    offer: Offer


@dataclass(frozen=True)
class AnswerQuestion(ThrowCommand):
    """Refused with `StaleError` unless `question` is the id of the open question."""

    question: int
    choice: int | None = None
    """A place in the question's choices; None is its default."""
    faces: tuple[str, ...] | None = None
    """Where the question is about faces, those to use in place of its own."""
    by_meaning: bool = False
    """`faces` were entered by meaning ("left" for a pip die), so the real faces are unknown."""


@dataclass(frozen=True)
class DismissQuestion(ThrowCommand):
    """Leaves a question unanswered, if it is still open."""

    question: int


# Moves


@dataclass(frozen=True)
class TypeLine(Command[object]):
    """A line as people type it. Gives the result of the command that it stands for."""

    text: str


@dataclass(frozen=True)
class TypeOwnMove(Command[Entry]):
    """A guest's typed throw, stand or steal. Refused unless it is that person's turn."""

    person: int
    text: str


@dataclass(frozen=True)
class PlayMove(ScoringCommand[Entry]):
    move: Move


@dataclass(frozen=True)
class Join(ScoringCommand[Entry]):
    """Seats a latecomer in the game under way."""

    name: str | None = None
    """None seats a stand-in."""
    right_of: int | None = None
    """The seat on whose right they sit, from `Game.join_seats`; None is whoever is to play."""


@dataclass(frozen=True)
class Undo(ScoringCommand[Change]):
    pass


@dataclass(frozen=True)
class Correct(ScoringCommand[Change]):
    entry: int
    faces: tuple[str, ...]


@dataclass(frozen=True)
class Pause(ScoringCommand[None]):
    on: bool


@dataclass(frozen=True)
class CallTime(ScoringCommand[Entry | None]):
    """Tells the game that its time is up, if it is."""


@dataclass(frozen=True)
class GetTimeLeft(ScoringCommand[float | None]):
    """The seconds that remain under a time cap."""


# Games and nights


@dataclass(frozen=True)
class CheckPlan(ScoringCommand[Plan]):
    """Refuses a plan that makes no game. Gives it back with `stake`, as typed, worked in."""

    plan: Plan
    stake: str | None = None


@dataclass(frozen=True)
class StartGame(ScoringCommand[None]):
    plan: Plan
    stake: str | None = None
    """As typed, in place of the plan's."""
    abandon: bool = False
    """Gives up an unfinished game first."""
    tray_counts: bool = False
    """The dice in the tray were laid there as the first throw, as a script may do."""


@dataclass(frozen=True)
class PlayAgain(ScoringCommand[None]):
    pass


@dataclass(frozen=True)
class Abandon(ScoringCommand[None]):
    pass


@dataclass(frozen=True)
class EndNight(ScoringCommand[None]):
    pass


@dataclass(frozen=True)
class Plans:
    by_game: Mapping[str, Plan]
    """How each game was last set up."""
    still_here: tuple[str, ...]
    """The last game's players, less those who have gone."""


@dataclass(frozen=True)
class GetPlans(ScoringCommand[Plans]):
    pass


# People and money


@dataclass(frozen=True)
class AddPerson(ScoringCommand[Added]):
    name: str | None = None
    """None adds a stand-in."""


@dataclass(frozen=True)
class AddPeople(ScoringCommand[tuple[Added, ...]]):
    """Puts everybody in a pasted list on the roster, and gives them in its order."""

    text: str


@dataclass(frozen=True)
class RenamePerson(ScoringCommand[Person]):
    """Gives who they now are. Refused with `NameTakenError`, which says if a merge would do."""

    person: int
    name: str


@dataclass(frozen=True)
class MergePeople(ScoringCommand[Person]):
    """Makes `person` one with `into` in every night. It cannot be undone, so ask first."""

    person: int
    into: int


@dataclass(frozen=True)
class ForgetPerson(ScoringCommand[None]):
    person: int


@dataclass(frozen=True)
class CashOut(ScoringCommand[CashOutResult]):
    name: str
    preview: bool = False
    """Gives the same result, and changes nothing."""


@dataclass(frozen=True)
class SetCurrency(ScoringCommand[None]):
    code: str


@dataclass(frozen=True)
class SetBanker(ScoringCommand[None]):
    person: int | None
    """None has people pay each other directly."""
    night: int | None = None
    """None is the open night, or else the last."""


@dataclass(frozen=True)
class SetDate(ScoringCommand[None]):
    day: date
    night: int | None = None
    """None is the open night, or else the last."""


@dataclass(frozen=True)
class GiveTime(ScoringCommand[None]):
    """The time by the host's phone. The revision rises only if a night's date is put right."""

    now: float
    """Seconds since 1970."""
    minutes_east: int
    """The phone's offset from UTC."""


# The data folder


class Switch(StrEnum):
    """A preference that is on or off. The values are stored."""

    MUTED = "muted"
    HANDS_FREE = "hands-free"
    GUESTS = "guests"
    """Guests may enter their own throws."""
    WALKED_THROUGH = "walked-through"


@dataclass(frozen=True)
class SetSwitch(ScoringCommand[None]):
    switch: Switch
    on: bool


@dataclass(frozen=True)
class Restore(ScoringCommand[None]):
    """The quick half of a restore. `Archive.staged` is the slow half, for another thread."""

    backup: Staged = field(repr=False)


@dataclass(frozen=True)
class FinishWriting(ScoringCommand[None]):
    """Waits for whatever is being written behind the play, before the power goes."""


# The last minute. See `recording.recorder`.


@dataclass(frozen=True)
class SavedMinute:
    path: Path
    seconds: float
    size: int
    """In bytes."""


@dataclass(frozen=True)
class SaveLastMinute(Command[Future[SavedMinute]]):
    """Keeps what the camera has just seen and what was pressed, to be replayed after a miscount.

    It is written on another thread. If that fails, the future's exception is a `DicetableError`.
    """


@dataclass(frozen=True)
class GetLastMinute(Command[Path | None]):
    """The zip file that was saved last."""


# The camera


@dataclass(frozen=True)
class Aim(CameraCommand):
    """Starts aiming, or stops without keeping the aim."""

    on: bool


@dataclass(frozen=True)
class KeepAim(CameraCommand):
    """Stores the tray and focus of the latest preview, and stops aiming."""


@dataclass(frozen=True)
class ChooseDice(CameraCommand):
    """Has dice of this kind read as a taught set, or with the kind's own name, as they come."""

    kind: str
    name: str


@dataclass(frozen=True)
class RenameDice(CameraCommand):
    """Renames a taught set."""

    name: str
    new_name: str


@dataclass(frozen=True)
class RemoveDice(CameraCommand):
    """Forgets a taught set."""

    name: str


@dataclass(frozen=True)
class ShowPicture(CameraCommand):
    """Puts a picture under the virtual camera. Check it first with `uploads.small_jpeg`."""

    picture: bytes = field(repr=False)


@dataclass(frozen=True)
class ArrangeTray(CameraCommand):
    """Has the virtual camera see its tray become this one, by throws, slides and lifts."""

    tray: VirtualTray
    until_seen: bool = False
    """A `Remote` answers only once the camera has seen it, so the next change cannot hide it."""


@dataclass(frozen=True)
class StartLesson(TeachingCommand):
    """Starts a lesson that asks for each face of this kind of dice in turn."""

    kind: str
    optional_faces: bool = True
    """Also asks for the faces that only some sets have, such as the wild one."""


@dataclass(frozen=True)
class LearnFace(TeachingCommand):
    """Takes the dice in the tray as examples of a face, by default the one asked for."""

    face: str | None = None


@dataclass(frozen=True)
class SkipFace(TeachingCommand):
    """These dice do not have the face that is asked for."""


@dataclass(frozen=True)
class FinishLesson(TeachingCommand):
    """Stores what was learnt, and reads that kind of dice with it from now on."""

    name: str
    like: str
    replace: bool | None = None
    """If the name is taken: True discards that set, False refuses, None keeps it as "NAME old"."""


@dataclass(frozen=True)
class CancelLesson(TeachingCommand):
    pass
