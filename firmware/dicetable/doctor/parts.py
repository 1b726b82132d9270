"""Checks of what is wired to the Pi: buttons, buzzer, display and camera."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from luma.core.error import Error as LumaError
from PIL import Image, ImageDraw

from dicetable.app.devices import display_bus
from dicetable.app.settings import DisplaySettings
from dicetable.doctor.finding import Finding, Patient
from dicetable_hardware.buses import I2cBus
from dicetable_hardware.buttons import Buttons
from dicetable_hardware.display import SIZE, Display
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
# Mean levels, out of 255, beyond which automatic exposure has given up.
DARK, DAZZLED = 25, 235

HELD = Finding(
    "note", "In use by the running table. To try it, first run `sudo systemctl stop dicetable`."
)
NO_PI = Finding("note", "This is not a Raspberry Pi. `dicetable run --panel virtual` needs none.")


def buttons(patient: Patient) -> Iterator[Finding]:
    if patient.in_service or not patient.is_pi:
        yield HELD if patient.in_service else NO_PI
        return
    wiring, signals = patient.settings.buttons, patient.settings.signals
    with (
        pin_factory(wiring.chip) as factory,
        Buttons(wiring.pins, lambda _: None, factory=factory) as panel,
        Signals(signals.buzzer, signals.led, factory=factory),
    ):
        stuck = panel.stuck
    for name in stuck:
        yield Finding(
            "fault",
            f"The {name} button reads as pressed. Free it, or move its wires to two legs "
            "that only a press joins: diagonally opposite ones, or C and NO.",
        )
    if not stuck:
        places = (f"{name} {'+'.join(map(str, pins))}" for name, pins in wiring.pins.items())
        yield Finding("ok", f"All up, on GPIO: {', '.join(places)}.")


def display(patient: Patient) -> Iterator[Finding]:
    if not patient.is_pi:
        yield NO_PI
        return
    wiring = patient.settings.display
    if wiring.bus == "i2c":
        yield _find_on_i2c(I2cBus(port=wiring.i2c_port, address=wiring.address))
        yield from _i2c_speed(wiring.i2c_port)
    yield HELD if patient.in_service else _draw_test_card(wiring, patient.settings.buttons.chip)
    if wiring.driver == "sh1106":
        hint = 'A shifted or scrambled picture means an SSD1306: set driver = "ssd1306"'
    else:
        hint = 'A strip of picture above noise means an SH1106: set driver = "sh1106"'
    yield Finding("note", f"{hint} under [display]. Sellers mix the two up.")


def _find_on_i2c(bus: I2cBus) -> Finding:
    if _answers(bus):
        return Finding("ok", f"It answers at 0x{bus.address:02X}.")
    other = bus.address ^ 1
    if _answers(replace(bus, address=other)):
        raise HardwareError(f"It is at another address. Set address = 0x{other:02X} in [display].")
    raise HardwareError(bus.silence)


def _answers(bus: I2cBus) -> bool:
    """Harmless even while the table is drawing."""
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


def _draw_test_card(wiring: DisplaySettings, chip: int | None) -> Finding:
    card = Image.new("1", SIZE)
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, card.width - 1, card.height - 1), outline=1)
    pen.text((card.width / 2, 36), wiring.driver, fill=1, anchor="mm", font_size=22)
    with ExitStack() as parts:
        factory = parts.enter_context(pin_factory(chip)) if wiring.bus == "spi" else None
        oled = Display(display_bus(wiring, factory), driver=wiring.driver, rotation=wiring.rotation)
        parts.callback(oled.close, keep=True)
        oled.show(card)
        if not oled.flush(DRAW_TIMEOUT_S):
            return Finding("fault", oled.fault or "The display's bus hangs. Check its wires.")
    return Finding("ok", f"It should now show {wiring.driver}, upright, inside a whole border.")


def camera(patient: Patient) -> Iterator[Finding]:
    from dicetable_hardware.cameras import open_camera

    wish = patient.settings.camera
    if wish.source == "none":
        yield Finding("note", "Switched off in the settings, so throws are entered by hand.")
        return
    if patient.in_service:
        yield HELD
        return
    try:
        with open_camera(wish.source, size=wish.size) as lens:
            for _ in range(WARM_UP_FRAMES):
                frame = lens.frame()
    except HardwareError as error:
        yield Finding("fault" if patient.is_pi else "note", str(error))
        return
    height, width, _ = frame.shape
    if frame.mean() < DARK:
        yield Finding("fault", "The picture is dark. Uncover the lens, or light the tray.")
    elif frame.mean() > DAZZLED:
        yield Finding("fault", "The picture is washed out. Turn the lamp away from the lens.")
    else:
        yield Finding("ok", f"Pictures of {width} x {height} arrive.")
