"""The small copy of each frame that dice are followed in."""

import math

import cv2

from dicetable_vision.media.frames import Frame, halved
from dicetable_vision.reading import Box, Tray

Window = tuple[slice, slice]
"""Rows and columns of a view."""
Corners = tuple[float, float, float, float]

DIE_PIXELS = 15
"""The side of a die's box in the view: the least that shows a die turning on the spot."""
MOST_PIXELS = 256 * 192
"""The view's area when the size of the dice is not known."""
FEWEST_PIXELS = 128 * 96
GLANCE_PIXELS = 2
"""Of the view, along each side of one pixel of a glance. A coarser one can miss a letter."""
MARGIN_DICE = 1.0
"""Kept around the tray's area, so that a hand is seen before it reaches a die."""
USUAL_DIE_SIZE = 1 / 14
"""Of the picture's width, until a die has been read."""
_SHORTEST_SIDE = 16
_KEPT_WINDOWS = 500


class Viewport:
    """Cuts the tray out of frames of one size, and shrinks it."""

    def __init__(self, frame: Frame, tray: Tray) -> None:
        self.frame_shape = frame.shape
        height, width = frame.shape[:2]
        die = (tray.die_size or USUAL_DIE_SIZE) * width
        left, top, right, bottom = tray.area
        margin = MARGIN_DICE * die
        self._rows = _span(top * height - margin, bottom * height + margin, height)
        self._columns = _span(left * width - margin, right * width + margin, width)
        height_cut, width_cut = frame[self._rows, self._columns].shape[:2]
        area = height_cut * width_cut
        wanted = area * (DIE_PIXELS / die) ** 2 if tray.die_size else MOST_PIXELS
        scale = math.sqrt(min(max(wanted, FEWEST_PIXELS), MOST_PIXELS) / area)
        self.shape = (
            max(_SHORTEST_SIDE, round(height_cut * scale)),
            max(_SHORTEST_SIDE, round(width_cut * scale)),
        )
        self._down, self._across = self.shape[0] / height_cut, self.shape[1] / width_cut
        self._floor = (left * width, top * height, right * width, bottom * height)
        self._windows: dict[tuple[Corners, float], Window] = {}
        self.die_side: float = die * scale
        """Of a die's box, in pixels of the view."""

    def view(self, frame: Frame) -> Frame:
        return self._shrunk(frame, *self.shape)

    def glance(self, frame: Frame) -> Frame:
        """A coarser view, with no more noise."""
        height, width = self.shape
        return self._shrunk(frame, height // GLANCE_PIXELS, width // GLANCE_PIXELS)

    def _shrunk(self, frame: Frame, height: int, width: int) -> Frame:
        # Sampling and then halving is several times quicker than averaging every pixel.
        return halved(cv2.resize(frame[self._rows, self._columns], (2 * width, 2 * height)))

    def learn_die_size(self, side_in_frame: float) -> None:
        self.die_side = side_in_frame * self._across

    def floor(self, inset_dice: float = 0.0) -> Window:
        """The tray's area, less so many dice on each side."""
        return self._window(self._floor, -inset_dice * self.die_side)

    def window(self, box: Box, margin: float = 0.0) -> Window:
        """Where a box of the frame lies in the view, grown by `margin` times its side."""
        return self._window(box, margin * side_of(box) * self._across)

    def _window(self, box: Corners, grow: float) -> Window:
        """The same few are asked for at every frame, so they are kept."""
        if (box, grow) not in self._windows:
            if len(self._windows) > _KEPT_WINDOWS:
                self._windows.clear()
            self._windows[box, grow] = self._work_out(box, grow)
        return self._windows[box, grow]

    def _work_out(self, box: Corners, grow: float) -> Window:
        left, right = ((x - self._columns.start) * self._across for x in box[::2])
        top, bottom = ((y - self._rows.start) * self._down for y in box[1::2])
        height, width = self.shape
        return _span(top - grow, bottom + grow, height), _span(left - grow, right + grow, width)


def side_of(box: Box) -> float:
    left, top, right, bottom = box
    return max(right - left + bottom - top, 2) / 2


def dice_apart(one: Box, other: Box) -> float:
    """The distance between the middles of two boxes, in sides of the first."""
    across = one[0] + one[2] - other[0] - other[2]
    down = one[1] + one[3] - other[1] - other[3]
    return math.hypot(across, down) / 2 / side_of(one)


def share(mask: Frame, window: Window) -> float:
    """How much of a window is set in a mask, from 0 to 1."""
    part = mask[window]
    return cv2.countNonZero(part) / int(part.size)


def _span(start: float, end: float, length: int) -> slice:
    first = min(max(round(start), 0), length - 1)
    return slice(first, min(max(round(end), first + 1), length))
