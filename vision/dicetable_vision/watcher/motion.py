"""Whether anything in the tray is moving."""

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.view import in_logs

STEP = 0.2
"""A pixel has changed when it is this much lighter or darker, as a natural logarithm."""
CHANGED_PIXELS = 8
"""Counted in each colour. A small die that tips over changes several times as many."""
RELIT = 0.25
"""A change of the whole picture's light, as a logarithm, that is worth a new reading."""
TWITCH_PIXELS = 4
"""How far the whole view may shift or swell, as a lens refocuses, without anything moving."""
NOISE_MEDIANS = 7
"""A sensor's noise stays within this many times its median: nearly five standard deviations."""
MOST_NOISE = 48
"""Levels. A greater change is never put down to noise, or a pattern sliding by could be."""

_SHADOW_PIXELS = 13
"""Changes that are smooth over this distance are light, not things."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 1e-3)


class Stillness:
    """A spell without movement. Each view is compared with its first, so a slow creep adds up."""

    def __init__(self, view: Frame, now: float) -> None:
        self.since = now
        self.views = 1
        self._first = view
        self._logs = in_logs(view)
        # A pixel may take any neighbour's value: edges shimmer, and tables shake.
        self._lightest = cv2.dilate(self._logs, _NEIGHBOURS)
        self._darkest = cv2.erode(self._logs, _NEIGHBOURS)

    def holds(self, view: Frame) -> bool:
        """Whether the spell goes on with this view."""
        self.views += 1
        if view.shape != self._first.shape:
            return False
        if not self._differs(view):
            return True
        steadied = _steadied(view, self._first)
        return steadied is not None and not self._differs(steadied)

    def _differs(self, view: Frame) -> bool:
        logs = in_logs(view)
        change = logs - self._logs
        if np.count_nonzero(np.abs(change) > STEP) < CHANGED_PIXELS:
            return False
        if abs(float(change.mean())) > RELIT:
            return True
        evened = logs - cv2.blur(change, (_SHADOW_PIXELS, _SHADOW_PIXELS))
        beyond = np.maximum(evened - self._lightest, self._darkest - evened)
        inside = slice(TWITCH_PIXELS, -TWITCH_PIXELS)  # a twitch brings new things over the edge
        changed = (beyond > STEP) & _above_noise(view, self._first)
        return bool(np.count_nonzero(changed[inside, inside]) >= CHANGED_PIXELS)


def _above_noise(view: Frame, first: Frame) -> Frame:
    """Noise is measured, since a cheap camera in a dim room has many times that of a good one."""
    change = view.astype(np.float32) - first
    change = np.abs(change - cv2.blur(change, (_SHADOW_PIXELS, _SHADOW_PIXELS)))
    above: Frame = change > min(NOISE_MEDIANS * float(np.median(change[::4, ::4])), MOST_NOISE)
    return above


def _steadied(view: Frame, first: Frame) -> Frame | None:
    """`view` laid over `first`, if no more than a twitch lies between them."""
    before, after = (cv2.pyrDown(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)) for each in (first, view))
    unmoved = np.eye(2, 3, dtype=np.float32)
    try:
        _, warp = cv2.findTransformECC(before, after, unmoved.copy(), cv2.MOTION_AFFINE, _ALIGNING)
    except cv2.error:  # its way of saying that they do not match
        return None
    warp[:, 2] *= 2
    height, width = view.shape[:2]
    corners = np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
    if np.abs((warp - unmoved) @ corners).max() > TWITCH_PIXELS:
        return None
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(view, warp, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
