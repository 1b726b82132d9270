"""The codes that bring a phone to the table, and what guests' phones may do."""

from functools import partial

import segno
from PIL import Image
from segno.helpers import make_wifi_data

from dicetable.panel.screens.box import switch_row
from dicetable.panel.toolkit.canvas import HEIGHT, LINES, Canvas
from dicetable.panel.toolkit.menu import Menu, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import Switch

TEXT_LEFT = HEIGHT + 2


def open_phone_menu(panel: Panel) -> None:
    """First says what keeps phones out: a full hotspot, or a network that could not be joined."""
    panel.open(PhoneMenu(panel))
    if (hotspot := panel.context.platform.hotspot()) and hotspot.is_full:
        panel.open(Notice(panel, "Wi-Fi is full", hotspot.occupancy))
    if failure := panel.context.platform.radio.failure:
        panel.open(Notice(panel, "Wi-Fi", failure.text))


class PhoneMenu(Menu):
    title = "Phone"

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._platform = self.context.platform
        self._hotspot = self._platform.hotspot()

    def rows(self) -> list[Row]:
        throwing = Switch.GUESTS in self.view.switches
        guests = "Can enter their own throws" if throwing else "Can only watch"
        rows = [
            Row("Host's code", partial(self._show_link, "Host"), help="Can change anything"),
            Row("Guests' code", partial(self._show_link, "Guests", watch=True), help=guests),
            switch_row(self.panel, "Guests enter throws", Switch.GUESTS, "Each on their own phone"),
            Row("New key", self._replace_keys, help="Ends old links"),
        ]
        if hotspot := self._hotspot:
            join = partial(self._show_hotspot, hotspot.name, hotspot.password)
            room = "It is full" if hotspot.is_full else f"Do this first: {hotspot.occupancy}"
            return [Row("Join the box's Wi-Fi", join, help=room), *rows]
        forget = partial(self._use_hotspot, forget=True)
        return [
            *rows,
            Row("Use own Wi-Fi", self._use_hotspot, help="If phones cannot get in"),
            Row("Forget this Wi-Fi", forget, help="And use the box's own"),
        ]

    def _show_link(self, title: str, *, watch: bool = False) -> None:
        link = self._platform.link(watch=watch)
        self.panel.open(
            QrCodeScreen(
                self.panel, link.url(), title, "Or type this in:", link.address, link.path()
            )
        )

    def _show_hotspot(self, name: str, password: str) -> None:
        code = make_wifi_data(name, password, "WPA")
        self.panel.open(
            QrCodeScreen(self.panel, code, "Join Wi-Fi", "Network and password:", name, password)
        )

    def _replace_keys(self) -> None:
        def replace() -> None:
            self._platform.replace_keys()
            self._show_link("New key")

        self.panel.open(
            Confirm(self.panel, "New key?", "Every phone must scan again.", act=replace)
        )

    def _use_hotspot(self, *, forget: bool = False) -> None:
        def start() -> None:
            self._platform.radio.start_hotspot(forget=forget)
            self.panel.home()
            text = "It takes up to a minute. Then join it from Menu > Phone."
            self.panel.open(Notice(self.panel, "Own Wi-Fi", text))

        title, verb = ("Forget this Wi-Fi?", "forgets") if forget else ("Use own Wi-Fi?", "leaves")
        why = f"The box {verb} this network. Every phone must scan again."
        self.panel.open(Confirm(self.panel, title, why, act=start))


class QrCodeScreen(Screen):
    """A QR code, dark on a lit square. Left or right gives the same thing in words."""

    def __init__(self, panel: Panel, content: str, title: str, *in_words: str) -> None:
        super().__init__(panel)
        self._title, self._in_words = title, in_words
        modules = segno.make_qr(content, error="l").matrix
        pixels = bytes(0 if dark else 255 for row in modules for dark in row)
        code = Image.frombytes("L", (len(modules), len(modules)), pixels).convert("1")
        side = HEIGHT // len(modules) * len(modules)
        self._code = code.resize((side, side), Image.Resampling.NEAREST)

    def step(self, by: int) -> None:
        self.panel.open(SecretNotice(self.panel, self._title, *self._in_words))

    def draw(self, canvas: Canvas) -> None:
        canvas.pen.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), 1)
        margin = (HEIGHT - self._code.width) // 2
        canvas.image.paste(self._code, (margin, margin))
        canvas.secret = True
        canvas.text(self._title, 11, left=TEXT_LEFT)
        for line, baseline in zip(
            ("Scan with", "a phone", "", "< > as text"), LINES[1:], strict=True
        ):
            canvas.text(line, baseline, left=TEXT_LEFT)


class SecretNotice(Notice):
    """Text that holds a key or a password."""

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.secret = True
