"""Checks of what is wired to the Pi: buttons, buzzer, display and camera."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from luma.core.error import Error as LumaError
from PIL import Image, ImageDraw

from dicetable.app.devices import display_bus
from dicetable.app.display_driver import GESTURE_IN_WORDS, DriverChoice
from dicetable.app.settings import DisplaySettings
from dicetable.doctor.finding import Finding, Installation
from dicetable.structs import replace
from dicetable_hardware.buses import I2cBus
from dicetable_hardware.buttons import Buttons
from dicetable_hardware.display import SIZE, Display, Driver
from dicetable_hardware.errors import HardwareError
from dicetable_hardware.pins import pin_factory
from dicetable_hardware.signals import Signals

I2C_ADAPTERS = Path("/sys/bus/i2c/devices")

# At the Pi's default of 100 kHz a frame takes a tenth of a second, which people notice.
BRISK_I2C_HZ = 400_000
NO_OPERATION = 0xE3
DRAW_TIMEOUT_S = 5.0
# About a second's worth, in which a camera finds its exposure.
WARM_UP_FRAMES = 20
RATE_FRAMES = 10
# Frames a second. With fewer, a throw is over in too few pictures to follow.
SLOW_RATE = 12
# Mean levels, out of 255, beyond which automatic exposure has given up.
DARK, DAZZLED = 25, 235

NO_PI = Finding("note", "This is not a Raspberry Pi. `dicetable run --panel virtual` needs none.")


def _as_the_table_says(box: Installation, part: str) -> Iterator[Finding]:
    """Reports what the running table says of a part, which nothing else can open meanwhile."""
    faults = box.health.faults.get(part) if box.health else None
    if faults is None:
        yield Finding(
            "note",
            "The table holds it, and has not said how it is. Ask again in a minute, "
            "or try it after `sudo systemctl stop dicetable`.",
        )
    elif faults:
        yield from (Finding("fault", fault) for fault in faults)
    elif box.health and (latest := box.health.flaky(part)):
        yield Finding("fault", f"It works just now, but keeps failing: {latest}")
    else:
        yield Finding("ok", "The running table finds no fault.")


def buttons(box: Installation) -> Iterator[Finding]:
    if box.in_service:
        yield from _as_the_table_says(box, "buttons")
        return
    if not box.is_pi:
        yield NO_PI
        return
    wiring, outputs = box.settings.buttons, box.settings.signals
    with (
        pin_factory(wiring.chip) as factory,
        Buttons(wiring.pins, lambda _: None) as panel,
        Signals(outputs.buzzer, outputs.led) as signals,
    ):
        faults = panel.claim(factory) + signals.claim(factory)
        stuck = panel.stuck
    yield from (Finding("fault", fault) for fault in faults)
    for name in stuck:
        yield Finding(
            "fault",
            f"The {name} button reads as pressed. Free it, or move its wires to two legs "
            "that only a press joins: diagonally opposite ones, or C and NO.",
        )
    if not (faults or stuck):
        places = (f"{name} {'+'.join(map(str, pins))}" for name, pins in wiring.pins.items())
        yield Finding("ok", f"All up, on GPIO: {', '.join(places)}.")


def display(box: Installation) -> Iterator[Finding]:
    if not (box.is_pi or box.in_service):
        yield NO_PI
        return
    wiring = box.settings.display
    driver = DriverChoice(wiring.driver, box.data).driver
    if wiring.bus == "i2c":
        yield _find_on_i2c(I2cBus(port=wiring.i2c_port, address=wiring.address))
        yield from _i2c_speed(wiring.i2c_port)
    if box.in_service:
        yield from _as_the_table_says(box, "display")
    else:
        yield _draw_test_card(wiring, driver, box.settings.buttons.chip)
    yield Finding(
        "note",
        f"It is driven as an {driver.upper()}, as the "
        f"{'settings say' if driver == wiring.driver else 'buttons chose'}. If it shows noise or "
        f"a shifted picture while the table runs, {GESTURE_IN_WORDS}.",
    )


def _find_on_i2c(bus: I2cBus) -> Finding:
    if _answers(bus):
        return Finding("ok", f"It answers at 0x{bus.address:02X}.")
    other = bus.address ^ 1
    if _answers(replace(bus, address=other)):
        raise HardwareError(f"It is at another address. Set address = 0x{other:02X} in [display].")
    raise HardwareError(bus.silence)


def _answers(bus: I2cBus) -> bool:
    """Whether a display answers on the bus. Asking is harmless even while the table draws."""
    link = bus.open()
    try:
        link.command(NO_OPERATION)
    except (LumaError, OSError):
        return False
    finally:
        link.cleanup()
    return True


def _i2c_speed(port: int) -> Iterator[Finding]:
    clock = I2C_ADAPTERS / f"i2c-{port}/of_node/clock-frequency"
    if clock.exists() and (hertz := int.from_bytes(clock.read_bytes())) < BRISK_I2C_HZ:
        yield Finding(
            "note",
            f"I2C runs at {hertz // 1000} kHz, so the screen lags. Put "
            f"dtparam=i2c_arm_baudrate={BRISK_I2C_HZ} in /boot/firmware/config.txt, and restart.",
        )


def _draw_test_card(wiring: DisplaySettings, driver: Driver, chip: int | None) -> Finding:
    card = Image.new("1", SIZE)
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, card.width - 1, card.height - 1), outline=1)
    pen.text((card.width / 2, 36), driver, fill=1, anchor="mm", font_size=22)
    with ExitStack() as parts:
        factory = parts.enter_context(pin_factory(chip)) if wiring.bus == "spi" else None
        bus = display_bus(wiring, lambda: factory)
        oled = Display(bus, driver=driver, rotation=wiring.rotation)
        parts.callback(oled.close, keep=True)
        oled.show(card)
        if not oled.flush(DRAW_TIMEOUT_S):
            return Finding("fault", oled.fault or "The display's bus hangs. Check its wires.")
    return Finding("ok", f"It should now show {driver}, upright, inside a whole border.")


def camera(box: Installation) -> Iterator[Finding]:
    from dicetable_hardware.cameras import open_camera
    from dicetable_hardware.cameras.clip import ClipCamera

    wish = box.settings.camera
    if wish.source == "none":
        yield Finding("note", "Switched off in the settings, so throws are entered by hand.")
        return
    if box.in_service:
        yield from _as_the_table_says(box, "camera")
        return
    try:
        with open_camera(wish.source, size=wish.size) as lens:
            for _ in range(WARM_UP_FRAMES):
                lens.frame()
            started = time.monotonic()
            for _ in range(RATE_FRAMES):
                frame = lens.frame()
            rate = round(RATE_FRAMES / (time.monotonic() - started))
    except HardwareError as error:
        yield Finding("fault" if box.is_pi else "note", str(error))
        return
    height, width, _ = frame.shape
    if frame.mean() < DARK:
        yield Finding("fault", "The picture is dark. Uncover the lens, or light the tray.")
    elif frame.mean() > DAZZLED:
        yield Finding("fault", "The picture is washed out. Turn the lamp away from the lens.")
    elif isinstance(lens, ClipCamera):
        yield Finding("ok", f"A clip of {width} x {height} plays.")
    elif rate < SLOW_RATE:
        yield Finding("note", f"Only {rate} pictures arrive a second. More light brings more.")
    else:
        yield Finding("ok", f"{rate} pictures of {width} x {height} arrive a second.")
