"""Putting the box on a Wi-Fi network. The password is shown to the camera, or spelt here."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from dicetable.games.words import sentence
from dicetable.panel.toolkit.canvas import LINES, Canvas
from dicetable.panel.toolkit.entry import DONE, SPACE, Speller
from dicetable.panel.toolkit.menu import Picker, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Loading, Notice
from dicetable.referee.commands import ScanWifiCode
from dicetable.referee.wifi import Security, WifiStatus

SCAN_SECONDS = 180
"""No dice are read while the camera looks for a code, so it gives up after this long."""


def choose_wifi(panel: Panel) -> None:
    radio = panel.context.platform.radio
    look = partial(Loading, panel, "Wi-Fi", radio.status, partial(_list_networks, panel))
    rows = [
        Row(
            "Show it a code",
            lambda: panel.open(WifiScanScreen(panel)),
            help="From a phone's Wi-Fi settings",
        ),
        Row("Spell the password", lambda: panel.open(look()), help="With these buttons"),
    ]
    panel.open(Picker(panel, "Join a Wi-Fi", rows))


def _list_networks(panel: Panel, status: WifiStatus) -> None:
    def ask_password(name: str) -> None:
        panel.open(ExactSpeller(panel, partial(_join, panel, name), "password"))

    rows = [
        Row(one.name, partial(_join, panel, one.name, ""), "open")
        if one.security is Security.OPEN
        else Row(one.name, partial(ask_password, one.name))
        for one in status.networks
    ]
    other = Row(
        "Another network", lambda: panel.open(ExactSpeller(panel, ask_password, "its name"))
    )
    panel.open(Picker(panel, "Which Wi-Fi?", [*rows, other]))


def _join(panel: Panel, name: str, password: str) -> None:
    """A password that cannot be right is refused over the speller, so that it can be mended."""

    def joining(_: None) -> None:
        panel.home()
        text = f"Joining {name}. Put the phones on it, and scan again from Menu > Phone."
        panel.open(Notice(panel, "Wi-Fi", text))

    join = partial(panel.context.platform.radio.join, name, password)
    panel.open(Loading(panel, "Wi-Fi", join, joining))


class ExactSpeller(Speller):
    """Spells text in which case, spaces and signs all count. No page is shown it."""

    wheel = (*ascii_lowercase, *ascii_uppercase, *punctuation, SPACE, DONE, *digits)

    def __init__(self, panel: Panel, done: Callable[[str], object], what: str) -> None:
        super().__init__(panel, done)
        self.what = what

    def add(self, letter: str) -> None:
        self.text += letter

    def hold_ok(self) -> None:
        self.done(self.text)

    def heading(self) -> str:
        return f"{self.text[-12:]}_"

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.secret = True


class WifiScanScreen(Screen):
    """While this is open, the camera's pictures go nowhere: they may show the password."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._until = self.context.clock() + SCAN_SECONDS
        self.send(ScanWifiCode(on=True))

    def ok(self) -> None:
        if code := self.view.wifi_code:
            _join(self.panel, code.name, code.password)

    def update(self) -> None:
        # Once it has a code it waits, since the phone may still lie under the camera.
        if self.context.clock() > self._until and not self.view.wifi_code:
            self.panel.close()

    def leave(self) -> None:
        self.send(ScanWifiCode(on=False))

    def draw(self, canvas: Canvas) -> None:
        code, fault = self.view.wifi_code, self.view.camera.fault
        canvas.title("Join a Wi-Fi")
        if code:
            canvas.paragraph(f"Take the phone out of the tray. Join {code.name}?", LINES[:4])
            canvas.hint("OK: join   Back: stop")
        else:
            asked = "Have a phone show its Wi-Fi as a QR code, and lay it in the tray."
            canvas.paragraph(sentence(fault or asked), LINES[:4])
            canvas.hint("Back: stop")
