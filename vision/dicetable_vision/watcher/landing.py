"""Looks back through the last few seconds of frames for how a die reached its place."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box
from dicetable_vision.watcher.movement import grey_logs
from dicetable_vision.watcher.viewport import Viewport, Window, share

TOUCHING_SHARE = 0.06
"""Of a die's surroundings: a fingertip at its side."""
BARE_SHARE = 0.2
"""Of a die's box. With less than this in it, no die is there."""
LONGEST_GAP_S = 0.45
"""Between frames. In a longer gap a hand could have come and gone unseen."""

# Distances are in sides of a die, and areas in its box.
REACH = 0.3
"""How far a die's surroundings go."""
NEAR = 0.7
"""How far a finger that pushes a die is seen from it."""
WITHIN_A_FRAME = 1.2
"""How far a hand may be from a die that it has only just let go of."""
FINGERTIP = 0.5
"""More than the blur of a die that is about to stop."""
DISPLACED = 0.2
"""Of a die, outside its final place: more than its outline wavers by."""
HIDDEN = 0.3
"""Of a die: what blur takes away. If more is missing, something is over it."""
LAST_ROLL_S = 0.3
"""In this time before it stops, a die is near its place."""
OPEN_S = 0.16
"""A die that a finger has pushed does not go on for this long by itself."""
SAME_COLOUR = 0.85
"""A cosine. Knuckles of a die's size are seldom of its colour too."""


@dataclass(frozen=True)
class Moment:
    """What is remembered of one frame."""

    time: float
    view: Frame
    things: Frame
    shade: Frame
    hands: Frame
    has_hand: bool
    moving: bool
    """Something has moved since the frame before."""

    @property
    def logs(self) -> Frame:
        """Worked out when asked for, since it would take as much room as all the rest."""
        return grey_logs(self.view)

    def has_hand_in(self, surroundings: Window) -> bool:
        return self.has_hand and share(self.hands, surroundings) > TOUCHING_SHARE

    def has_shade_in(self, surroundings: Window) -> bool:
        return share(self.shade, surroundings) > TOUCHING_SHARE

    def is_clear_in(self, surroundings: Window) -> bool:
        return not (self.has_shade_in(surroundings) or self.hands[surroundings].any())

    def colour_of(self, mask: Frame, window: Window) -> Frame:
        """How part of a window differs from the felt there. Blur and shade only scale that."""
        view, felt = self.view[window], 1 - self.things[window]
        return np.subtract(cv2.mean(view, mask), cv2.mean(view, felt))[:3]


@dataclass(frozen=True)
class Landing:
    """How a die reached its place. Times are in seconds."""

    absent_at: float
    """When the place was last seen without it."""
    seen_at: float
    """When it was first seen lying there."""
    free: bool = False
    """It came to rest by itself."""
    shaded: bool = False
    """In a shadow, which may have been a hand of the felt's own colour."""
    bare_at: float = -math.inf
    """When the place was last seen empty, with no hand or shadow near that could have hidden it."""
    rolling: bool = False
    """It was seen on its way there by itself, or too many frames were lost to tell."""
    in_the_open: bool = False
    """And that for some time, clear of every hand and shadow."""
    sudden: bool = False
    """It came between two frames in which nothing else moved, and no hand was in view."""


class Hindsight:
    """Once the dice are known, whatever else was in an earlier frame was a hand.

    That is surer than what could be told at the time, when three dice in a heap look like
    fingers, and fingers cut off by a rim of their own colour look like dice. `dice` is a mask of
    all that now lies in the tray.
    """

    def __init__(self, moments: Sequence[Moment], viewport: Viewport, dice: Frame) -> None:
        self._moments, self._viewport, self._dice = moments, viewport, dice
        # Another table beside the tray, or a hand at rest on its rim, has done nothing.
        idle = reduce(cv2.bitwise_and, (moment.things for moment in moments))
        self._lying: Frame = cv2.bitwise_or(dice, idle)

    def landing(self, box: Box, shows_it: Callable[[Frame], bool]) -> Landing:
        first, free = self._moments[-1], True
        for moment in reversed(self._moments):
            if shows_it(moment.logs):
                first, free = moment, True
            elif self._is_handled(box, moment):
                free = False
            else:
                break
        else:
            return Landing(self._moments[0].time, first.time)
        near = self._viewport.window(box, NEAR)
        shaded = not (moment.is_clear_in(near) and first.is_clear_in(near))
        sightings = self._on_its_way(
            box, first.time if free else math.nextafter(moment.time, math.inf)
        )
        if shaded or self._has_company(box, first):
            free &= bool(sightings)
        unseen = free and first.time - moment.time > LONGEST_GAP_S
        last_roll = (each for each in self._moments if 0 <= first.time - each.time <= OPEN_S)
        around = self._viewport.window(box, WITHIN_A_FRAME)
        in_the_open = bool(sightings) and all(each.is_clear_in(around) for each in last_roll)
        moves = [each for each in self._moments if each.moving and each.time >= moment.time]
        sudden = len(moves) == 1 and not (moment.has_hand or first.has_hand)
        return Landing(
            absent_at=moment.time,
            seen_at=first.time,
            free=free and not unseen,
            shaded=shaded,
            bare_at=self._last_bare(box, moment.time),
            rolling=bool(sightings) or unseen,
            in_the_open=in_the_open,
            sudden=sudden,
        )

    def _last_bare(self, box: Box, until: float) -> float:
        """Two frames must agree, since a hand of the felt's colour is easily missed in one."""
        place, near = self._viewport.window(box), self._viewport.window(box, NEAR)

        def is_bare(moment: Moment) -> bool:
            return share(moment.things, place) < BARE_SHARE and moment.is_clear_in(near)

        earlier = pairwise(each for each in reversed(self._moments) if each.time <= until)
        return next((pair[0].time for pair in earlier if all(map(is_bare, pair))), -math.inf)

    def _is_handled(self, box: Box, moment: Moment) -> bool:
        excess = self._excess(moment, self._viewport.window(box, NEAR))
        if moment.has_hand_in(self._viewport.window(box, REACH)):
            return excess > 0
        around = self._viewport.window(box, WITHIN_A_FRAME)
        return excess > FINGERTIP and (moment.has_shade_in(around) or moment.has_hand_in(around))

    def _has_company(self, box: Box, moment: Moment) -> bool:
        return self._excess(moment, self._viewport.window(box, WITHIN_A_FRAME)) > FINGERTIP

    def _on_its_way(self, box: Box, until: float) -> list[Moment]:
        """The frames, just before it stopped, that show the die whole and not yet in its place."""
        around, die = self._viewport.window(box, WITHIN_A_FRAME), self._viewport.die_side**2
        dice = self._dice[around]
        elsewhere = 1 - cv2.dilate(dice, np.ones((3, 3), np.uint8))
        colour = self._moments[-1].colour_of(dice, around)

        def shows_it(moment: Moment) -> bool:
            loose = moment.things[around] & (1 - moment.hands[around])
            return bool(
                np.count_nonzero(loose & elsewhere) >= DISPLACED * die
                and np.count_nonzero(loose) >= np.count_nonzero(dice) - HIDDEN * die
                and _cosine(moment.colour_of(loose, around), colour) >= SAME_COLOUR
            )

        recent = (each for each in self._moments if until - LAST_ROLL_S <= each.time < until)
        return [each for each in recent if shows_it(each)]

    def _excess(self, moment: Moment, window: Window) -> float:
        """How much more than the dice there was in a window, unless it was other dice going by."""
        everywhere = cv2.countNonZero(moment.things) - cv2.countNonZero(self._lying)
        here = cv2.countNonZero(moment.things[window]) - cv2.countNonZero(self._lying[window])
        return min(here, everywhere) / self._viewport.die_side**2


def _cosine(one: Frame, other: Frame) -> float:
    return float(one @ other / max(np.linalg.norm(one) * np.linalg.norm(other), 1.0))
