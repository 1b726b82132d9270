"""Die faces, drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class DieSize:
    """In pixels."""

    side: int
    gap: int
    pip: int
    fonts: Sequence[Font]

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
        _draw_die(canvas, face, left + place * size.pitch, top, size)
    if faces:
        canvas.words.append(" ".join(faces))


def _draw_die(canvas: Canvas, face: str, x: int, y: int, size: DieSize) -> None:
    last = size.side - 1
    canvas.pen.rounded_rectangle((x, y, x + last, y + last), 2, fill=1)
    if face in PIPS:
        step = (size.side - 2 * MARGIN - size.pip) // 2
        for row, column in (divmod(place, 3) for place in PIPS[face]):
            left, top = x + MARGIN + step * column, y + MARGIN + step * row
            canvas.pen.rectangle((left, top, left + size.pip - 1, top + size.pip - 1), 0)
    elif face == BLANK:
        inset = size.side // 3
        canvas.pen.ellipse((x + inset, y + inset, x + last - inset, y + last - inset), 0)
    else:
        letter = "W" if face == WILD else face
        box = (x + 1, y + 1, x + last, y + last)
        canvas.fitted(letter, size.fonts, box, align="centre", ink=0, spoken=False)


def draw_mark(canvas: Canvas, place: int, left: int, top: int) -> None:
    """Points up at one of a row of large dice."""
    x, y = left + place * LARGE.pitch + LARGE.side // 2, top + LARGE.side + 1
    canvas.pen.polygon([(x, y), (x - 3, y + 3), (x + 3, y + 3)], 1)
    canvas.words.append(f"Die {place + 1} is marked")


def draw_die_sign(canvas: Canvas, x: int, y: int) -> None:
    """The sign that stands after the number of dice to throw: 11 pixels square."""
    canvas.pen.rounded_rectangle((x, y, x + 10, y + 10), 2, outline=1)
    canvas.pen.point([(x + across, y + 10 - across) for across in (3, 5, 7)], 1)
