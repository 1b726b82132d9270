"""How this box is wired: one TOML file, in which everything has a working default."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from dicetable.app.settings_file import Allowed, read_sections
from dicetable.app.settings_file import SettingsError as SettingsError

SYSTEM_SETTINGS = Path("/etc/dicetable/config.toml")

# The GPIO pins that each bus takes for itself, by port.
I2C_PINS = {1: (2, 3)}
SPI_PINS = {0: (7, 8, 9, 10, 11), 1: (18, 19, 20, 21)}
# Boards often print the address with its read bit attached.
PRINTED_ADDRESSES = {0x78: 0x3C, 0x7A: 0x3D}


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _number(value: object) -> object:
    """Reads a whole number as people type it: 17, 17.0, "17", "GPIO17", "0x3C"."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        digits = re.sub(r"^(gpio|bcm)\s*", "", value.strip().lower())
        return int(digits, 16 if digits.startswith("0x") else 10)
    return value


def _is_nothing(value: object) -> bool:
    """Whether the value is one of those that stand for null, which TOML lacks."""
    return value is False or _word(value) in ("none", "auto", "")


def _optional_number(value: object) -> object:
    return None if _is_nothing(value) else _number(value)


def _numbers(value: object) -> object:
    return [_number(one) for one in (value if isinstance(value, list) else [value])]


def _seconds(value: object) -> object:
    return float(value) if isinstance(value, str | bool) else value


def _switch(value: object) -> object:
    if _word(value) in (1, "1", "true", "t", "yes", "y", "on"):
        return True
    return False if _word(value) in (0, "0", "false", "f", "no", "n", "off") else value


def _address(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"\s*\d[a-fA-F]\s*", value):
        value = int(value, 16)  # As i2cdetect prints it.
    number = _number(value)
    return PRINTED_ADDRESSES.get(number, number) if isinstance(number, int) else number


def _source(value: object) -> object:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return _word(value) if _word(value) in ("auto", "csi", "none") else value


def _size(value: object) -> object:
    if _is_nothing(value):
        return None
    return _numbers(re.split(r"[x\u00d7,]", value.lower()) if isinstance(value, str) else value)


Number = Annotated[int, Meta(ge=0)]
Pin = Annotated[int, Meta(ge=2, le=27)]
Side = Annotated[int, Meta(ge=240, le=4096)]
Pins = Annotated[
    tuple[Pin, ...],
    Meta(min_length=1),
    Allowed("a GPIO number from 2 to 27, or a list of them", _numbers),
]
OptionalPin = Annotated[
    Pin | None, Allowed('a GPIO number from 2 to 27, or "none"', _optional_number)
]


class ButtonSettings(Struct, frozen=True):
    ok: Pins = (17,)
    left: Pins = (27,)
    right: Pins = (22,)
    back: Pins = (23,)
    hold_seconds: Annotated[
        float, Meta(ge=0.3, le=3), Allowed("seconds, from 0.3 to 3", _seconds)
    ] = 0.8
    chip: Annotated[
        Number | None, Allowed('the N of /dev/gpiochipN, or "auto"', _optional_number)
    ] = None

    @property
    def pins(self) -> dict[str, tuple[int, ...]]:
        return {"ok": self.ok, "left": self.left, "right": self.right, "back": self.back}


class DisplaySettings(Struct, frozen=True):
    driver: Annotated[
        Literal["ssd1306", "sh1106", "ssd1309"], Allowed('"ssd1306", "sh1106" or "ssd1309"', _word)
    ] = "ssd1306"
    bus: Annotated[Literal["i2c", "spi"], Allowed('"i2c" or "spi"', _word)] = "i2c"
    rotation: Annotated[Literal[0, 180], Allowed("0 or 180", _number)] = 0
    address: Annotated[Literal[0x3C, 0x3D], Allowed("0x3C or 0x3D", _address)] = 0x3C
    i2c_port: Annotated[Number, Allowed("the N of /dev/i2c-N", _number)] = 1
    spi_port: Annotated[Number, Allowed("the N of /dev/spidevN.0", _number)] = 0
    spi_device: Annotated[Number, Allowed("the N of /dev/spidev0.N", _number)] = 0
    dc: Annotated[Pin, Allowed("a GPIO number from 2 to 27", _number)] = 24
    reset: OptionalPin = 25


class CameraSettings(Struct, frozen=True):
    source: Annotated[
        str, Meta(min_length=1), Allowed('"auto", "csi", "none", a device or a video file', _source)
    ] = "auto"
    size: Annotated[
        tuple[Side, Side] | None,
        Allowed('"auto", or width and height from 240 to 4096, such as "1280x720"', _size),
    ] = None


class SignalSettings(Struct, frozen=True):
    buzzer: OptionalPin = 12
    led: OptionalPin = 16


class WebSettings(Struct, frozen=True):
    enabled: Annotated[bool, Allowed("true or false", _switch)] = True
    host: Annotated[
        str, Meta(pattern=r"^[\w.:%-]+\Z"), Allowed('an address to listen on, such as "0.0.0.0"')
    ] = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535), Allowed("a port up to 65535", _number)] = 8080


class Settings(Struct, frozen=True):
    buttons: ButtonSettings = ButtonSettings()
    display: DisplaySettings = DisplaySettings()
    camera: CameraSettings = CameraSettings()
    signals: SignalSettings = SignalSettings()
    web: WebSettings = WebSettings()

    def __post_init__(self) -> None:
        uses: dict[int, str] = {}
        for pin, use in self._pin_uses():
            if pin in uses:
                raise ValueError(
                    f"GPIO {pin} is taken by both {uses[pin]} and {use}. Give each its own pin."
                )
            if pin is not None:
                uses[pin] = use

    def _pin_uses(self) -> Iterator[tuple[int | None, str]]:
        display = self.display
        if display.bus == "i2c":
            bus_pins: tuple[int, ...] = I2C_PINS.get(display.i2c_port, ())
        else:
            bus_pins = SPI_PINS.get(display.spi_port, ())
            yield display.dc, "[display] dc"
            yield display.reset, "[display] reset"
        yield from ((pin, f"the display's {display.bus.upper()} bus") for pin in bus_pins)
        for name, pins in self.buttons.pins.items():
            yield from ((pin, f"[buttons] {name}") for pin in pins)
        yield self.signals.buzzer, '[signals] buzzer (which may be "none")'
        yield self.signals.led, '[signals] led (which may be "none")'


def settings_path(path: Path | None) -> Path | None:
    """Gives `path`, or without one the installed settings if there are any."""
    return path or (SYSTEM_SETTINGS if SYSTEM_SETTINGS.exists() else None)


def load_settings(path: Path | None) -> Settings:
    """Reads `path`; without one, the installed settings if there are any, else the defaults."""
    path = settings_path(path)
    return Settings() if path is None else read_sections(path, Settings)
