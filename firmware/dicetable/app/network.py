"""Where phones can reach this box: its address, and its hotspot."""

from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

# The installer gives the hotspot this address, and leaves its name and password in this file.
HOTSPOT_ADDRESS = "10.42.77.1"
HOTSPOT_FILE = Path("/etc/dicetable/hotspot")

# Interfaces that no phone can reach: containers, virtual machines and tunnels.
UNREACHABLE = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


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
