"""Outlines and labels the dice of a reading on a copy of its picture."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from dicetable_vision.reading import Box, Die, Reading

SURE = (80, 235, 130)
UNSURE = (255, 185, 40)
AREA = (90, 190, 255)
_INK = (15, 20, 20)
_QUALITIES = (80, 65, 45, 25, 10)


def annotate(
    image: Image.Image,
    reading: Reading,
    *,
    scale: float = 1.0,
    area: tuple[float, float, float, float] | None = None,
) -> Image.Image:
    """Return a copy with the dice outlined, and the tray's `area`, which is in fractions.

    `scale` takes the reading's pixels to the image's.
    """
    marked = image.copy()
    pen = ImageDraw.Draw(marked)
    line = max(2, max(image.size) // 400)
    if area is not None:
        left, top, right, bottom = area
        corners = left * image.width, top * image.height, right * image.width, bottom * image.height
        # What the reader will ignore is dimmed.
        inside = _scaled(corners, 1)
        marked.paste(image.point(lambda level: level // 3))
        marked.paste(image.crop(inside), inside)
        pen.rectangle(corners, outline=AREA, width=line)
    boxes = [_scaled(die.box, scale) for die in reading.dice]
    for die, box in zip(reading.dice, boxes, strict=True):
        _outline_die(pen, die, box, line, boxes)
    return marked


def as_jpeg(image: Image.Image, max_bytes: int) -> bytes:
    """Return the best JPEG that fits in `max_bytes`, or failing that the smallest."""
    for quality in _QUALITIES:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality)
        if file.tell() <= max_bytes:
            break
    return file.getvalue()


def _scaled(box: tuple[float, float, float, float], scale: float) -> Box:
    left, top, right, bottom = (round(edge * scale) for edge in box)
    return left, top, right, bottom


def _outline_die(pen: ImageDraw.ImageDraw, die: Die, box: Box, line: int, boxes: list[Box]) -> None:
    left, top, right, bottom = box
    colour = UNSURE if die.doubt else SURE
    gap = 2 * line
    frame = left - gap, top - gap, right + gap, bottom + gap
    pen.rounded_rectangle(frame, radius=2 * gap, outline=colour, width=line)

    label = f"{die.face}?" if die.doubt else die.face
    height = 10 * line
    font = _font(height - line)
    half_width = max(height, font.getlength(label) + 2 * gap) / 2
    x = (left + right) / 2
    y = top - gap - height / 2
    hides_a_die = any(other[0] < x < other[2] and other[1] < y < other[3] for other in boxes)
    if hides_a_die or y < height / 2:
        y = bottom + gap + height / 2
    tag = x - half_width, y - height / 2, x + half_width, y + height / 2
    pen.rounded_rectangle(tag, radius=gap, fill=colour)
    pen.text((x, y), label, fill=_INK, font=font, anchor="mm")


@lru_cache(maxsize=4)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
