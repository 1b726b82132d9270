"""Keeps the background true through changes of light, and things that come to stay and go."""

from enum import Enum, auto

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.background import Background
from dicetable_vision.watcher.landing import Moment
from dicetable_vision.watcher.viewport import Viewport

SCENERY_S = 4.0
"""What reaches into the view and lies still for this long is no hand, or may be taken for none."""
PAUSE_S = 0.9
"""Nothing new is taken in sooner than this. A hand that hardly shows may only have paused."""
UPDATE_S = 0.75
"""Between looks at a tray that stays still."""
NEW_EDGE = 0.12
"""Contrast, as a logarithm, that the outline of a real thing adds."""
OUTLINED_SHARE = 0.2
"""Of a real thing's outline, at least, is an edge that the background lacks."""
RIM_DICE = 1.0
"""What lies further out than this, inside the tray's area, may be reaching in."""
FELT_DICE = 1.5
"""This many dice inside the tray's area, there is only felt."""

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_AROUND = np.ones((9, 9), np.uint8)


class Patch(Enum):
    """What a part of the view is that differs from the background."""

    THING = auto()
    LIGHT = auto()
    """It has no outline."""
    STALE = auto()
    """The background is out of date: something has left, or has come to stay."""


class Scenery:
    def __init__(self, view: Frame, viewport: Viewport) -> None:
        self.background = Background(view, viewport.floor(RIM_DICE))
        self._felt = viewport.floor(FELT_DICE)
        self._still_for = np.zeros(view.shape[:2], np.float32)
        """Seconds for which each pixel has shown a hand that was not moving."""
        self._updated_at = float("-inf")

    @property
    def is_known(self) -> bool:
        """Until a still view has been taken in, the background may have dice in it."""
        return self._updated_at > float("-inf")

    def is_due(self, still_since: float, now: float) -> bool:
        return self._updated_at < still_since or now - self._updated_at >= UPDATE_S

    def has_taken_in_all(self, moment: Moment, still_since: float) -> bool:
        """Whether this moment was taken in, and more like it would teach nothing."""
        waited = self._updated_at == moment.time >= still_since + PAUSE_S
        return waited and not (moment.hands.any() or moment.shade.any())

    def note_unchanged(self, now: float) -> None:
        self._updated_at = now

    def take_in(self, moment: Moment, dice: Frame, still_since: float, *, afresh: bool) -> bool:
        """Learns from a still view and a mask of its dice. True if a hand proved to be none.

        `afresh` takes all of it, as when the camera has been moved.
        """
        now, view, first = moment.time, moment.view, not self.is_known
        seconds, self._updated_at = now - max(still_since, self._updated_at), now
        self._still_for = (self._still_for + np.float32(seconds)) * moment.hands
        if first:
            self.background.paint_out(dice)
        if afresh:
            keep = np.zeros_like(dice)
        else:
            keep = cv2.dilate(self.select(Patch.THING, moment.hands, view, dice), _AROUND)
        if not (first or afresh or now - still_since >= PAUSE_S):
            stale = self.select(Patch.STALE, moment.things & (1 - dice), view, dice)
            keep = keep | (1 - cv2.dilate(stale, _AROUND))
        if not keep.all():
            self.background.update(view, moment.things, dice | keep)
        return bool((moment.hands > keep).any())

    def select(self, kind: Patch, mask: Frame, view: Frame, dice: Frame) -> Frame:
        """The patches of a mask that are of one kind.

        Only the plain felt shows whether a patch has an outline, so what lies outside it passes.
        """
        selected = np.zeros_like(mask)
        if not mask.any():
            return selected
        felt = np.zeros_like(mask)
        felt[self._felt] = 1
        felt &= 1 - cv2.dilate(dice, _NEIGHBOURS, iterations=2)
        gained, uncovered = self.background.edges_gained(view), self.background.uncovered(view)
        count, labels = cv2.connectedComponents(mask)
        for label in range(1, count):
            patch = (labels == label).view(np.uint8)
            outline = cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, _NEIGHBOURS) & felt
            if self._kind_of(patch, gained[outline > 0], uncovered) is kind:
                selected |= patch
        return selected

    def _kind_of(self, patch: Frame, edges: Frame, uncovered: Frame) -> Patch:
        drawn, erased = np.count_nonzero(edges > NEW_EDGE), np.count_nonzero(edges < -NEW_EDGE)
        has_left = erased > drawn or cv2.mean(uncovered, patch)[0] > 1 / 2
        if has_left or cv2.mean(self._still_for, patch)[0] >= SCENERY_S:
            return Patch.STALE
        return Patch.THING if drawn >= OUTLINED_SHARE * len(edges) else Patch.LIGHT
