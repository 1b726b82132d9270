"""Pictures as OpenCV holds them."""

from typing import Any

import cv2
import numpy as np
from PIL import Image

Frame = np.ndarray[Any, np.dtype[Any]]
"""A picture as rows of blue, green and red bytes."""


def halved(frame: Frame) -> Frame:
    """Return the frame at half size, which is several times quicker than any other factor."""
    return cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def shrunk(frame: Frame, side: int) -> Frame:
    """Return the frame with its long side at most `side` pixels."""
    height, width = frame.shape[:2]
    scale = side / max(width, height)
    if scale >= 1:
        return frame
    return halved_to(frame, max(1, round(width * scale)), max(1, round(height * scale)))


def halved_to(frame: Frame, width: int, height: int) -> Frame:
    """Return the frame at that size, by halving it as far as that goes."""
    while frame.shape[1] >= 2 * width and frame.shape[0] >= 2 * height:
        frame = halved(frame)
    return cv2.resize(frame, (width, height))


def as_image(frame: Frame) -> Image.Image:
    return Image.fromarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB))


def as_frame(image: Image.Image) -> Frame:
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
