"""Reports to systemd: ready, alive, status and stopping."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

# Several pets may go missing before systemd loses patience.
PETS_PER_TIMEOUT = 4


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
        """Tells systemd that the loop is alive. Call it at least every few seconds."""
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
