"""Tells hands, cups, lying dice and rolling dice from the tray, in a small view of it."""

from enum import IntEnum

import cv2

from dicetable_vision.media.frames import Frame
from dicetable_vision.recognition.network import MODELS, Network

CELL_PIXELS = 4
"""The side of the square of a view that one answer is about."""
VIEW_STEP = 16
"""A view's width and height are multiples of this."""
MID_LEVEL, LEVELS = 128, 64
"""The network is given how many times `LEVELS` each byte is above `MID_LEVEL`."""


class Part(IntEnum):
    """What a cell shows. A die that is held or pushed is part of the hand."""

    TRAY = 0
    HAND = 1
    CUP = 2
    LYING = 3
    ROLLING = 4
    RAISED_HAND = 5
    """A hand whose finger and thumb are too high to set a die down."""


def with_change(view: Frame, grey: Frame, grey_before: Frame) -> Frame:
    """Returns the view with a fourth channel: how much lighter each pixel is than it was before."""
    return cv2.merge((view, cv2.addWeighted(grey, 1.5, grey_before, -1.5, MID_LEVEL)))


class Segmenter:
    def __init__(self) -> None:
        self._network = Network(MODELS / "segmenter.onnx")

    def parts(self, view: Frame, grey: Frame, grey_before: Frame) -> Frame:
        """Returns a map for each `Part`, of the share of each cell that it takes up."""
        return self._network.run(with_change(view, grey, grey_before), MID_LEVEL, LEVELS)
