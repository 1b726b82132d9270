"""Drawn trays as a camera delivers them, and the ways in which real pictures differ."""

import io
from functools import cache

import cv2
import numpy as np

from dicetable_vision.drawing import DrawnDie, draw_tray
from dicetable_vision.media.frames import as_frame
from dicetable_vision.reader import Reader

SIZE = (640, 480)
PLACES = [(0.25, 0.3), (0.5, 0.62), (0.74, 0.34), (0.24, 0.7), (0.77, 0.72), (0.5, 0.27)]

reader = cache(Reader)


def laid(faces, *, first=0, angle=10):
    """Dice from left to right of PLACES, beginning at its `first`."""
    return [
        DrawnDie(face, *PLACES[(first + number) % len(PLACES)], angle + 23 * number)
        for number, face in enumerate(faces.split())
    ]


def frame(dice, kind="pips", *, hand=False, size=SIZE):
    return as_frame(draw_tray(dice, kind, size=size, hand=hand))


def jpeg(dice, kind="pips", *, hand=False):
    file = io.BytesIO()
    draw_tray(dice, kind, size=SIZE, hand=hand).save(file, "JPEG", quality=90)
    return file.getvalue()


@cache
def _grain(shape, seed):
    return np.random.default_rng(seed).normal(0, 4, shape).astype(np.int16)


def noisy(picture, seed):
    return cv2.add(picture, _grain(picture.shape, seed % 3), dtype=cv2.CV_8U)


def lit(picture, gain):
    return cv2.convertScaleAbs(picture, alpha=gain)


def shadowed(picture, x):
    """A soft shadow, half as bright, whose middle is at `x` of the width."""
    across = np.linspace(0, 1, picture.shape[1])
    light = 1 - 0.5 * np.exp(-(((across - x) / 0.16) ** 2))
    return (picture * light[None, :, None]).astype(np.uint8)


def shifted(picture, *, across=0, down=0, turn=0, zoom=1):
    height, width = picture.shape[:2]
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), turn, zoom)
    warp[:, 2] += (across, down)
    return cv2.warpAffine(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)


def on_table(picture, seed):
    """The tray, smaller, on the part of a patterned tablecloth that `seed` picks."""
    height, width = picture.shape[:2]
    pattern = np.random.default_rng(seed).integers(90, 200, (height // 16, width // 16, 1))
    cloth = cv2.resize(pattern.repeat(3, axis=2).astype(np.uint8), (width, height))
    tray = cv2.resize(picture, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    cloth[height // 8 : height * 7 // 8, width // 8 : width * 7 // 8] = tray
    return cloth


def write_clip(path, frames, fps=20):
    height, width = frames[0].shape[:2]
    codec = "MJPG" if path.suffix == ".avi" else "mp4v"
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, (width, height))
    for picture in frames:
        clip.write(picture)
    clip.release()
    return path
