"""The frames that are shown when there is no table yet."""

from PIL.Image import Image

from dicetable.panel.toolkit.canvas import LINES, WIDTH, Canvas
from dicetable.panel.toolkit.dice import LARGE, draw_dice
from dicetable.panel.toolkit.fonts import NAME


def splash() -> Image:
    canvas = Canvas()
    canvas.fitted("dicetable", NAME, (0, 0, WIDTH, 16), align="centre")
    draw_dice(canvas, ("L", "5", "A"), (WIDTH - LARGE.width(3)) // 2, 26)
    canvas.hint("Starting…")
    return canvas.image


def failure(reason: str) -> Image:
    canvas = Canvas()
    canvas.title("Cannot start")
    canvas.paragraph(reason, LINES)
    return canvas.image
