"""The codes that bring a phone to the table, and what guests' phones may do."""

from collections.abc import Callable
from functools import lru_cache, partial

import segno
from PIL import Image
from segno.helpers import make_wifi_data

from dicetable.panel.screens.box import switch_row
from dicetable.panel.screens.wifi import choose_wifi
from dicetable.panel.toolkit.canvas import HEIGHT, LINES, Canvas
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import Switch
from dicetable.referee.port import PageLink, Phone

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
        phones = self._platform.passes.phones()
        rows = [
            *(_asking_row(self.panel, phone) for phone in phones if phone.asks),
            Row(
                "Host's code",
                partial(self._show_link, "Host", host=True),
                help="Can change anything",
            ),
            Row("Guests' code", partial(self._show_link, "Guests", host=False), help=guests),
            switch_row(self.panel, "Guests enter throws", Switch.GUESTS, "Each on their own phone"),
            Row("Television", self._show_television, help="The address to open on it"),
            switch_row(self.panel, "Hide chances", Switch.NO_CHANCES, "On the television, in LCR"),
            Row("Who is in", lambda: self.panel.open(PhonesMenu(self.panel)), str(len(phones))),
            Row("Join a Wi-Fi", partial(choose_wifi, self.panel), help="Such as the house's"),
            Row("New key", self._replace_keys, help="Puts everybody out"),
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

    def _show_link(self, title: str, *, host: bool) -> None:
        address = self._platform.address()

        def now() -> tuple[str, ...]:
            link = PageLink(address, self._platform.passes.box_code(host=host))
            return link.url(), "Or type this in:", link.address, link.path()

        self.panel.open(QrCodeScreen(self.panel, title, now))

    def _show_hotspot(self, name: str, password: str) -> None:
        words = make_wifi_data(name, password, "WPA"), "Network and password:", name, password
        self.panel.open(QrCodeScreen(self.panel, "Join Wi-Fi", lambda: words))

    def _show_television(self) -> None:
        self.panel.open(TelevisionNotice(self.panel, self._platform.address()))

    def _replace_keys(self) -> None:
        def replace() -> None:
            self._platform.replace_keys()
            self._show_link("New key", host=True)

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


def _asking_row(panel: Panel, phone: Phone) -> Row:
    return Row(f"Let in {phone.title}?", partial(_answer, panel, phone), help=f"It {phone.asks}")


def _answer(panel: Panel, phone: Phone) -> None:
    def answer(give: Callable[[int], None]) -> None:
        panel.close()
        give(phone.number)

    passes = panel.context.platform.passes
    rows = [
        Row("Let it in", partial(answer, passes.allow), help=f"It {phone.asks}"),
        Row("No", partial(answer, passes.refuse), help=f"It {phone.asks}"),
    ]
    panel.open(Picker(panel, phone.title, rows))


class TelevisionNotice(Notice):
    """Gives the address to type, and gives way to the question when a television asks."""

    def __init__(self, panel: Panel, address: str) -> None:
        super().__init__(
            panel, "Television", "Open this on it:", f"{address}/tv", "Then let it in here."
        )
        self._known = self._asking()

    def _asking(self) -> list[Phone]:
        return [phone for phone in self.context.platform.passes.phones() if phone.asks]

    def update(self) -> None:
        if new := [phone for phone in self._asking() if phone not in self._known]:
            self.panel.close()
            _answer(self.panel, new[0])


class PhonesMenu(Menu):
    title = "Who is in"

    def rows(self) -> list[Row]:
        rows = [
            Row(one.title, partial(self._put_out, one), "host" * one.host, "OK: put it out")
            for one in self.context.platform.passes.phones()
        ]
        return rows or [Row("Nobody", self.panel.close)]

    def _put_out(self, phone: Phone) -> None:
        put_out = partial(self.context.platform.passes.put_out, phone.number)
        self.panel.open(Confirm(self.panel, "Put it out?", phone.title, act=put_out))


@lru_cache(maxsize=1)
def _qr_code(content: str) -> Image.Image:
    modules = segno.make_qr(content, error="l").matrix
    pixels = bytes(0 if dark else 255 for row in modules for dark in row)
    code = Image.frombytes("L", (len(modules), len(modules)), pixels).convert("1")
    side = HEIGHT // len(modules) * len(modules)
    return code.resize((side, side), Image.Resampling.NEAREST)


class QrCodeScreen(Screen):
    """Shows a QR code, dark on a lit square. Left or right gives the same thing in words.

    `now` gives the code's content and then the words. A code that has been used is replaced.
    """

    def __init__(self, panel: Panel, title: str, now: Callable[[], tuple[str, ...]]) -> None:
        super().__init__(panel)
        self._title, self._now = title, now

    def step(self, by: int) -> None:
        self.panel.open(SecretNotice(self.panel, self._title, *self._now()[1:]))

    def draw(self, canvas: Canvas) -> None:
        code = _qr_code(self._now()[0])
        canvas.pen.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), 1)
        margin = (HEIGHT - code.width) // 2
        canvas.image.paste(code, (margin, margin))
        canvas.secret = True
        canvas.text(self._title, 11, left=TEXT_LEFT)
        for line, baseline in zip(
            ("Scan with", "a phone", "", "< > as text"), LINES[1:], strict=True
        ):
            canvas.text(line, baseline, left=TEXT_LEFT)


class SecretNotice(Notice):
    """Shows text that holds a key or a password."""

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.secret = True
