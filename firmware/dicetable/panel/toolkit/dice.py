"""Rows of dice, and the signs that go with them."""

from collections.abc import Sequence

from dicetable.games.dice import BLANK, WILD
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.die_picture import LARGE, SPOT, DieSize, die_picture, die_sign

_SHOWN_AS = {BLANK: SPOT, WILD: "W"}


def draw_dice(
    canvas: Canvas, faces: Sequence[str], left: int, top: int, size: DieSize = LARGE
) -> None:
    for place, face in enumerate(faces):
        picture = die_picture(_SHOWN_AS.get(face, face), size)
        canvas.image.paste(picture, (left + place * size.pitch, top))
    if faces:
        canvas.words.append(" ".join(faces))


def draw_mark(canvas: Canvas, place: int, left: int, top: int) -> None:
    """Points up at one of a row of large dice."""
    x, y = left + place * LARGE.pitch + LARGE.side // 2, top + LARGE.side + 1
    canvas.pen.polygon([(x, y), (x - 3, y + 3), (x + 3, y + 3)], 1)
    canvas.words.append(f"Die {place + 1} is marked")


def draw_die_sign(canvas: Canvas, x: int, y: int) -> None:
    canvas.image.paste(1, (x, y), die_sign())
