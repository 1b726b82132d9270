"""The tests of the display and the buttons."""

from collections.abc import Callable

from dicetable.panel.toolkit.canvas import HEIGHT, WIDTH, Canvas
from dicetable.panel.toolkit.fonts import STRONG
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen


def self_test(panel: Panel, then: Callable[[], object] = lambda: None) -> None:
    panel.open(ButtonTest(panel, then))
    panel.open(DisplayTest(panel))


class DisplayTest(Screen):
    """A frame round the edge. With the wrong driver it loses one side, or is only noise.

    The holds that swap the driver work on every screen, so this one need not act on them.
    """

    def draw(self, canvas: Canvas) -> None:
        canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
        canvas.text("dicetable", 13, font=STRONG, align="centre")
        lines = (
            "Frame on all four sides?",
            "Then press OK.",
            "If not: hold LEFT, hold",
            "RIGHT, three times over.",
        )
        for line, baseline in zip(lines, (27, 37, 49, 58), strict=True):
            canvas.text(line, baseline, align="centre")


class ButtonTest(Screen):
    ORDER = ("left", "right", "back", "ok")

    def __init__(self, panel: Panel, then: Callable[[], object]) -> None:
        super().__init__(panel)
        self._then = then
        self._passed = 0
        self._mistake = ""

    def press(self, button: str, hold: bool) -> None:
        """Any hold leaves, so that a dead button is no trap."""
        due = self.ORDER[self._passed]
        self._mistake = "" if button == due else f"That was {button.upper()}."
        self._passed += button == due
        if hold or self._passed == len(self.ORDER):
            self.panel.close()
            self._then()

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Button test", f"{self._passed + 1} of {len(self.ORDER)}")
        canvas.text(f"Press {self.ORDER[self._passed].upper()}", 36, font=STRONG, align="centre")
        canvas.text(self._mistake, 49, align="centre")
        canvas.hint("Hold any button to skip")
