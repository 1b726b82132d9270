"""What lamps, lenses and cheap sensors do to a picture."""

from functools import cache
from random import choice, randint, uniform

import cv2
import numpy as np

from training import paint
from training.paint import Array, chance, log_uniform


@cache
def _grain() -> Array:
    generator = np.random.default_rng(0)
    grain = generator.standard_normal((512, 512, 1)) + generator.standard_normal((512, 512, 3)) / 2
    return grain.astype(np.float32)


def grainy(picture: Array, levels: float | None = None) -> Array:
    """Returns a square picture with so many levels of a sensor's noise, or any likely amount."""
    side = len(picture)
    top, left = randint(0, 512 - side), randint(0, 512 - side)
    grain = _grain()[top : top + side, left : left + side]
    return cv2.addWeighted(picture, 1, grain, levels or log_uniform(0.7, 7), 0, dtype=cv2.CV_8U)


def smeared(picture: Array, length: float) -> Array:
    """Adds a motion blur of so many pixels, in any direction."""
    side = int(length) // 2 * 2 + 3
    kernel: Array = np.zeros((side, side), np.float32)
    kernel[side // 2] = np.clip(length / 2 + 0.5 - np.abs(np.arange(side) - side // 2), 0, 1)
    turn = cv2.getRotationMatrix2D((side // 2, side // 2), uniform(0, 180), 1)
    kernel = cv2.warpAffine(kernel, turn, (side, side))
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def _unevenly_lit(picture: Array) -> Array:
    side = len(picture)
    field = paint.noise(side, 3)
    if chance(0.35):  # the edge of a shadow
        field = np.clip(field * uniform(2, 12), -1, 1)
    light = 1 + np.clip(field * uniform(0.05, 0.33), -0.6, 0.6)
    return cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def colour_matrix(any_hue: bool) -> Array:
    saturation = 0 if chance(0.03) else uniform(0.55, 1.35)
    matrix = np.eye(3) * saturation + (1 - saturation) / 3
    if any_hue and chance(0.5):
        matrix = matrix[np.random.permutation(3)]
    cast = np.exp(np.random.standard_normal((3, 1)) * choice((0.03, 0.08, 0.16)))
    exposure = choice((uniform(0.75, 1.2), uniform(0.75, 1.2), log_uniform(0.22, 1.8)))
    haze = uniform(0, 0.35) if chance(0.3) else 0
    hazy = np.hstack((matrix * (1 - haze), np.full((3, 1), haze * 200)))
    return np.asarray(hazy * cast * exposure)


def photographed(picture: Array, softness: float, *, any_hue: bool = False) -> Array:
    """A square picture through a random camera, blurred by up to `softness` pixels."""
    if chance(0.4):
        picture = _unevenly_lit(picture)
    if chance(0.08):
        picture = smeared(picture, uniform(1, 3 * softness))
    elif chance(0.55):
        picture = paint.blur(picture, uniform(0.35, softness))
    picture = cv2.transform(picture, colour_matrix(any_hue))
    if chance(0.5):
        curve = np.linspace(0, 1, 256) ** log_uniform(0.65, 1.6)
        picture = cv2.LUT(picture, (curve * 255).astype(np.uint8))
    if chance(0.25):
        amount = uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, paint.blur(picture, 1.2), -amount, 0)
    if chance(0.6):
        picture = grainy(picture)
    if chance(0.3):
        _, packed = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, randint(40, 92)))
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture
