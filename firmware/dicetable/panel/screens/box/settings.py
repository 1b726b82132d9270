"""The Set-up menu: the camera, taught dice, preferences and faults."""

from functools import partial

from dicetable.model.money import CURRENCIES, PLAIN
from dicetable.panel.screens.box.aiming import Aiming
from dicetable.panel.screens.box.self_test import self_test
from dicetable.panel.screens.box.teaching import TaughtSets, start_lesson
from dicetable.panel.toolkit.menu import Choice, Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice, sentence
from dicetable.referee.commands import SetCurrency, SetSwitch, Switch


def switch_row(panel: Panel, label: str, switch: Switch, why: str) -> Row:
    on = switch in panel.view.switches
    return Row(label, partial(panel.send, SetSwitch(switch, not on)), "On" if on else "Off", why)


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
            Row("Aim the camera", lambda: panel.open(Aiming(panel)), help="Tray, focus and light"),
            Row("Teach it dice", partial(start_lesson, panel), help="For dice that it misreads"),
            *([taught] if view.taught_sets else []),
            switch_row(panel, "Hands-free", Switch.HANDS_FREE, "LCR counts with no press"),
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
        self.panel.open(Choice(self.panel, "Currency", rows, cursor))

    def _faults(self) -> list[str]:
        found = (*self.context.devices.faults, self.view.camera.fault, self.view.notice)
        return [sentence(fault) for fault in found if fault]

    def _show_faults(self) -> None:
        self.panel.open(Notice(self.panel, "Faults", *(self._faults() or ["All is well."])))


def _code(currency: str) -> str:
    """A currency's code, except that of no currency, which means nothing to people."""
    return "" if currency == PLAIN else currency
