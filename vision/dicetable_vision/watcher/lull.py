"""Tells at a glance that a tray at rest is still as it was, for a fraction of a view's cost."""

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.movement import grey_logs
from dicetable_vision.watcher.viewport import Viewport

LONGEST_S = 5.0
"""Then the tray is looked at in full again, in case a glance has missed something."""


class Lull:
    """Any change ends it, a shadow included: what the change means is for a full view to say."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._logs: Frame = np.empty(0)
        self._until = float("-inf")

    def begin(self, frame: Frame, now: float) -> None:
        self._logs, self._until = self._glance(frame), now + LONGEST_S

    def lasts(self, frame: Frame, now: float, step: float) -> bool:
        """`step` is the least change that the camera's noise does not make."""
        if now < self._until and cv2.norm(self._glance(frame), self._logs, cv2.NORM_INF) > step:
            self._until = now
        return now < self._until

    def _glance(self, frame: Frame) -> Frame:
        return grey_logs(self._viewport.glance(frame))
