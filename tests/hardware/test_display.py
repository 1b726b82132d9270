import atexit
import errno
from threading import Event

import pytest
from PIL import Image

from dicetable_hardware.buses import I2cBus, SpiBus
from dicetable_hardware.display import Display
from dicetable_hardware.virtual import VirtualPanel
from support.eventually import eventually
from support.fake_buses import FakeI2c, FakeSpi, noise

DRIVERS = ["ssd1306", "sh1106", "ssd1309"]
NEVER = 3600
PATIENCE = 20


@pytest.fixture
def i2c(monkeypatch):
    return FakeI2c(monkeypatch)


def shown(display, image):
    display.show(image)
    return display.flush(PATIENCE)


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("rotation", [0, 180])
def test_a_picture_crosses_i2c_pixel_for_pixel(i2c, driver, rotation):
    with Display(I2cBus(), driver=driver, rotation=rotation) as display:
        assert shown(display, noise(1))
        assert i2c.glass.picture() == noise(1).rotate(rotation)
    assert (i2c.glass.lit, i2c.handles) == (False, 0)


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_picture_crosses_spi_after_a_reset(monkeypatch, driver):
    pins = VirtualPanel().factory
    spi = FakeSpi(monkeypatch, is_pixels=lambda: pins.pin(24).state)
    with Display(SpiBus(pins=lambda: pins, device=1), driver=driver) as display:
        assert shown(display, noise(1))
        assert (spi.opened, spi.glass.picture()) == ((0, 1), noise(1))
        assert [change.state for change in pins.pin(25).states] == [0, 1]
    assert spi.opened is None


def test_spi_that_is_switched_off_is_named_and_works_once_it_is_on(monkeypatch):
    pins = VirtualPanel().factory
    spi = FakeSpi(monkeypatch, is_pixels=lambda: pins.pin(24).state)
    spi.open_error = errno.ENOENT
    with Display(SpiBus(pins=lambda: pins)) as display:
        assert not shown(display, noise(1))
        assert "do_spi" in display.fault
        spi.open_error = None
        assert shown(display, noise(1))


def test_a_slow_bus_holds_nobody_up_and_gets_only_the_newest_picture(i2c):
    sending, go_on = Event(), Event()
    i2c.before_pixels = lambda: (sending.set(), go_on.wait())
    with Display(I2cBus(), refresh_s=NEVER) as display:
        sending.wait()
        for seed in range(20):
            display.show(noise(seed))
        assert not display.flush(0.01)
        go_on.set()
        assert display.flush(PATIENCE)
        assert (i2c.frames, i2c.glass.picture()) == (2, noise(19))
        assert shown(display, noise(19))
        assert i2c.frames == 2


def test_it_dims_blanks_and_wakes_to_the_newest_picture():
    panel = VirtualPanel()
    with Display(panel.bus) as display:
        display.light("dim")
        assert shown(display, noise(1))
        assert (panel.lit, panel.dimmed) == (True, True)
        display.light("off")
        assert shown(display, noise(2))
        assert panel.picture().getbbox() is None
        display.light("bright")
        assert display.flush(PATIENCE)
        assert (panel.dimmed, panel.picture()) == (False, noise(2))


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("noticed", [True, False])
def test_a_replugged_display_gets_its_unchanged_picture_back(driver, noticed):
    panel = VirtualPanel()
    with Display(panel.bus, driver=driver, refresh_s=0.02) as display:
        assert shown(display, noise(1))
        panel.unplug()
        if noticed:
            eventually(lambda: "No display answers at 0x3C" in (display.fault or ""))
        panel.plug()
        eventually(lambda: panel.picture() == noise(1) and display.fault is None)


def test_a_replugged_display_comes_back_also_while_pictures_keep_coming():
    panel = VirtualPanel()
    with Display(panel.bus, refresh_s=0.3) as display:
        assert shown(display, noise(1))
        panel.unplug()
        panel.plug()
        eventually(lambda: shown(display, noise(1)) and panel.picture() == noise(1))


def test_refreshing_never_blinks(i2c):
    with Display(I2cBus(), refresh_s=0.001):
        eventually(lambda: i2c.frames > 5)
        assert not any(0xAE in command for command in i2c.commands)


@pytest.mark.parametrize(
    ("part", "error", "remedy"),
    [
        ("open_error", errno.ENOENT, "do_i2c"),
        ("open_error", errno.EACCES, "group i2c"),
        ("pixel_error", errno.ETIMEDOUT, "Check its four wires"),
    ],
)
def test_retrying_a_fault_leaks_neither_drivers_nor_handles(i2c, monkeypatch, part, error, remedy):
    setattr(i2c, part, error)
    with Display(I2cBus()) as display:
        hooks = []
        monkeypatch.setattr(atexit, "register", hooks.append)
        for seed in range(20):
            assert not shown(display, noise(seed))
        assert remedy in display.fault
        setattr(i2c, part, None)
        assert display.flush(PATIENCE)
        assert (hooks, i2c.handles, i2c.glass.picture()) == ([], 1, noise(19))


def test_a_picture_of_the_wrong_size_is_a_fault_and_of_another_mode_is_converted(i2c):
    with Display(I2cBus()) as display:
        assert not shown(display, Image.new("1", (64, 128)))
        assert "does not fit" in display.fault
        assert shown(display, noise(1).convert("RGB"))
        assert i2c.glass.picture() == noise(1)


def test_a_farewell_can_be_left_on_the_glass():
    panel = VirtualPanel()
    with Display(panel.bus) as display:
        display.show(noise(1))
        display.close(keep=True)
        display.show(noise(2))
    eventually(lambda: panel.picture() == noise(1))
