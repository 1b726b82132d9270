"""How this box is wired: one TOML file, in which everything has a working default."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from dicetable.app.settings_file import SettingsError as SettingsError
from dicetable.app.settings_file import explain, read_toml

SYSTEM_SETTINGS = Path("/etc/dicetable/config.toml")

# The GPIO pins that each bus takes for itself, by port.
I2C_PINS = {1: (2, 3)}
SPI_PINS = {0: (7, 8, 9, 10, 11), 1: (18, 19, 20, 21)}
# Boards often print the address with its read bit attached.
PRINTED_ADDRESSES = {0x78: 0x3C, 0x7A: 0x3D}


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _number(value: object) -> object:
    """Whole numbers as people type them: 17, "17", "GPIO17", "0x3C"."""
    if isinstance(value, bool):
        raise ValueError("not a number")
    if isinstance(value, str):
        digits = re.sub(r"^(gpio|bcm)\s*", "", value.strip().lower())
        return int(digits, 16 if digits.startswith("0x") else 10)
    return value


def _nothing(value: object) -> object:
    """TOML has no null, so these stand for it."""
    return None if value is False or _word(value) in ("none", "auto", "") else value


def _several(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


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
    value = _nothing(value)
    return re.split(r"[x\u00d7,]", value.lower()) if isinstance(value, str) else value


Number = Annotated[int, Field(ge=0), BeforeValidator(_number)]
Pin = Annotated[int, Field(ge=2, le=27), BeforeValidator(_number)]
Side = Annotated[int, Field(ge=240, le=4096), BeforeValidator(_number)]
Pins = Annotated[
    tuple[Pin, ...],
    BeforeValidator(_several),
    Field(min_length=1, description="a GPIO number from 2 to 27, or a list of them"),
]
OptionalPin = Annotated[
    Pin | None,
    BeforeValidator(_nothing),
    Field(description='a GPIO number from 2 to 27, or "none"'),
]


class Section(BaseModel):
    """Each field's description says what is allowed; errors quote it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class ButtonSettings(Section):
    ok: Pins = (17,)
    left: Pins = (27,)
    right: Pins = (22,)
    back: Pins = (23,)
    hold_seconds: float = Field(default=0.8, ge=0.3, le=3, description="seconds, from 0.3 to 3")
    chip: Annotated[Number | None, BeforeValidator(_nothing)] = Field(
        default=None, description='the N of /dev/gpiochipN, or "auto"'
    )

    @property
    def pins(self) -> dict[str, tuple[int, ...]]:
        return {"ok": self.ok, "left": self.left, "right": self.right, "back": self.back}


class DisplaySettings(Section):
    driver: Annotated[Literal["ssd1306", "sh1106", "ssd1309"], BeforeValidator(_word)] = Field(
        default="ssd1306", description='"ssd1306", "sh1106" or "ssd1309"'
    )
    bus: Annotated[Literal["i2c", "spi"], BeforeValidator(_word)] = Field(
        default="i2c", description='"i2c" or "spi"'
    )
    rotation: Annotated[Literal[0, 180], BeforeValidator(_number)] = Field(
        default=0, description="0 or 180"
    )
    address: Annotated[Literal[0x3C, 0x3D], BeforeValidator(_address)] = Field(
        default=0x3C, description="0x3C or 0x3D"
    )
    i2c_port: Number = Field(default=1, description="the N of /dev/i2c-N")
    spi_port: Number = Field(default=0, description="the N of /dev/spidevN.0")
    spi_device: Number = Field(default=0, description="the N of /dev/spidev0.N")
    dc: Pin = Field(default=24, description="a GPIO number from 2 to 27")
    reset: OptionalPin = 25


class CameraSettings(Section):
    source: Annotated[str, BeforeValidator(_source)] = Field(
        default="auto", min_length=1, description='"auto", "csi", "none", a device or a video file'
    )
    size: Annotated[tuple[Side, Side] | None, BeforeValidator(_size)] = Field(
        default=None, description='"auto", or width and height from 240 to 4096, such as "1280x720"'
    )


class SignalSettings(Section):
    buzzer: OptionalPin = 12
    led: OptionalPin = 16


class WebSettings(Section):
    enabled: bool = Field(default=True, description="true or false")
    host: str = Field(
        default="0.0.0.0",
        pattern=r"^[\w.:%-]+$",
        description='an address to listen on, such as "0.0.0.0"',
    )
    port: Number = Field(default=8080, le=65535, description="a port up to 65535")


class Settings(Section):
    buttons: ButtonSettings = Field(default_factory=ButtonSettings)
    display: DisplaySettings = Field(default_factory=DisplaySettings)
    camera: CameraSettings = Field(default_factory=CameraSettings)
    signals: SignalSettings = Field(default_factory=SignalSettings)
    web: WebSettings = Field(default_factory=WebSettings)

    @model_validator(mode="after")
    def _one_use_a_pin(self) -> Self:
        uses: dict[int, str] = {}
        for pin, use in self._pin_uses():
            if pin in uses:
                raise ValueError(
                    f"GPIO {pin} is taken by both {uses[pin]} and {use}. Give each its own pin."
                )
            if pin is not None:
                uses[pin] = use
        return self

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
    """`path`; without one, the installed settings if there are any."""
    return path or (SYSTEM_SETTINGS if SYSTEM_SETTINGS.exists() else None)


def load_settings(path: Path | None) -> Settings:
    """Reads `path`; without one, the installed settings if there are any, else the defaults."""
    path = settings_path(path)
    if path is None:
        return Settings()
    written = read_toml(path)
    try:
        return Settings.model_validate(written)
    except ValidationError as error:
        problems = explain(error, Settings, written)
        raise SettingsError(*(f"{path}: {problem}" for problem in problems)) from None
