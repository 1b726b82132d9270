"""Checks each part of the box, and names the remedy for what is wrong."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from dicetable.app.settings import Settings, SettingsError, load_settings, settings_path
from dicetable.doctor import machine, parts
from dicetable.doctor.finding import Finding, Installation
from dicetable.errors import DicetableError
from dicetable_hardware.errors import HardwareError
from dicetable_vision import VisionError

CHECKS: dict[str, Callable[[Installation], Iterator[Finding]]] = {
    "service": machine.service,
    "power": machine.power,
    "buttons": parts.buttons,
    "display": parts.display,
    "camera": parts.camera,
    "models": machine.models,
    "data": machine.data,
    "network": machine.network,
}
PARTS = ("settings", *CHECKS)


def load_installation(config: Path | None, data: Path) -> Installation:
    """Gathers what the checks need. Settings that cannot be used give way to the defaults."""
    try:
        return Installation(load_settings(config), data, settings_path(config), [])
    except SettingsError as error:
        return Installation(Settings(), data, settings_path(config), list(error.problems))


def examine(box: Installation, only: Sequence[str]) -> Iterator[tuple[str, Finding]]:
    """Yields each part's findings as they are made. A check that fails does not stop the rest."""
    for fault in box.settings_faults:
        yield "settings", Finding("fault", fault, public="The settings file has a mistake.")
    if box.settings_faults:
        yield "settings", Finding("note", "Other parts are checked with the default settings.")
    elif "settings" in only:
        yield "settings", Finding("ok", f"Using {box.config or 'the defaults'}.")

    for part, check in CHECKS.items():
        if part in only:
            yield from ((part, finding) for finding in _guarded(check, box))


def _guarded(
    check: Callable[[Installation], Iterator[Finding]], box: Installation
) -> Iterator[Finding]:
    try:
        yield from check(box)
    except (DicetableError, HardwareError, VisionError) as error:
        yield Finding("fault", str(error))
    except Exception as error:
        text = f"It could not be checked: {error!r}. Install dicetable again."
        yield Finding("fault", text, public=f"It could not be checked: {type(error).__name__}.")
