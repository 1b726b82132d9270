"""The box's Wi-Fi, as front ends see it."""

from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from dicetable.errors import DicetableError

# Stands for a network's name while the box returns to its own.
OWN_HOTSPOT = "its own Wi-Fi"


class WifiError(DicetableError):
    """A change of network was refused before the radio was touched."""


class Security(StrEnum):
    OPEN = "open"
    WPA = "wpa"
    """The network asks for a password, by WPA or WPA2."""
    WPA3 = "wpa3"
    """The network asks for a password, by WPA3 alone."""
    UNSUPPORTED = "unsupported"
    """The network uses WEP, or asks for a user's name."""


class WifiNetwork(Struct, frozen=True):
    name: str
    signal: int
    """The signal's strength, from 0 to 100."""
    security: Security


class Hotspot(Struct, frozen=True):
    """The box's own Wi-Fi, while it is up."""

    name: str
    password: str
    phones: int
    """How many devices have joined."""
    capacity: int
    """How many the radio is known to take. Some take a few more."""

    @property
    def is_full(self) -> bool:
        return self.phones >= self.capacity

    @property
    def occupancy(self) -> str:
        if not self.is_full:
            return f"{self.phones} of {self.capacity} phones"
        return (
            f"{self.phones} phones have joined, and it takes about {self.capacity}. "
            "For more, put the box on the house Wi-Fi."
        )


class Reason(StrEnum):
    WRONG_PASSWORD = "wrong_password"
    NOT_FOUND = "not_found"
    NO_ADDRESS = "no_address"
    NOT_ALLOWED = "not_allowed"
    OTHER = "other"


_ADVICE = {
    Reason.WRONG_PASSWORD: "the password is wrong",
    Reason.NOT_FOUND: "it is not in reach. Check its name; some Pis see only 2.4 GHz",
    Reason.NO_ADDRESS: "it gave the box no address. Restart the router",
    Reason.NOT_ALLOWED: "the table may not change networks. Run the installer again",
    Reason.OTHER: "it did not answer. Move closer, and try again",
}


class Failure(Struct, frozen=True):
    name: str
    reason: Reason

    @property
    def text(self) -> str:
        return f"Could not join {self.name}: {_ADVICE[self.reason]}."


class WifiStatus(Struct, frozen=True):
    available: bool = False
    """Whether there is a radio that the table may manage."""
    current: str | None = None
    """The network that the box has joined. None on its own hotspot."""
    hotspot: bool = False
    networks: tuple[WifiNetwork, ...] = ()
    """The networks in reach, strongest first. The hotspot lists those seen before it started."""
    joining: str | None = None
    failure: Failure | None = None
    """Why the last change failed, until the next one starts."""


class Wifi(Protocol):
    """The box's radio, for any thread. A change runs in the background, and cuts off phones."""

    @property
    def failure(self) -> Failure | None:
        """Why the last change failed. Unlike `status`, this does not wait."""

    def status(self) -> WifiStatus:
        """Asks the system, which may take seconds: keep it off the table's loop."""

    def join(self, name: str, password: str) -> None:
        """Starts to join a network. If that fails, the box returns to the one that it was on.

        Raises WifiError for a name or password that cannot be right. Waits as `status` does.
        """

    def start_hotspot(self, *, forget: bool = False) -> None:
        """Starts to leave the joined network for the box's own, and does not wait.

        With `forget`, the box never joins that network by itself again.
        """


class NoWifi:
    """Stands in on somebody's own computer, whose networks are not the table's to change."""

    failure = None

    def status(self) -> WifiStatus:
        return WifiStatus()

    def join(self, name: str, password: str) -> None:
        raise WifiError("Only the box can join a network. Use this computer's own settings.")

    def start_hotspot(self, *, forget: bool = False) -> None:
        raise WifiError("Only the box has a hotspot.")
