"""Aiming the camera: where to put the dice, what to put right, and the area that it took."""

from collections.abc import Callable

from dicetable.games.words import sentence
from dicetable.panel.toolkit.canvas import LINES, Canvas
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.referee.commands import Aim, KeepAim

PICTURE = (0, 20, 39, 49)
"""The outline that stands for the camera's whole picture: left, top, right, bottom."""
TEXT_LEFT = 44
CORNER_DIE = 4
"""A corner die's side, in pixels."""
WHERE = "Put a die in each corner of the tray."


class AimingScreen(Screen):
    """A phone shows the live picture meanwhile. `then` is called after OK or back."""

    def __init__(self, panel: Panel, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(panel)
        self._then = then
        self._started = False

    def update(self) -> None:
        if not self._started:
            self._started = True
            self.send(Aim(on=True))
        elif not self.view.aiming:
            self.panel.close()

    def ok(self) -> None:
        preview = self.view.preview
        if preview and preview.usable:
            self.send(KeepAim())
            self.back()
        elif self.view.camera.state == "blind":
            self.back()

    def back(self) -> None:
        self.panel.close()
        self._then()

    def leave(self) -> None:
        if self._started:
            self.send(Aim(on=False))

    def draw(self, canvas: Canvas) -> None:
        preview, fault = self.view.preview, self.view.camera.fault
        canvas.title("Aim the camera")
        if fault:
            canvas.paragraph(sentence(fault), LINES[:4])
            canvas.hint("Back: skip this")
            return
        area = preview.tray.area if preview and preview.tray else None
        _draw_area(canvas, area)
        if preview is None:
            text = f"{WHERE} Focusing…"
        elif preview.advice:
            text = sentence(preview.advice)
        else:
            text = "It reads the lit area. Is a die in each corner of the tray?"
        canvas.paragraph(text, LINES[:4], left=TEXT_LEFT)
        if preview and preview.usable:
            canvas.hint("OK: keep it anyway" if preview.advice else "OK: keep this")
        else:
            canvas.hint("Back: skip this")


def _draw_area(canvas: Canvas, area: tuple[float, float, float, float] | None) -> None:
    """The picture's outline with the area lit, or before there is one, where the dice go."""
    left, top, right, bottom = PICTURE
    canvas.pen.rectangle(PICTURE, outline=1)
    if area is None:
        for x in (left + 3, right - 2 - CORNER_DIE):
            for y in (top + 3, bottom - 2 - CORNER_DIE):
                canvas.pen.rectangle((x, y, x + CORNER_DIE - 1, y + CORNER_DIE - 1), 1)
        return
    across = [round(left + share * (right - left)) for share in area[0::2]]
    down = [round(top + share * (bottom - top)) for share in area[1::2]]
    canvas.pen.rectangle((across[0], down[0], across[1], down[1]), 1)
