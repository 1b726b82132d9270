"""Draws the wiring diagram from the default settings: python wiring.py > wiring.svg"""

from collections.abc import Iterator
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from dicetable.app.settings import I2C_PINS, Settings

WIDTH, HEIGHT, TOP, ROW = 920, 800, 110, 31
INK, FAINT, GROUND = "#1d232a", "#8a939c", "#1d232a"
RED, BLUE, YELLOW, GREEN, PURPLE = "#c62828", "#1565c0", "#a67c00", "#2e7d32", "#6a1b9a"
# Distances from the middle of the header.
PIN, PART_NEAR, PART_FAR, RAIL = 17, 170, 400, 435
# Header positions. Each side's parts share the ground pin on that side.
SUPPLY, DISPLAY_GROUND, SHARED_GROUNDS = 1, 9, (25, 30)

HEADER: dict[int, str] = {
    number: pin.name for number, pin in MockFactory().board_info.headers["J8"].pins.items()
}


class Part(NamedTuple):
    """Something between one pin and ground."""

    position: int
    label: str
    colour: str


def position(gpio: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")


def x(pin: int, distance: float) -> float:
    return WIDTH / 2 + (-distance if pin % 2 else distance)


def y(pin: int) -> float:
    return TOP + (pin - 1) // 2 * ROW


def text(left: float, middle: float, words: str, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{left}" y="{middle + 5}" text-anchor="{anchor}" {style}>{words}</text>'


def wire(colour: str, *points: tuple[float, float]) -> str:
    path = " ".join(f"{across},{down}" for across, down in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="3"/>'


def box(pin: int, top: float, height: float, fill: str, stroke: str) -> str:
    left = min(x(pin, PART_NEAR), x(pin, PART_FAR))
    return (
        f'<rect x="{left}" y="{top}" width="{PART_FAR - PART_NEAR}" height="{height}" rx="6" '
        f'fill="{fill}" stroke="{stroke}" stroke-width="2"/>'
    )


def two_legged_parts(settings: Settings) -> Iterator[Part]:
    for name, pins in settings.buttons.pins.items():
        label = "OK button (one or two)" if name == "ok" else f"{name} button"
        yield from (Part(position(pin), label, GREEN) for pin in pins)
    if settings.signals.buzzer is not None:
        yield Part(position(settings.signals.buzzer), "220 Ω, then piezo (optional)", PURPLE)
    if settings.signals.led is not None:
        yield Part(position(settings.signals.led), "330 Ω, then LED + (optional)", PURPLE)


def draw_display(leads: list[Part]) -> Iterator[str]:
    yield box(SUPPLY, y(SUPPLY) - 16, y(DISPLAY_GROUND) - y(SUPPLY) + 32, "#10151b", INK)
    yield text(x(SUPPLY, 310), y(5), "OLED, 128 x 64", style='fill="#9fe3ff" font-size="17"')
    for pin, label, colour in leads:
        yield wire(colour, (x(pin, PIN), y(pin)), (x(pin, PART_NEAR), y(pin)))
        yield text(x(pin, PART_NEAR + 8), y(pin), label, "end", 'fill="white"')


def draw_part(part: Part) -> Iterator[str]:
    pin = part.position
    ground = next(each for each in SHARED_GROUNDS if each % 2 == pin % 2)
    yield wire(part.colour, (x(pin, PIN), y(pin)), (x(pin, PART_NEAR), y(pin)))
    yield wire(
        GROUND,
        *((x(pin, PART_FAR), y(pin)), (x(pin, RAIL), y(pin))),
        *((x(pin, RAIL), y(ground)), (x(pin, PIN), y(ground))),
    )
    yield box(pin, y(pin) - 12, 24, "white", part.colour)
    yield text(x(pin, (PART_NEAR + PART_FAR) / 2), y(pin), part.label)


def draw_header(colours: dict[int, str]) -> Iterator[str]:
    for pin, name in HEADER.items():
        colour = colours.get(pin)
        yield (
            f'<rect x="{x(pin, PIN) - 13}" y="{y(pin) - 13}" width="26" height="26" '
            f'rx="{2 if pin == 1 else 13}" fill="{colour or "#e6e9ec"}"/>'
        )
        ink = "white" if colour else FAINT
        yield text(x(pin, PIN), y(pin) - 1, str(pin), style=f'fill="{ink}" font-size="12"')
        anchor = "end" if pin % 2 else "start"
        style = f'fill="{colour or FAINT}" font-size="12"'
        yield text(x(pin, 40), y(pin) - (11 if colour else 1), name, anchor, style)


def diagram(settings: Settings) -> str:
    data, clock = I2C_PINS[settings.display.i2c_port]
    leads = [
        Part(SUPPLY, "VCC", RED),
        Part(position(data), "SDA", BLUE),
        Part(position(clock), "SCL", YELLOW),
        Part(DISPLAY_GROUND, "GND", GROUND),
    ]
    parts = list(two_legged_parts(settings))
    colours = {part.position: part.colour for part in leads + parts}
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="sans-serif" font-size="14" fill="{INK}">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(WIDTH / 2, 30, "dicetable: the Pi's header, from above", style='font-size="20"'),
        text(WIDTH / 2, 60, "Pin 1 is at the SD card's end. Even pins run along the board's edge."),
        *draw_display(leads),
        *(shape for part in parts for shape in draw_part(part)),
        *draw_header(colours | dict.fromkeys(SHARED_GROUNDS, GROUND)),
        text(WIDTH / 2, 745, "Go by the labels on the display: some have VCC and GND swapped."),
        text(WIDTH / 2, 770, "Any GND pin will do. A second OK goes across the same two wires."),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(diagram(Settings()), end="")
