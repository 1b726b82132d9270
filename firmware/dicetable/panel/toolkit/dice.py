"""Die faces, drawn."""

from collections.abc import Sequence

from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.fonts import TITLE

SIDE = 17
PITCH = SIDE + 2
# Places on a three by three grid, counted along the rows.
PIPS = {
    "1": (4,),
    "2": (2, 6),
    "3": (2, 4, 6),
    "4": (0, 2, 6, 8),
    "5": (0, 2, 4, 6, 8),
    "6": (0, 2, 3, 5, 6, 8),
}


def draw_dice(canvas: Canvas, faces: Sequence[str], left: int, top: int) -> None:
    for place, face in enumerate(faces):
        _draw_die(canvas, face, left + place * PITCH, top)
    if faces:
        canvas.words.append(" ".join(faces))


def _draw_die(canvas: Canvas, face: str, x: int, y: int) -> None:
    canvas.pen.rounded_rectangle((x, y, x + SIDE - 1, y + SIDE - 1), 2, fill=1)
    if face in PIPS:
        for row, column in (divmod(place, 3) for place in PIPS[face]):
            left, top = x + 2 + 5 * column, y + 2 + 5 * row
            canvas.pen.rectangle((left, top, left + 2, top + 2), 0)
    elif face == "dot":
        canvas.pen.ellipse((x + 5, y + 5, x + 11, y + 11), 0)
    else:
        letter = "W" if face == "wild" else face
        box = (x + 1, y + 1, x + SIDE - 1, y + SIDE - 1)
        canvas.fitted(letter, TITLE, box, align="centre", ink=0, spoken=False)


def draw_small_die(canvas: Canvas, x: int, y: int) -> None:
    """The sign that stands after the number of dice to throw: 11 pixels square."""
    canvas.pen.rounded_rectangle((x, y, x + 10, y + 10), 2, outline=1)
    canvas.pen.point([(x + across, y + 10 - across) for across in (3, 5, 7)], 1)
