"""An OLED that shows one picture for hours keeps it for ever, so it dims and then goes dark."""

from collections.abc import Callable

from dicetable_hardware.display import Display, Light

DIM_AFTER_S = 3 * 60
DARK_AFTER_S = 15 * 60


class Screensaver:
    def __init__(self, display: Display, clock: Callable[[], float]) -> None:
        self._display, self._clock = display, clock
        self._active_at = clock()
        self._light: Light = "bright"

    def wake(self) -> bool:
        """Says whether the display was dark, in which case a press was made blind."""
        was_dark = self._light == "off"
        self._active_at = self._clock()
        self.tick()
        return was_dark

    def tick(self) -> None:
        idle = self._clock() - self._active_at
        light: Light = "off" if idle > DARK_AFTER_S else "dim" if idle > DIM_AFTER_S else "bright"
        if light != self._light:
            self._light = light
            self._display.light(light)
