"""Looks back through the last few seconds of frames for how a die reached its place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box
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
WITHIN_A_FRAME = 1.2
"""How far a hand may be from a die that it has only just let go of."""
FINGERTIP = 0.5
"""More than the blur of a die that is about to stop."""
DISPLACED = 0.2
"""Of a die, outside its final place: more than its outline wavers by."""
HIDDEN = 0.3
LAST_ROLL_S = 0.3


@dataclass(frozen=True)
class Moment:
    """What is remembered of one frame."""

    time: float
    logs: Frame
    things: Frame
    shade: Frame
    hands: Frame
    has_hand: bool
    moving: bool
    """Something has moved since the frame before."""

    def has_hand_in(self, surroundings: Window) -> bool:
        return self.has_hand and share(self.hands, surroundings) > TOUCHING_SHARE

    def has_shade_in(self, surroundings: Window) -> bool:
        return share(self.shade, surroundings) > TOUCHING_SHARE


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
    rolling: bool = False
    """It was seen on its way there, by itself."""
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
        shaded = any(each.has_shade_in(near) or each.hands[near].any() for each in (moment, first))
        free &= first.time - moment.time <= LONGEST_GAP_S
        rolling = self._was_seen_rolling(box, first.time if free else moment.time + 0.01)
        if shaded or self._has_company(box, first):
            free &= rolling
        moves = [each for each in self._moments if each.moving and each.time >= moment.time]
        sudden = len(moves) == 1 and not (moment.has_hand or first.has_hand)
        return Landing(moment.time, first.time, free, shaded, rolling, sudden)

    def _is_handled(self, box: Box, moment: Moment) -> bool:
        excess = self._excess(moment, self._viewport.window(box, NEAR))
        if moment.has_hand_in(self._viewport.window(box, REACH)):
            return excess > 0
        around = self._viewport.window(box, WITHIN_A_FRAME)
        return excess > FINGERTIP and (moment.has_shade_in(around) or moment.has_hand_in(around))

    def _has_company(self, box: Box, moment: Moment) -> bool:
        return self._excess(moment, self._viewport.window(box, WITHIN_A_FRAME)) > FINGERTIP

    def _was_seen_rolling(self, box: Box, until: float) -> bool:
        """Whether the die was seen whole, by itself and on its way, just before it stopped."""
        around, die = self._viewport.window(box, WITHIN_A_FRAME), self._viewport.die_side**2
        elsewhere = 1 - cv2.dilate(self._dice[around], np.ones((3, 3), np.uint8))
        for moment in self._moments:
            if until - LAST_ROLL_S <= moment.time < until:
                loose = moment.things[around] & (1 - moment.hands[around])
                displaced = cv2.countNonZero(loose & elsewhere) / die
                missing = (cv2.countNonZero(self._dice[around]) - cv2.countNonZero(loose)) / die
                if displaced >= DISPLACED and missing <= HIDDEN:
                    return True
        return False

    def _excess(self, moment: Moment, window: Window) -> float:
        """How much more than the dice there was in a window, unless it was other dice going by."""
        everywhere = cv2.countNonZero(moment.things) - cv2.countNonZero(self._dice)
        here = cv2.countNonZero(moment.things[window]) - cv2.countNonZero(self._dice[window])
        return min(here, everywhere) / self._viewport.die_side**2
