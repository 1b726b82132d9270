"""The empty tray: green felt inside a wooden rim."""

import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

Size = tuple[int, int]

_RIM = 0.045
"""The rim's width. Like the other lengths here, it is a share of the picture's width."""
_WALL = 0.014
_CORNER = 0.04


@lru_cache(maxsize=2)
def empty_tray(size: Size) -> Image.Image:
    """Return the tray without dice. It is cached, so copy it before drawing on it."""
    rng = random.Random(0)
    unit = size[0]
    tray = _wood(size, rng)
    opening, floor = _inset(size, _RIM), _inset(size, _RIM + _WALL)
    edge = _soft(_inset(size, _RIM - 0.005), 0.003 * unit)
    tray.paste((226, 170, 112), mask=edge.point(lambda level: level // 2))
    tray.paste((38, 18, 8), mask=opening.point(lambda level: level * 3 // 4))

    felt = _felt(size, rng)
    lit = _soft(ImageChops.offset(floor, unit // 130, unit // 100), 0.012 * unit)
    felt.paste((2, 22, 14), mask=ImageChops.invert(lit).point(lambda level: level * 3 // 4))
    tray.paste(felt, mask=floor)

    falloff = Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR)
    tray.paste((4, 10, 8), mask=falloff.point(lambda level: level * level // 640))
    return tray


def _felt(size: Size, rng: random.Random) -> Image.Image:
    width, height = size
    fibres = _noise(size, (width * 2 // 3, height * 2 // 3), rng)
    wear = _noise(size, (width // 24, height // 24), rng)
    return ImageOps.colorize(Image.blend(fibres, wear, 0.2), (16, 98, 62), (34, 130, 86))


def _wood(size: Size, rng: random.Random) -> Image.Image:
    """Draws four mitred boards, with the grain along each."""
    width, height = size
    along = _noise(size, (9, height // 2), rng)
    upright = _noise(size, (width // 2, 7), rng)
    sides = Image.new("L", size)
    pen = ImageDraw.Draw(sides)
    for edge, inward in ((0, 1), (width, -1)):
        pen.polygon([(edge, 0), (edge + inward * height / 2, height / 2), (edge, height)], fill=255)
    return ImageOps.colorize(Image.composite(upright, along, sides), (104, 58, 28), (158, 100, 54))


def _noise(size: Size, cells: Size, rng: random.Random) -> Image.Image:
    cells = max(1, cells[0]), max(1, cells[1])
    grain = Image.frombytes("L", cells, rng.randbytes(cells[0] * cells[1]))
    return grain.resize(size, Image.Resampling.BILINEAR)


def _inset(size: Size, margin: float) -> Image.Image:
    width, height = size[0] * 2, size[1] * 2  # halved afterwards, which smooths the corners
    mask = Image.new("L", (width, height))
    gap = margin * width
    corners = gap, gap, width - gap, height - gap
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius=_CORNER * width, fill=255)
    return mask.reduce(2)


def _soft(mask: Image.Image, radius: float) -> Image.Image:
    return mask.filter(ImageFilter.GaussianBlur(radius))
