"""Stand-ins for the kernel's I2C and SPI devices, leading to a virtual display."""

import errno
import random
import sys
from types import SimpleNamespace

from PIL import Image

from dicetable_hardware.virtual import PIXELS, Glass


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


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

    def __init__(self, monkeypatch, dc):
        self.glass = Glass()
        self.open_error = self.opened = None
        self._dc = dc
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: self))

    def open(self, port, device):
        if self.open_error:
            raise OSError(self.open_error, "cannot open")
        self.opened = (port, device)

    def close(self):
        self.opened = None

    def writebytes(self, block):
        self.glass.write_i2c_block_data(0, PIXELS if self._dc.state else 0, block)
