"""Corners of the scenery, which stay put unless the camera is moved."""

from collections.abc import Iterable
from itertools import accumulate

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box
from dicetable_vision.watcher.view import DIE_MARGIN, Area, area_of, mask_of, view_of

DRIFT_PIXELS = 4
"""A landmark within this many of the view's pixels of its old place has not moved."""
FEWEST = 4
"""With fewer landmarks than this, as on bare felt, there is no telling."""
STAYING_SHARE = 0.2
"""A hand, or another part of the table, hides many landmarks. Only a knock moves them all."""

_RIM = 0.06
"""The margin round the tray's area, as a share of the picture."""
_MOST = 120
_APART_PIXELS = 22
_RADIUS = 8
_SHARPNESS = 1.5e-4
"""The least corner strength, on OpenCV's scale. Sensor noise stays well under it."""
_LIKENESS = 0.8
_CONTRAST = 4.0
"""The spread of grey levels under which a view is too dark or blank to be compared."""


class Landmarks:
    """The fixed features of `view`. `dice` is a mask of what may move in it."""

    def __init__(self, view: Frame, dice: Frame) -> None:
        self._grey = _grey(view)
        reach = _RADIUS + DRIFT_PIXELS + 1
        near_dice = cv2.dilate(dice.astype(np.uint8), np.ones((2 * _RADIUS + 1,) * 2, np.uint8))
        sharp = cv2.cornerMinEigenVal(self._grey, 5) > _SHARPNESS
        usable = (sharp & (near_dice == 0)).astype(np.uint8)
        usable[:reach] = usable[-reach:] = usable[:, :reach] = usable[:, -reach:] = 0
        corners = cv2.goodFeaturesToTrack(
            self._grey, _MOST, 0.001, _APART_PIXELS, mask=usable, blockSize=5
        )
        self._places = [] if corners is None else corners.reshape(-1, 2).astype(int).tolist()

    def shifted(self, view: Frame, dice: Frame, area: Area) -> bool:
        """Whether `view` is seen from somewhere else."""
        if view.shape[:2] != self._grey.shape:
            return True
        grey = _grey(view)
        places = [(x, y) for x, y in self._places if not dice[y, x]]
        # The tray travels with the camera, so its own landmarks outrank the table's.
        left, top, right, bottom = area
        tray = mask_of([(left - _RIM, top - _RIM, right + _RIM, bottom + _RIM)], view)
        if len(on_tray := [(x, y) for x, y in places if tray[y, x]]) >= FEWEST:
            places = on_tray
        if len(places) < FEWEST or grey.std() < _CONTRAST:
            return False
        staying = accumulate(self._stays(grey, x, y) for x, y in places)
        return not any(count >= STAYING_SHARE * len(places) for count in staying)

    def _stays(self, grey: Frame, x: int, y: int) -> bool:
        # One pixel further is searched: a best match out there is on its way to somewhere else.
        around = _square(grey, x, y, _RADIUS + DRIFT_PIXELS + 1)
        scores = cv2.matchTemplate(around, _square(self._grey, x, y, _RADIUS), cv2.TM_CCOEFF_NORMED)
        return bool(scores[1:-1, 1:-1].max() >= max(_LIKENESS, scores.max()))


def _grey(view: Frame) -> Frame:
    return cv2.GaussianBlur(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), (3, 3), 0)


def _square(grey: Frame, x: int, y: int, radius: int) -> Frame:
    return grey[y - radius : y + radius + 1, x - radius : x + radius + 1]


class KnockDetector:
    """Notices that the camera no longer points where it did at the first frame that it checked."""

    def __init__(self, area: Area) -> None:
        self.knocked = False
        self._area = area
        self._landmarks: Landmarks | None = None

    def check(self, frame: Frame, dice: Iterable[Box]) -> bool:
        """Takes a still frame and the dice in it, and says whether `knocked` has changed."""
        view = view_of(frame)
        mask = mask_of((area_of(box, frame, DIE_MARGIN) for box in dice), view)
        self._landmarks = self._landmarks or Landmarks(view, mask)
        before, self.knocked = self.knocked, self._landmarks.shifted(view, mask, self._area)
        return self.knocked != before
