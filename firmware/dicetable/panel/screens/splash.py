"""The frames that are shown when there is no table yet."""

from PIL.Image import Image

from dicetable.panel.toolkit.canvas import LINES, WIDTH, Canvas
from dicetable.panel.toolkit.die_picture import LARGE, die_picture
from dicetable.panel.toolkit.fonts import NAME


def splash() -> Image:
    canvas = Canvas()
    canvas.fitted("dicetable", NAME, (0, 0, WIDTH, 16), align="centre")
    left = (WIDTH - LARGE.width(3)) // 2
    for place, shows in enumerate("L5A"):
        canvas.image.paste(die_picture(shows, LARGE), (left + place * LARGE.pitch, 26))
    canvas.hint("Starting…")
    return canvas.image


def failure(reason: str) -> Image:
    canvas = Canvas()
    canvas.title("Cannot start")
    canvas.paragraph(reason, LINES)
    return canvas.image
