"""What the checks are given, and what they give back."""

import subprocess
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from dicetable.app.health import Health, read_health
from dicetable.app.network import board_model
from dicetable.app.settings import Settings

COMMAND_TIMEOUT_S = 5.0


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "fault"]
    """A note is worth knowing, but does not keep the table from working."""
    text: str
    public: str | None = None
    """What a bug report says instead, where `text` may quote something private."""


class Installation(Struct, dict=True):
    settings: Settings
    data: Path
    config: Path | None
    """The settings file, if there is one."""
    settings_faults: list[str]
    """The mistakes in the settings file. If there are any, `settings` are the defaults."""

    @cached_property
    def board(self) -> str:
        return board_model()

    @property
    def is_pi(self) -> bool:
        return "Raspberry Pi" in self.board

    @cached_property
    def service(self) -> dict[str, str]:
        """What systemd knows of the table; nothing, where there is no systemd."""
        wanted = "LoadState,ActiveState,UnitFileState,NRestarts"
        lines = ask("systemctl", "show", "dicetable.service", f"--property={wanted}").splitlines()
        return dict(line.split("=", 1) for line in lines if "=" in line)

    @property
    def in_service(self) -> bool:
        """Whether the running table holds the pins, display and camera."""
        return self.service.get("ActiveState") in ("active", "activating")

    @cached_property
    def health(self) -> Health | None:
        """What the running table says of its parts."""
        return read_health() if self.in_service else None


def ask(*command: str) -> str:
    """What a system command prints; nothing if it is missing or silent."""
    try:
        return subprocess.run(
            command, capture_output=True, text=True, timeout=COMMAND_TIMEOUT_S, check=False
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
