"""Checks each part of the box, and names the remedy for what is wrong."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from dicetable.app.settings import Settings, SettingsError, load_settings, settings_path
from dicetable.doctor import machine, parts
from dicetable.doctor.finding import Finding, Patient
from dicetable.errors import DicetableError
from dicetable_hardware.errors import HardwareError
from dicetable_vision import VisionError

CHECKS: dict[str, Callable[[Patient], Iterator[Finding]]] = {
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


def admit(config: Path | None, data: Path) -> Patient:
    """The box to be checked. Settings that cannot be used give way to the defaults."""
    try:
        return Patient(load_settings(config), data, settings_path(config), [])
    except SettingsError as error:
        return Patient(Settings(), data, settings_path(config), list(error.problems))


def examine(patient: Patient, only: Sequence[str]) -> Iterator[tuple[str, Finding]]:
    """Each part's findings, as they are made. A check that fails does not stop the rest."""
    for fault in patient.settings_faults:
        yield "settings", Finding("fault", fault, public="The settings file has a mistake.")
    if patient.settings_faults:
        yield "settings", Finding("note", "Other parts are checked with the default settings.")
    elif "settings" in only:
        yield "settings", Finding("ok", f"Using {patient.config or 'the defaults'}.")

    for part, check in CHECKS.items():
        if part in only:
            yield from ((part, finding) for finding in _guarded(check, patient))


def _guarded(check: Callable[[Patient], Iterator[Finding]], patient: Patient) -> Iterator[Finding]:
    try:
        yield from check(patient)
    except (DicetableError, HardwareError, VisionError) as error:
        yield Finding("fault", str(error))
    except Exception as error:
        text = f"It could not be checked: {error!r}. Install dicetable again."
        yield Finding("fault", text, public=f"It could not be checked: {type(error).__name__}.")
