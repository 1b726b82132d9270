"""Cuts and shrinks pictures for the networks, in the same way for training and for reading."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from dicetable_vision.media.frames import halved

Array: TypeAlias = NDArray[Any]
Resize: TypeAlias = Callable[[Array, int, int], Array]

OUTSIDE = 114
"""The grey that stands for whatever lies beyond a picture's edge."""
VIEW_SIDE = 48
"""The side of the classifier's view of a die, in pixels."""
VIEW_SPAN = 1.15
"""How many of the die's boxes that view is wide."""


class Place(NamedTuple):
    """The centre and size of a die's box, in pixels."""

    x: float
    y: float
    width: float
    height: float

    @property
    def size(self) -> float:
        return float((self.width * self.height) ** 0.5)


def resized(picture: Array, width: int, height: int) -> Array:
    """Resize much as INTER_AREA does, but several times faster."""
    while min(picture.shape[1] / width, picture.shape[0] / height) > 5:
        picture = halved(picture)
    if max(picture.shape[1] / width, picture.shape[0] / height) > 1.3:
        return halved(cv2.resize(picture, (2 * width, 2 * height)))
    return cv2.resize(picture, (width, height))


def cut(picture: Array, place: Place, span: float, side: int, resize: Resize = resized) -> Array:
    """Return a square crop `span` boxes wide, which also undoes a stretched frame."""
    width, height = max(2, round(place.width * span)), max(2, round(place.height * span))
    left, top = round(place.x - width / 2), round(place.y - height / 2)
    inside = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if inside.shape[:2] == (height, width):
        return resize(inside, side, side)
    square = np.full((side, side, 3), OUTSIDE, np.uint8)
    x, y = round(max(-left, 0) * side / width), round(max(-top, 0) * side / height)
    across = min(round(inside.shape[1] * side / width), side - x)
    down = min(round(inside.shape[0] * side / height), side - y)
    if across > 0 and down > 0:
        square[y : y + down, x : x + across] = resize(inside, across, down)
    return square


def turned(crop: Array, degrees: float, zoom: float) -> Array:
    """Return a square crop turned, as a classifier's view. At `zoom` 1 the crop fills it."""
    middle = (len(crop) - 1) / 2
    scale = 2 * VIEW_SIDE * zoom / len(crop)
    matrix: Array = cv2.getRotationMatrix2D((middle, middle), degrees, scale)
    matrix[:, 2] += VIEW_SIDE - 0.5 - middle
    double = cv2.warpAffine(crop, matrix, (2 * VIEW_SIDE,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return halved(double)


def standardised(view: Array) -> Array:
    """Takes out a view's brightness and contrast, and keeps its colour."""
    mean, spread = cv2.meanStdDev(view.reshape(len(view), -1))
    # The 6 grey levels keep a blank view's noise from being blown up into pips.
    return (view.astype(np.float32) - float(mean[0, 0])) / (float(spread[0, 0]) + 6)
