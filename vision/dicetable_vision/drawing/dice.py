"""Draws dice as a camera above the middle of the tray sees them, lit from the top left."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from dicetable_vision.drawing.faces import IVORY, SIDE, printed_face
from dicetable_vision.drawing.layout import DIE_SIDE, DrawnDie

_TILE = 2 * SIDE
"""The side of a die's tile in pixels, with room for a turned die, its sides and its shadow."""
_ROUNDING = 0.16
"""The radius of a corner. Like the other lengths here, it is a share of the die's side."""
_LEAN = 0.26
"""How far the foot of a die seems to lie inward of its top, at a picture's width off centre."""
_SHADOW_FALL = (0.10, 0.13)
_SIDE_STEPS = 6


def draw_dice(picture: Image.Image, dice: Sequence[DrawnDie], kind: str) -> None:
    tile = round(picture.width * DIE_SIDE * _TILE / SIDE)
    sprites = [_sprite(die, kind, tile) for die in dice]
    corners = [
        (round(die.x * picture.width - tile / 2), round(die.y * picture.height - tile / 2))
        for die in dice
    ]
    # Every shadow first, so that none falls on a neighbour's top.
    for (_, shadow), corner in zip(sprites, corners, strict=True):
        picture.paste((2, 14, 10), corner, shadow)
    for (body, _), corner in zip(sprites, corners, strict=True):
        picture.paste(body, corner, body)


@lru_cache(maxsize=16)
def _sprite(die: DrawnDie, kind: str, tile: int) -> tuple[Image.Image, Image.Image]:
    """The die and the mask of its shadow, each `tile` pixels square."""
    size = 2 * tile  # halved at the end, which smooths the edges
    side = size * SIDE / _TILE
    top = _top(die.face, kind, size).rotate(die.angle, Image.Resampling.BILINEAR)
    outline = top.getchannel("A")
    lean = (0.5 - die.x) * _LEAN * side, (0.5 - die.y) * _LEAN * side

    body = Image.new("RGBA", top.size)
    for step in range(_SIDE_STEPS, 0, -1):
        depth = step / _SIDE_STEPS
        shade = tuple(round(level * (0.70 - 0.22 * depth)) for level in IVORY)
        body.paste((*shade, 255), (round(lean[0] * depth), round(lean[1] * depth)), outline)
    body.alpha_composite(_lit(top, outline, side))
    body = body.reduce(2)
    return body, _shadow(body.getchannel("A"), side / 2)


@lru_cache(maxsize=12)
def _top(face: str, kind: str, size: int) -> Image.Image:
    tile = Image.new("RGB", (_TILE, _TILE), IVORY)
    tile.paste(printed_face(face, kind), ((_TILE - SIDE) // 2,) * 2)
    tile.putalpha(_outline())
    return tile.resize((size, size), Image.Resampling.BILINEAR)


@cache
def _outline() -> Image.Image:
    mask = Image.new("L", (_TILE, _TILE))
    near, far = (_TILE - SIDE) // 2, (_TILE + SIDE) // 2
    ImageDraw.Draw(mask).rounded_rectangle((near, near, far, far), _ROUNDING * SIDE, fill=255)
    return mask


def _lit(top: Image.Image, outline: Image.Image, side: float) -> Image.Image:
    """Darkens the rounded edges, most where they turn away from the lamp."""
    towards_lamp = -round(0.025 * side)
    flat = ImageChops.offset(outline, towards_lamp).filter(ImageFilter.GaussianBlur(0.045 * side))
    lit = top.convert("RGB")
    lit.paste((92, 90, 84), mask=flat.point(lambda level: (255 - level) * 4 // 5))
    lit.putalpha(outline)
    return lit


def _shadow(body: Image.Image, side: float) -> Image.Image:
    cast = ImageChops.offset(body, *(round(fall * side) for fall in _SHADOW_FALL))
    cast = cast.filter(ImageFilter.GaussianBlur(0.08 * side)).point(lambda level: level * 3 // 5)
    contact = body.filter(ImageFilter.GaussianBlur(0.04 * side)).point(lambda level: level * 2 // 3)
    return ImageChops.screen(cast, contact)
