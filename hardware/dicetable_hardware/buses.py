"""The wires to the display: I2C or SPI."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from gpiozero import Factory, OutputDevice
from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, spi

from dicetable_hardware.errors import HardwareError
from dicetable_hardware.pins import claiming

# The controllers ask for microseconds; a module's reset capacitor needs more.
RESET_S = 0.01


class BusLink(Protocol):
    """An open connection to a display: what luma calls a serial interface."""

    def command(self, *command: int) -> None: ...
    def data(self, data: Sequence[int]) -> None: ...
    def cleanup(self) -> None: ...


class Bus(Protocol):
    def open(self) -> BusLink:
        """Connects, without sending anything. Raises HardwareError."""

    @property
    def silence(self) -> str:
        """The message for people when the display does not answer."""


@dataclass(frozen=True, kw_only=True)
class I2cBus:
    port: int = 1
    address: int = 0x3C
    smbus: object = None
    """A stand-in for /dev/i2c-`port`, for tests and the virtual panel."""

    def open(self) -> BusLink:
        try:
            link: BusLink = i2c(bus=self.smbus, port=self.port, address=self.address)
        except DeviceNotFoundError as error:
            raise HardwareError(
                f"There is no /dev/i2c-{self.port} for the display. "
                "Run `sudo raspi-config nonint do_i2c 0`, and restart the Pi."
            ) from error
        except DevicePermissionError as error:
            raise HardwareError(
                f"This user may not use /dev/i2c-{self.port}. Join the group i2c."
            ) from error
        return link

    @property
    def silence(self) -> str:
        return (
            f"No display answers at 0x{self.address:02X} on I2C bus {self.port}. "
            "Check its four wires, and `address` under [display] in the settings."
        )


@dataclass(frozen=True, kw_only=True)
class SpiBus:
    pins: Callable[[], Factory]
    """Gives the header's pins, or raises HardwareError."""
    port: int = 0
    device: int = 0
    dc: int = 24
    reset: int | None = 25

    def open(self) -> BusLink:
        lines = _ControlLines(self.pins())
        try:
            return _SpiLink(self._connect(lines), lines)
        except BaseException:
            lines.close()
            raise

    def _connect(self, lines: "_ControlLines") -> BusLink:
        node = f"/dev/spidev{self.port}.{self.device}"
        try:
            link: BusLink = spi(
                gpio=lines,
                port=self.port,
                device=self.device,
                gpio_DC=self.dc,
                gpio_RST=self.reset,
                reset_hold_time=RESET_S,
                reset_release_time=RESET_S,
            )
        except ImportError as error:
            raise HardwareError(
                "spidev is missing. Run `sudo apt install python3-spidev`."
            ) from error
        except DeviceNotFoundError as error:
            raise HardwareError(
                f"There is no {node} for the display. "
                "Run `sudo raspi-config nonint do_spi 0`, and restart the Pi."
            ) from error
        except PermissionError as error:
            raise HardwareError(f"This user may not use {node}. Join the group spi.") from error
        return link

    @property
    def silence(self) -> str:
        return f"SPI bus {self.port} refuses the display's data. Check [display] in the settings."


class _ControlLines:
    """The part of RPi.GPIO that luma uses, on gpiozero, so that one chip serves all pins."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._outputs: dict[int, OutputDevice] = {}

    def setup(self, pin: int, _direction: str) -> None:
        with claiming(pin, "the display"):
            self._outputs[pin] = OutputDevice(pin, pin_factory=self._factory)

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def close(self) -> None:
        for output in self._outputs.values():
            output.close()


class _SpiLink:
    """luma's SPI link, which also lets go of its control lines when it is closed."""

    def __init__(self, link: BusLink, lines: _ControlLines) -> None:
        self._link = link
        self._lines = lines

    def command(self, *command: int) -> None:
        self._link.command(*command)

    def data(self, data: Sequence[int]) -> None:
        self._link.data(data)

    def cleanup(self) -> None:
        self._lines.close()
        self._link.cleanup()
