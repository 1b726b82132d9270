"""Draws a hand reaching into the tray from the near edge."""

import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

_SKIN = (222, 168, 138)
_SHADED_SKIN = (138, 84, 66)

_BONES = (
    ((0.03, 0.12, 0.060), (0.16, 0.75, 0.085)),  # forearm
    ((-0.025, -0.02, 0.055), (0.025, 0.11, 0.060)),  # the back of the hand
    ((0.035, -0.015, 0.050), (0.035, 0.11, 0.056)),
    ((-0.02, 0.10, 0.040), (-0.10, 0.035, 0.023)),  # thumb
    ((-0.10, 0.035, 0.023), (-0.135, -0.015, 0.018)),
    ((-0.055, -0.04, 0.023), (-0.09, -0.185, 0.016)),  # fingers
    ((-0.012, -0.05, 0.023), (-0.028, -0.215, 0.017)),
    ((0.028, -0.045, 0.022), (0.032, -0.195, 0.016)),
    ((0.065, -0.025, 0.020), (0.09, -0.14, 0.014)),
)
"""The hand's bones. Each joins two discs: x, y and radius, in picture widths from its middle."""
_DISCS_PER_BONE = 40


def draw_hand(picture: Image.Image, over: tuple[float, float]) -> None:
    skin, outline, shadow = _hand(picture.size, over)
    picture.paste((2, 14, 10), mask=shadow)
    picture.paste(skin, mask=outline)


@lru_cache(maxsize=1)
def _hand(
    size: tuple[int, int], over: tuple[float, float]
) -> tuple[Image.Image, Image.Image, Image.Image]:
    unit = size[0]
    outline = _outline(size, over)
    rounded = ImageChops.offset(outline, -unit // 300, 0).filter(
        ImageFilter.GaussianBlur(unit / 90)
    )
    skin = Image.new("RGB", size, _SHADED_SKIN)
    skin.paste(_SKIN, mask=rounded.point(lambda level: level * level // 255))
    shadow = Image.new("L", size)
    shadow.paste(120, (unit // 40, unit // 32), outline)
    return skin, outline, shadow.filter(ImageFilter.GaussianBlur(unit / 70))


def _outline(size: tuple[int, int], over: tuple[float, float]) -> Image.Image:
    width, height = size
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for start, end in _BONES:
        for step in range(_DISCS_PER_BONE + 1):
            along = step / _DISCS_PER_BONE
            x, y, radius = (a + (b - a) * along for a, b in zip(start, end, strict=True))
            centre = (over[0] + x) * width, over[1] * height + y * width
            pen.circle(centre, math.ceil(radius * width), fill=255)
    return mask.filter(ImageFilter.GaussianBlur(width / 800))
