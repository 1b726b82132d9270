import errno

import pytest

from dicetable.app import devices as module
from dicetable.app.devices import open_devices
from dicetable.app.settings import ButtonSettings, DisplaySettings, Settings
from dicetable_hardware.virtual import VirtualPanel
from support.eventually import eventually
from support.fake_buses import FakeI2c, FakeSpi, noise
from support.fake_lgpio import FakeLgpio


def test_the_settings_reach_the_real_pins_and_bus(monkeypatch, tmp_path):
    lgpio = FakeLgpio({0: "pinctrl-bcm2711"}).install(monkeypatch, tmp_path / "dev")
    i2c = FakeI2c(monkeypatch, address=0x3D)
    wiring = Settings(
        buttons=ButtonSettings(left=(5,), hold_seconds=2),
        display=DisplaySettings(address=0x3D, driver="sh1106", rotation=180),
    )
    presses = []
    with open_devices(wiring, presses.append) as devices:
        lgpio.edge(5, 0, seconds=10)
        lgpio.edge(5, 1, seconds=11)
        devices.display.show(noise(1))
        assert devices.display.flush(20)
        assert (i2c.glass.picture(), devices.faults) == (noise(1).rotate(180), ())
    assert [(press.button, press.hold) for press in presses] == [("left", False)]
    assert lgpio.open_chips == []


def test_with_no_pins_and_no_display_it_opens_and_says_what_is_missing(monkeypatch, tmp_path):
    FakeLgpio({}).install(monkeypatch, tmp_path / "dev")
    FakeI2c(monkeypatch).open_error = errno.ENOENT
    with open_devices(Settings(), print) as devices:
        devices.signals.mark("won")
        devices.display.show(noise(1))
        assert not devices.display.flush(20)
        display, pins = devices.faults
    assert "no GPIO pins" in pins
    assert "/dev/i2c-1" in display


def test_a_buzzer_pin_in_use_leaves_the_buttons_working(monkeypatch, tmp_path):
    lgpio = FakeLgpio({0: "pinctrl-bcm2835"}).install(monkeypatch, tmp_path / "dev")
    lgpio.busy.add(12)
    FakeI2c(monkeypatch)
    presses = []
    with open_devices(Settings(), presses.append) as devices:
        lgpio.edge(17, 0, seconds=10)
        lgpio.edge(17, 1, seconds=10.3)
        (fault,) = devices.faults
    assert fault.startswith("GPIO 12 cannot be used for the buzzer")
    assert len(presses) == 1


@pytest.mark.parametrize(
    ("upset", "mend", "cause"),
    [
        (lambda chip: setattr(chip, "forbidden", True), "forbidden", "group gpio"),
        (lambda chip: chip.busy.update((17, 12)), "busy", "GPIO 17 cannot be used"),
    ],
    ids=["a late permission", "pins in use"],
)
def test_the_pins_start_working_by_themselves(monkeypatch, tmp_path, upset, mend, cause):
    monkeypatch.setattr(module, "RETRY_PINS_S", 0.01)
    lgpio = FakeLgpio({0: "pinctrl-bcm2711"}).install(monkeypatch, tmp_path / "dev")
    FakeI2c(monkeypatch)
    upset(lgpio)
    presses = []
    with open_devices(Settings(), presses.append) as devices:
        signals = devices.signals
        assert cause in devices.faults_by_part["buttons"][0]
        setattr(lgpio, mend, ())
        eventually(lambda: not devices.faults)
        lgpio.edge(17, 0, seconds=10)
        lgpio.edge(17, 1, seconds=10.3)
        signals.mark("counted")
        eventually(lambda: lgpio.tones_ended)
    assert ([press.button for press in presses], lgpio.open_chips) == (["ok"], [])


def test_a_display_on_spi_lights_once_the_pins_can_be_had(monkeypatch, tmp_path):
    lgpio = FakeLgpio({0: "pinctrl-bcm2711"}).install(monkeypatch, tmp_path / "dev")
    spi = FakeSpi(monkeypatch, is_pixels=lambda: 24 in lgpio.driven_high)
    lgpio.forbidden = True
    with open_devices(Settings(display=DisplaySettings(bus="spi")), print) as devices:
        devices.display.show(noise(1))
        assert not devices.display.flush(20)
        assert len(devices.faults) == 1
        lgpio.forbidden = False
        assert devices.display.flush(20)
        assert spi.glass.picture() == noise(1)


def test_a_display_lights_once_its_bus_may_be_used(monkeypatch, tmp_path):
    FakeLgpio({0: "pinctrl-bcm2711"}).install(monkeypatch, tmp_path / "dev")
    i2c = FakeI2c(monkeypatch)
    i2c.open_error = errno.EACCES
    with open_devices(Settings(), print) as devices:
        devices.display.show(noise(1))
        devices.display.flush(20)
        assert "group i2c" in devices.faults_by_part["display"][0]
        i2c.open_error = None
        eventually(lambda: not devices.faults)
        assert i2c.glass.picture() == noise(1)


def test_faults_come_and_go_with_the_parts():
    panel = VirtualPanel(clock=lambda: 0)
    with open_devices(Settings(), print, virtual=panel) as devices:
        panel.unplug()
        panel.push(23)
        panel.skip(60)
        devices.display.show(noise(1))
        devices.display.flush(20)
        display, button = devices.faults
        assert ("No display" in display, "back button is stuck" in button) == (True, True)
        panel.plug()
        panel.release(23)
        assert devices.display.flush(20)
        assert (devices.faults, panel.picture()) == ((), noise(1))
