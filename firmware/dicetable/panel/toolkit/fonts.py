"""Type for a one-bit display: PT Sans, which is hinted for it, set a glyph at a time.

Spacing glyphs by their ink keeps small letters from running together, and lets glyphs and
whole lines be cached as bitmaps.
"""

import unicodedata
from functools import lru_cache
from pathlib import Path

import fontpkg_pt_sans
import fontpkg_pt_sans_narrow
from anyascii import anyascii
from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from dicetable.model.shortening import cut_to_fit

NO_SUCH_LETTER = "\U0010ffff"


class Glyph(Struct, frozen=True):
    ink: Image.Image
    top: int
    """The top of the ink, in rows below the baseline, so it is usually negative."""


class Font(Struct, frozen=True, eq=False):
    """A font is compared by identity, which keeps the caches quick."""

    file: Path
    size: int

    @property
    def gap(self) -> int:
        return 1 if self.size < 20 else 2

    def glyphs(self, text: str) -> list[Glyph]:
        letters = unicodedata.normalize("NFC", text)
        return [glyph for letter in letters for glyph in _glyphs(self, letter)]

    def spelling(self, text: str) -> str:
        """The text as it is drawn, with Latin letters for those that the font lacks."""
        return "".join(_spelling(self, letter) for letter in unicodedata.normalize("NFC", text))

    def width(self, text: str) -> int:
        return _width(self, text)

    def extent(self, text: str) -> tuple[int, int]:
        """How many rows the ink reaches above the baseline, and below it."""
        line = self.line(text)
        return -line.top, line.top + line.ink.height

    def line(self, text: str) -> Glyph:
        """The whole text as one bitmap."""
        return _line(self, text)


@lru_cache(maxsize=512)
def _line(font: Font, text: str) -> Glyph:
    glyphs = font.glyphs(text)
    top = min((glyph.top for glyph in glyphs), default=0)
    bottom = max((glyph.top + glyph.ink.height for glyph in glyphs), default=0)
    ink, x = Image.new("1", (font.width(text), bottom - top)), 0
    for glyph in glyphs:
        ink.paste(glyph.ink, (x, glyph.top - top))
        x += glyph.ink.width + font.gap
    return Glyph(ink, top)


@lru_cache(maxsize=1024)
def _width(font: Font, text: str) -> int:
    return max(0, sum(glyph.ink.width + font.gap for glyph in font.glyphs(text)) - font.gap)


@lru_cache(maxsize=2048)
def _glyphs(font: Font, letter: str) -> tuple[Glyph, ...]:
    """A letter's glyph; for one that the font lacks, those of its Latin spelling."""
    return tuple(_render(font, drawn) for drawn in _spelling(font, letter))


@lru_cache(maxsize=2048)
def _spelling(font: Font, letter: str) -> str:
    has_it = letter.isascii() or _render(font, letter) != _render(font, NO_SUCH_LETTER)
    return letter if has_it else anyascii(letter)


def _render(font: Font, letter: str) -> Glyph:
    sheet = Image.new("1", (3 * font.size, 3 * font.size))
    baseline = 2 * font.size
    ImageDraw.Draw(sheet).text((font.size, baseline), letter, 1, _outlines(font), anchor="ls")
    if letter == "Q" and font is SMALL:
        # Its tail hangs loose, and would reach into the next line.
        sheet.paste(sheet.crop((0, baseline + 1, *sheet.size)), (0, baseline))
    box = sheet.getbbox()
    if box is None:
        return Glyph(Image.new("1", (font.size // 5, 1)), -1)
    return Glyph(sheet.crop(box), box[1] - baseline)


@lru_cache
def _outlines(font: Font) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.file, font.size, layout_engine=ImageFont.Layout.BASIC)


_REGULAR = fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Regular.ttf"
_BOLD = fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Bold.ttf"
_NARROW = fontpkg_pt_sans_narrow.ROOT / "files" / "PT_Sans-Narrow-Web-Bold.ttf"

SMALL = Font(_REGULAR, 10)
STRONG = Font(_BOLD, 14)
# Each of these is tried in turn, until the text fits.
TITLE = (STRONG, Font(_NARROW, 14), SMALL)
NAME = (Font(_BOLD, 17), Font(_NARROW, 17), Font(_BOLD, 15), *TITLE[:-1])
"""The fonts for a name. None is small: across a table, a name is better cut than shrunk."""
NUMBER = (Font(_BOLD, 26), Font(_NARROW, 26), Font(_NARROW, 17), SMALL)


@lru_cache(maxsize=512)
def shorten(text: str, width: int, font: Font, among: tuple[str, ...] = ()) -> str:
    return cut_to_fit(text, lambda short: font.width(short) <= width, among)
