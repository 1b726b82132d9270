"""Chance, colours, noise and lettering, for everything that is drawn.

Colours are BGR from 0 to 1. All chance comes from the global generators that `seed` sets.
"""

import colorsys
import math
import random
from functools import cache
from pathlib import Path
from random import choice, uniform
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Array: TypeAlias = NDArray[Any]

FONT_FOLDER = Path("/usr/share/fonts")
SANS = (
    *("LiberationSans-Regular", "LiberationSans-Bold", "LiberationSansNarrow-Bold"),
    *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansCondensed-Bold", "NimbusSans-Bold"),
    *("NimbusSansNarrow-Regular", "URWGothic-Demi", "URWGothic-Book", "Roboto-Black"),
    *("Roboto-Medium", "RobotoCondensed-Bold", "ComicNeue-Bold", "LiberationSans-BoldItalic"),
)
SERIF = (
    *("LiberationSerif-Regular", "LiberationSerif-Bold", "LiberationMono-Regular"),
    *("DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSansMono", "NimbusMonoPS-Regular"),
    *("NimbusMonoPS-Bold", "URWBookman-Demi", "C059-Roman", "C059-Bold", "P052-Bold"),
)
SYMBOL_FONT = "DejaVuSans"


def seed(number: int) -> None:
    random.seed(number)
    np.random.seed(number)
    cv2.setRNGSeed(number)


def chance(probability: float) -> bool:
    return random.random() < probability


def log_uniform(low: float, high: float) -> float:
    return math.exp(uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour() -> Array:
    return hsv(uniform(0, 1), uniform(0, 1) ** 0.6, uniform(0.15, 1))


def white() -> Array:
    """Picks white, ivory or cream."""
    return hsv(uniform(0.08, 0.17), uniform(0, 0.6) ** 2, uniform(0.75, 1))


def black() -> Array:
    return hsv(uniform(0, 1), uniform(0, 0.4), uniform(0.02, 0.2))


def red() -> Array:
    return hsv(uniform(-0.04, 0.025), uniform(0.65, 1), uniform(0.45, 0.95))


def green() -> Array:
    return hsv(uniform(0.23, 0.46), uniform(0.5, 1), uniform(0.28, 0.65))


def blue() -> Array:
    return hsv(uniform(0.59, 0.7), uniform(0.6, 1), uniform(0.28, 0.8))


def timber() -> Array:
    return hsv(uniform(0.03, 0.12), uniform(0.2, 0.8), uniform(0.3, 0.92))


def contrasting(ground: Array) -> Array:
    """An ink that shows on `ground`."""
    while True:
        ink = choice((black, black, black, white, white, red, blue, any_colour, any_colour))()
        if abs(float((ink - ground) @ (0.15, 0.55, 0.3))) > 0.2:
            return ink


def noise(side: int, across: int, down: int | None = None) -> Array:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    coarse = np.random.standard_normal((down or across, across)).astype(np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def blur(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def mix(ground: Array, colour: Array, share: Array) -> Array:
    """`colour` laid over `ground`, by a one-channel `share` from 0 to 1."""
    mixed: Array = ground + (colour - ground) * share[..., None]
    return mixed


def to_bytes(image: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(image, 0), alpha=255)


def trimmed(mask: Array) -> Array:
    left, top, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[top : top + height, left : left + width]


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    for path in sorted(FONT_FOLDER.rglob(f"{name}.[ot]tf")):
        return ImageFont.truetype(path, 96)
    raise SystemExit(f"The font {name} is missing: install the packages in requirements.txt.")


@cache
def lettering(text: str, font: str = SYMBOL_FONT) -> Array:
    """The text as a tight mask."""
    page = Image.new("L", (120 * len(text) + 60, 180))
    ImageDraw.Draw(page).text((30, 20), text, 255, _font(font))
    return trimmed(np.asarray(page)).copy()


def stamp(mask: Array, shape: Array, x: float, y: float, width: float, height: float) -> None:
    """Adds `shape` to a square `mask`, centred on x and y, all in fractions of its side."""
    side = len(mask)
    across, down = max(1, round(width * side)), max(1, round(height * side))
    small = cv2.resize(shape, (across, down), interpolation=cv2.INTER_AREA)
    left, top = round(x * side - across / 2), round(y * side - down / 2)
    window = mask[max(top, 0) : max(top + down, 0), max(left, 0) : max(left + across, 0)]
    small = small[max(-top, 0) :, max(-left, 0) :][: window.shape[0], : window.shape[1]]
    np.maximum(window, small, out=window)


def disc(mask: Array, x: float, y: float, diameter: float, line: int = -1, ink: int = 255) -> None:
    scale = len(mask) * 16
    centre = (round(x * scale - 8), round(y * scale - 8))
    cv2.circle(mask, centre, round(diameter * scale / 2), (ink,), line, cv2.LINE_AA, 4)


def warped(image: Array, pixels: float, bumps: int = 5) -> Array:
    """A square image pushed about smoothly, by about so many pixels."""
    side = len(image)
    ys, xs = np.indices((side, side), np.float32)
    xs += noise(side, bumps) * pixels
    ys += noise(side, bumps) * pixels
    return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
