"""Describes how a room looks, and lists the solid things in it.

Lengths are in metres, the origin is the middle of the felt, and z is up. Colours are linear red,
green and blue.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Triple = tuple[float, float, float]

RATE = 120
"""Everything that moves is posed this many times a second. One such step is a tick."""
SEATS = np.radians([-4, -47, -92, -138, -180])
"""The five seats run clockwise. The post and the box take up the far side."""
OFF_HANDS = (0, 4)
"""The people in these seats have their other hand on the table too."""
FACES = {"pips": ("1", "2", "3", "4", "5", "6"), "lcr": ("L", "C", "R", "dot", "dot", "dot")}
SKINS: dict[str, Triple] = {
    "pale": (0.62, 0.43, 0.34),
    "fair": (0.56, 0.35, 0.25),
    "olive": (0.43, 0.27, 0.16),
    "brown": (0.27, 0.145, 0.08),
    "dark": (0.115, 0.06, 0.037),
}


class Shape(IntEnum):
    """The tracer can draw these solids. It numbers them in the same way, in scene.h."""

    BLOCK = 0
    PIPS = 1
    LCR = 2
    CHIP = 3
    CUP = 4
    GLASS = 5


@dataclass(frozen=True)
class Actor:
    """A person, who is seen only as hands and sleeves."""

    skin: str
    size: float = 1.0
    left_handed: bool = False
    sleeve: Triple = (0.1, 0.1, 0.1)
    cuff: float = 0.25
    """The sleeve ends this far behind the wrist."""
    ring: bool = False
    watch: bool = False
    polish: Triple | None = None
    glove: Triple | None = None
    pace: float = 1.0
    """Each movement takes this many times as long as usual."""


@dataclass(frozen=True)
class Lamp:
    """A lamp is a glowing rectangle that faces the tray."""

    at: Triple
    size: tuple[float, float]
    colour: Triple


def kit_lamp(colour: Triple) -> Lamp:
    """Returns the strip of lights on the box's own post."""
    return Lamp((0.0, 0.19, 0.175), (0.18, 0.015), colour)


@dataclass(frozen=True)
class Optics:
    """The defaults describe a Camera Module 2 with automatic exposure and white balance."""

    size: tuple[int, int] = (1152, 864)
    fps: int = 20
    focal: float = 955
    """The focal length is in pixels, and so is `softness`."""
    height: float = 0.225
    tilt: Triple = (1.2, -1.5, 1.0)
    """The camera is turned by these degrees about x, y and z."""
    barrel: float = 0.02
    aperture: float = 0.00076
    softness: float = 0.6
    vignette: float = 0.15
    sharpen: float = 0.8
    saturation: float = 1.0
    exposure: float = 1 / 30
    readout: float = 0.023
    """The rolling shutter takes this many seconds from the top row to the bottom one."""
    noise: float = 0.012
    flicker: float = 0.0
    target: float = 0.15
    """The exposure aims for this mean brightness."""
    lag: float = 0.3
    """The exposure follows with this lag in seconds. The white balance takes four times as long."""
    grey_world: float = 0.25
    """The white balance undoes this share of a change in the picture's mean colour."""

    def resized(self, width: int) -> "Optics":
        """Returns a camera that sees the same view with this many pixels across."""
        scale = width / self.size[0]
        height = 2 * round(self.size[1] * scale / 2)
        return replace(self, size=(width, height), focal=self.focal * scale)


WEBCAM = Optics(
    size=(1280, 720),
    focal=906,
    height=0.255,
    tilt=(-1.0, 2.0, -1.3),
    barrel=0.06,
    aperture=0.0009,
    softness=0.75,
    vignette=0.28,
    sharpen=1.4,
    readout=0.03,
    noise=0.016,
    flicker=0.018,
    target=0.19,
    lag=0.55,
    grey_world=0.45,
)


@dataclass(frozen=True)
class Prop:
    """A prop is any solid but a hand. It starts at `at`, and `half` is half of each side."""

    role: Literal["die", "kit", "stake", "chip", "glass", "cup", "head"]
    shape: Shape
    half: Triple
    at: Triple
    colour: Triple
    ink: Triple = (0.7, 0.7, 0.7)
    rounding: float = 0.0015
    mark: float = 0.0
    gloss: float = 25


@dataclass(frozen=True)
class Look:
    """A look holds everything about a room that does not change while it is filmed."""

    people: tuple[Actor, ...]
    lamps: tuple[Lamp, Lamp, Lamp]
    """Heads lean in front of the first lamp, and the second is switched on and off."""
    room: Triple
    """This light comes from all around."""
    camera: Optics = Optics()
    dice: str = "pips"
    count: int = 3
    die: float = 0.008
    """This is half of a die's side."""
    bodies: tuple[Triple, ...] = ((0.8, 0.78, 0.72),)
    """The dice take these colours in turn."""
    ink: Triple = (0.012, 0.012, 0.012)
    rounding: float = 0.002
    mark: float = 0.185
    """A pip or a dot has this radius, on a side that is 2 wide."""
    tray: tuple[float, float] = (0.1, 0.08)
    """This is half of the felt's width and half of its depth."""
    wall: float = 0.025
    felt: Triple = (0.045, 0.17, 0.085)
    rim: Triple = (0.04, 0.045, 0.05)
    table: Triple = (0.3, 0.15, 0.06)
    cloth: float = 0.0
    """A tablecloth has checks of this size. With 0 the table is bare wood."""
    chip: float = 0.011
    chips: tuple[Triple, ...] = ((0.55, 0.03, 0.03), (0.03, 0.08, 0.45), (0.75, 0.73, 0.68))
    cup: Triple = (0.07, 0.03, 0.015)

    @property
    def corner(self) -> Array:
        """Returns the x and y of the felt's far right corner."""
        return np.array(self.tray)

    @property
    def post(self) -> Array:
        """Returns the x and y of the post that holds the camera."""
        return np.array([0.0, self.tray[1] + 0.032])

    @property
    def button(self) -> Array:
        """Returns the place of the OK button."""
        return np.array([-0.055, self.tray[1] + 0.105, 0.056])

    def in_tray(self, place: Array) -> bool:
        return bool((np.abs(place[:2]) < self.tray).all())


def towards(angle: float) -> Array:
    """Returns the level direction that lies at this angle from x."""
    return np.array([np.cos(angle), np.sin(angle), 0.0])


def props(look: Look) -> list[Prop]:
    """Lists every solid but the hands. There are at least four dice, because aiming takes four."""
    dice = [_die(look, n) for n in range(max(4, look.count))]
    glass_at = (look.tray[0] + 0.05, look.tray[1] + 0.038, 0.055)
    glass = Prop("glass", Shape.GLASS, (0.034, 0.034, 0.055), glass_at, (0.5, 0.36, 0.14))
    cup = Prop("cup", Shape.CUP, (0.036, 0.036, 0.042), (0, 0, 0), look.cup, (0.1, 0.06, 0.035))
    head = Prop("head", Shape.BLOCK, (0.095, 0.095, 0.115), (0, 0, 0), (0.12, 0.07, 0.045))
    return [
        *dice,
        *_kit(look),
        *_chips(look),
        replace(glass, gloss=300),
        *[replace(cup, at=_around(seat + 0.3, 0.3, 0.042), rounding=0.0018) for seat in SEATS],
        *[replace(head, at=_around(seat, 0.55, 0.42), rounding=0.09) for seat in SEATS],
    ]


def _around(angle: float, distance: float, height: float) -> Triple:
    return distance * float(np.cos(angle)), distance * float(np.sin(angle)), height


def _die(look: Look, number: int) -> Prop:
    return Prop(
        "die",
        Shape[look.dice.upper()],
        half=(look.die, look.die, look.die),
        at=(0.2 + 0.03 * number, -0.45, look.die),
        colour=look.bodies[number % len(look.bodies)],
        ink=look.ink,
        rounding=look.rounding,
        mark=look.mark,
        gloss=220,
    )


def _kit(look: Look) -> list[Prop]:
    """Lists the tray's four walls, the post, the camera's arm, the post's foot and the box."""
    x, y = look.tray[0] + 0.002, look.tray[1] + 0.002
    wall, top = look.wall / 2, look.camera.height + 0.02
    blocks: list[tuple[Triple, Triple]] = [
        ((0.002, y + 0.002, wall), (-x, 0, wall)),
        ((0.002, y + 0.002, wall), (x, 0, wall)),
        ((x + 0.002, 0.002, wall), (0, -y, wall)),
        ((x + 0.002, 0.002, wall), (0, y, wall)),
        ((0.01, 0.01, top / 2), (0, y + 0.03, top / 2)),
        ((0.016, 0.07, 0.006), (0, y - 0.027, top)),
        ((0.03, 0.022, 0.012), (0, y + 0.024, 0.012)),
        ((0.07, 0.055, 0.024), (-0.01, y + 0.103, 0.024)),
    ]
    return [Prop("kit", Shape.BLOCK, half, at, look.rim) for half, at in blocks]


def _chips(look: Look) -> list[Prop]:
    """Lists the stakes that lie beside the tray, and then one chip that each player can pay in."""
    casino = look.chip > 0.015
    thick = 0.0016 if casino else 0.0009
    half = (look.chip, look.chip, thick)
    chip = Prop("chip", Shape.CHIP, half, half, look.cup, rounding=0.0006, mark=casino, gloss=80)
    stakes = [(0.012, -0.055, 1), (0.016, -0.051, 3), (0.03, -0.012, 1)]
    stakes += [(-0.013, 0.052, 1), (-0.035, 0.075, 1)]
    beside, colours = look.tray[0] + look.chip, look.chips * 5
    return [
        *[
            replace(chip, role="stake", at=(x + np.sign(x) * beside, y, z * thick), colour=colour)
            for (x, y, z), colour in zip(stakes, colours, strict=False)
        ],
        *[
            replace(chip, at=_around(seat - 0.2, 0.3, thick), colour=colour)
            for seat, colour in zip(SEATS, colours, strict=False)
        ],
    ]
