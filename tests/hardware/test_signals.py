import time

import pytest

from dicetable_hardware import signals as module
from dicetable_hardware.errors import HardwareError
from dicetable_hardware.signals import TUNES, Beat, Signals
from dicetable_hardware.virtual import VirtualPanel
from support.eventually import eventually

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
    with Signals(BUZZER, LED, factory=pins) as signals:
        signals.mark(mark)
        eventually(lambda: levels(pins.pin(BUZZER)) == [0.5, 0] * notes)
        assert levels(pins.pin(LED)) == [1, 0] * notes


def test_a_new_mark_cuts_a_long_one_short(pins, monkeypatch):
    monkeypatch.setattr(module, "TUNES", {"won": [Beat("A7", 600)], "refused": [Beat("A6", 600)]})
    with Signals(BUZZER, None, factory=pins) as signals:
        signals.mark("won")
        eventually(lambda: pins.pin(BUZZER).frequency == 3520)
        signals.mark("refused")
        eventually(lambda: pins.pin(BUZZER).frequency == 1760)
    assert pins.pin(BUZZER).frequency is None


def test_muted_signals_mark_nothing(pins):
    with Signals(None, LED, factory=pins) as signals:
        signals.muted = True
        signals.mark("won")
        time.sleep(0.05)
    assert levels(pins.pin(LED)) == []


def test_a_pin_in_use_is_named(pins):
    with pytest.raises(HardwareError, match="GPIO 12 cannot be used for the LED"):
        Signals(BUZZER, BUZZER, factory=pins)
