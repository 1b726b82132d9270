"""Opens the chip behind the Pi's 40-pin header."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gpiozero import Factory

from dicetable_hardware.errors import HardwareError

DEVICES = Path("/dev")

# The header's chip keeps its label, while its number has changed from kernel to kernel.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def pin_factory(chip: int | None = None) -> Factory:
    """The pins of /dev/gpiochip`chip`, or of whichever chip drives the header.

    gpiozero's own choice may fall back, with only a warning, on a library that cannot
    serve a Pi 5. So lgpio is asked for by name.
    """
    numbers = sorted(int(node.name.removeprefix("gpiochip")) for node in DEVICES.glob("gpiochip*"))
    if not numbers:
        raise HardwareError(
            "This computer has no GPIO pins. Away from a Pi, use `dicetable run --panel virtual`."
        )
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise HardwareError("lgpio is missing. Run `sudo apt install python3-lgpio`.") from error
    except OSError as error:
        raise HardwareError(
            f"lgpio cannot write in {Path.cwd()}. Start from a folder that you may write in."
        ) from error
    try:
        return LGPIOFactory(chip=_header_chip(numbers) if chip is None else chip)
    except lgpio.error as error:
        raise HardwareError(
            f"The GPIO chip cannot be opened ({error}). Join the group gpio, "
            "and check `chip` under [buttons] in the settings."
        ) from error


def _header_chip(numbers: list[int]) -> int:
    import lgpio

    refusal = None
    for number in numbers:
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            refusal = error
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    raise refusal or HardwareError(
        "No GPIO chip is labelled as a Pi's header. Find it with `gpiodetect`, "
        "and set `chip` under [buttons] in the settings."
    )


@contextmanager
def claiming(pin: int, purpose: str) -> Iterator[None]:
    """Turns a failure to take a pin into an error that names it."""
    try:
        yield
    except Exception as error:  # gpiozero and lgpio share no root error.
        raise HardwareError(
            f"GPIO {pin} cannot be used for {purpose} ({error}). "
            "Stop the program that holds it, or choose another pin in the settings."
        ) from error
