"""The two keys for scripts: the host's, and one that only watches. Phones get passes instead."""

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
from dicetable.web.passes import Passes, new_key

FORMAT = 1
FILE = "keys.json"

_USABLE = re.compile(r"[A-Za-z0-9._~-]{1,128}")
"""A link and a header both carry these unchanged."""

log = logging.getLogger(__name__)


class Role(StrEnum):
    HOST = "host"
    WATCH = "watch"


class Keys:
    """The box's keys, for any thread. `fixed` replaces the host's key, and is never stored."""

    def __init__(self, data: Path, *, fixed: str | None = None) -> None:
        if fixed is not None and not _USABLE.fullmatch(fixed):
            raise DicetableError("that cannot be a key: use 1 to 128 letters, digits or . _ ~ -")
        self._path: Path | None = data / FILE
        self._fixed = fixed
        self.passes = Passes(data)
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], None]] = []
        stored = self._load()
        self._pair = stored or (new_key(), new_key())
        self.saved = stored is not None or self._save()
        """Whether these keys will still be the keys after a restart."""

    @property
    def host(self) -> str:
        return self._fixed or self._pair[0]

    @property
    def watch(self) -> str:
        return self._pair[1]

    def role(self, key: str) -> Role | None:
        """Finds what `key` opens, in a time that says nothing about how near it was."""
        if not _USABLE.fullmatch(key):
            return None
        if secrets.compare_digest(key, self.host):
            return Role.HOST
        return Role.WATCH if secrets.compare_digest(key, self.watch) else None

    def replace(self) -> None:
        """Makes two new keys and ends the passes. Every link given out so far stops working."""
        with self._lock:
            self._pair, self._fixed = (new_key(), new_key()), None
            self.saved = self._save()
        self.passes.end_all()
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
            return None

    def _save(self) -> bool:
        if self._path is None:
            return False
        stored = {"format": FORMAT, "host": self._pair[0], "watch": self.watch}
        try:
            write_atomically(self._path, json.dumps(stored).encode(), mode=0o600)
        except OSError as error:
            log.warning("cannot store the keys, so they last until a restart: %s", error.strerror)
            return False
        return True
