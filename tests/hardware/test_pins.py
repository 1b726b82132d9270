import subprocess
import sys

import pytest

from dicetable_hardware import pins
from dicetable_hardware.buttons import Buttons
from dicetable_hardware.errors import HardwareError
from dicetable_hardware.pins import pin_factory
from support.fake_lgpio import FakeLgpio


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    chips = {0: "gpio-brcmstb@107d508500", 4: "raspberrypi-exp-gpio", 15: "pinctrl-rp1"}
    return FakeLgpio(chips).install(monkeypatch, tmp_path / "dev")


@pytest.mark.parametrize(("asked", "opened"), [(None, 15), (0, 0)])
def test_the_chip_is_found_by_its_label_unless_one_is_named(lgpio, asked, opened):
    with pin_factory(asked):
        assert lgpio.open_chips == [opened]


def test_each_failure_names_its_remedy(lgpio, monkeypatch, tmp_path):
    lgpio.labels[15] = "something-new"
    with pytest.raises(HardwareError, match="set `chip`"):
        pin_factory(None)
    lgpio.forbidden = True
    with pytest.raises(HardwareError, match="group gpio"):
        pin_factory(None)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(HardwareError, match="apt install python3-lgpio"):
        pin_factory(None)
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    with pytest.raises(HardwareError, match="--panel virtual"):
        pin_factory(None)


def test_a_tap_delivered_late_and_all_at_once_still_counts(lgpio):
    presses = []
    with pin_factory(None) as factory, Buttons({"ok": [17]}, presses.append) as buttons:
        buttons.claim(factory)
        assert lgpio.debounce[17] == 10_000
        lgpio.edge(17, 0, seconds=1_800_000_000.0)
        lgpio.edge(17, 1, seconds=1_800_000_000.3)
    assert [(press.button, press.hold) for press in presses] == [("ok", False)]


def test_a_button_down_from_the_start_is_stuck_and_freeing_it_is_no_press(lgpio):
    lgpio.grounded.add(23)
    presses = []
    with (
        pin_factory(None) as factory,
        Buttons({"back": [23]}, presses.append) as buttons,
    ):
        buttons.claim(factory)
        assert buttons.stuck == ("back",)
        lgpio.edge(23, 1, seconds=5)
        assert (buttons.stuck, presses) == ((), [])


def test_the_panel_loads_without_opencv_or_numpy():
    script = "import sys, dicetable.app.devices; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
