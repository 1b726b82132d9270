"""One die, drawn. The first screen needs this, so it loads no game."""

from functools import cache, lru_cache

from msgspec import Struct
from PIL.Image import Image

from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.fonts import SMALL, TITLE, Font

SPOT = "\N{BULLET}"
# Places on a three by three grid, counted along the rows.
PIPS = {
    "1": (4,),
    "2": (2, 6),
    "3": (2, 4, 6),
    "4": (0, 2, 6, 8),
    "5": (0, 2, 4, 6, 8),
    "6": (0, 2, 3, 5, 6, 8),
}
MARGIN = 2
"""Pixels between a die's edge and its outer pips."""


class DieSize(Struct, frozen=True):
    """The measures of a drawn die, in pixels."""

    side: int
    gap: int
    pip: int
    fonts: tuple[Font, ...]

    @property
    def pitch(self) -> int:
        return self.side + self.gap

    def width(self, count: int) -> int:
        return count * self.pitch - self.gap


LARGE = DieSize(17, 2, 3, TITLE)
MEDIUM = DieSize(15, 1, 3, TITLE)
TINY = DieSize(12, 1, 2, (SMALL,))


@lru_cache
def die_picture(shows: str, size: DieSize) -> Image:
    """A number is drawn as pips, `SPOT` as a spot, and anything else as letters."""
    canvas, last = Canvas(), size.side - 1
    canvas.pen.rounded_rectangle((0, 0, last, last), 2, fill=1)
    if shows in PIPS:
        step = (size.side - 2 * MARGIN - size.pip) // 2
        for row, column in (divmod(place, 3) for place in PIPS[shows]):
            left, top = MARGIN + step * column, MARGIN + step * row
            canvas.pen.rectangle((left, top, left + size.pip - 1, top + size.pip - 1), 0)
    elif shows == SPOT:
        inset = size.side // 3
        canvas.pen.ellipse((inset, inset, last - inset, last - inset), 0)
    else:
        canvas.fitted(shows, size.fonts, (1, 1, last, last), align="centre", ink=0)
    return canvas.image.crop((0, 0, size.side, size.side))


@cache
def die_sign() -> Image:
    """The sign that stands after the number of dice to throw: 11 pixels square."""
    canvas = Canvas()
    canvas.pen.rounded_rectangle((0, 0, 10, 10), 2, outline=1)
    canvas.pen.point([(across, 10 - across) for across in (3, 5, 7)], 1)
    return canvas.image.crop((0, 0, 11, 11))
