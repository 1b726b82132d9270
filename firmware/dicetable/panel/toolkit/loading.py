"""Waits for slow work without holding up the table."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from dicetable.panel.toolkit.canvas import LINES, Canvas
from dicetable.panel.toolkit.screen import Screen

if TYPE_CHECKING:
    from dicetable.panel.toolkit.navigation import Panel

T = TypeVar("T")

WORKING = "Working it out…"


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
