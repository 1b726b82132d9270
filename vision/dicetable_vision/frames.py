"""Pictures as OpenCV holds them."""

from typing import Any

import cv2
import numpy as np
from PIL import Image

Frame = np.ndarray[Any, np.dtype[Any]]
"""Rows of blue, green and red bytes."""


def shrunk(frame: Frame, side: int) -> Frame:
    """The frame with its long side at most `side` pixels."""
    height, width = frame.shape[:2]
    scale = side / max(width, height)
    if scale >= 1:
        return frame
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Averaging by a whole factor is several times quicker than by any other, so the frame is
    # first sampled down to a multiple of the size wanted.
    factor = min(3, int(1 / scale))
    sampled = cv2.resize(frame, (size[0] * factor, size[1] * factor))
    return cv2.resize(sampled, size, interpolation=cv2.INTER_AREA)


def as_image(frame: Frame) -> Image.Image:
    return Image.fromarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB))
