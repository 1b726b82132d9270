"""Draws wiring.svg from the default settings: the header's wires, and the camera's ribbon."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from dicetable.app.settings import I2C_PINS, Settings

WIDTH, HEIGHT, TOP, ROW = 920, 1560, 120, 44
INK, FAINT, BOARD, GOLD, RIBBON = "#1d232a", "#78828c", "#cfe8d2", "#e0a100", "#b9c0c7"
RED, BLUE, YELLOW, GREEN, PURPLE = "#c62828", "#1565c0", "#a67c00", "#2e7d32", "#6a1b9a"
# Distances from the middle of the header.
PIN, PART_NEAR, PART_FAR = 17, 150, 435

HEADER: dict[int, str] = {
    number: pin.name for number, pin in MockFactory().board_info.headers["J8"].pins.items()
}
SUPPLY = 1
# Header positions. A jumper's socket fills its pin, so each part has a ground of its own.
GROUNDS = {"display": 6, "ok": 9, "left": 14, "right": 25, "back": 20, "buzzer": 30, "led": 34}


class Lead(NamedTuple):
    pin: int
    """The lead's position on the header."""
    label: str
    colour: str


class Component(NamedTuple):
    name: str
    leads: tuple[Lead, ...]
    """The part's wires. It is drawn on the first one's side of the header."""


def position(gpio: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")


def parts(settings: Settings) -> Iterator[Component]:
    data, clock = I2C_PINS[settings.display.i2c_port]
    yield Component(
        "Display",
        (
            Lead(SUPPLY, "VCC", RED),
            Lead(position(data), "SDA", BLUE),
            Lead(position(clock), "SCL", YELLOW),
            Lead(GROUNDS["display"], "GND", INK),
        ),
    )
    for name, (gpio, *_) in settings.buttons.pins.items():
        leads = (Lead(position(gpio), "", GREEN), Lead(GROUNDS[name], "", INK))
        yield Component(f"{'OK' if name == 'ok' else name.title()} button", leads)
    if (buzzer := settings.signals.buzzer) is not None:
        leads = (Lead(position(buzzer), "220 Ω, then +", PURPLE), Lead(GROUNDS["buzzer"], "", INK))
        yield Component("Buzzer (optional)", leads)
    if (led := settings.signals.led) is not None:
        long_leg = Lead(position(led), "330 Ω, then long leg", PURPLE)
        yield Component("LED (optional)", (long_leg, Lead(GROUNDS["led"], "short leg", INK)))


def x(pin: int, distance: float) -> float:
    return WIDTH / 2 + (-distance if pin % 2 else distance)


def y(pin: int) -> float:
    return TOP + (pin - 1) // 2 * ROW


def text(
    left: float, middle: float, words: str, anchor: str = "middle", size: int = 15, ink: str = INK
) -> str:
    style = f'text-anchor="{anchor}" font-size="{size}" fill="{ink}"'
    return f'<text x="{left}" y="{middle + size // 3}" {style}>{words}</text>'


def line(colour: str, *points: tuple[float, float], width: int = 3) -> str:
    path = " ".join(f"{across},{down}" for across, down in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def rect(
    left: float,
    top: float,
    size: tuple[float, float],
    fill: str,
    edge: str = "none",
    radius: int = 3,
) -> str:
    place = f'x="{left}" y="{top}" width="{size[0]}" height="{size[1]}" rx="{radius}"'
    return f'<rect {place} fill="{fill}" stroke="{edge}"/>'


def draw_part(part: Component) -> Iterator[str]:
    side = part.leads[0].pin
    inward, outward = ("end", "start") if side % 2 else ("start", "end")
    # A wire from the far column passes between two pins of the near one.
    levels = [y(pin) + (0 if pin % 2 == side % 2 else ROW / 2) for pin, _, _ in part.leads]
    top, bottom = min(levels) - 9, max(levels) + 9
    left = min(x(side, PART_NEAR), x(side, PART_FAR))
    yield rect(left, top, (PART_FAR - PART_NEAR, bottom - top), "#f3f5f7", INK, radius=6)
    yield text(x(side, PART_FAR - 12), (top + bottom) / 2, part.name, outward, size=17)
    for (pin, label, colour), level in zip(part.leads, levels, strict=True):
        bend = [] if level == y(pin) else [(WIDTH / 2, level)]
        yield line(colour, (x(pin, PIN), y(pin)), *bend, (x(side, PART_NEAR), level))
        words = f"pin {pin}: {label}" if label else f"pin {pin}"
        yield text(x(side, PART_NEAR + 6), level, words, inward, size=13, ink=colour)


def draw_header(colours: dict[int, str]) -> Iterator[str]:
    for pin, name in HEADER.items():
        colour = colours.get(pin)
        corner = (x(pin, PIN) - 13, y(pin) - 13)
        yield rect(*corner, (26, 26), colour or "#e6e9ec", radius=2 if pin == 1 else 13)
        yield text(x(pin, PIN), y(pin), str(pin), size=12, ink="white" if colour else FAINT)
        middle = y(pin) - (10 if colour else 0)
        yield text(x(pin, 40), middle, name, "end" if pin % 2 else "start", 12, colour or FAINT)


def draw_pi_and_camera() -> Iterator[str]:
    yield text(200, 0, "A Pi 3 or 4, from above", size=17)
    yield rect(60, 25, (280, 180), BOARD, GREEN, radius=10)
    yield rect(82, 32, (168, 18), INK)
    yield rect(84, 42, (7, 7), RED, radius=0)
    yield text(82, 63, "pin 1", "start", 13, RED)
    yield rect(50, 98, (36, 36), FAINT)
    yield text(92, 116, "SD card, beneath", "start", 13)
    for top in (36, 92, 148):
        yield rect(285, top, (65, 46), RIBBON, FAINT)
    yield text(317, 115, "USB", size=13)
    yield rect(130, 188, (44, 22), RIBBON, FAINT)
    yield text(152, 199, "HDMI", size=12)
    yield line(RIBBON, (210, 175), (240, 175), (240, 262), (150, 262), width=26)
    yield rect(202, 148, (10, 54), INK)
    yield rect(90, 230, (62, 64), BOARD, GREEN)
    yield rect(108, 249, (26, 26), INK, radius=13)
    yield text(84, 262, "Camera", "end")
    yield text(262, 245, "Ribbon", "start")


def draw_ribbon_ends() -> Iterator[str]:
    yield text(650, 0, "The ribbon's two ends, from the side", size=17)
    yield line(RIBBON, (520, 205), (520, 60), (700, 60), (700, 160), (775, 160), width=8)
    yield rect(440, 215, (170, 10), GREEN)
    yield rect(494, 170, (14, 45), FAINT)
    yield line(GOLD, (513, 150), (513, 205), width=6)
    yield rect(525, 160, (12, 55), INK)
    yield text(544, 180, "flap", "start", 13)
    yield text(504, 152, "contacts", "end", 13, YELLOW)
    yield text(525, 242, "Pi 3, 4 or 5")
    yield rect(735, 180, (150, 10), GREEN)
    yield rect(745, 171, (45, 9), FAINT)
    yield line(GOLD, (720, 167), (775, 167), width=6)
    yield rect(735, 143, (55, 12), INK)
    yield text(762, 131, "flap", size=13)
    yield text(728, 183, "contacts", "end", 13, YELLOW)
    yield rect(800, 190, (34, 26), INK)
    yield text(840, 204, "lens", "start", 13)
    yield text(810, 242, "Camera; a Zero's socket")
    yield text(810, 262, "lies flat like this too")


def draw_camera() -> Iterator[str]:
    yield text(WIDTH / 2, -50, "The camera's ribbon", size=22)
    yield from draw_pi_and_camera()
    yield from draw_ribbon_ends()
    notes = (
        "At both ends, the bare metal contacts face away from the socket's flap.",
        "Pi 3 or 4: the socket marked CAMERA, with the contacts towards HDMI.",
        "Pi 5: either CAM/DISP socket. Zero 2 W: the socket at the end opposite the SD card.",
    )
    yield from (text(WIDTH / 2, 330 + 25 * row, note) for row, note in enumerate(notes))


def diagram(settings: Settings) -> str:
    wired = list(parts(settings))
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="sans-serif">',
        rect(0, 0, (WIDTH, HEIGHT), "white"),
        text(WIDTH / 2, 35, "The Pi's header, from above", size=22),
        text(WIDTH / 2, 68, "Pin 1 is at the SD card's end. Even pins run along the board's edge."),
        *(shape for part in wired for shape in draw_part(part)),
        *draw_header({lead.pin: lead.colour for part in wired for lead in part.leads}),
        text(WIDTH / 2, 1000, "Go by the labels on the display: some have VCC and GND swapped."),
        text(WIDTH / 2, 1025, "A button's two wires go either way round."),
        '<g transform="translate(0 1145)">',
        *draw_camera(),
        "</g></svg>",
    ]
    return "\n".join(shapes) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("wiring.svg").write_text(diagram(Settings()), encoding="utf-8")
