"""The operating system around the table: systemd's watchdog, the power, and the network."""

import os
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

from dicetable.errors import DicetableError

# The installer gives the hotspot this address, and leaves its name and password in this file.
HOTSPOT_ADDRESS = "10.42.77.1"
HOTSPOT_FILE = Path("/etc/dicetable/hotspot")

# Interfaces that no phone can reach: containers, virtual machines and tunnels.
UNREACHABLE = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")
# Several pets may go missing before systemd loses patience.
PETS_PER_TIMEOUT = 4
POWER_OFF_TIMEOUT_S = 15.0


class PowerError(DicetableError):
    """The system would not power off."""


class Watchdog:
    """Tells systemd that the table is alive. Does nothing when systemd did not start it."""

    def __init__(self, *, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        timeout_s = int(os.environ.get("WATCHDOG_USEC", "0")) / 1e6
        self._interval_s = timeout_s / PETS_PER_TIMEOUT or 1.0
        self._clock = clock
        self._due = clock()

    def status(self, text: str) -> None:
        self._notify(f"STATUS={text}".encode())

    def ready(self) -> None:
        self._notify(b"READY=1")

    def pet(self) -> None:
        """Call at every turn of the main loop, and at least every few seconds."""
        if self._clock() >= self._due:
            self._due = self._clock() + self._interval_s
            self._notify(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._notify(b"STOPPING=1")

    def _notify(self, message: bytes) -> None:
        if self._address:
            # A systemd that is not listening must not hold up the game.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.setblocking(False)
                line.sendto(message, self._address)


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


def local_address() -> str | None:
    """The IPv4 address at which phones nearby can reach this box. Nothing is sent to find it."""
    found = _addresses()
    return HOTSPOT_ADDRESS if HOTSPOT_ADDRESS in found else next(iter(found), None)


def hotspot() -> tuple[str, str] | None:
    """The name and password of the box's own Wi-Fi, while it is up."""
    if HOTSPOT_ADDRESS not in _addresses():
        return None
    try:
        name, password = HOTSPOT_FILE.read_text(encoding="utf-8").splitlines()
    except (OSError, ValueError):
        return None
    return name, password


def _addresses() -> list[str]:
    """Wi-Fi first, since that is where the phones are."""
    try:
        adapters = sorted(ifaddr.get_adapters(), key=lambda each: not each.name.startswith("wl"))
    except OSError:
        return []
    addresses = [
        IPv4Address(entry.ip)
        for adapter in adapters
        if not adapter.name.startswith(UNREACHABLE)
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
