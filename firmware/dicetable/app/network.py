"""Where phones can reach this box: its address, and its hotspot."""

import re
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

from dicetable.referee.wifi import Hotspot

LOOPBACK = "127.0.0.1"

# The installer gives the hotspot this address, and leaves its name and password in this file.
HOTSPOT_ADDRESS = "10.42.77.1"
HOTSPOT_FILE = Path("/etc/dicetable/hotspot")
# hotspot.sh lists the devices that have joined here, four times a minute.
STATIONS = Path("/run/dicetable-hotspot/stations")

BOARD_MODEL = Path("/proc/device-tree/model")
# These boards have the CYW43455 radio, for which the installer chooses the "minimal" firmware.
LARGER_RADIO = re.compile(r"Pi (3 Model [AB] Plus|4 Model B|5|Compute Module [45])")
RADIO_FIRMWARE = Path("/etc/alternatives/cyfmac43455-sdio.bin")
# Raspberry Pi's figures: 7 to 10 devices with the usual firmware, and 19 with the minimal one.
USUAL_CAPACITY, MINIMAL_FIRMWARE_CAPACITY = 7, 19

# Interfaces that no phone can reach: containers, virtual machines and tunnels.
UNREACHABLE = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def local_address() -> str | None:
    """The IPv4 address at which phones nearby can reach this box. Nothing is sent to find it."""
    found = _addresses()
    return HOTSPOT_ADDRESS if HOTSPOT_ADDRESS in found else next(iter(found), None)


def hotspot() -> Hotspot | None:
    """The box's own Wi-Fi, or None while it is down."""
    secret = _read(HOTSPOT_FILE).splitlines()
    if HOTSPOT_ADDRESS not in _addresses() or len(secret) != 2:
        return None
    name, password = secret
    return Hotspot(name, password, _read(STATIONS).count("Station "), hotspot_capacity())


def hotspot_capacity() -> int:
    minimal = RADIO_FIRMWARE.resolve().stem.endswith("-minimal")
    roomy = minimal and LARGER_RADIO.search(board_model())
    return MINIMAL_FIRMWARE_CAPACITY if roomy else USUAL_CAPACITY


def board_model() -> str:
    """The board's own name, such as "Raspberry Pi 5 Model B Rev 1.0". A PC has none."""
    return _read(BOARD_MODEL).strip("\0")


def _read(file: Path) -> str:
    try:
        return file.read_text("utf-8", "replace")
    except OSError:
        return ""


def _addresses() -> list[str]:
    """The addresses that a phone might reach, with those on Wi-Fi first."""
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
