"""Reading the machine's clocks."""

import os
import time
from functools import cache
from pathlib import Path

from dicetable.model.dates import SystemClock

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
"""systemd makes this file once it has had the time from the network."""
_UPTIME = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
"""This clock keeps counting while a laptop sleeps."""


def read_system_clock() -> SystemClock:
    boot = _boot_id()
    # A machine that is not Linux is no Pi, and has a clock of its own.
    synchronised = not boot or os.access(_SYNCHRONISED, os.F_OK)
    return SystemClock(boot, time.clock_gettime(_UPTIME), time.time(), synchronised)


@cache
def _boot_id() -> str:
    return _BOOT_ID.read_text(encoding="ascii").strip() if _BOOT_ID.exists() else ""
