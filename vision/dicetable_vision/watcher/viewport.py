"""The small copies of each frame that dice are followed in, and where a die lies in them."""

import math
from functools import lru_cache

import cv2

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box, Tray
from dicetable_vision.watcher.segmenter import CELL_PIXELS, VIEW_STEP

Window = tuple[slice, slice]
"""Rows and columns of a picture or a map."""
Corners = tuple[float, float, float, float]

DIE_PIXELS = 10
"""The side of a die's box in the view. It is the least at which the segmenter tells dice apart."""
FEWEST_PIXELS, MOST_PIXELS = 128 * 96, 192 * 144
"""These bound the view's area. It has the most while the size of the dice is not known."""
MARGIN_DICE = 0.5
"""This much is kept around the tray's area, so that an arm is seen on its way in."""
USUAL_DIE_SIZE = 1 / 14
"""A die is taken to be this share of the picture's width until one has been read."""


class Viewport:
    """Cuts the tray out of frames of one size. Its `detail` is twice as large as the view."""

    def __init__(self, frame: Frame, tray: Tray) -> None:
        self.frame_shape = frame.shape
        height, width = frame.shape[:2]
        self.die_side: float = (tray.die_size or USUAL_DIE_SIZE) * width
        """The side of a die's box, in pixels of the frame."""
        left, top, right, bottom = tray.area
        self.floor: Corners = (left * width, top * height, right * width, bottom * height)
        """The tray's area, in pixels of the frame."""
        whole = (0, 0, width, height)
        self._cut = _window(self.floor, MARGIN_DICE * self.die_side, whole, (height, width))
        rows, columns = self._cut
        self._bounds = (columns.start, rows.start, columns.stop, rows.stop)
        down, across = rows.stop - rows.start, columns.stop - columns.start
        wanted = down * across * (DIE_PIXELS / self.die_side) ** 2 if tray.die_size else math.inf
        scale = math.sqrt(min(max(wanted, FEWEST_PIXELS), MOST_PIXELS) / (down * across))
        down, across = (VIEW_STEP * max(1, round(n * scale / VIEW_STEP)) for n in (down, across))
        self._view_shape, self._detail_shape = (down, across), (2 * down, 2 * across)
        self.map_shape = (down // CELL_PIXELS, across // CELL_PIXELS)

    @property
    def die_cells(self) -> float:
        """Returns how many cells of a map one die's box covers."""
        left, top, right, bottom = self._bounds
        return float(self.die_side**2 * math.prod(self.map_shape) / (right - left) / (bottom - top))

    def detail(self, frame: Frame) -> Frame:
        return cv2.resize(frame[self._cut], self._detail_shape[::-1])

    def in_view(self, box: Corners, margin: float) -> Window:
        return _window(box, margin * self.die_side, self._bounds, self._view_shape)

    def in_detail(self, box: Corners, margin: float = 0.0) -> Window:
        """Returns where a box of the frame lies in the detail, grown by `margin` dice."""
        return _window(box, margin * self.die_side, self._bounds, self._detail_shape)

    def in_map(self, box: Corners, margin: float = 0.0) -> Window:
        """Returns where a box of the frame lies in the segmenter's maps, grown by `margin` dice."""
        return _window(box, margin * self.die_side, self._bounds, self.map_shape)


@lru_cache(maxsize=256)
def _window(box: Corners, grow: float, bounds: Corners, shape: tuple[int, int]) -> Window:
    """Returns the part of a picture of `shape`, which shows `bounds`, that shows the grown box."""

    def span(axis: int, length: int) -> slice:
        scale = length / (bounds[axis + 2] - bounds[axis])
        first = min(max(round((box[axis] - grow - bounds[axis]) * scale), 0), length - 1)
        last = round((box[axis + 2] + grow - bounds[axis]) * scale)
        return slice(first, min(max(last, first + 1), length))

    return span(1, shape[0]), span(0, shape[1])


def side_of(box: Box) -> float:
    left, top, right, bottom = box
    return max(right - left + bottom - top, 2) / 2


def dice_apart(one: Box, other: Box) -> float:
    """Returns the distance between the middles of two boxes, in sides of the first."""
    return math.hypot(*_way(one, other)) / side_of(one)


def bearing(one: Box, other: Box) -> float:
    """Returns the way from one box to another, in radians clockwise from the right."""
    across, down = _way(one, other)
    return math.atan2(down, across)


def _way(one: Box, other: Box) -> tuple[float, float]:
    """Returns how far across and down the middle of one box is from another's, in pixels."""
    across = other[0] + other[2] - one[0] - one[2]
    down = other[1] + other[3] - one[1] - one[3]
    return across / 2, down / 2


def share(shares: Frame, window: Window) -> float:
    """Returns the mean of a map over a window."""
    return float(cv2.mean(shares[window])[0])
