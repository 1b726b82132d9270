"""Tells the system log, systemd and `dicetable doctor` each change in what is wrong."""

import logging
import os
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from msgspec import DecodeError, Struct, field, json

from dicetable.files import write_atomically

log = logging.getLogger(__name__)

# The service's RuntimeDirectory. It is in memory, and systemd removes it when the table stops.
RUNTIME_FOLDER = Path("/run/dicetable")
FILE = "health.json"
# Enough to show a part that comes and goes, and few enough to read.
CHANGES_KEPT = 40
# A part that fails this often is faulty between its failures too. Replugging one takes fewer.
FAILURES_OF_A_FLAKY_PART = 5
FLAKY_WITHIN_S = 120.0


class Health(Struct):
    faults: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each part's present faults, with their remedies. An untried part is left out."""
    changes: list[str] = field(default_factory=list)
    """The latest lines of the log, each with the seconds since the table started."""
    failures: dict[str, list[tuple[float, str]]] = field(default_factory=dict)
    """The last few times that each part stopped working, on the machine's monotonic clock."""

    def flaky(self, part: str) -> str | None:
        """The latest fault of a part that has lately failed again and again."""
        since = time.monotonic() - FLAKY_WITHIN_S
        lately = [fault for at, fault in self.failures.get(part, ()) if at > since]
        return lately[-1] if len(lately) >= FAILURES_OF_A_FLAKY_PART else None


class HealthReporter:
    """Publishes each change in the faults. `set_status` sets the line in `systemctl status`."""

    def __init__(self, set_status: Callable[[str], None]) -> None:
        self._set_status = set_status
        self._folder = os.environ.get("RUNTIME_DIRECTORY")
        self._started = time.monotonic()
        self._health = Health()

    def update(self, faults: Mapping[str, Iterable[str | None]]) -> None:
        """Takes the present faults by part; None is no fault. Does nothing if nothing is new."""
        before = self._health.faults
        now = {part: tuple(filter(None, each)) for part, each in faults.items()}
        if now == before:
            return
        for part, present in now.items():
            earlier = before.get(part, ())
            for fault in present:
                if fault not in earlier:
                    self._note(f"{part}: {fault}")
            if present and not earlier:
                failures = [*self._health.failures.get(part, ()), (time.monotonic(), present[0])]
                self._health.failures[part] = failures[-FAILURES_OF_A_FLAKY_PART:]
            if earlier and not present:
                self._note(f"{part}: working again")
        self._health.faults = now
        listed = " ".join(f"[{part}] {fault}" for part, each in now.items() for fault in each)
        self._set_status(
            f"Running, with faults: {' '.join(listed.split())}" if listed else "Running"
        )
        self._publish()

    def _note(self, change: str) -> None:
        log.warning("%s", change)
        line = f"{time.monotonic() - self._started:.0f} s: {change}"
        self._health.changes = [*self._health.changes, line][-CHANGES_KEPT:]

    def _publish(self) -> None:
        if not self._folder:
            return
        try:
            write_atomically(Path(self._folder, FILE), json.encode(self._health))
        except OSError as error:
            log.warning("`dicetable doctor` cannot be told of this: %s", error)


def read_health() -> Health | None:
    """What the running service last said; None if it has said nothing that this user may read."""
    try:
        return json.decode((RUNTIME_FOLDER / FILE).read_bytes(), type=Health)
    except (OSError, DecodeError):
        return None
