"""Powers the box off through systemd."""

import subprocess

from dicetable.errors import DicetableError

POWER_OFF_TIMEOUT_S = 15.0


class PowerError(DicetableError):
    """The system would not power off."""


def power_off() -> None:
    """Starts the shutdown and returns; systemd then stops the table with SIGTERM."""
    try:
        subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=POWER_OFF_TIMEOUT_S,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        reason = error.stderr.strip().partition("\n")[0].rstrip(".") or "refused"
        raise PowerError(f"Cannot power off: {reason}. Run the installer again.") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PowerError("Cannot power off: systemd does not answer. Shut down by hand.") from error
