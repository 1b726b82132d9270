import time

import pytest

from dicetable_hardware import signals as module
from dicetable_hardware.pins import pin_factory
from dicetable_hardware.signals import TUNES, Beat, Signals
from dicetable_hardware.virtual import VirtualPanel
from support.eventually import eventually
from support.fake_lgpio import FakeLgpio

BUZZER, LED = 12, 16


@pytest.fixture
def pins():
    return VirtualPanel().factory


def levels(pin):
    return [change.state for change in pin.states[1:]]


@pytest.mark.parametrize(
    ("mark", "notes"), [("counted", 1), ("unsure", 2), ("won", 4), ("refused", 1)]
)
def test_a_mark_sounds_and_flashes_then_falls_silent(pins, monkeypatch, mark, notes):
    monkeypatch.setitem(TUNES, mark, [beat._replace(seconds=0.001) for beat in TUNES[mark]])
    with Signals(BUZZER, LED) as signals:
        signals.claim(pins)
        signals.mark(mark)
        eventually(lambda: levels(pins.pin(BUZZER)) == [0.5, 0] * notes)
        assert levels(pins.pin(LED)) == [1, 0] * notes


def test_a_new_mark_cuts_a_long_one_short(pins, monkeypatch):
    monkeypatch.setattr(module, "TUNES", {"won": [Beat("A7", 600)], "refused": [Beat("A6", 600)]})
    with Signals(BUZZER, None) as signals:
        signals.claim(pins)
        signals.mark("won")
        eventually(lambda: pins.pin(BUZZER).frequency == 3520)
        signals.mark("refused")
        eventually(lambda: pins.pin(BUZZER).frequency == 1760)
    assert pins.pin(BUZZER).frequency is None


def test_muted_signals_mark_nothing(pins):
    with Signals(None, LED) as signals:
        signals.claim(pins)
        signals.muted = True
        signals.mark("won")
        time.sleep(0.05)
    assert levels(pins.pin(LED)) == []


def test_a_pin_in_use_is_named(pins):
    with Signals(BUZZER, BUZZER) as signals:
        (fault,) = signals.claim(pins)
    assert fault.startswith("GPIO 12 cannot be used for the LED")


def test_the_buzzers_pin_ends_low_though_lgpio_stops_in_mid_cycle(monkeypatch, tmp_path):
    lgpio = FakeLgpio({0: "pinctrl-rp1"}).install(monkeypatch, tmp_path / "dev")
    monkeypatch.setitem(TUNES, "counted", [Beat("E7", 0.001)])
    with pin_factory() as factory, Signals(BUZZER, None) as signals:
        signals.claim(factory)
        signals.mark("counted")
        eventually(lambda: lgpio.tones_ended and BUZZER not in lgpio.driven_high, timeout=5)
