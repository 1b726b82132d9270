"""Opens the panel that the settings describe. A missing part is reported, and tried again."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Self

from gpiozero import Factory

from dicetable.app.display_driver import DriverChoice, Gesture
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
# Between tries at pins that could not be had. At boot, udev may give them their group late.
RETRY_PINS_S = 2.0


class Devices:
    """The buttons, display and signals. All three are always there; a missing one does nothing."""

    def __init__(
        self,
        settings: Settings,
        on_press: Callable[[Press], None],
        virtual: VirtualPanel | None,
        data: Path | None,
    ) -> None:
        self._on_press = on_press
        self._virtual = virtual
        self._chip = settings.buttons.chip
        self._factory: Factory | None = None
        self._opening_chip = Lock()
        self._closing = Event()
        self._gesture = Gesture()
        self._choice = DriverChoice(settings.display.driver, data)
        self._pin_faults: tuple[str, ...] = ()

        # Nobody mounts a browser upside down.
        self.display = Display(
            virtual.bus if virtual else display_bus(settings.display, self._pins),
            driver=self._choice.driver,
            rotation=0 if virtual else settings.display.rotation,
        )
        wiring = settings.buttons
        self.buttons = Buttons(wiring.pins, self._pressed, hold_s=wiring.hold_seconds)
        self.signals = Signals(settings.signals.buzzer, settings.signals.led)
        self._claim_pins()
        self._retries = Thread(target=self._keep_trying_pins, name="pins", daemon=True)
        self._retries.start()
        self.display.flush(FIRST_ANSWER_S)

    @property
    def faults_by_part(self) -> dict[str, tuple[str, ...]]:
        """What is wrong at this moment, with the remedies. "buttons" stands for all the pins."""
        stuck = (f"The {name} button is stuck down. Free it." for name in self.buttons.stuck)
        display = tuple(filter(None, [self.display.fault]))
        return {"display": display, "buttons": (*self._pin_faults, *stuck)}

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each for part in self.faults_by_part.values() for each in part))

    def close(self) -> None:
        """Darkens the display, unless `display.close(keep=True)` came first."""
        self._closing.set()
        self._retries.join()
        self.signals.close()
        self.buttons.close()
        self.display.close()
        if self._factory is not None:
            self._factory.close()
            self._factory = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _pressed(self, press: Press) -> None:
        self._on_press(press)
        if self._gesture.is_completed_by(press):
            self._choice.swap()
            self.display.use(self._choice.driver)

    def _pins(self) -> Factory:
        """The header's pins, opened at the first call that can. An SPI display calls this too."""
        if self._virtual:
            return self._virtual.factory
        with self._opening_chip:
            if self._factory is None:
                self._factory = pin_factory(self._chip)
            return self._factory

    def _claim_pins(self) -> None:
        try:
            factory = self._pins()
        except HardwareError as error:
            self._pin_faults = (str(error),)
        else:
            self._pin_faults = (*self.buttons.claim(factory), *self.signals.claim(factory))

    def _keep_trying_pins(self) -> None:
        while self._pin_faults and not self._closing.wait(RETRY_PINS_S):
            self._claim_pins()


def open_devices(
    settings: Settings,
    on_press: Callable[[Press], None],
    *,
    virtual: VirtualPanel | None = None,
    data: Path | None = None,
) -> Devices:
    """Opens the real panel, or `virtual`. `on_press` runs on other threads, and should only queue.

    A display driver that was chosen with the buttons is kept in the folder `data`.
    """
    return Devices(settings, on_press, virtual, data)


def display_bus(wiring: DisplaySettings, pins: Callable[[], Factory]) -> Bus:
    if wiring.bus == "i2c":
        return I2cBus(port=wiring.i2c_port, address=wiring.address)
    return SpiBus(
        pins=pins,
        port=wiring.spi_port,
        device=wiring.spi_device,
        dc=wiring.dc,
        reset=wiring.reset,
    )
