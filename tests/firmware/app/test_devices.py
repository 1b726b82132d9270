import errno

from dicetable.app.devices import open_devices
from dicetable.app.settings import Settings
from dicetable_hardware.virtual import VirtualPanel
from support.fake_buses import FakeI2c, noise
from support.fake_lgpio import FakeLgpio


def test_the_settings_reach_the_real_pins_and_bus(monkeypatch, tmp_path):
    lgpio = FakeLgpio({0: "pinctrl-bcm2711"}).install(monkeypatch, tmp_path / "dev")
    i2c = FakeI2c(monkeypatch, address=0x3D)
    wiring = {
        "buttons": {"left": 5, "hold_seconds": 2},
        "display": {"address": 0x3D, "driver": "sh1106", "rotation": 180},
    }
    presses = []
    with open_devices(Settings.model_validate(wiring), presses.append) as devices:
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
        pins, display = devices.faults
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
