"""A small copy of a whole picture, for comparing photos and for finding landmarks."""

from collections.abc import Iterable

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame, shrunk
from dicetable_vision.reading import Box

VIEW_SIDE = 320
"""The view's size in pixels. The smallest dice that can be read are still ten across."""
DIE_MARGIN = 0.3
"""The margin, as a share of a die's side, that takes in its sides and its darkest shadow."""

Area = tuple[float, float, float, float]
"""An area's left, top, right and bottom, in fractions of the picture."""
WHOLE: Area = (0.0, 0.0, 1.0, 1.0)

MOVED_LEVELS = 9
"""A pixel of a view has moved if it changes by this many grey levels more than its neighbours."""
NOISE_MEANS, MOST_NOISE_LEVELS = 6, 30
"""A dim camera needs a greater step: so many times its mean change, but no more than this."""
SHADOW_PIXELS = 7
"""A change that is smooth over this distance is light, and no thing."""

_NOISE_FLOOR = 24
"""Levels added before taking logarithms, so that noise in the dark is not a large ratio."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _NOISE_FLOOR)


def view_of(frame: Frame) -> Frame:
    return shrunk(frame, VIEW_SIDE)


def has_moved(grey: Frame, before: Frame) -> bool:
    """Says whether two grey views differ in a way that light, shadow and noise do not explain."""
    if grey.shape != before.shape:
        return True
    if cv2.norm(grey, before, cv2.NORM_INF) <= MOVED_LEVELS:
        return False
    change = cv2.subtract(grey, before, dtype=cv2.CV_16S)
    sharp = cv2.absdiff(change, cv2.blur(change, (SHADOW_PIXELS, SHADOW_PIXELS)))
    step = min(max(MOVED_LEVELS, NOISE_MEANS * cv2.mean(sharp)[0]), MOST_NOISE_LEVELS)
    return bool(np.count_nonzero(sharp > step) > 1)


def in_logs(view: Frame) -> Frame:
    """Takes logarithms, so that a change of light is one step for pale and dark things alike."""
    return cv2.LUT(view, _LOGARITHMS)


def area_of(box: Box, frame: Frame, margin: float = 0.0) -> Area:
    """A box of `frame`, grown on each side by `margin` times its size."""
    height, width = frame.shape[:2]
    left, top, right, bottom = box
    grow = margin * max(right - left, bottom - top)
    return (
        (left - grow) / width,
        (top - grow) / height,
        (right + grow) / width,
        (bottom + grow) / height,
    )


def window(area: Area, picture: Frame) -> tuple[slice, slice]:
    """The rows and columns of `picture` that `area` covers: at least one of each."""
    height, width = picture.shape[:2]
    left, top, right, bottom = area
    return _span(top, bottom, height), _span(left, right, width)


def mask_of(areas: Iterable[Area], picture: Frame) -> Frame:
    mask = np.zeros(picture.shape[:2], bool)
    for area in areas:
        mask[window(area, picture)] = True
    return mask


def _span(start: float, end: float, length: int) -> slice:
    first = min(max(round(start * length), 0), length - 1)
    return slice(first, max(round(end * length), first + 1))
