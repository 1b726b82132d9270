"""Stands in for the lgpio module and the kernel below it, under gpiozero's real LGPIOFactory."""

import sys
from types import SimpleNamespace

from dicetable_hardware import pins

PI_5_REVISION = 0xD04170


class LgpioError(Exception):
    pass


class FakeLgpio:
    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, labels):
        self.labels = labels
        self.forbidden = False
        self.busy = set()
        self.grounded = set()
        self.driven_high = set()
        self.tones_ended = 0
        self.open_chips = []
        self.debounce = {}
        self._modes = {}
        self._callbacks = {}

    def install(self, monkeypatch, dev):
        dev.mkdir()
        for number in self.labels:
            (dev / f"gpiochip{number}").touch()
        monkeypatch.setattr(pins, "DEVICES", dev)
        monkeypatch.setitem(sys.modules, "lgpio", self)
        monkeypatch.setattr("gpiozero.pins.lgpio.lgpio", self)
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: PI_5_REVISION)
        return self

    def edge(self, pin, level, seconds):
        """Delivers an edge that the kernel stamped at `seconds`."""
        self._callbacks[pin](0, pin, level, int(seconds * 1e9))

    def gpiochip_open(self, number):
        if self.forbidden or number not in self.labels:
            raise LgpioError("can not open gpiochip")
        self.open_chips.append(number)
        return number

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, _handle, pin, flags=0):
        if pin in self.busy:
            raise LgpioError("GPIO busy")
        self._modes[pin] = flags

    def gpio_claim_output(self, _handle, pin):
        self._modes[pin] = 2

    def gpio_get_mode(self, _handle, pin):
        return self._modes[pin]

    def gpio_read(self, _handle, pin):
        return pin not in self.grounded

    def gpio_write(self, _handle, pin, level):
        (self.driven_high.add if level else self.driven_high.discard)(pin)

    def tx_pwm(self, _handle, pin, frequency, _duty):
        """Stopping leaves the pin wherever the cycle was: high, about half of the time."""
        if not frequency:
            self.driven_high.add(pin)
            self.tones_ended += 1

    def gpio_set_debounce_micros(self, _handle, pin, micros):
        self.debounce[pin] = micros

    def callback(self, _handle, pin, _edges, function):
        self._callbacks[pin] = function
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(pin))

    def _accept(self, *_):
        pass

    gpio_free = gpio_claim_alert = _accept
