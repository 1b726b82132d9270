"""The tray as it looks with nothing in it, and what differs from that by more than light.

Nothing here knows the colour of skin or felt: a glove, a sleeve and a cup are found as a hand is.
"""

from functools import reduce

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.movement import contrast, grey_logs, sharp_change, stands_out
from dicetable_vision.watcher.view import in_logs
from dicetable_vision.watcher.viewport import Window

RECOLOURED = 0.1
"""Radians between two colours. A shadow is rarely tinted by more."""
TINGED = 0.035
"""Radians. Enough for the rest of an arm that has been seen crossing the rim."""
TINT_OF_SHADE = 0.2
"""Radians more for all of the light lost, since a deeper shadow can be more tinted."""
FRINGE_SHARE = 0.3
"""Of what is plainly seen. Less tinge than this is only its blurred edges."""
BRIGHTER = 1.25
"""Times the background. No shadow makes anything brighter."""
DARKER = 0.3
"""Times the background: deeper than a shadow in a lit room."""
SHADED = 0.8
"""Times the background: a shadow, or a hand of the felt's own colour."""
NOISE_LEVELS = 7.0
"""Added to each of those limits, which keeps noise in the dark from counting."""
SAME_LIGHT = 0.06
"""As a logarithm: pixels whose light has changed by this much alike are under one lamp."""
SHADE_RATE = 0.03
"""The share of a shadow that each update takes in. Most shadows leave again."""

_SUM = np.ones((1, 3), np.float32)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_FINGER = np.ones((5, 5), np.uint8)
_BROAD = np.ones((7, 7), np.uint8)
"""Wider than a die's own shadow."""
_SAMPLES = (slice(3, None, 7), slice(3, None, 7))
_DARK_LEVELS = 4.0


class Background:
    def __init__(self, view: Frame, floor: Window) -> None:
        self._rim = np.ones(view.shape[:2], np.uint8)
        self._rim[floor] = 0
        self._gain = np.zeros(3, np.float32)
        """How the light has changed since `_colours` was stored: a logarithm for each colour."""
        self._store(view.astype(np.float32))
        self._beneath = self._colours
        """What lies under the things that have become part of the background."""

    def compare(self, view: Frame, logs: Frame, step: float) -> tuple[Frame, Frame]:
        """Two masks: things that no light or shadow explains, and broad shade."""
        self._follow_light(view)
        seen = cv2.transform(view.astype(np.float32), np.diag(np.exp(-self._gain)))
        along = cv2.transform(seen * self._direction, _SUM)
        off_colour = cv2.transform(seen * seen, _SUM) - along * along
        allowed = RECOLOURED * along + NOISE_LEVELS
        unlike = (off_colour > allowed * allowed) | (along > self._most) | (along < self._least)
        edges = stands_out(sharp_change(logs, self._logs), self._contrast, step)
        things: Frame = cv2.morphologyEx(unlike.view(np.uint8) | edges, cv2.MORPH_OPEN, _NEIGHBOURS)
        things = self._with_whole_arms(things, along, off_colour)
        shade = (along < self._lit).view(np.uint8) & (1 - things)
        return things, cv2.morphologyEx(shade, cv2.MORPH_OPEN, _BROAD)

    def _with_whole_arms(self, things: Frame, along: Frame, off_colour: Frame) -> Frame:
        """Over wood or cardboard, most of a hand differs too little to be a thing by itself."""
        on_the_rim: Frame = things & self._rim
        if not cv2.countNonZero(on_the_rim):
            return things
        allowed = TINGED * along + TINT_OF_SHADE * np.maximum(self._length - along, 0)
        tinged: Frame = off_colour > (allowed + NOISE_LEVELS / 2) ** 2
        tinged = cv2.medianBlur(tinged.view(np.uint8), 3) & (1 - things)
        if cv2.countNonZero(tinged) < FRINGE_SHARE * cv2.countNonZero(things):
            return things
        # Fingers side by side are one hand.
        tinged = cv2.morphologyEx(tinged | on_the_rim, cv2.MORPH_CLOSE, _FINGER)
        grown = things | cv2.morphologyEx(tinged, cv2.MORPH_OPEN, _FINGER)
        count, labels = cv2.connectedComponents(grown)
        reaches_in = np.zeros(count, np.uint8)
        reaches_in[labels[on_the_rim.view(bool)]] = 1
        arms: Frame = reaches_in[labels]
        return things | arms

    def update(self, view: Frame, things: Frame, keep: Frame) -> None:
        """Takes in a still view and the `things` in it, except where `keep` is set."""
        seen, known = view.astype(np.float32), self._colours * np.exp(self._gain)
        shaded = cv2.transform(seen, _SUM) < (1 - SAME_LIGHT) * cv2.transform(known, _SUM)
        shaded &= cv2.dilate(things, _NEIGHBOURS, iterations=2) == 0
        rate = np.where(shaded, np.float32(SHADE_RATE), np.float32(1)) * (keep == 0)
        covers = (things > 0) & (keep == 0) & (self.uncovered(view) == 0)
        beneath = self._beneath * np.exp(self._gain)
        bare = (_apart(beneath, known) < NOISE_LEVELS) | (things > 0)
        colours = known + (seen - known) * rate[..., None]
        self._beneath = np.where((bare & ~covers & (keep == 0))[..., None], colours, beneath)
        self._gain[:] = 0
        self._store(colours)

    def uncovered(self, view: Frame) -> Frame:
        """A mask of where something that had become part of the background has left again."""
        seen = view * np.exp(-self._gain)
        now, before = (_apart(seen, each) for each in (self._colours, self._beneath))
        uncovered: Frame = before < now / 2
        return uncovered.view(np.uint8)

    def paint_out(self, dice: Frame) -> None:
        """Guesses the felt under dice that have lain there from the start."""
        colours = cv2.inpaint(cv2.convertScaleAbs(self._colours), dice, 2, cv2.INPAINT_TELEA)
        self._store(colours.astype(np.float32))
        self._beneath = self._colours

    def edges_gained(self, view: Frame) -> Frame:
        """How much sharper each pixel is than the background, in the colour that differs most."""
        known = in_logs(cv2.convertScaleAbs(self._colours * np.exp(self._gain)))
        now, then = (reduce(cv2.max, cv2.split(contrast(each))) for each in (in_logs(view), known))
        return cv2.subtract(now, then)

    def _store(self, colours: Frame) -> None:
        self._colours = colours
        length = np.sqrt(cv2.transform((colours + 1) ** 2, _SUM))
        self._direction = (colours + 1) / length[..., None]
        # A pixel may take a neighbour's brightness: edges shimmer, and tables shake.
        self._most = BRIGHTER * cv2.dilate(length, _NEIGHBOURS) + NOISE_LEVELS
        self._least = DARKER * cv2.erode(length, _NEIGHBOURS)
        self._length = length
        self._lit = SHADED * length
        self._logs = grey_logs(cv2.convertScaleAbs(colours))
        self._contrast = contrast(self._logs)
        self._samples = np.log(colours[_SAMPLES] + _DARK_LEVELS)

    def _follow_light(self, view: Frame) -> None:
        """Stays with the pixels that agreed last time, unless far more now agree on another."""
        changes = np.log(view[_SAMPLES] + np.float32(_DARK_LEVELS)) - self._samples
        agreeing, self._gain = _near(changes, self._gain)
        if agreeing < 1 / 3:
            others, gain = _near(changes, np.median(changes, axis=(0, 1)))
            if others >= 2 * agreeing:
                self._gain = gain


# numpy is slow along an axis as short as the three colours, so these two avoid it.


def _apart(one: Frame, other: Frame) -> Frame:
    """How far each pixel's colours differ, added up."""
    return cv2.transform(cv2.absdiff(one, other), _SUM)


def _near(changes: Frame, light: Frame) -> tuple[float, Frame]:
    """The share of the changes of colour that are the same as `light`, and their mean."""
    near = cv2.inRange(changes, light - SAME_LIGHT, light + SAME_LIGHT)
    count = cv2.countNonZero(near)
    mean = np.array(cv2.mean(changes, near)[:3], np.float32) if count else light
    return count / near.size, mean
