"""A 128x64 OLED that never holds up, or brings down, the program that draws on it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Condition, Thread
from typing import Literal, Self

from luma.core.error import Error as LumaError
from PIL import Image

from dicetable_hardware.buses import Bus, BusLink
from dicetable_hardware.drivers import DRIVERS
from dicetable_hardware.errors import HardwareError

SIZE = (128, 64)

Driver = Literal["ssd1306", "sh1106", "ssd1309"]
Light = Literal["bright", "dim", "off"]

CONTRAST: dict[Light, int] = {"bright": 0xCF, "dim": 0x01, "off": 0x01}
DISPLAY_OFF = 0xAE

# A replugged display is dark until it is set up again, and neither SPI nor a brief break
# gives any sign of that. So everything is sent afresh this often.
REFRESH_S = 2.0
# Ten frames on the slowest bus. A display that needs longer is not waited for.
CLOSE_S = 1.0


@dataclass(frozen=True)
class _Appearance:
    """The picture, brightness and driver that the display should have."""

    image: Image.Image
    light: Light
    driver: Driver


class Display:
    """Sends the newest picture from its own thread, and reconnects whenever it has to."""

    def __init__(
        self,
        bus: Bus,
        *,
        driver: Driver = "ssd1306",
        rotation: Literal[0, 180] = 0,
        refresh_s: float = REFRESH_S,
    ) -> None:
        self.fault: str | None = None
        """Why the last picture did not reach the glass, and the remedy."""
        self._bus = bus
        self._rotation = rotation
        self._oled = _Oled(bus, driver, rotation)
        self._oleds = {driver: self._oled}
        self._refresh_s = refresh_s
        self._changed = Condition()
        self._wanted = _Appearance(Image.new("1", SIZE), "bright", driver)
        self._requests, self._served = 1, 0
        self._closing = False
        self._thread = Thread(target=self._serve, name="display", daemon=True)
        self._thread.start()

    def show(self, image: Image.Image) -> None:
        with self._changed:
            self._request(replace(self._wanted, image=image.copy()))

    def light(self, level: Light) -> None:
        with self._changed:
            self._request(replace(self._wanted, light=level))

    def use(self, driver: Driver) -> None:
        """Sets the display up afresh as another controller, and shows the same picture."""
        with self._changed:
            self._request(replace(self._wanted, driver=driver))

    def flush(self, timeout: float = CLOSE_S) -> bool:
        """Waits until the newest picture is on the glass. False if it did not get there."""
        with self._changed:
            if self.fault and not self._closing:
                self._request(self._wanted)
            request = self._requests
            served = self._changed.wait_for(lambda: self._served >= request, timeout)
            return served and self.fault is None

    def close(self, keep: bool = False) -> None:
        """Lets go of the display: dark, or with `keep` still showing the newest picture."""
        with self._changed:
            if self._closing:
                return
            dark = replace(self._wanted, image=Image.new("1", SIZE), light="off")
            self._request(self._wanted if keep else dark)
            self._closing = True
        self._thread.join(CLOSE_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, look: _Appearance) -> None:
        if not self._closing:
            self._wanted = look
            self._requests += 1
            self._changed.notify_all()

    def _serve(self) -> None:
        closing = False
        refresh_at = time.monotonic() + self._refresh_s
        while not closing:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._requests > self._served, refresh_at - time.monotonic()
                )
                look, request, closing = self._wanted, self._requests, self._closing
            if afresh := time.monotonic() >= refresh_at:
                refresh_at = time.monotonic() + self._refresh_s
            fault = self._send(look, afresh=afresh)
            with self._changed:
                self.fault, self._served = fault, request
                self._changed.notify_all()
        self._oled.disconnect()

    def _send(self, look: _Appearance, *, afresh: bool) -> str | None:
        try:
            self._change_to(look.driver)
            self._oled.send(look, afresh=afresh)
        except HardwareError as error:
            fault = str(error)
        except (LumaError, OSError):  # luma turns only some of the bus's errors into its own.
            fault = self._bus.silence
        except Exception as error:
            fault = f"The display could not be drawn on: {error!r}"
        else:
            return None
        self._oled.disconnect()
        return fault

    def _change_to(self, driver: Driver) -> None:
        if driver not in self._oleds:
            self._oleds[driver] = _Oled(self._bus, driver, self._rotation)
        if self._oled is not self._oleds[driver]:
            self._oled.disconnect()
            self._oled = self._oleds[driver]


class _Oled:
    """luma's driver, made once and connected as often as needed.

    luma sets a display up only while making a driver, and every driver made, even in vain,
    stays in an exit hook with a third of a megabyte. So the one driver here talks to this
    object, which notes the set-up commands for later and passes the rest to the bus.
    """

    def __init__(self, bus: Bus, driver: Driver, rotation: int) -> None:
        self._bus = bus
        self._link: BusLink | None = None
        self._shown: _Appearance | None = None
        self._set_up: list[int] = []
        self._driver = DRIVERS[driver](self, rotate=rotation // 90)
        self._driver.persist = True

    def send(self, look: _Appearance, *, afresh: bool) -> None:
        if look.image.size != SIZE:
            raise HardwareError(f"A picture of {look.image.size} does not fit a {SIZE} display.")
        if self._link is None:
            self._link = self._bus.open()
        shown = None if afresh else self._shown
        if shown is None:
            self._link.command(*self._set_up)
        if shown is None or look.image != shown.image:
            self._driver.display(look.image.convert("1", dither=Image.Dither.NONE))
        if shown is None or look.light != shown.light:
            self._driver.contrast(CONTRAST[look.light])
            if look.light == "off":
                self._driver.hide()
            else:
                self._driver.show()
        self._shown = look

    def disconnect(self) -> None:
        link, self._link, self._shown = self._link, None, None
        if link is not None:
            with suppress(LumaError, OSError):
                link.cleanup()

    def command(self, *command: int) -> None:
        if self._link is not None:
            self._link.command(*command)
        elif not self._set_up:
            # Without its opening "off", the set-up can be repeated with no blink.
            self._set_up = list(command[1:] if command[0] == DISPLAY_OFF else command)

    def data(self, data: Sequence[int]) -> None:
        if self._link is not None:
            self._link.data(data)

    def cleanup(self) -> None:
        """Does nothing for luma's exit hook, since the display's thread closes the bus itself."""
