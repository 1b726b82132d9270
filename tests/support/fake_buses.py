"""Stand-ins for the kernel's I2C and SPI devices, leading to a virtual display."""

import errno
import random
import sys
from types import SimpleNamespace

from PIL import Image

from dicetable_hardware.drivers import FIRST_PAGE
from dicetable_hardware.virtual import ARGUMENT_COUNTS, PIXELS, Glass


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


class Sh1106:
    """The controller that sellers call an SSD1306. It has noise in its memory at power-on.

    It knows only page-by-page writing, so an SSD1306's whole frame never gets beyond one page.
    """

    COLUMNS = 132

    def __init__(self):
        self._pages = [bytearray(random.Random(n).randbytes(self.COLUMNS)) for n in range(8)]
        self._page = self._column = 0

    def write_i2c_block_data(self, _address, control, block):
        stream = iter(block)
        for byte in stream:
            if control == PIXELS:
                self._pages[self._page][self._column] = byte
                self._column = (self._column + 1) % self.COLUMNS
            elif byte < 0x10:
                self._column = (self._column & 0xF0 | byte) % self.COLUMNS
            elif byte < 0x20:
                self._column = (self._column & 0x0F | (byte & 0x0F) << 4) % self.COLUMNS
            elif 0 <= byte - FIRST_PAGE < 8:
                self._page = byte - FIRST_PAGE
            elif byte > 0x80 and byte in ARGUMENT_COUNTS:
                next(stream)

    def picture(self):
        columns = bytes(page[column] for column in range(2, 130) for page in self._pages)
        sideways = Image.frombytes("1", (64, 128), columns, "raw", "1;R")
        return sideways.transpose(Image.Transpose.TRANSPOSE)


class FakeI2c:
    """Replaces smbus2.SMBus, so that luma takes the path it takes on a Pi: one large write."""

    def __init__(self, monkeypatch, address=0x3C):
        self.glass = Glass()
        self.address = address
        self.open_error = self.pixel_error = None
        self.before_pixels = lambda: None
        self.handles = self.frames = 0
        self.commands = []
        monkeypatch.setattr("smbus2.SMBus", self._open)

    def _open(self, _port):
        if self.open_error:
            raise OSError(self.open_error, "cannot open")
        self.handles += 1
        return self

    def close(self):
        self.handles -= 1

    def write_i2c_block_data(self, address, control, block):
        if address != self.address:
            raise OSError(errno.EIO, "no answer")
        self.glass.write_i2c_block_data(address, control, block)
        if control != PIXELS:
            self.commands.append(block)

    def i2c_rdwr(self, message):
        self.before_pixels()
        if self.pixel_error:
            raise OSError(self.pixel_error, "broken off")
        control, *block = bytes(message)
        self.write_i2c_block_data(message.addr, control, block)
        self.frames += 1


class FakeSpi:
    """Replaces the spidev module. As on the wire, the DC pin tells commands from pixels."""

    def __init__(self, monkeypatch, is_pixels):
        self.glass = Glass()
        self.open_error = self.opened = None
        self._is_pixels = is_pixels
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: self))

    def open(self, port, device):
        if self.open_error:
            raise OSError(self.open_error, "cannot open")
        self.opened = (port, device)

    def close(self):
        self.opened = None

    def writebytes(self, block):
        self.glass.write_i2c_block_data(0, PIXELS if self._is_pixels() else 0, block)
