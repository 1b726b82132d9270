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


def examine(config: Path | None, data: Path, only: Sequence[str]) -> Iterator[tuple[str, Finding]]:
    """Each part's findings, as they are made. A check that fails does not stop the rest."""
    try:
        settings = load_settings(config)
    except SettingsError as error:
        yield from (("settings", Finding("fault", line)) for line in str(error).splitlines())
        yield "settings", Finding("note", "Other parts are checked with the default settings.")
        settings = Settings()
    else:
        if "settings" in only:
            yield "settings", Finding("ok", f"Using {settings_path(config) or 'the defaults'}.")

    patient = Patient(settings, data)
    for part, check in CHECKS.items():
        if part in only:
            yield from ((part, finding) for finding in _guarded(check, patient))


def _guarded(check: Callable[[Patient], Iterator[Finding]], patient: Patient) -> Iterator[Finding]:
    try:
        yield from check(patient)
    except (DicetableError, HardwareError, VisionError) as error:
        yield Finding("fault", str(error))
    except Exception as error:
        yield Finding("fault", f"It could not be checked: {error!r}. Install dicetable again.")
