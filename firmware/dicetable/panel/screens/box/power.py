"""Switching the box off."""

from dicetable.panel.toolkit.canvas import LINES, Canvas
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm
from dicetable.panel.toolkit.screen import Screen
from dicetable.referee.commands import FinishWriting


def power_off(panel: Panel) -> None:
    """Asks first."""

    def halt() -> None:
        panel.send(FinishWriting())
        panel.context.platform.power_off()
        panel.open(Goodbye(panel))

    ended = panel.view.night is None
    saved = "All is saved." if ended else "The night is saved, and can be resumed."
    panel.open(Confirm(panel, "Power off?", saved, act=halt))


class Goodbye(Screen):
    """Stays on the display after the program has ended, while the system halts."""

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Good night")
        text = "All is saved. Unplug when the Pi's green light has stopped flashing."
        canvas.paragraph(text, LINES[1:], "centre")
