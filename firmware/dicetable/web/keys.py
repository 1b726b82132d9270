"""The two keys to the web pages: the host's, which the QR code carries, and one that only looks."""

import json
import logging
import re
import secrets
import threading
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from dicetable.errors import DicetableError
from dicetable.files import write_atomically

FORMAT = 1
FILE = "keys.json"

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""No 0, o, 1, i or l: people copy the key from a small display."""
_LENGTH = 16
"""Letters. That is 79 bits, in a link that still fits the display's 53-byte QR code."""
_USABLE = re.compile(r"[A-Za-z0-9._~-]{1,128}")
"""What a link, a header and a cookie all carry unchanged."""

log = logging.getLogger(__name__)


class Role(StrEnum):
    HOST = "host"
    WATCH = "watch"
    GUEST = "guest"
    """Holds the key to one seat, and can only throw for it. See `guests`."""


class Keys:
    """Safe in any thread. With `fixed` as the host's key, nothing is read or stored."""

    def __init__(self, data: Path, *, fixed: str | None = None) -> None:
        if fixed is not None and not _USABLE.fullmatch(fixed):
            raise DicetableError("that cannot be a key: use 1 to 128 letters, digits or . _ ~ -")
        self._path = data / FILE if fixed is None else None
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], None]] = []
        stored = self._load()
        self._pair = stored or (fixed or _new_key(), _new_key())
        self.saved = stored is not None or self._save()
        """Whether these keys will still be the keys after a restart."""

    @property
    def host(self) -> str:
        return self._pair[0]

    @property
    def watch(self) -> str:
        return self._pair[1]

    def role(self, key: str) -> Role | None:
        """What `key` opens, found in a time that says nothing about how near it was."""
        if not _USABLE.fullmatch(key):
            return None
        host, watch = self._pair
        if secrets.compare_digest(key, host):
            return Role.HOST
        return Role.WATCH if secrets.compare_digest(key, watch) else None

    def replace(self) -> None:
        """Makes two new keys. Every link given out so far stops working at once."""
        with self._lock:
            self._pair = (_new_key(), _new_key())
            self.saved = self._save()
        for listener in self._listeners:
            listener()

    def subscribe(self, listener: Callable[[], None]) -> None:
        """`listener` is called after each `replace`, on the thread that asked for it."""
        self._listeners.append(listener)

    def _load(self) -> tuple[str, str] | None:
        if self._path is None:
            return None
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format"] > FORMAT:
                log.warning("%s is from a newer dicetable: using other keys for now", self._path)
                self._path = None
                return None
            host, watch = stored["host"], stored["watch"]
            return (host, watch) if _USABLE.fullmatch(host) and _USABLE.fullmatch(watch) else None
        except (OSError, ValueError, LookupError, TypeError):
            # Lost keys cost only another scan of the QR code.
            return None

    def _save(self) -> bool:
        if self._path is None:
            return False
        stored = {"format": FORMAT, "host": self.host, "watch": self.watch}
        try:
            write_atomically(self._path, json.dumps(stored).encode(), mode=0o600)
        except OSError as error:
            log.warning("cannot store the keys, so they last until a restart: %s", error.strerror)
            return False
        return True


def _new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
