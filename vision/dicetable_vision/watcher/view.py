"""A small copy of a whole picture, for comparing photos and for finding landmarks."""

from collections.abc import Iterable

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame, shrunk
from dicetable_vision.reading import Box

VIEW_SIDE = 320
"""Pixels. The smallest dice that can be read are still ten across."""
DIE_MARGIN = 0.3
"""Of a die's side: takes in its sides and the darkest of its shadow."""

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, in fractions of the picture."""
WHOLE: Area = (0.0, 0.0, 1.0, 1.0)

_NOISE_FLOOR = 24
"""Levels added before taking logarithms, so that noise in the dark is not a large ratio."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _NOISE_FLOOR)


def view_of(frame: Frame) -> Frame:
    return shrunk(frame, VIEW_SIDE)


def in_logs(view: Frame) -> Frame:
    """Here a change of light is the same step for pale and dark things alike."""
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
