"""A panel with no hardware: mock pins under the real buttons, a fake bus under the real driver."""

import errno
import os
import time
from collections.abc import Callable, Sequence
from itertools import islice
from threading import Lock

from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import Image

from dicetable_hardware.buses import I2cBus
from dicetable_hardware.display import CONTRAST, SIZE
from dicetable_hardware.drivers import FIRST_PAGE, PAGE_ROWS, SH1106_MARGIN

# The least time a finger takes to land or to lift.
FINGER_S = 0.06
# Longer than any hold that the settings allow, and shorter than a stuck button.
HOLD_S = 5.0
# Mock pins log every change; this many is enough to see a tune, and keeps memory flat.
PIN_HISTORY = 64


class VirtualPanel:
    """Mock pins and a mock display. Give `factory` to Buttons and Signals, and `bus` to Display.

    The pins keep their own time, which every movement of the finger puts forward, so taps
    and holds need no waiting. With `clock=lambda: 0` real time plays no part at all.
    """

    def __init__(self, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.factory = _Pins(clock)
        self.glass = Glass()
        self.bus = I2cBus(smbus=self.glass)

    def push(self, pin: int) -> None:
        self.skip(FINGER_S)
        self.factory.pin(pin).drive_low()

    def release(self, pin: int) -> None:
        self.skip(FINGER_S)
        self.factory.pin(pin).drive_high()

    def tap(self, pin: int) -> None:
        """Taps a button. As with `hold`, the press has been reported by the time this returns."""
        self.push(pin)
        self.release(pin)

    def hold(self, pin: int) -> None:
        self.push(pin)
        self.skip(HOLD_S)
        self.release(pin)

    def skip(self, seconds: float) -> None:
        """Puts the pins' time forward."""
        self.factory.skipped += seconds

    def picture(self) -> Image.Image:
        """What the glass shows: black while it is off or unplugged."""
        return self.glass.picture()

    @property
    def lit(self) -> bool:
        return self.glass.lit

    @property
    def dimmed(self) -> bool:
        return self.glass.contrast <= CONTRAST["dim"]

    def unplug(self) -> None:
        self.glass.power(on=False)

    def plug(self) -> None:
        self.glass.power(on=True)


class _Pin(MockPWMPin):  # type: ignore[misc]
    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        self._last_change = self.factory.ticks()
        del self.states[:-PIN_HISTORY]
        return changed


class _Pins(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(pin_class=_Pin)
        self._clock = clock
        self.skipped = 0.0

    def ticks(self) -> float:
        return self._clock() + self.skipped


WIDTH, HEIGHT = SIZE
PAGES = HEIGHT // PAGE_ROWS

PIXELS = 0x40
SET_MODE, SET_COLUMNS, SET_PAGES, SET_CONTRAST, SET_PUMP = 0x20, 0x21, 0x22, 0x81, 0x8D
OFF, ON, PUMP_ON, RUN_ON_MODE = 0xAE, 0xAF, 0x14, 0x00
ARGUMENT_COUNTS = {SET_COLUMNS: 2, SET_PAGES: 2} | dict.fromkeys(
    (SET_MODE, SET_CONTRAST, SET_PUMP, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
)


class Glass:
    """An OLED controller as the bus sees it: an SSD1306, or an SH1106 if driven page by page."""

    def __init__(self) -> None:
        self._lock = Lock()
        self.power(on=True)

    def power(self, *, on: bool) -> None:
        """Connects or cuts the supply. Either way the controller forgets everything."""
        with self._lock:
            self._powered = on
            self._on = self._pumping = self._runs_on = False
            self.contrast = 0x7F
            self._page = self._column = 0
            self._memory = bytearray(WIDTH * PAGES)
            self._whole_frame = bytes(self._memory)

    @property
    def lit(self) -> bool:
        return self._on and self._pumping

    def picture(self) -> Image.Image:
        with self._lock:
            memory = self._whole_frame if self.lit else bytes(WIDTH * PAGES)
        # A byte is eight pixels of a column, lowest bit on top.
        columns = b"".join(memory[column::WIDTH] for column in range(WIDTH))
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
        return sideways.transpose(Image.Transpose.TRANSPOSE)

    def write_i2c_block_data(self, _address: int, control: int, block: Sequence[int]) -> None:
        with self._lock:
            if not self._powered:
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            if control == PIXELS:
                self._store(block)
                return
            stream = iter(block)
            for command in stream:
                self._obey(command, list(islice(stream, ARGUMENT_COUNTS.get(command, 0))))

    def _obey(self, command: int, arguments: list[int]) -> None:
        if command in (ON, OFF):
            self._on = command == ON
        elif command == SET_PUMP:
            self._pumping = arguments[0] == PUMP_ON
        elif command == SET_CONTRAST:
            self.contrast = arguments[0]
        elif command == SET_MODE:
            self._runs_on = arguments[0] == RUN_ON_MODE
        elif command == SET_COLUMNS:
            self._column = arguments[0]
        elif command == SET_PAGES:
            self._page = arguments[0]
        elif FIRST_PAGE <= command < FIRST_PAGE + PAGES:
            self._page = command - FIRST_PAGE
        elif command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4

    def _store(self, block: Sequence[int]) -> None:
        column = self._column - (0 if self._runs_on else SH1106_MARGIN)
        start = self._page * WIDTH + column
        end = start + len(block)
        self._column += len(block)
        if start >= 0 and end <= len(self._memory):
            self._memory[start:end] = block
        # An eye never catches half a frame, so neither does `picture`.
        if end == len(self._memory):
            self._whole_frame = bytes(self._memory)
