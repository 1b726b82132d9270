"""A counted throw as the camera saw it: its dice cut out, and its last moments as a short film.

The pictures are put together from the last minute's shots with Pillow, so the table's process
needs no OpenCV. Nothing outside the tray is ever in them.
"""

import io
from collections.abc import Iterator
from operator import mul

from msgspec import Struct
from PIL import Image

from dicetable.camera.shots import Patch, Shot
from dicetable_vision.reading import Box, Tray

FILM_SECONDS = 1.1
"""How much of the time before the dice came to rest is shown again."""
STILL_AFTER_S = 0.25
"""By this long after it stopped, a die has been kept at full size."""
MOST_FRAMES = 40
_FILM_DICE_WIDE = 7
"""The film takes in at least this many dice from side to side, so that they are seen to roll."""
_FILM_WIDTH = 640
_DIE_SIDE = 200
_DIE_MARGIN = 0.14
"""The margin round a die's picture, as a share of its side."""
_QUALITY = 80


class FilmFrame(Struct, frozen=True):
    seconds: float
    """The time since the film's first frame."""
    jpeg: bytes


class Footage(Struct, frozen=True):
    shots: tuple[Shot, ...]
    """The shots from a whole picture to one with the dice at rest."""
    boxes: tuple[Box, ...]
    """The dice's boxes, in the order of the throw's faces."""
    tray: Tray | None
    seen: tuple[Box, ...] = ()
    """Where other dice have lately lain. With no aim, only what lies among them is surely tray."""

    def dice(self) -> tuple[bytes, ...]:
        """Makes a square JPEG of each die."""
        windows = [self._window(box, _DIE_MARGIN, 1.0, 0) for box in self.boxes]
        whole = _around(windows)
        (picture,) = (picture for _, picture in self._pictures(whole, self.shots[-1].taken))
        cut = (picture.crop(_within(window, whole)) for window in windows)
        return tuple(_jpeg(die, _DIE_SIDE, _DIE_SIDE) for die in cut)

    def film(self) -> tuple[FilmFrame, ...]:
        """Makes the frames in which anything moved, and the last. A photo has only that."""
        die = max(right - left for left, _, right, _ in self.boxes)
        window = self._window(_around(list(self.boxes)), 0.2, 4 / 3, _FILM_DICE_WIDE * die)
        width, height = window[2] - window[0], window[3] - window[1]
        size = _FILM_WIDTH, round(_FILM_WIDTH * height / width)
        since = self.shots[-1].taken - STILL_AFTER_S - FILM_SECONDS
        frames = [(at, _jpeg(picture, *size)) for at, picture in self._pictures(window, since)]
        return tuple(FilmFrame(round(at - frames[0][0], 3), jpeg) for at, jpeg in frames)

    def _window(self, box: Box, margin: float, shape: float, least_width: int) -> Box:
        """A box of that shape round this one, moved and if need be cut to lie in the tray."""
        area = self._area()
        width = max(box[2] - box[0], (box[3] - box[1]) * shape) * (1 + 2 * margin)
        width = max(width, least_width)
        left, right = _span(box[0], box[2], width, area[0], area[2])
        top, bottom = _span(box[1], box[3], width / shape, area[1], area[3])
        return left, top, right, bottom

    def _area(self) -> tuple[float, ...]:
        """The part of the picture that may be shown."""
        _, _, width, height = whole = self.shots[0].lasting[0].box
        if self.tray:
            return tuple(map(mul, self.tray.area, (width, height, width, height)))
        is_virtual = self.shots[0].kind != "frame"
        return whole if is_virtual else _around([*self.boxes, *self.seen])

    def _pictures(self, window: Box, since: float) -> Iterator[tuple[float, Image.Image]]:
        """What lay in the window at each shot from then on that brought a change, and the last."""
        moving = [n for n, shot in enumerate(self.shots) if shot.taken >= since and shot.passing]
        wanted = {*moving[:: 1 + len(moving) // MOST_FRAMES], len(self.shots) - 1}
        lasting = Image.new("RGB", (window[2] - window[0], window[3] - window[1]))
        for number, shot in enumerate(self.shots):
            _paste(lasting, shot.lasting, window)
            if number in wanted:
                picture = lasting.copy()
                _paste(picture, shot.passing, window)
                yield shot.taken, picture


def _span(start: int, end: int, length: float, low: float, high: float) -> tuple[int, int]:
    """A stretch of that length round another, kept between two limits."""
    length = min(length, high - low)
    first = min(max((start + end - length) / 2, low), high - length)
    return round(first), round(first + length)


def _around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _within(box: Box, window: Box) -> Box:
    return box[0] - window[0], box[1] - window[1], box[2] - window[0], box[3] - window[1]


def _paste(picture: Image.Image, patches: tuple[Patch, ...], window: Box) -> None:
    for patch in patches:
        left, top, right, bottom = _within(patch.box, window)
        if right > 0 and bottom > 0 and left < picture.width and top < picture.height:
            part: Image.Image = Image.open(io.BytesIO(patch.jpeg), formats=["JPEG"])
            if part.size != (right - left, bottom - top):
                part = part.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
            picture.paste(part, (left, top))


def _jpeg(picture: Image.Image, width: int, height: int) -> bytes:
    file = io.BytesIO()
    picture.resize((width, height), Image.Resampling.BILINEAR).save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
