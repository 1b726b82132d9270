"""A name, spelt with four buttons."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING

from dicetable.panel.toolkit.canvas import WIDTH, Canvas
from dicetable.panel.toolkit.fonts import NAME, STRONG
from dicetable.panel.toolkit.screen import Screen

if TYPE_CHECKING:
    from dicetable.panel.toolkit.navigation import Panel

DONE, SPACE = "done", "space"
WHEEL = (*ascii_uppercase, *"ÁÄÅÇÉËÍŁÑÓÖØŠÚÜŽ", *digits, "'", "-", SPACE, DONE)


class Speller(Screen):
    """OK adds a letter, and back takes one off or leaves.

    `done` is given the name, which may be empty. The screen stays open under whatever that does,
    so that a name which is refused can be mended.
    """

    def __init__(self, panel: Panel, done: Callable[[str], object]) -> None:
        super().__init__(panel)
        self._done = done
        self._name = ""
        self._place = 0

    def step(self, by: int) -> None:
        self._place = (self._place + by) % len(WHEEL)

    def ok(self) -> None:
        letter = WHEEL[self._place]
        if letter == DONE:
            self.hold_ok()
            return
        letter = " " if letter == SPACE else letter
        self._name += letter if self._name[-1:] in ("", " ", "-") else letter.lower()

    def hold_ok(self) -> None:
        self._done(self._name.strip())

    def back(self) -> None:
        if self._name:
            self._name = self._name[:-1]
        else:
            self.panel.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(f"{self._name}_", "" if self._name else "new name")
        canvas.pen.rounded_rectangle((41, 22, 86, 46), 3, 1)
        canvas.fitted(WHEEL[self._place], NAME, (42, 23, 86, 46), align="centre", ink=0)
        for side, left in ((-1, 0), (1, WIDTH - 39)):
            neighbour = WHEEL[(self._place + side) % len(WHEEL)]
            canvas.text(
                neighbour, 40, left=left, right=left + 39, font=STRONG, align="centre", spoken=False
            )
        canvas.hint("OK: add   hold OK: done")
