"""One large value, which left and right turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dicetable.panel.toolkit.canvas import WIDTH, Canvas
from dicetable.panel.toolkit.fonts import NUMBER
from dicetable.panel.toolkit.screen import Screen

if TYPE_CHECKING:
    from dicetable.panel.toolkit.navigation import Panel

LEAP = 5
"""Steps for a hold: people count in fives."""


class Dial(Screen):
    """OK closes it, and gives `done` the value that it shows."""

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
        self.step(LEAP * by)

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
