"""Looking after the box: the Set-up menu, the self-test, the last minute and the power."""

from collections.abc import Callable
from functools import partial

from dicetable.games.words import sentence
from dicetable.model.money import CURRENCIES, PLAIN
from dicetable.panel.screens.aiming import AimingScreen
from dicetable.panel.screens.teaching import TaughtSets, start_lesson
from dicetable.panel.toolkit.canvas import HEIGHT, LINES, WIDTH, Canvas
from dicetable.panel.toolkit.fonts import STRONG
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Confirm, Loading, Notice
from dicetable.referee.commands import (
    FinishWriting,
    SavedMinute,
    SaveLastMinute,
    SetCurrency,
    SetSwitch,
    Switch,
)


def switch_row(panel: Panel, label: str, switch: Switch, why: str) -> Row:
    on = switch in panel.view.switches
    return Row(label, partial(panel.send, SetSwitch(switch, not on)), "On" if on else "Off", why)


def hands_free_row(panel: Panel) -> Row:
    return switch_row(panel, "Hands-free", Switch.HANDS_FREE, "Throws count with no press")


class BoxSettings(Menu):
    title = "Set-up"

    def rows(self) -> list[Row]:
        panel, view = self.panel, self.view
        taught = Row(
            "Taught dice",
            lambda: panel.open(TaughtSets(panel)),
            str(len(view.taught_sets)),
            "Rename or remove a set",
        )
        return [
            Row(
                "Aim the camera",
                lambda: panel.open(AimingScreen(panel)),
                help="Tray, focus and light",
            ),
            Row("Teach it dice", partial(start_lesson, panel), help="For dice that it misreads"),
            *([taught] if view.taught_sets else []),
            hands_free_row(panel),
            switch_row(panel, "Mute", Switch.MUTED, "The buzzer and the LED"),
            Row(
                "Currency",
                self._choose_currency,
                _code(view.currency) or "None",
                "For stakes and the tally",
            ),
            Row("Test the panel", partial(self_test, panel), help="Display and buttons"),
            Row(
                "Faults", self._show_faults, str(len(self._faults())), "What is wrong, and the cure"
            ),
        ]

    def _choose_currency(self) -> None:
        def choose(code: str) -> None:
            self.send(SetCurrency(code))
            self.panel.close()

        rows = [
            Row(each.name, partial(choose, code), _code(code)) for code, each in CURRENCIES.items()
        ]
        cursor = list(CURRENCIES).index(self.view.currency)
        self.panel.open(Picker(self.panel, "Currency", rows, cursor))

    def _faults(self) -> list[str]:
        found = (*self.context.devices.faults, self.view.camera.fault, self.view.notice)
        return [sentence(fault) for fault in found if fault]

    def _show_faults(self) -> None:
        self.panel.open(Notice(self.panel, "Faults", *(self._faults() or ["All is well."])))


def _code(currency: str) -> str:
    """A currency's code, except that of no currency, which means nothing to people."""
    return "" if currency == PLAIN else currency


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


def save_last_minute(panel: Panel) -> None:
    def show(_saved: SavedMinute) -> None:
        text = "The pictures and presses stay on the box, unless you download them with a phone."
        panel.home()
        panel.open(Notice(panel, "Saved", text))

    panel.open(Loading(panel, "Saving", panel.send(SaveLastMinute()).result, show))


def power_off(panel: Panel) -> None:
    """Asks whether to power off, and then does."""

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
