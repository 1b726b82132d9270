"""The last revision shown, noted outside the journal so that a reader can tell if it is behind."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from dicetable.storage import layout
from dicetable.storage.records import checksum

_DIGITS = 20
_MOST = 10**15
"""Above any true revision, and below what JavaScript can count."""


class Mark(Struct, frozen=True):
    revision: int = 0
    verified: bool = False
    """False for release 0.1's, which has no checksum."""


def write(data: Path, revision: int) -> None:
    """Not synced, and never a reason to refuse a move: it may lag, but is never ahead."""
    with suppress(OSError):
        # Overwritten in place: truncating first would leave it empty after a power cut.
        descriptor = os.open(f"{data}/{layout.MARK}", os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            os.write(descriptor, _encoded(revision))
        finally:
            os.close(descriptor)


def read(data: Path) -> Mark:
    try:
        stored = (data / layout.MARK).read_bytes()
        revision = int(stored[:_DIGITS])
    except (OSError, ValueError):
        return Mark()
    if stored.startswith(_encoded(revision)):
        return Mark(revision, verified=True)
    return Mark(revision) if len(stored) == _DIGITS + 1 and 0 < revision < _MOST else Mark()


def _encoded(revision: int) -> bytes:
    return f"{revision:0{_DIGITS}}\n{checksum(str(revision)):08x}\n".encode()
