"""Everything that a person can ask of the table, as data.

The panel, the routes and the terminal all send these to `Referee.send`. A `Command[R]` gives an
`R`, or is refused with a `DicetableError`, and then nothing has changed.
"""

from collections.abc import Mapping
from concurrent.futures import Future
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games.values import Move, Offer
from dicetable.model.people import Person
from dicetable.model.view import Added, CashOutResult, Change, Entry, Plan
from dicetable.storage.restore import Staged

R_co = TypeVar("R_co", covariant=True)


class Command(Struct, Generic[R_co], frozen=True):
    """Its group, one of the four classes below, says which module carries it out."""


class ScoringCommand(Command[R_co], frozen=True):
    """Needs only the scorekeeper. See `verbs`."""


class ThrowCommand(Command[tuple[Entry, ...]], frozen=True):
    """Drives the throw flow, and gives the moves that it made. See `counter`."""


class CameraCommand(Command[None], frozen=True):
    """Sets the camera up. See `calibration`."""


class TeachingCommand(Command[None], frozen=True):
    """Teaches the reader a set of dice. The outcome shows in the view. See `teaching`."""


# Counting throws


class PressOk(ThrowCommand, frozen=True):
    """What OK does in a game: count the throw in the tray, or ask what must be known first."""


class EnterThrow(ThrowCommand, frozen=True):
    """Asks for the faces of a throw that the camera is not to read."""


class TakeOffer(ThrowCommand, frozen=True):
    """Makes a move that the game offers, after asking each of its questions."""

    offer: Offer


class AnswerQuestion(ThrowCommand, frozen=True):
    """Refused with `StaleError` unless `question` is the id of the open question."""

    question: int
    choice: int | None = None
    """A place in the question's choices; None is its default."""
    faces: tuple[str, ...] | None = None
    """Where the question is about faces, those to use in place of its own."""
    by_meaning: bool = False
    """`faces` were entered by meaning ("left" for a pip die), so the real faces are unknown."""


class DismissQuestion(ThrowCommand, frozen=True):
    """Leaves a question unanswered, if it is still open."""

    question: int


# Moves


class TypeLine(Command[object], frozen=True):
    """A line as people type it. Gives the result of the command that it stands for."""

    text: str


class TypeOwnMove(Command[Entry], frozen=True):
    """A guest's typed throw, stand or steal. Refused unless it is that person's turn."""

    person: int
    text: str


class PlayMove(ScoringCommand[Entry], frozen=True):
    move: Move


class Join(ScoringCommand[Entry], frozen=True):
    """Seats a latecomer in the game under way."""

    name: str | None = None
    """None seats a stand-in."""
    right_of: int | None = None
    """The seat on whose right they sit, from `Game.join_seats`; None is whoever is to play."""


class Undo(ScoringCommand[Change], frozen=True):
    pass


class Correct(ScoringCommand[Change], frozen=True):
    entry: int
    faces: tuple[str, ...]


class Pause(ScoringCommand[None], frozen=True):
    on: bool


class CallTime(ScoringCommand[Entry | None], frozen=True):
    """Tells the game that its time is up, if it is."""


class GetTimeLeft(ScoringCommand[float | None], frozen=True):
    """The seconds that remain under a time cap."""


# Games and nights


class CheckPlan(ScoringCommand[Plan], frozen=True):
    """Refuses a plan that makes no game. Gives it back with `stake`, as typed, worked in."""

    plan: Plan
    stake: str | None = None


class StartGame(ScoringCommand[None], frozen=True):
    plan: Plan
    stake: str | None = None
    """As typed, in place of the plan's."""
    abandon: bool = False
    """Gives up an unfinished game first."""
    tray_counts: bool = False
    """The dice in the tray were laid there as the first throw, as a script may do."""


class PlayAgain(ScoringCommand[None], frozen=True):
    pass


class Abandon(ScoringCommand[None], frozen=True):
    pass


class EndNight(ScoringCommand[None], frozen=True):
    pass


class Plans(Struct, frozen=True):
    by_game: Mapping[str, Plan]
    """How each game was last set up."""
    still_here: tuple[str, ...]
    """The last game's players, less those who have gone."""


class GetPlans(ScoringCommand[Plans], frozen=True):
    pass


# People and money


class AddPerson(ScoringCommand[Added], frozen=True):
    name: str | None = None
    """None adds a stand-in."""


class AddPeople(ScoringCommand[tuple[Added, ...]], frozen=True):
    """Puts everybody in a pasted list on the roster, and gives them in its order."""

    text: str


class RenamePerson(ScoringCommand[Person], frozen=True):
    """Gives who they now are. Refused with `NameTakenError`, which says if a merge would do."""

    person: int
    name: str


class MergePeople(ScoringCommand[Person], frozen=True):
    """Makes `person` one with `into` in every night. It cannot be undone, so ask first."""

    person: int
    into: int


class ForgetPerson(ScoringCommand[None], frozen=True):
    person: int


class CashOut(ScoringCommand[CashOutResult], frozen=True):
    name: str
    preview: bool = False
    """Gives the same result, and changes nothing."""


class SetCurrency(ScoringCommand[None], frozen=True):
    code: str


class SetBanker(ScoringCommand[None], frozen=True):
    person: int | None
    """None has people pay each other directly."""
    night: int | None = None
    """None is the open night, or else the last."""


class SetDate(ScoringCommand[None], frozen=True):
    day: date
    night: int | None = None
    """None is the open night, or else the last."""


class GiveTime(ScoringCommand[None], frozen=True):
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


class SetSwitch(ScoringCommand[None], frozen=True):
    switch: Switch
    on: bool


class Restore(ScoringCommand[None], frozen=True):
    """The quick half of a restore. `Archive.staged` is the slow half, for another thread."""

    backup: Staged


class FinishWriting(ScoringCommand[None], frozen=True):
    """Waits for whatever is being written behind the play, before the power goes."""


# The last minute. See `recording.recorder`.


class SavedMinute(Struct, frozen=True):
    path: Path
    seconds: float
    size: int
    """In bytes."""


class SaveLastMinute(Command[Future[SavedMinute]], frozen=True):
    """Keeps what the camera has just seen and what was pressed, to be replayed after a miscount.

    It is written on another thread. If that fails, the future's exception is a `DicetableError`.
    """


class GetLastMinute(Command[Path | None], frozen=True):
    """The zip file that was saved last."""


# The camera


class Aim(CameraCommand, frozen=True):
    """Starts aiming, or stops without keeping the aim."""

    on: bool


class KeepAim(CameraCommand, frozen=True):
    """Stores the tray and focus of the latest preview, and stops aiming."""


class ChooseDice(CameraCommand, frozen=True):
    """Has dice of this kind read as a taught set, or with the kind's own name, as they come."""

    kind: str
    name: str


class RenameDice(CameraCommand, frozen=True):
    """Renames a taught set."""

    name: str
    new_name: str


class RemoveDice(CameraCommand, frozen=True):
    """Forgets a taught set."""

    name: str


class ShowPicture(CameraCommand, frozen=True):
    """Puts a picture under the virtual camera. Check it first with `uploads.small_jpeg`."""

    picture: bytes


class ArrangeTray(CameraCommand, frozen=True):
    """Has the virtual camera see its tray become this one, by throws, slides and lifts."""

    tray: VirtualTray
    until_seen: bool = False
    """A `Remote` answers only once the camera has seen it, so the next change cannot hide it."""


class StartLesson(TeachingCommand, frozen=True):
    """Starts a lesson that asks for each face of this kind of dice in turn."""

    kind: str
    optional_faces: bool = True
    """Also asks for the faces that only some sets have, such as the wild one."""


class LearnFace(TeachingCommand, frozen=True):
    """Takes the dice in the tray as examples of a face, by default the one asked for."""

    face: str | None = None


class SkipFace(TeachingCommand, frozen=True):
    """These dice do not have the face that is asked for."""


class FinishLesson(TeachingCommand, frozen=True):
    """Stores what was learnt, and reads that kind of dice with it from now on."""

    name: str
    like: str
    replace: bool | None = None
    """If the name is taken: True discards that set, False refuses, None keeps it as "NAME old"."""


class CancelLesson(TeachingCommand, frozen=True):
    pass
