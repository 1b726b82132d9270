"""The screens that others are made of: a menu, a page of text, a dial."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicetable.panel.toolkit.canvas import BAND, LINES, WIDTH, Canvas, wrap
from dicetable.panel.toolkit.fonts import NUMBER
from dicetable.panel.toolkit.screen import Screen

if TYPE_CHECKING:
    from dicetable.panel.toolkit.navigation import Panel

ROW_HEIGHT = 12
BESIDE_SCROLLBAR = WIDTH - 3

Line = str | tuple[str, str]
"""Text to be wrapped, or a label and its value."""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Row:
    label: str
    act: Callable[[], object]
    value: str = ""
    help: str = ""


class Menu(Screen):
    """Left and right move through the rows, and OK takes one."""

    title = ""
    aside = ""
    cursor = 0

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.rows())

    def ok(self) -> None:
        rows = self.rows()
        rows[min(self.cursor, len(rows) - 1)].act()

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        self.cursor = min(self.cursor, len(rows) - 1)
        canvas.title(self.title, self.aside)
        help_lines = max(len(wrap(row.help)) if row.help else 0 for row in rows)
        shown = {0: 4, 1: 3}.get(help_lines, 2)
        first = max(0, min(self.cursor - (shown - 1) // 2, len(rows) - shown))
        for place, row in enumerate(rows[first : first + shown]):
            _draw_row(canvas, row, BAND + place * ROW_HEIGHT, first + place == self.cursor)
        canvas.scrollbar(first, shown, len(rows), BAND + shown * ROW_HEIGHT)
        if help_lines:
            canvas.paragraph(rows[self.cursor].help, LINES[-min(help_lines, 2) :])


def _draw_row(canvas: Canvas, row: Row, top: int, chosen: bool) -> None:
    if chosen:
        canvas.pen.rounded_rectangle((0, top + 1, BESIDE_SCROLLBAR, top + ROW_HEIGHT - 1), 2, 1)
    canvas.columns(row.label, row.value, top + 10, 3, BESIDE_SCROLLBAR - 2, ink=int(not chosen))
    if chosen:
        canvas.words[-1] = f"> {canvas.words[-1]}"


class Choice(Menu):
    """A menu whose rows are known when it opens."""

    def __init__(self, panel: Panel, title: str, rows: Sequence[Row], cursor: int = 0) -> None:
        super().__init__(panel)
        self.title, self._rows, self.cursor = title, rows, cursor

    def rows(self) -> Sequence[Row]:
        return self._rows


def confirm(panel: Panel, title: str, why: str, act: Callable[[], object]) -> None:
    """Asks first, with "No" under the cursor so that a stray press does nothing."""
    panel.open(Choice(panel, title, [Row("No", panel.close, help=why), Row("Yes", act, help=why)]))


class Notice(Screen):
    """Text that left and right scroll. OK or back leaves it."""

    def __init__(self, panel: Panel, title: str, *lines: Line, aside: str = "") -> None:
        super().__init__(panel)
        self.title, self.aside = title, aside
        self._lines = unfold(lines)
        self._first = 0

    def step(self, by: int) -> None:
        last = max(0, len(self._lines) - len(LINES))
        self._first = max(0, min(self._first + by * (len(LINES) - 1), last))

    def dice_landed(self) -> None:
        """Whoever presses OK after a throw means the throw."""
        game = self.view.game
        if game and game.waiting.dice:
            self.panel.home()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title, self.aside)
        draw_lines(canvas, self._lines[self._first :])
        canvas.scrollbar(self._first, len(LINES), len(self._lines))


def unfold(lines: Sequence[Line]) -> list[Line]:
    """Wraps text, so that each line of the result is a line on the display."""
    unfolded: list[Line] = []
    for line in lines:
        unfolded += wrap(sentence(line), [BESIDE_SCROLLBAR]) if isinstance(line, str) else [line]
    return unfolded


def draw_lines(canvas: Canvas, lines: Sequence[Line]) -> None:
    for line, baseline in zip(lines, LINES, strict=False):
        label, value = (line, "") if isinstance(line, str) else line
        canvas.columns(label, value, baseline, right=BESIDE_SCROLLBAR)


class Dial(Screen):
    """One large value, which left and right turn. OK closes it and gives `done` its place."""

    def __init__(
        self,
        panel: Panel,
        title: str,
        labels: Sequence[str],
        place: int,
        done: Callable[[int], object],
    ) -> None:
        super().__init__(panel)
        self._title, self._labels, self._place, self._done = title, labels, place, done

    def step(self, by: int) -> None:
        self._place = max(0, min(self._place + by, len(self._labels) - 1))

    def ok(self) -> None:
        self.panel.close()
        self._done(self._place)

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self._title)
        canvas.fitted(self._labels[self._place], NUMBER, (10, 20, WIDTH - 10, 52), align="centre")
        if self._place > 0:
            canvas.pen.polygon([(1, 36), (6, 31), (6, 41)], 1)
        if self._place < len(self._labels) - 1:
            canvas.pen.polygon([(126, 36), (121, 31), (121, 41)], 1)
        canvas.hint("OK: take it")
