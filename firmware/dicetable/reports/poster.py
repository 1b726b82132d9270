"""The night as one picture, to send to the group chat."""

import io
import unicodedata
from collections.abc import Sequence
from math import ceil
from pathlib import Path

import fontpkg_alfa_slab_one
import fontpkg_pt_sans
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from dicetable.reports.emblems import OUTLINES, SIDE, Emblem
from dicetable.reports.finale import Finale, Placing, Settling

_SLAB = fontpkg_alfa_slab_one.ROOT / "files" / "AlfaSlabOne-Regular.ttf"
_BOLD = fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Bold.ttf"
_PLAIN = fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Regular.ttf"
_NO_SUCH_LETTER = "\U0010ffff"

_NIGHT, _FELT, _CARD, _RULE = "#07211a", "#15664a", "#0e3a2c", "#1c5440"
_IVORY, _QUIET, _GOLD, _BRASS = "#fbf5e4", "#a9cdbb", "#f6c74f", "#b9862a"
_GAIN, _LOSS, _RED = "#7fe6ae", "#ffa293", "#cf3a31"

_MARGIN, _GAP, _ROW, _PAYMENT_ROW, _HEAD = 44, 20, 104, 50, 470
_NOTE_ROW = 40
_COLUMN = 700
_ONE_COLUMN_WIDTH = 1000
_MOST_IN_ONE_COLUMN = 8
_FINE = 4
"""Round things are drawn this many times too large, and shrunk, to smooth their edges."""


def as_png(finale: Finale) -> bytes:
    file = io.BytesIO()
    _Poster(finale).image.save(file, "PNG", compress_level=4)
    return file.getvalue()


class _Poster:
    def __init__(self, finale: Finale) -> None:
        columns = 1 if len(finale.placings) <= _MOST_IN_ONE_COLUMN else 2
        self._width = _ONE_COLUMN_WIDTH if columns == 1 else 2 * (_COLUMN + _MARGIN) + _GAP
        self._fonts: dict[tuple[Path, int], ImageFont.FreeTypeFont] = {}
        self._known: dict[tuple[Path, str], bool] = {}
        placings = self._cells(len(finale.placings), columns, _HEAD, _ROW)
        top = _HEAD + _ROW * ceil(len(finale.placings) / columns)
        payments = self._cells(len(finale.payments), columns, top + 100, _PAYMENT_ROW)
        bottom = max((y + _PAYMENT_ROW for _, y, _ in payments), default=top)
        notes = [(note, bottom + _NOTE_ROW * n) for n, note in enumerate(finale.notes, 1)]
        bottom += _NOTE_ROW * len(notes)
        self.image = Image.new("RGB", (self._width, bottom + 110), _NIGHT)
        self._draw = ImageDraw.Draw(self.image)

        self._heading(finale)
        for placing, cell in zip(finale.placings, placings, strict=True):
            self._placing(placing, *cell)
        if payments:
            self._text("Settling up", self._width // 2, top + 72, _SLAB, 38, _GOLD, "m")
        for payment, cell in zip(finale.payments, payments, strict=True):
            self._payment(payment, *cell)
        for note, baseline in notes:
            room = self._width - 2 * _MARGIN
            self._text(note, self._width // 2, baseline, _PLAIN, 26, _IVORY, "m", room)
        self._text("Scored by dicetable", self._width // 2, bottom + 68, _PLAIN, 24, _QUIET, "m")

    def _cells(self, count: int, columns: int, top: int, height: int) -> list[tuple[int, int, int]]:
        """The left, top and right of each cell, down one column and then the next."""
        rows = ceil(count / columns)
        width = (self._width - 2 * _MARGIN + _GAP) // columns
        lefts = (_MARGIN + width * (place // rows) for place in range(count))
        return [(x, top + height * (n % rows), x + width - _GAP) for n, x in enumerate(lefts)]

    def _heading(self, finale: Finale) -> None:
        middle, room = self._width // 2, self._width - 2 * _MARGIN
        lamp = Image.radial_gradient("L").point(lambda level: max(0, 255 - int(level * 1.45)))
        self.image.paste(_FELT, (-200, -_HEAD - 140), lamp.resize((self._width + 400, 3 * _HEAD)))
        for side, pips, turn, colours in (
            (-1, 5, 16, (_IVORY, _NIGHT)),
            (1, 3, -20, (_RED, _IVORY)),
        ):
            self._paste(_die(92, pips, turn, *colours), middle + side * 148, 142)
        leads = any(placing.net > 0 for placing in finale.placings)
        self._paste(_medal("crown" if leads else "star", 156), middle, 122)
        self._text(finale.title.upper(), middle, 262, _BOLD, 30, _QUIET, "m", room)
        self._text(finale.headline, middle, 352, _SLAB, 78, _GOLD, "m", room)
        self._text(finale.summary, middle, 412, _PLAIN, 32, _IVORY, "m", room)

    def _placing(self, placing: Placing, left: int, top: int, right: int) -> None:
        award, leads = placing.award, placing.place == 1 and placing.net > 0
        box = (left, top, right, top + _ROW - 10)
        self._draw.rounded_rectangle(box, 14, _CARD, _GOLD if leads else _RULE, 3 if leads else 1)
        colour = _GAIN if placing.net > 0 else _LOSS if placing.net < 0 else _QUIET
        baseline = top + (42 if award else 58)
        taken = self._text(placing.result, right - 20, baseline, _SLAB, 30, colour, "r", 240)
        x = left + (100 if award else 24)
        room = right - 40 - taken - x
        if award is None:
            self._text(placing.name, x, baseline, _BOLD, 34, _IVORY, room=room)
            return
        self._paste(_medal(award.emblem, 70), left + 50, top + 47)
        self._text(placing.name, x, baseline, _BOLD, 34, _IVORY, room=room)
        x += 12 + self._text(award.title, x, top + 76, _BOLD, 24, _GOLD)
        self._text(award.what, x, top + 76, _PLAIN, 24, _QUIET, room=right - 16 - x)

    def _payment(self, payment: Settling, left: int, top: int, right: int) -> None:
        left, right = left + 20, right - 20
        self._draw.line((left, top, right, top), _RULE)
        room = (
            right - left - 30 - self._text(payment.amount, right, top + 35, _BOLD, 28, _GOLD, "r")
        )
        self._text(
            f"{payment.payer} {payment.verb} {payment.payee}",
            left,
            top + 35,
            _PLAIN,
            28,
            _IVORY,
            room=room,
        )

    def _paste(self, sprite: Image.Image, x: int, y: int) -> None:
        self.image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)

    def _text(
        self,
        text: str,
        x: int,
        baseline: int,
        face: Path,
        size: int,
        colour: str,
        align: str = "l",
        room: int = _COLUMN,
    ) -> int:
        """Writes a line, smaller if it would not fit the room. Gives its width."""
        text = unicodedata.normalize("NFC", text)
        if not all(self._has(face, letter) for letter in text) and face == _SLAB:
            face = _BOLD
        text = "".join(letter if self._has(face, letter) else anyascii(letter) for letter in text)
        width = self._font(face, size).getlength(text)
        font = self._font(face, max(1, int(size * room / width)) if width > room else size)
        self._draw.text((x, baseline), text, colour, font, f"{align}s")
        return round(font.getlength(text))

    def _font(self, face: Path, size: int) -> ImageFont.FreeTypeFont:
        if (face, size) not in self._fonts:
            basic = ImageFont.Layout.BASIC
            self._fonts[face, size] = ImageFont.truetype(face, size, layout_engine=basic)
        return self._fonts[face, size]

    def _has(self, face: Path, letter: str) -> bool:
        """Whether the font has the letter. One that it lacks is spelt in Latin letters."""
        if not letter.isascii() and (face, letter) not in self._known:
            shapes = {bytes(self._font(face, 24).getmask(one)) for one in (letter, _NO_SUCH_LETTER)}
            self._known[face, letter] = len(shapes) == 2
        return letter.isascii() or self._known[face, letter]


def _medal(emblem: Emblem, side: int) -> Image.Image:
    """A gold chip with the emblem on it."""
    large = side * _FINE
    sprite = Image.new("RGBA", (large, large))
    draw = ImageDraw.Draw(sprite)
    draw.ellipse(_square(large, 1), _BRASS)
    for degrees in range(-9, 351, 45):
        draw.pieslice(_square(large, 1), degrees, degrees + 18, _IVORY)
    draw.ellipse(_square(large, 0.8), _GOLD)
    scale, corner = 0.54 * large / SIDE, 0.23 * large
    draw.polygon([(corner + x * scale, corner + y * scale) for x, y in OUTLINES[emblem]], _NIGHT)
    return sprite.reduce(_FINE)


def _die(side: int, pips: int, degrees: int, body: str, ink: str) -> Image.Image:
    """A die that shows three or five."""
    large = side * _FINE
    sprite = Image.new("RGBA", (large, large))
    draw = ImageDraw.Draw(sprite)
    draw.rounded_rectangle(_square(large, 1), large // 5, body)
    for x, y in ((0.5, 0.5), (0.27, 0.73), (0.73, 0.27), (0.27, 0.27), (0.73, 0.73))[:pips]:
        draw.circle((x * large, y * large), 0.09 * large, ink)
    return sprite.rotate(degrees, Image.Resampling.BILINEAR, expand=True).reduce(_FINE)


def _square(side: int, share: float) -> Sequence[float]:
    """A square of that share of a sprite's side, in its middle."""
    near, far = side * (1 - share) / 2, side * (1 + share) / 2 - 1
    return near, near, far, far
