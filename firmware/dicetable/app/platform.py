"""The machine around the table, as the panel sees it."""

import logging
import traceback
from contextlib import suppress
from pathlib import Path

from dicetable.app import network, power
from dicetable.app.wifi import BoxWifi
from dicetable.errors import DicetableError
from dicetable.referee.wifi import Hotspot, NoWifi, Wifi
from dicetable.web.keys import Keys

log = logging.getLogger(__name__)

FAULT_FILE = "last-fault.txt"


class Platform:
    """The machine's networks and power. Only a box, never a laptop, may be switched off."""

    def __init__(self, data: Path, keys: Keys, *, is_box: bool) -> None:
        self._data, self._is_box = data, is_box
        self.keys, self.passes = keys, keys.passes
        self.radio: Wifi = BoxWifi() if is_box else NoWifi()
        self.serving: tuple[str, int] | None = None
        """The web server's host and port, once it is up."""
        self.not_serving = "The phone page is switched off in the settings."
        self.powering_off = False

    def address(self) -> str:
        if self.serving is None:
            raise DicetableError(self.not_serving)
        host, port = self.serving
        address = network.local_address() if host in ("0.0.0.0", "::") else host
        if address is None and self._is_box:
            raise DicetableError("No network yet. The box's own Wi-Fi comes up within two minutes.")
        return f"{address or network.LOOPBACK}:{port}"

    def hotspot(self) -> Hotspot | None:
        return network.hotspot() if self._is_box else None

    def replace_keys(self) -> None:
        self.keys.replace()

    def power_off(self) -> None:
        if not self._is_box:
            raise DicetableError("This table is virtual. Stop it with Ctrl-C in its terminal.")
        power.power_off()
        self.powering_off = True

    def report(self, bug: Exception) -> None:
        """Logs a bug, and also keeps it in a file, since a Pi forgets its log at a restart."""
        log.error("A screen failed", exc_info=bug)
        with suppress(OSError):
            text = "".join(traceback.format_exception(bug))
            (self._data / FAULT_FILE).write_text(text, encoding="utf-8")
