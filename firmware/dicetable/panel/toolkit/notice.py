"""Screens of text: one to read, one to read before saying yes or no, and one to wait at."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from dicetable.panel.toolkit.canvas import BESIDE_SCROLLBAR, LINES, Canvas, wrap
from dicetable.panel.toolkit.navigation import Panel, Screen

Line = str | tuple[str, str]
"""Text to be wrapped, or a label and its value."""
T = TypeVar("T")

WORKING = "Working it out…"


def unfold(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """A label and a value for each line of the display, with text wrapped."""
    unfolded: list[tuple[str, str]] = []
    for line in lines:
        if isinstance(line, str):
            unfolded += [(part, "") for part in wrap(line, (BESIDE_SCROLLBAR,))]
        else:
            unfolded.append(line)
    return unfolded


def draw_lines(canvas: Canvas, lines: Sequence[tuple[str, str]], first: int) -> None:
    """A screenful of unfolded lines, from the one numbered `first`."""
    for (label, value), baseline in zip(lines[first:], LINES, strict=False):
        canvas.columns(label, value, baseline, right=BESIDE_SCROLLBAR)
    canvas.scrollbar(first, len(LINES), len(lines))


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
        """Makes way for the game, since the next OK is meant for the throw."""
        game = self.view.game
        if game and game.waiting.dice:
            self.panel.home()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title, self.aside)
        draw_lines(canvas, self._lines, self._first)


class Confirm(Screen):
    """Says what will happen, and then asks. "No" is lit, so that a stray press does nothing.

    Text that needs more than one screen is read first, a screen for each press.
    """

    _ABOVE_BUTTONS = 3

    def __init__(
        self,
        panel: Panel,
        title: str,
        *lines: Line,
        act: Callable[[], object],
        yes: str = "Yes",
    ) -> None:
        super().__init__(panel)
        self._title, self._lines, self._act = title, unfold(lines), act
        self._labels = ("No", yes)
        self._first = 0
        self._yes = False

    @property
    def _more(self) -> bool:
        return len(self._lines) - self._first > self._ABOVE_BUTTONS

    def step(self, by: int) -> None:
        if not self._more:
            self._yes = not self._yes
        elif by > 0:
            self.ok()

    def leap(self, by: int) -> None:
        self.step(by)

    def ok(self) -> None:
        if self._more:
            last = len(self._lines) - self._ABOVE_BUTTONS
            self._first = min(self._first + len(LINES) - 1, last)
            return
        self.panel.close()
        if self._yes:
            self._act()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self._title)
        for (label, value), baseline in zip(self._lines[self._first :], LINES[:-1], strict=False):
            canvas.columns(label, value, baseline)
        if self._more:
            canvas.hint("OK: read on")
        else:
            canvas.buttons(self._labels, int(self._yes))


class Loading(Screen, Generic[T]):
    """Runs `work` on another thread, then closes and gives `show` its result. Back gives up."""

    def __init__(
        self, panel: Panel, title: str, work: Callable[[], T], show: Callable[[T], object]
    ) -> None:
        super().__init__(panel)
        self._title, self._show = title, show
        self._result = self.context.in_worker(work)

    def ok(self) -> None:
        """There is nothing to take yet."""

    def update(self) -> None:
        if self._result.done():
            self.panel.close()
            self._show(self._result.result())

    def leave(self) -> None:
        self._result.cancel()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self._title)
        canvas.text(WORKING, LINES[0])
