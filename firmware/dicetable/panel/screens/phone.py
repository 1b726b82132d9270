"""The codes that bring a phone to the table."""

import re
from functools import partial

import segno
from PIL import Image

from dicetable.panel.toolkit.canvas import HEIGHT, LINES, Canvas
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, Notice, Row, confirm

TEXT_LEFT = HEIGHT + 2


def phone_menu(panel: Panel) -> None:
    platform = panel.context.platform

    def show_link(title: str, watch: bool) -> None:
        link = platform.link(watch=watch)
        address, _, key = link.removeprefix("http://").partition("/?k=")
        panel.open(Code(panel, link, title, "Or type this in:", address, f"/?k={key}"))

    def show_wifi(name: str, password: str) -> None:
        escaped = [re.sub(r'([\\;,:"])', r"\\\1", text) for text in (name, password)]
        code = "WIFI:T:WPA;S:{};P:{};;".format(*escaped)
        panel.open(Code(panel, code, "Join Wi-Fi", "Network and password:", name, password))

    def replace_keys() -> None:
        platform.replace_keys()
        panel.close()
        show_link("New key", watch=False)

    why = "Every phone must scan again."
    rows = [
        Row("Host's code", partial(show_link, "Host", False), help="Can change anything"),
        Row("Guests' code", partial(show_link, "Guests", True), help="Can only watch"),
        Row(
            "New key", partial(confirm, panel, "New key?", why, replace_keys), help="Ends old links"
        ),
    ]
    if wifi := platform.wifi():
        rows.insert(0, Row("Join the box's Wi-Fi", partial(show_wifi, *wifi), help="Do this first"))
    panel.open(Choice(panel, "Phone", rows))


class Code(Screen):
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
        self.panel.open(Secret(self.panel, self._title, *self._in_words))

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


class Secret(Notice):
    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.secret = True
