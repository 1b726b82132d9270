"""Die faces, drawn."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from PIL.Image import Image

from dicetable.games.dice import BLANK, WILD
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.fonts import SMALL, TITLE, Font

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
    """In pixels."""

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


def draw_dice(
    canvas: Canvas, faces: Sequence[str], left: int, top: int, size: DieSize = LARGE
) -> None:
    for place, face in enumerate(faces):
        canvas.image.paste(_picture(face, size), (left + place * size.pitch, top))
    if faces:
        canvas.words.append(" ".join(faces))


@lru_cache
def _picture(face: str, size: DieSize) -> Image:
    canvas, last = Canvas(), size.side - 1
    canvas.pen.rounded_rectangle((0, 0, last, last), 2, fill=1)
    if face in PIPS:
        step = (size.side - 2 * MARGIN - size.pip) // 2
        for row, column in (divmod(place, 3) for place in PIPS[face]):
            left, top = MARGIN + step * column, MARGIN + step * row
            canvas.pen.rectangle((left, top, left + size.pip - 1, top + size.pip - 1), 0)
    elif face == BLANK:
        inset = size.side // 3
        canvas.pen.ellipse((inset, inset, last - inset, last - inset), 0)
    else:
        letter = "W" if face == WILD else face
        canvas.fitted(letter, size.fonts, (1, 1, last, last), align="centre", ink=0)
    return canvas.image.crop((0, 0, size.side, size.side))


def draw_mark(canvas: Canvas, place: int, left: int, top: int) -> None:
    """Points up at one of a row of large dice."""
    x, y = left + place * LARGE.pitch + LARGE.side // 2, top + LARGE.side + 1
    canvas.pen.polygon([(x, y), (x - 3, y + 3), (x + 3, y + 3)], 1)
    canvas.words.append(f"Die {place + 1} is marked")


def draw_die_sign(canvas: Canvas, x: int, y: int) -> None:
    """The sign that stands after the number of dice to throw: 11 pixels square."""
    canvas.pen.rounded_rectangle((x, y, x + 10, y + 10), 2, outline=1)
    canvas.pen.point([(x + across, y + 10 - across) for across in (3, 5, 7)], 1)
