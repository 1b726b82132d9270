"""Opens the panel that the settings describe. A part that is missing is reported, not fatal."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from gpiozero import Factory

from dicetable.app.settings import DisplaySettings, Settings
from dicetable_hardware.buses import Bus, I2cBus, SpiBus
from dicetable_hardware.buttons import Buttons, Press
from dicetable_hardware.display import Display
from dicetable_hardware.errors import HardwareError
from dicetable_hardware.pins import pin_factory
from dicetable_hardware.signals import Signals
from dicetable_hardware.virtual import VirtualPanel

# Two frames on the slowest bus: time enough to learn whether the display answers.
FIRST_ANSWER_S = 0.25


class Devices:
    """Buttons, display and signals. All three are always there; a missing one does nothing."""

    def __init__(
        self, settings: Settings, on_press: Callable[[Press], None], virtual: VirtualPanel | None
    ) -> None:
        self._faults_at_start: list[str] = []
        with ExitStack() as parts:
            factory = virtual.factory if virtual else self._open_pins(settings, parts)
            self.display = parts.enter_context(_open_display(settings.display, factory, virtual))
            self.buttons = parts.enter_context(self._open_buttons(settings, on_press, factory))
            self.signals = parts.enter_context(self._open_signals(settings, factory))
            self.display.flush(FIRST_ANSWER_S)
            self._parts = parts.pop_all()

    @property
    def faults(self) -> tuple[str, ...]:
        """What is wrong at this moment, each with its remedy."""
        stuck = (f"The {name} button is stuck down. Free it." for name in self.buttons.stuck)
        return tuple(filter(None, (*self._faults_at_start, self.display.fault, *stuck)))

    def close(self) -> None:
        """Darkens the display, unless `display.close(keep=True)` came first."""
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_pins(self, settings: Settings, parts: ExitStack) -> Factory | None:
        try:
            factory = pin_factory(settings.buttons.chip)
        except HardwareError as error:
            self._faults_at_start.append(str(error))
            return None
        parts.callback(factory.close)
        return factory

    def _open_buttons(
        self, settings: Settings, on_press: Callable[[Press], None], factory: Factory | None
    ) -> Buttons:
        wiring = settings.buttons
        if factory is not None:
            try:
                return Buttons(wiring.pins, on_press, factory=factory, hold_s=wiring.hold_seconds)
            except HardwareError as error:
                self._faults_at_start.append(str(error))
        return Buttons({}, on_press, factory=None)

    def _open_signals(self, settings: Settings, factory: Factory | None) -> Signals:
        if factory is not None:
            try:
                return Signals(settings.signals.buzzer, settings.signals.led, factory=factory)
            except HardwareError as error:
                self._faults_at_start.append(str(error))
        return Signals(None, None, factory=None)


def open_devices(
    settings: Settings, on_press: Callable[[Press], None], *, virtual: VirtualPanel | None = None
) -> Devices:
    """The real panel, or `virtual`. `on_press` runs on other threads, and should only queue."""
    return Devices(settings, on_press, virtual)


def display_bus(wiring: DisplaySettings, factory: Factory | None) -> Bus:
    if wiring.bus == "i2c":
        return I2cBus(port=wiring.i2c_port, address=wiring.address)
    return SpiBus(
        factory=factory,
        port=wiring.spi_port,
        device=wiring.spi_device,
        dc=wiring.dc,
        reset=wiring.reset,
    )


def _open_display(
    wiring: DisplaySettings, factory: Factory | None, virtual: VirtualPanel | None
) -> Display:
    if virtual:  # Nobody mounts a browser upside down.
        return Display(virtual.bus, driver=wiring.driver)
    return Display(display_bus(wiring, factory), driver=wiring.driver, rotation=wiring.rotation)
