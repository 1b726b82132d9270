"""Keeps the background true through changes of light, things left lying and a knocked camera."""

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.background import Background
from dicetable_vision.watcher.landing import Moment
from dicetable_vision.watcher.landmarks import Landmarks
from dicetable_vision.watcher.view import WHOLE
from dicetable_vision.watcher.viewport import Viewport

SCENERY_S = 4.0
"""What reaches into the view and lies still for this long is no hand, or may be taken for none."""
NEW_EDGE = 0.12
"""Contrast, as a logarithm, that the outline of a real thing adds."""
OUTLINED_SHARE = 0.2
"""Of a real thing's outline, at least, is an edge that the background lacks."""
PAUSE_S = 0.9
"""Nothing new is taken in sooner. A hand that hardly shows may only have paused."""
FELT_DICE = 1.5
"""This many dice inside the tray's area, there is only felt."""
UPDATE_S = 0.75
"""Between looks at a tray that stays still."""

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_AROUND_HANDS = np.ones((9, 9), np.uint8)


class Aim:
    """Notices that the camera no longer points where it did."""

    def __init__(self) -> None:
        self.knocked = False
        self._landmarks: Landmarks | None = None

    def check(self, view: Frame, dice: Frame) -> bool:
        """Takes a still view and a mask of its dice, and says whether `knocked` has changed."""
        self._landmarks = self._landmarks or Landmarks(view, dice > 0)
        before, self.knocked = self.knocked, self._landmarks.shifted(view, dice > 0, WHOLE)
        return self.knocked != before


class Scenery:
    def __init__(self, view: Frame, viewport: Viewport, aim: Aim) -> None:
        self.background = Background(view)
        self._felt, self._aim = viewport.floor(FELT_DICE), aim
        self._still_for = np.zeros(view.shape[:2], np.float32)
        """Seconds for which each pixel has shown a hand that was not moving."""
        self._updated_at = float("-inf")

    @property
    def is_known(self) -> bool:
        """Until a still view has been taken in, the background may have dice in it."""
        return self._updated_at > float("-inf")

    def is_due(self, still_since: float, now: float) -> bool:
        return self._updated_at < still_since or now - self._updated_at >= UPDATE_S

    def take_in(self, moment: Moment, view: Frame, dice: Frame, still_since: float) -> bool:
        """Learns from a still view and a mask of its dice. True if a hand proved to be none."""
        now, hands = moment.time, moment.hands
        first = not self.is_known
        seconds, self._updated_at = now - max(still_since, self._updated_at), now
        self._still_for = (self._still_for + np.float32(seconds)) * hands
        if first:
            self.background.paint_out(dice)
        shifted = (first or self._aim.knocked or hands.any()) and self._aim.check(view, dice)
        if shifted:
            hands = np.zeros_like(hands)
        real = self.real(hands, view, dice)
        keep = cv2.dilate(real, _AROUND_HANDS)
        if not (first or shifted or now - still_since >= PAUSE_S):
            stale = (
                moment.things
                & (1 - dice)
                & (1 - self.real(moment.things & (1 - dice), view, dice, unless_stale=True))
            )
            keep |= 1 - cv2.dilate(stale, _AROUND_HANDS)
        if not keep.all():
            self.background.update(view, moment.things, dice | keep)
        return bool((moment.hands > keep).any())

    def real(self, hands: Frame, view: Frame, dice: Frame, *, unless_stale: bool = False) -> Frame:
        """Leaves out patches of light, the places of things that have left, and what has stayed.

        Only the plain felt shows whether a thing has an outline, so what lies outside it passes.
        """
        real = np.zeros_like(hands)
        if not hands.any():
            return real
        felt = np.zeros_like(hands)
        felt[self._felt] = 1
        felt &= 1 - cv2.dilate(dice, _NEIGHBOURS, iterations=2)
        gained, uncovered = self.background.edges_gained(view), self.background.uncovered(view)
        count, labels = cv2.connectedComponents(hands)
        for label in range(1, count):
            hand = (labels == label).view(np.uint8)
            outline = cv2.morphologyEx(hand, cv2.MORPH_GRADIENT, _NEIGHBOURS) & felt
            edges = gained[outline > 0]
            drawn, erased = np.count_nonzero(edges > NEW_EDGE), np.count_nonzero(edges < -NEW_EDGE)
            stayed = cv2.mean(self._still_for, hand)[0] >= SCENERY_S
            outlined = unless_stale or drawn >= OUTLINED_SHARE * np.count_nonzero(outline)
            has_left = erased > drawn or cv2.mean(uncovered, hand)[0] > 0.5
            if outlined and not (has_left or stayed):
                real |= hand
        return real
