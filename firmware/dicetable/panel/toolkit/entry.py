"""Screens that take a number, a name or a date from four buttons."""

from calendar import month_abbr, monthrange
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from string import ascii_uppercase, digits

from dicetable.model.dates import YEARS
from dicetable.panel.toolkit.canvas import WIDTH, Canvas
from dicetable.panel.toolkit.fonts import NAME, NUMBER, STRONG
from dicetable.panel.toolkit.navigation import Panel, Screen

DIAL_LEAP = 5
"""A hold moves a dial this many steps, since people count in fives."""
DONE, SPACE = "done", "space"
WHEEL = (*ascii_uppercase, *"ÁÄÅÇÉËÍŁÑÓÖØŠÚÜŽ", *digits, "'", "-", SPACE, DONE)


class Dial(Screen):
    """Chooses a value with left and right. OK closes it, and gives `done` that value."""

    def __init__(
        self,
        panel: Panel,
        title: str,
        values: Sequence[int],
        *,
        start: int,
        done: Callable[[int], object],
        label: Callable[[int], str] = str,
        aside: str = "",
    ) -> None:
        super().__init__(panel)
        self._title, self._aside = title, aside
        self._values, self._label, self._done = values, label, done
        self._place = min(range(len(values)), key=lambda place: abs(values[place] - start))

    def step(self, by: int) -> None:
        self._place = max(0, min(self._place + by, len(self._values) - 1))

    def leap(self, by: int) -> None:
        self.step(DIAL_LEAP * by)

    def ok(self) -> None:
        self.panel.close()
        self._done(self._values[self._place])

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self._title, self._aside)
        label = self._label(self._values[self._place])
        canvas.fitted(label, NUMBER, (10, 20, WIDTH - 10, 52), align="centre")
        if self._place > 0:
            canvas.pen.polygon([(1, 36), (6, 31), (6, 41)], 1)
        if self._place < len(self._values) - 1:
            canvas.pen.polygon([(126, 36), (121, 31), (121, 41)], 1)
        canvas.hint("Hold < >: faster   OK: take it")


class Speller(Screen):
    """Spells text a letter at a time. OK adds a letter, and back takes one off or leaves.

    `done` is given the name, which may be empty. The screen stays open under whatever that does,
    so that a name which is refused can be mended.
    """

    wheel = WHEEL
    what = "new name"

    def __init__(self, panel: Panel, done: Callable[[str], object]) -> None:
        super().__init__(panel)
        self.done = done
        self.text = ""
        self._place = 0

    def step(self, by: int) -> None:
        self._place = (self._place + by) % len(self.wheel)

    def ok(self) -> None:
        letter = self.wheel[self._place]
        if letter == DONE:
            self.hold_ok()
        else:
            self.add(" " if letter == SPACE else letter)

    def add(self, letter: str) -> None:
        self.text += letter if self.text[-1:] in ("", " ", "-") else letter.lower()

    def hold_ok(self) -> None:
        self.done(self.text.strip())

    def back(self) -> None:
        if self.text:
            self.text = self.text[:-1]
        else:
            self.panel.close()

    def heading(self) -> str:
        return f"{self.text}_"

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.heading(), "" if self.text else self.what)
        canvas.pen.rounded_rectangle((41, 22, 86, 46), 3, 1)
        canvas.fitted(self.wheel[self._place], NAME, (42, 23, 86, 46), align="centre", ink=0)
        for side, left in ((-1, 0), (1, WIDTH - 39)):
            neighbour = self.wheel[(self._place + side) % len(self.wheel)]
            canvas.text(
                neighbour, 40, left=left, right=left + 39, font=STRONG, align="centre", spoken=False
            )
        canvas.hint("OK: add   hold OK: done")


def ask_for_date(panel: Panel, start: date, done: Callable[[date], object]) -> None:
    """Asks for the year, the month and the day."""

    def ask_month(year: int) -> None:
        months, then = range(1, len(month_abbr)), partial(ask_day, year)
        name = month_abbr.__getitem__
        panel.open(
            Dial(panel, "Month", months, start=start.month, done=then, label=name, aside=str(year))
        )

    def ask_day(year: int, month: int) -> None:
        days = range(1, monthrange(year, month)[1] + 1)
        aside = f"{month_abbr[month]} {year}"
        panel.open(
            Dial(
                panel,
                "Day",
                days,
                start=start.day,
                done=lambda day: done(date(year, month, day)),
                aside=aside,
            )
        )

    panel.open(Dial(panel, "Year", YEARS, start=start.year, done=ask_month))
