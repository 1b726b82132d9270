"""A frame being drawn, which also keeps its words for phones, screen readers and tests."""

from collections.abc import Iterable, Sequence
from typing import Literal

from PIL import Image, ImageDraw

from dicetable.panel.toolkit.fonts import SMALL, TITLE, Font, shorten
from dicetable.panel.toolkit.namesakes import namesakes

WIDTH, HEIGHT = 128, 64
BAND = 16
"""Two-colour panels have a gap after this many rows, so no text crosses it."""
LINES = (26, 35, 44, 53, 62)
"""The baselines of small text under the band."""
BESIDE_SCROLLBAR = WIDTH - 3
GAP = 3
"""The least room between a label and its value."""

GLUE = "\N{NO-BREAK SPACE}"
"""Joins words that `wrap` must keep on one line."""

Align = Literal["left", "centre", "right"]


def wrap(text: str, widths: Sequence[int] = (WIDTH,)) -> list[str]:
    """Breaks small text into lines of these widths; the last width serves for any further."""
    lines = [""]
    for word in filter(None, text.replace("\n", " ").split(" ")):
        room = widths[min(len(lines), len(widths)) - 1]
        if lines[-1] and SMALL.width(f"{lines[-1]} {word}") > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return [line.replace(GLUE, " ") for line in lines]


def fits_title(text: str) -> bool:
    return TITLE[-1].width(text) <= WIDTH


class Canvas:
    """A frame to draw on. Text that is too long is cut so that it still differs from `names`."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._namesakes = namesakes(tuple(names))
        self._among = self._namesakes.names
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self.words: list[str] = []
        self.shortened: list[str] = []
        """Text that had to be cut. `words` has it in full."""
        self.secret = False
        """Whether the frame shows a key, and so is only for hosts and those who can see the box."""

    def tell_apart(self, texts: Iterable[str]) -> None:
        """Adds to the texts that whatever is cut must differ from."""
        self._among += tuple(map(self._namesakes.numbered, texts))

    def text(
        self,
        text: str,
        baseline: int,
        *,
        left: int = 0,
        right: int = WIDTH,
        font: Font = SMALL,
        align: Align = "left",
        ink: int = 1,
        spoken: bool = True,
    ) -> None:
        """Draws one line. `spoken=False` is for a caller that says it in other words."""
        whole = self._namesakes.numbered(text)
        if font.width(text) <= right - left < font.width(whole):
            whole = self._namesakes.numbered(text, tight=True)
        shown = shorten(whole, right - left, font, self._among)
        if shown != whole:
            self.shortened.append(text)
        if spoken and text:
            self.words.append(text)
        spare = right - left - font.width(shown)
        x = left + {"left": 0, "centre": spare // 2, "right": spare}[align]
        line = font.line(shown)
        self.image.paste(ink, (x, baseline + line.top), line.ink)

    def fitted(
        self,
        text: str,
        fonts: Sequence[Font],
        box: tuple[int, int, int, int],
        *,
        align: Align = "left",
        ink: int = 1,
        spoken: bool = True,
    ) -> None:
        """Draws one line in the largest font that fits, as near the middle as accents allow."""
        left, top, right, bottom = box
        whole = self._namesakes.numbered(text)

        def fits(font: Font) -> bool:
            return font.width(whole) <= right - left and sum(font.extent(text)) <= bottom - top

        font = next(filter(fits, fonts), fonts[-1])
        above, below = font.extent(text)
        middle = (top + bottom + font.extent("H")[0]) // 2
        baseline = max(top + above, min(middle, bottom - below))
        self.text(
            text, baseline, left=left, right=right, font=font, align=align, ink=ink, spoken=spoken
        )

    def title(self, text: str, aside: str = "") -> None:
        right = WIDTH - (SMALL.width(aside) + 4 if aside else 0)
        self.fitted(text, TITLE, (0, 0, right, BAND - 1))
        self.text(aside, 11, align="right")
        self.pen.line((0, BAND - 1, WIDTH, BAND - 1), 1)

    def columns(
        self, label: str, value: str, baseline: int, left: int = 0, right: int = WIDTH, ink: int = 1
    ) -> None:
        """Draws a label on the left and its value on the right."""
        room = right - left - GAP
        wanted = SMALL.width(self._namesakes.numbered(value))
        value_width = min(wanted, max(room // 2, room - SMALL.width(label)))
        split = right - (value_width + GAP if value else 0)
        self.text(label, baseline, left=left, right=split, ink=ink, spoken=False)
        self.text(
            value,
            baseline,
            left=right - value_width,
            right=right,
            align="right",
            ink=ink,
            spoken=False,
        )
        self.words.append(f"{label} {value}".strip())

    def paragraph(
        self, text: str, baselines: Sequence[int], align: Align = "left", left: int = 0
    ) -> None:
        lines = wrap(text, (WIDTH - left,))
        last = len(baselines) - 1
        lines[last:] = [" ".join(lines[last:])]
        for line, baseline in zip(lines, baselines, strict=False):
            self.text(line, baseline, left=left, align=align)

    def hint(self, text: str) -> None:
        """Draws the bottom line, which says what the buttons do."""
        self.text(text, LINES[-1], align="centre")

    def buttons(self, labels: Sequence[str], chosen: int) -> None:
        """Draws a choice of buttons along the bottom."""
        width = WIDTH // len(labels)
        for place, label in enumerate(labels):
            left, lit = place * width, place == chosen
            self.pen.rounded_rectangle((left + 1, 51, left + width - 2, 63), 2, int(lit), 1)
            self.text(label, 61, left=left, right=left + width, align="centre", ink=int(not lit))
            self.words[-1] = f"> {label}" if lit else label

    def scrollbar(self, first: int, shown: int, total: int, bottom: int = HEIGHT) -> None:
        if total > shown:
            top, span = BAND + 1, bottom - BAND - 2
            thumb = (top + span * first // total, top + span * (first + shown) // total)
            self.pen.line((WIDTH - 1, thumb[0], WIDTH - 1, thumb[1]), 1)
