"""Judges how a camera is set up, and proposes the tray's area from dice put in its corners."""

from statistics import median

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame, shrunk
from dicetable_vision.reading import Box, Reading, Tray
from dicetable_vision.watcher.sizing import die_size

DARK_LEVEL = 60
"""Of 255: the brightest spots of a usable picture are above this. Black felt is no fault."""
SMALLEST_DIE_PIXELS = 36
"""The side of a die's box. Below this, pips run together."""
SHARP_SHARE = 0.3
"""How much of a die's contrast its edges cross in a 48th of its side, when in focus."""
SPREAD_DIES = 4.0
"""Dice this many sides apart, both across and down, mark the corners of a tray."""
MARGIN_DIES = 0.75
"""Around the corner dice: a die against the wall leans outward, and few trays sit square."""

_DIE_PIXELS = 48


def advise(frame: Frame, reading: Reading) -> str | None:
    """The first thing to put right, short enough for the panel. None if all is well."""
    if np.percentile(shrunk(frame, 160).max(axis=2), 99.8) < DARK_LEVEL:
        return "too dark: add a lamp"
    size = die_size(reading, frame)
    if size is None:
        return "put dice in the tray's corners"
    if size * frame.shape[1] < SMALLEST_DIE_PIXELS:
        return "dice too small: lower the camera"
    if median(_sharpness(frame, die.box) for die in reading.dice) < SHARP_SHARE:
        return "blurred: focus the lens, or raise it"
    return None


def propose_tray(frame: Frame, reading: Reading) -> Tray | None:
    """The area that the dice span, or the whole picture if they lie together."""
    size = die_size(reading, frame)
    if size is None:
        return None
    height, width = frame.shape[:2]
    side = size * width
    lefts, tops, rights, bottoms = zip(*(die.box for die in reading.dice), strict=True)
    if min(max(lefts) - min(lefts), max(tops) - min(tops)) < SPREAD_DIES * side:
        return Tray(die_size=size)
    margin = MARGIN_DIES * side
    area = (
        max(0.0, (min(lefts) - margin) / width),
        max(0.0, (min(tops) - margin) / height),
        min(1.0, (max(rights) + margin) / width),
        min(1.0, (max(bottoms) + margin) / height),
    )
    return Tray(area, size)


def _sharpness(frame: Frame, box: Box) -> float:
    left, top, right, bottom = (max(0, edge) for edge in box)
    die = cv2.cvtColor(frame[top : bottom + 1, left : right + 1], cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(die, (_DIE_PIXELS, _DIE_PIXELS), interpolation=cv2.INTER_AREA)
    steps = np.abs(np.diff(grey.astype(np.float32)))
    darkest, lightest = np.percentile(grey, (2, 98))
    return float(np.percentile(steps, 99) / max(lightest - darkest, 1))
