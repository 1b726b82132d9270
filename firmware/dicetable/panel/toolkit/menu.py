"""A list of rows to choose from."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from msgspec import Struct

from dicetable.panel.toolkit.canvas import BAND, BESIDE_SCROLLBAR, LINES, Canvas, wrap
from dicetable.panel.toolkit.navigation import Panel, Screen

ROW_HEIGHT = 12
ROWS_SHOWN = (4, 3, 2)
"""How many rows fit above no help, above one line of it, and above two."""


class Row(Struct, frozen=True):
    label: str
    act: Callable[[], object]
    value: str = ""
    help: str = ""


class Menu(Screen):
    """Left and right move through the rows, and OK takes one."""

    title = ""
    aside = ""
    cursor = 0

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.rows())

    def ok(self) -> None:
        rows = self.rows()
        rows[min(self.cursor, len(rows) - 1)].act()

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        self.cursor = min(self.cursor, len(rows) - 1)
        canvas.title(self.title, self.aside)
        canvas.tell_apart(row.label for row in rows)
        help_lines = min(2, max((len(wrap(row.help)) for row in rows if row.help), default=0))
        shown = ROWS_SHOWN[help_lines]
        first = max(0, min(self.cursor - (shown - 1) // 2, len(rows) - shown))
        for place, row in enumerate(rows[first : first + shown]):
            _draw_row(canvas, row, BAND + place * ROW_HEIGHT, first + place == self.cursor)
        canvas.scrollbar(first, shown, len(rows), BAND + shown * ROW_HEIGHT)
        if help_lines:
            canvas.paragraph(rows[self.cursor].help, LINES[-help_lines:])


def _draw_row(canvas: Canvas, row: Row, top: int, chosen: bool) -> None:
    if chosen:
        canvas.pen.rounded_rectangle((0, top + 1, BESIDE_SCROLLBAR, top + ROW_HEIGHT - 1), 2, 1)
    canvas.columns(row.label, row.value, top + 10, 3, BESIDE_SCROLLBAR - 2, ink=int(not chosen))
    if chosen:
        canvas.words[-1] = f"> {canvas.words[-1]}"


class Picker(Menu):
    """A menu whose rows are known when it opens."""

    def __init__(
        self, panel: Panel, title: str, rows: Sequence[Row], cursor: int = 0, aside: str = ""
    ) -> None:
        super().__init__(panel)
        self.title, self.aside, self._rows, self.cursor = title, aside, rows, cursor

    def rows(self) -> Sequence[Row]:
        return self._rows
