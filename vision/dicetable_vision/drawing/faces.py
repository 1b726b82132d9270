"""What is printed on each face. Lengths are fractions of the die's side."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from dicetable_vision.reading import FACES, VisionError

SIDE = 192
"""The side of a drawn face in pixels, about twice the size that it is shown at."""
IVORY = (246, 243, 233)

_BLACK, _RED, _BLUE, _PURPLE = (22, 22, 28), (198, 32, 38), (30, 68, 168), (112, 44, 150)

Spots = Sequence[tuple[float, float]]

_CENTRE = [(0.5, 0.5)]
_DIAGONAL = [(0.27, 0.73), (0.73, 0.27)]
_CORNERS = [*_DIAGONAL, (0.27, 0.27), (0.73, 0.73)]
_COLUMNS = [(x, y) for x in (0.28, 0.72) for y in (0.25, 0.5, 0.75)]

_SPOTS: dict[str, tuple[Spots, float, tuple[int, int, int]]] = {
    "1": (_CENTRE, 0.21, _BLACK),
    "2": (_DIAGONAL, 0.19, _BLACK),
    "3": (_DIAGONAL + _CENTRE, 0.19, _BLACK),
    "4": (_CORNERS, 0.19, _BLACK),
    "5": (_CORNERS + _CENTRE, 0.19, _BLACK),
    "6": (_COLUMNS, 0.19, _BLACK),
    "dot": (_CENTRE, 0.42, _BLACK),
    # Spanish poker dice: seven black spots, eight red ones, and a red disc for the ace.
    "9": (_COLUMNS + _CENTRE, 0.14, _BLACK),
    "10": ([*_COLUMNS, (0.5, 0.375), (0.5, 0.625)], 0.14, _RED),
    "A": (_CENTRE, 0.35, _RED),
}
"""The centres, diameter and ink of each face's spots."""

_LETTERS = {
    "L": ("L", 0.86, _BLUE),
    "C": ("C", 0.86, _RED),
    "R": ("R", 0.86, _BLACK),
    "wild": ("W", 0.6, _PURPLE),
    "J": ("J", 0.72, _BLACK),
    "Q": ("Q", 0.68, _BLACK),
    "K": ("K", 0.72, _RED),
}
"""The letter, type size and ink of each lettered face."""


@cache
def printed_face(face: str, kind: str) -> Image.Image:
    """The face, square on and evenly lit. Shared between callers."""
    if face not in FACES.get(kind, ()):
        raise VisionError(f"{kind} dice have no face {face!r}")
    image = Image.new("RGB", (SIDE, SIDE), IVORY)
    pen = ImageDraw.Draw(image)
    if face in _SPOTS:
        _print_spots(pen, *_SPOTS[face])
    else:
        _print_letter(pen, *_LETTERS[face])
    return image


def _print_spots(
    pen: ImageDraw.ImageDraw, spots: Spots, diameter: float, ink: tuple[int, int, int]
) -> None:
    radius = diameter * SIDE / 2
    hollow = tuple(level + 22 for level in ink)
    for x, y in spots:
        centre = x * SIDE, y * SIDE
        pen.circle(centre, radius + 2, fill=(205, 201, 190))
        pen.circle(centre, radius, fill=ink)
        pen.circle(centre, radius * 0.55, fill=hollow)


def _print_letter(
    pen: ImageDraw.ImageDraw, letter: str, size: float, ink: tuple[int, int, int]
) -> None:
    font = ImageFont.load_default(size * SIDE)
    left, top, right, bottom = font.getmask(letter).getbbox()
    above = font.getbbox(letter)[1]
    corner = (SIDE - left - right) / 2, (SIDE - top - bottom) / 2 - above
    pen.text(corner, letter, fill=ink, font=font, stroke_width=round(size * size * 5))
