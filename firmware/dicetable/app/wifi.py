"""Moves the box's one radio between networks, and never leaves it out of a phone's reach."""

import logging
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import sleep
from uuid import uuid4

from dicetable.app import nmcli
from dicetable.app.nmcli import NmcliError, Profile
from dicetable.referee.wifi import (
    OWN_HOTSPOT,
    Failure,
    Security,
    WifiError,
    WifiNetwork,
    WifiStatus,
)

log = logging.getLogger(__name__)

HOTSPOT_PROFILE = "dicetable-hotspot"
# A radio that serves a hotspot cannot scan, so hotspot.sh saves its last scan here.
LAST_SCAN = Path("/run/dicetable-hotspot/scan")
# The phone that asked must get its answer before it is cut off.
GRACE_S = 2.0
# The limits of the Wi-Fi standard. 64 hexadecimal digits are the key itself.
MAX_NAME_BYTES = 32
WPA_PASSWORD_BYTES = range(8, 64)
WPA_KEY = re.compile(r"[0-9a-fA-F]{64}")
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")


class BoxWifi:
    """The `Wifi` of a box, over NetworkManager. One change runs at a time."""

    def __init__(self) -> None:
        self.failure: Failure | None = None
        self._joining: str | None = None
        self._changing = threading.Lock()

    def status(self) -> WifiStatus:
        # Read first, so that a change that ends meanwhile is still reported as running.
        joining, failure = self._joining, self.failure
        try:
            if not nmcli.has_radio():
                return WifiStatus()
            in_use = next((each for each in nmcli.profiles() if each.in_use), None)
            hotspot = in_use is not None and in_use.name == HOTSPOT_PROFILE
            joined = in_use if not (hotspot or joining) else None
            return WifiStatus(
                available=True,
                current=nmcli.network_name(joined.uuid) if joined else None,
                hotspot=hotspot,
                networks=nmcli.networks_in(_last_scan() if hotspot else nmcli.scan()),
                joining=joining,
                failure=failure,
            )
        except NmcliError as error:
            log.warning("The Wi-Fi's state is unknown: %s", error)
            return WifiStatus(joining=joining, failure=failure)

    def join(self, name: str, password: str) -> None:
        if not 0 < len(name.encode()) <= MAX_NAME_BYTES or CONTROL_CHARACTER.search(name):
            raise WifiError(f"A network's name is one line of 1 to {MAX_NAME_BYTES} characters.")
        status = self.status()
        if not status.available:
            raise WifiError("This box has no Wi-Fi that NetworkManager manages.")
        seen = next((each for each in status.networks if each.name == name), None)
        security = _security_for(password, seen)
        self._start(name, lambda: _join(name, password, security, hidden=seen is None))

    def start_hotspot(self, *, forget: bool = False) -> None:
        self._start(OWN_HOTSPOT, lambda: _start_hotspot(forget=forget))

    def _start(self, name: str, change: Callable[[], None]) -> None:
        if not self._changing.acquire(blocking=False):
            raise WifiError("The box is still changing networks. Try again in a minute.")
        self._joining, self.failure = name, None
        threading.Thread(target=self._change, args=(name, change), name="wifi", daemon=True).start()

    def _change(self, name: str, change: Callable[[], None]) -> None:
        before: list[Profile] = []
        try:
            sleep(GRACE_S)
            before = nmcli.profiles()
            change()
        except NmcliError as error:
            # Without the name or nmcli's words, since logs end up in bug reports.
            log.warning("A Wi-Fi network could not be joined: %s", error.reason)
            self.failure = Failure(name, error.reason)
            _go_back(before)
        finally:
            self._joining = None
            self._changing.release()


def _security_for(password: str, seen: WifiNetwork | None) -> Security:
    """Chooses how to join with `password`. Raises WifiError if it cannot suit the network."""
    security = seen.security if seen else Security.WPA if password else Security.OPEN
    if security is Security.UNSUPPORTED:
        raise WifiError("That network needs a user's name, or uses WEP. Choose another.")
    if security is Security.OPEN:
        return security
    fits = len(password.encode()) in WPA_PASSWORD_BYTES or WPA_KEY.fullmatch(password)
    if not fits or CONTROL_CHARACTER.search(password):
        raise WifiError("A Wi-Fi password is one line of 8 to 63 characters.")
    return security


def _join(name: str, password: str, security: Security, *, hidden: bool) -> None:
    uuid, label = str(uuid4()), f"dicetable: {name}"
    nmcli.add_trial(uuid, label, name, security, hidden=hidden)
    try:
        nmcli.connect(uuid, "" if security is Security.OPEN else password)
        nmcli.keep(uuid)
    except NmcliError:
        with suppress(NmcliError):
            nmcli.delete(uuid)
        raise
    # An earlier profile for this network holds an outdated password.
    with suppress(NmcliError):
        for profile in nmcli.profiles():
            if profile.name == label and profile.uuid != uuid:
                nmcli.delete(profile.uuid)


def _start_hotspot(*, forget: bool) -> None:
    """Forgets a network only once the hotspot is up, so the box is never left with neither."""
    left = _joined(nmcli.profiles())
    nmcli.connect(HOTSPOT_PROFILE)
    if forget:
        for uuid in left:
            nmcli.delete(uuid)


def _joined(profiles: list[Profile]) -> list[str]:
    return [each.uuid for each in profiles if each.in_use and each.name != HOTSPOT_PROFILE]


def _go_back(before: list[Profile]) -> None:
    """Returns to the network that was in use, or failing that to the hotspot."""
    for profile in (*_joined(before), HOTSPOT_PROFILE):
        with suppress(NmcliError):
            nmcli.connect(profile)
            return


def _last_scan() -> str:
    try:
        return LAST_SCAN.read_text(encoding="utf-8")
    except OSError:
        return ""
