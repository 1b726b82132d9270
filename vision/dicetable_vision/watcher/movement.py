"""Where a view has changed in a way that light and shadow do not explain."""

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.view import in_logs
from dicetable_vision.watcher.viewport import Window

STEP = 0.11
"""A pixel has changed when it is this much lighter or darker, as a natural logarithm."""
NOISE_MEDIANS = 5.5
"""A cheap camera in a dim room needs a greater step: this many times its median change."""
MOST_NOISE = 0.35
"""A greater change is never put down to noise, or a pattern sliding by could be."""
SHIMMER = 0.25
"""Of the contrast around a pixel, allowed on top: what a shift by half a pixel makes."""
SHADOW_PIXELS = 7
"""Changes that are smooth over this distance are light, not things."""
FEWEST_TOGETHER = 3
"""Changed pixels, side by side. Noise comes in single pixels."""

_NEIGHBOURS = np.ones((3, 3), np.uint8)


def grey_logs(view: Frame) -> Frame:
    return in_logs(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY))


def contrast(logs: Frame) -> Frame:
    """The range of brightness among each pixel's neighbours, in each channel."""
    return cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, _NEIGHBOURS)


def sharp_change(logs: Frame, before: Frame) -> Frame:
    """How much each pixel differs between two views, soft shadows apart."""
    change = logs - before
    return cv2.absdiff(change, cv2.blur(change, (SHADOW_PIXELS, SHADOW_PIXELS)))


def stands_out(change: Frame, contrast_before: Frame, step: float) -> Frame:
    """A mask of the pixels whose change is more than noise and shimmer."""
    changed: Frame = change > step + SHIMMER * contrast_before
    return changed.view(np.uint8)


def differ(view: Frame, before: Frame) -> bool:
    """Whether anything has moved between two views."""
    if view.shape != before.shape:
        return True
    movement = Movement(grey_logs(before), 0.0)
    movement.add(grey_logs(view), 0.0)
    return bool(movement.latest.any())


class Movement:
    """When each part of the view last moved. Times are in seconds."""

    def __init__(self, logs: Frame, now: float) -> None:
        self._logs = logs
        self._moved_at = np.full(logs.shape, now, float)
        self.step = STEP
        """The least change that this camera's noise does not make."""
        self.latest: Frame = np.zeros(logs.shape, np.uint8)
        """A mask of what moved between the last two views."""
        self.unread: Frame = np.ones(logs.shape, np.uint8)
        """A mask of what has moved since the reader last saw it still."""

    def add(self, logs: Frame, now: float) -> None:
        change = sharp_change(logs, self._logs)
        samples = change[2::9, 2::9].ravel()
        noise = NOISE_MEDIANS * float(np.partition(samples, len(samples) // 2)[len(samples) // 2])
        self.step = min(max(STEP, noise), MOST_NOISE)
        before, self._logs = self._logs, logs
        if np.count_nonzero(change > self.step) < FEWEST_TOGETHER:  # As in most frames.
            self.latest = np.zeros_like(self.latest)
            return
        changed = stands_out(change, contrast(before), self.step)
        company = cv2.boxFilter(changed, -1, (3, 3), normalize=False)
        self.latest = changed & (company >= FEWEST_TOGETHER)
        np.copyto(self._moved_at, now, where=self.latest.view(bool))
        self.unread |= self.latest

    def note(self, window: Window, now: float) -> None:
        """Takes note of a movement too slight to have shown from one view to the next."""
        self._moved_at[window] = now
        self.unread[window] = 1

    def last_in(self, window: Window) -> float:
        return float(self._moved_at[window].max())

    def since(self, time: float) -> Frame:
        """A mask of what has moved after `time`."""
        moved: Frame = self._moved_at > time
        return moved.view(np.uint8)

    def around(self, time: float) -> Frame:
        """The same, with the inside of whatever has moved: only its edges change."""
        return cv2.dilate(self.since(time), np.ones((SHADOW_PIXELS, SHADOW_PIXELS), np.uint8))

    def mark_read(self, still_since: float) -> None:
        self.unread = self.since(still_since)
