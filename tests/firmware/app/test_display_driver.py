from contextlib import contextmanager

import pytest

from dicetable.app.devices import open_devices
from dicetable.app.display_driver import DriverChoice, Gesture
from dicetable.app.settings import Settings
from dicetable_hardware.buttons import Press
from support.fake_buses import FakeI2c, Sh1106, noise
from support.fake_lgpio import FakeLgpio

PICTURE = noise(99)
LEFT, RIGHT = 27, 22


def test_a_mislabelled_display_is_cured_with_the_buttons_for_good(monkeypatch, tmp_path):
    lgpio = FakeLgpio({0: "pinctrl-rp1"}).install(monkeypatch, tmp_path / "dev")
    i2c = FakeI2c(monkeypatch)

    @contextmanager
    def power_on():
        i2c.glass = Sh1106()
        with open_devices(Settings(), lambda _: None, data=tmp_path) as devices:
            devices.display.show(PICTURE)
            yield lambda: devices.display.flush(20) and i2c.glass.picture() == PICTURE

    def hold_left_and_right_three_times():
        for second, pin in enumerate((LEFT, RIGHT) * 3):
            lgpio.edge(pin, 0, seconds=10 + 2 * second)
            lgpio.edge(pin, 1, seconds=11 + 2 * second)

    with power_on() as is_legible:
        assert not is_legible()
        hold_left_and_right_three_times()
        assert is_legible()
    with power_on() as is_legible:
        assert is_legible()
        hold_left_and_right_three_times()
    with power_on() as is_legible:
        assert not is_legible()


@pytest.mark.parametrize(
    ("presses", "swaps"),
    [
        ("L R L R L R", 1),
        ("R L R L R L R", 1),
        ("L R L R L R L R", 1),
        ("L R L R L R L R L R L R", 2),
        ("l r l r l r", 0),
        ("L R L R r L R", 0),
        ("L R L R O L R", 0),
        ("L R L R - L R", 0),
        ("L L L R R R", 0),
    ],
)
def test_only_six_holds_by_turns_make_the_gesture(presses, swaps):
    """Capitals are holds, and a dash is a pause."""
    buttons = {"l": "left", "r": "right", "o": "ok"}
    gesture = Gesture()
    made = [
        gesture.is_completed_by(Press(buttons[key.lower()], key.isupper(), at=4.0 * step))
        for step, key in enumerate(presses.split())
        if key != "-"
    ]
    assert sum(made) == swaps


@pytest.mark.parametrize(
    ("wrong", "other"), [("ssd1306", "sh1106"), ("ssd1309", "sh1106"), ("sh1106", "ssd1306")]
)
def test_a_driver_changed_in_the_settings_wins_over_the_buttons(tmp_path, wrong, other):
    DriverChoice(wrong, tmp_path).swap()
    assert DriverChoice(wrong, tmp_path).driver == other
    for newly_set in {"ssd1306", "ssd1309", "sh1106"} - {wrong}:
        assert DriverChoice(newly_set, tmp_path).driver == newly_set


def test_the_cure_works_on_a_card_that_cannot_be_written(tmp_path, caplog):
    (tmp_path / "data").touch()
    choice = DriverChoice("ssd1306", tmp_path / "data")
    choice.swap()
    assert (choice.driver, "only until a restart" in caplog.text) == ("sh1106", True)
