"""Judges how a camera is set up, and proposes the tray's area from dice put in its corners."""

from statistics import median

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame, shrunk
from dicetable_vision.reading import CUT_OFF, NOT_A_DIE, Box, Reading, Tray
from dicetable_vision.recognition.preprocess import Array

USE_CORNERS = "put a die in each corner of the tray"
TRAY_CUT_OFF = "a die is cut off: move or raise the camera"
OPTIONAL_ADVICE = (USE_CORNERS, TRAY_CUT_OFF)
"""The advice that is only about the area. With dice in view, an aim can be kept despite it."""

DARK_LEVEL = 60
"""The level, out of 255, that a usable picture's brightest spots exceed. Black felt is no fault."""
SMALLEST_DIE_PIXELS = 36
"""The side of a die's box. Below this, pips run together."""
SHARP_SHARE = 0.3
"""How much of a die's contrast its edges cross in a 48th of its side, when in focus."""
SPREAD_DIES = 4.0
"""The smallest tray, in dice between its corner dice, both across and down."""
MARGIN_DIES = 0.75
"""The margin round the corner dice, in dice, since they lean outward and few trays sit square."""
SYMMETRY = 0.1
"""How far a die may be from a true corner, over its distance from the middle: the view slants."""
SQUARE_ON = 0.08
"""The steepest slope of a tray's side, if only three dice mark it. LCR comes with no more."""
THREE_DICE_SHARE = 0.25
"""The least of the picture that three dice must span, as they form a corner more often by luck."""

_DIE_PIXELS = 48


def advise(frame: Frame, reading: Reading) -> str | None:
    """Return the first thing to put right, short enough for the panel, or None if all is well."""
    if np.percentile(shrunk(frame, 160).max(axis=2), 99.8) < DARK_LEVEL:
        return "too dark: add a lamp"
    if not (boxes := _boxes(reading)):
        return USE_CORNERS
    if _die_side(boxes) < SMALLEST_DIE_PIXELS:
        return "dice too small: lower the camera"
    if median(_sharpness(frame, box) for box in boxes) < SHARP_SHARE:
        return "blurred: focus the lens, or raise it"
    if any(die.doubt == CUT_OFF for die in reading.dice):
        return TRAY_CUT_OFF
    return USE_CORNERS if _corners(frame, boxes) is None else None


def propose_tray(frame: Frame, reading: Reading) -> Tray | None:
    """Return the area whose corners the dice mark, else the whole picture; None without dice.

    Dice that lie anyhow never crop the picture, since later throws would land outside.
    """
    if not (boxes := _boxes(reading)):
        return None
    height, width = frame.shape[:2]
    side = _die_side(boxes)
    if (corners := _corners(frame, boxes)) is None:
        return Tray(die_size=side / width)
    margin = (0.5 + MARGIN_DIES) * side
    edges = np.concatenate((corners.min(0) - margin, corners.max(0) + margin))
    left, top, right, bottom = np.clip(edges / (width, height, width, height), 0, 1).tolist()
    return Tray((left, top, right, bottom), side / width)


def _boxes(reading: Reading) -> list[Box]:
    """Return the dice's boxes. Doubtful things count only if there are too few dice without."""
    certain = [die.box for die in reading.dice if die.doubt != NOT_A_DIE]
    return certain if len(certain) >= 3 else [die.box for die in reading.dice]


def _die_side(boxes: list[Box]) -> float:
    return median((right - left + bottom - top) / 2 for left, top, right, bottom in boxes)


def _corners(frame: Frame, boxes: list[Box]) -> Array | None:
    """Return the centres of the outermost dice, if they mark out a tray.

    They do if they lie in opposite pairs, equally far from their middle: the corners of a
    rectangle or a hexagon, or four points on the rim of a round tray.
    """
    centres = np.array(boxes, np.float32).reshape(-1, 2, 2).mean(1)
    outer = cv2.convexHull(centres).reshape(-1, 2)
    corners = _with_fourth_corner(outer, frame) if len(outer) == 3 else outer
    if corners is None or len(corners) < 4 or len(corners) % 2:
        return None
    if min(cv2.minAreaRect(corners)[1]) < SPREAD_DIES * _die_side(boxes):
        return None
    spokes = corners - corners.mean(0)
    lengths = np.linalg.norm(spokes, axis=1)
    lopsided = np.linalg.norm(spokes + np.roll(spokes, len(spokes) // 2, axis=0), axis=1) / 2
    error = max(lopsided.max(), np.abs(lengths - lengths.mean()).max())
    return corners if error <= SYMMETRY * lengths.mean() else None


def _with_fourth_corner(three: Array, frame: Frame) -> Array | None:
    for turn in range(3):
        before, corner, after = np.roll(three, turn, axis=0)
        sides = np.abs([before - corner, after - corner])
        square_on = (sides.min(1) <= SQUARE_ON * sides.max(1)).all()
        if square_on and sides.max(0).prod() >= THREE_DICE_SHARE * frame[..., 0].size:
            return np.array([before, corner, after, before + after - corner])
    return None


def _sharpness(frame: Frame, box: Box) -> float:
    left, top, right, bottom = (max(0, edge) for edge in box)
    die = cv2.cvtColor(frame[top : bottom + 1, left : right + 1], cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(die, (_DIE_PIXELS, _DIE_PIXELS), interpolation=cv2.INTER_AREA)
    steps = np.abs(np.diff(grey.astype(np.float32)))
    darkest, lightest = np.percentile(grey, (2, 98))
    return float(np.percentile(steps, 99) / max(lightest - darkest, 1))
