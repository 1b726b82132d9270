"""What the reader and the watcher report. Plain values: importing this loads no OpenCV."""

from dataclasses import dataclass, replace
from typing import Literal

Box = tuple[int, int, int, int]
"""A box's left, top, right and bottom, in pixels of the picture that was read."""

FACES: dict[str, tuple[str, ...]] = {
    "pips": ("1", "2", "3", "4", "5", "6"),
    "lcr": ("L", "C", "R", "dot", "wild"),
    "poker": ("9", "10", "J", "Q", "K", "A"),
}
"""The faces of each kind of dice."""
_OPTIONAL_FACES = ("wild",)
"""Plain LCR dice have no wild face."""

# The doubts that are about where a die is, or whether it is one, rather than about its face.
AT_EDGE = "a die is at the edge: move it in or away"
CUT_OFF = "a die is cut off: move it in"
NOT_A_DIE = "is that a die? Clear the tray"
DOMINO = "is that a domino? Take it out"


def required_faces(kind: str) -> tuple[str, ...]:
    """Return the faces that every set of this kind has, and that teaching must be shown."""
    return tuple(face for face in FACES[kind] if face not in _OPTIONAL_FACES)


def optional_faces(kind: str) -> tuple[str, ...]:
    """Return the faces that only some sets of this kind have."""
    return tuple(face for face in FACES[kind] if face in _OPTIONAL_FACES)


class VisionError(Exception):
    """The root of this package's errors. The message names the cause and the remedy."""


@dataclass(frozen=True)
class Die:
    """One die in view. `face` is the best guess, also when there is a `doubt`."""

    face: str
    confidence: float
    box: Box
    doubt: str | None = None


@dataclass(frozen=True)
class Reading:
    """The dice in one picture, from left to right.

    `doubt` is about the picture as a whole (the count, the light, a hand); each die has its own.
    """

    dice: tuple[Die, ...]
    doubt: str | None = None

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(die.face for die in self.dice)

    @property
    def reason(self) -> str | None:
        """Why the reading cannot be trusted, in words that a player can act on."""
        return self.doubt or next((die.doubt for die in self.dice if die.doubt), None)

    @property
    def sure(self) -> bool:
        return self.reason is None

    def scaled(self, across: float, down: float) -> "Reading":
        """Return this reading with its boxes in the pixels of a larger or smaller picture."""
        dice = []
        for die in self.dice:
            left, top, right, bottom = die.box
            box = (
                round(left * across),
                round(top * down),
                round(right * across),
                round(bottom * down),
            )
            dice.append(replace(die, box=box))
        return replace(self, dice=tuple(dice))


@dataclass(frozen=True)
class Tray:
    """What a set-up table knows, in fractions of the picture so that it survives a resize."""

    area: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    """The tray's left, top, right and bottom. A die just outside gets a doubt; others are
    ignored."""
    die_size: float | None = None
    """The side of a die's box over the picture's width."""

    @property
    def whole_picture(self) -> bool:
        return self.area == Tray().area


LIKELY, POSSIBLE = 0.5, 0.15
"""These grade the chance that a die was thrown. Below `POSSIBLE`, a hand has moved it."""


@dataclass(frozen=True)
class Arrival:
    """How one die came to lie in the tray."""

    identity: int
    """It keeps this while it is slid or knocked about. A later arrival has a higher number."""
    thrown: float
    """The chance that it was thrown. It is 0 for a die that lay there when watching began."""
    at: float = 0.0
    """When it came to rest, in seconds of the watcher's clock."""
    side: float | None = None
    """Where the arm that brought it came from, in degrees around the tray, if that was seen."""
    knocked_over: bool = False
    """An old die may have been knocked onto another face, and this may be that die."""


@dataclass(frozen=True)
class SettledTray:
    """The dice in view, at a moment when none is rolling."""

    reading: Reading
    arrivals: tuple[Arrival, ...] = ()
    """The arrival of each die of `reading`."""
    complete: bool = True
    """Whether all of the tray has been seen since dice last rolled, so that no die can be
    hidden."""

    @property
    def identities(self) -> tuple[int, ...]:
        return tuple(arrival.identity for arrival in self.arrivals)


Motion = Literal["moving", "covered", "rest"]
"""Dice are rolling or not yet read; they lie still but a hand is in the tray; all is still."""
