"""The few things that the table asks of NetworkManager, through its command `nmcli`."""

import os
import re
import subprocess

from msgspec import Struct

from dicetable.referee.wifi import Reason, Security, WifiNetwork

RADIO = "wlan0"
# Enough for a network that is going to work.
FIRST_TRY_S = 15
# A scan, the handshake and NetworkManager's own 45 s for an address.
CONNECT_S = 80
# nmcli gives up first, unless it hangs.
TIMEOUT_S = CONNECT_S + 10

# nmcli has one exit status for every failure, and names the cause only in words.
_REASONS = {
    "secrets were required": Reason.WRONG_PASSWORD,
    "could not be found": Reason.NOT_FOUND,
    "ip configuration could not be reserved": Reason.NO_ADDRESS,
    "not authorized": Reason.NOT_ALLOWED,
    "insufficient privileges": Reason.NOT_ALLOWED,
}
_KEY_MANAGEMENT = {Security.WPA: "wpa-psk", Security.WPA3: "sae"}


class NmcliError(Exception):
    @property
    def reason(self) -> Reason:
        said = str(self).lower()
        return next((reason for words, reason in _REASONS.items() if words in said), Reason.OTHER)


class Profile(Struct, frozen=True):
    uuid: str
    name: str
    in_use: bool
    """Whether the radio is connected, or connecting, through it."""


def has_radio() -> bool:
    return [RADIO, "wifi"] in _rows(_run("--get-values", "DEVICE,TYPE", "device", "status"))


def profiles() -> list[Profile]:
    rows = _rows(_run("--get-values", "UUID,NAME,DEVICE", "connection", "show"))
    return [Profile(uuid, name, device == RADIO) for uuid, name, device in rows]


def network_name(uuid: str) -> str:
    ssid = _run("--get-values", "802-11-wireless.ssid", "connection", "show", "uuid", uuid)
    return _rows(ssid)[0][0]


def scan() -> str:
    """What the radio last heard, in the form that hotspot.sh also saves."""
    return _run("--get-values", "SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list")


def networks_in(scanned: str) -> tuple[WifiNetwork, ...]:
    """Lists each named network in a scan once, strongest first."""
    heard = [
        WifiNetwork(bytes.fromhex(name).decode(errors="replace"), int(signal), _security(flags))
        for name, signal, flags in _rows(scanned)
    ]
    strongest: dict[str, WifiNetwork] = {}
    for network in sorted(heard, key=lambda each: -each.signal):
        if network.name.strip("\0"):
            strongest.setdefault(network.name, network)
    return tuple(strongest.values())


def add_trial(uuid: str, label: str, name: str, security: Security, *, hidden: bool) -> None:
    """Adds a profile that stays in memory, and is not joined by itself, until it is kept."""
    settings = ["connection.uuid", uuid, "con-name", label, "ifname", RADIO, "autoconnect", "no"]
    settings += ["ssid", name, "wifi.hidden", "yes" if hidden else "no"]
    if security is not Security.OPEN:
        settings += ["wifi-sec.key-mgmt", _KEY_MANAGEMENT[security]]
    _run("connection", "add", "save", "no", "type", "wifi", *settings)


def connect(profile: str, password: str = "") -> None:
    """Connects through the profile of that UUID or name, and waits for the outcome."""
    if password and _connects_at_once(profile, password):
        return
    _run("--wait", str(CONNECT_S), "connection", "up", profile)


def _connects_at_once(profile: str, password: str) -> bool:
    """Hands NetworkManager the password, which it keeps in the profile whatever the outcome.

    nmcli offers a wrong password again for as long as it waits, and then reports only a
    time-out. So it waits briefly, and a try without it learns the real reason.
    """
    # Through a pipe, since any user can read a command line; in octal, so that spaces and
    # backslashes arrive as they are.
    escaped = "".join(f"\\{byte:03o}" for byte in password.encode())
    command = ["--wait", str(FIRST_TRY_S), "connection", "up", profile, "passwd-file", "/dev/stdin"]
    try:
        _run(*command, stdin=f"wifi-sec.psk:{escaped}\n")
    except NmcliError:
        return False
    return True


def keep(uuid: str) -> None:
    _run("connection", "modify", "uuid", uuid, "autoconnect", "yes")
    # The box may be unplugged next, and only root can open the new file to flush it alone.
    os.sync()


def delete(uuid: str) -> None:
    _run("connection", "delete", "uuid", uuid)


def _run(*arguments: str, stdin: str = "") -> str:
    try:
        return subprocess.run(
            ["nmcli", *arguments],
            input=stdin,
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_S,
            check=True,
        ).stdout
    except subprocess.CalledProcessError as error:
        raise NmcliError(error.stderr.strip()) from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NmcliError("nmcli is missing, or does not answer") from error


def _rows(output: str) -> list[list[str]]:
    """Splits lines at colons. nmcli puts a backslash before a colon or backslash in a value."""
    return [
        [re.sub(r"\\(.)", r"\1", value) for value in re.findall(r"((?:\\.|[^:\\])*):", f"{line}:")]
        for line in output.split("\n")
        if line
    ]


def _security(flags: str) -> Security:
    offered = set(flags.split())
    if offered & {"802.1X", "WEP"}:
        return Security.UNSUPPORTED
    if offered & {"WPA1", "WPA2"}:
        return Security.WPA
    return Security.WPA3 if "WPA3" in offered else Security.OPEN
