"""Why the data folder cannot be read or written. Nothing has changed when one is raised."""

import errno
import os
import sqlite3
from pathlib import Path

from dicetable.errors import DicetableError

_FULL = "the disk is full. Free some space and try again."
_READ_ONLY = "the disk is read-only. Check the card and try again."
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
"""The last is a missing table or column, since every statement in this package is sound."""


class NotSavedError(DicetableError):
    """The disk would not take the change, so it was not made."""


class InUseError(DicetableError):
    """Another process is keeping score in this folder."""


class NewerDataError(DicetableError):
    """The data is sound, but holds something that only a later release understands."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"A newer dicetable wrote these nights ({what}). They are untouched: upgrade dicetable."
        )


class UnreadableError(DicetableError):
    """The journal cannot be read just now, though it may be sound."""


class DamagedError(UnreadableError):
    """The journal is not what was written."""


def is_damage(error: sqlite3.Error | OSError) -> bool:
    """Whether the file is at fault, rather than a disk that is full, read-only or busy."""
    return isinstance(error, sqlite3.Error) and _code(error) in _DAMAGE_CODES


def disk_trouble(error: sqlite3.Error | OSError, folder: Path) -> str:
    """Words the cause of a failed write to `folder` and its remedy, to follow a colon."""
    number = error.errno if isinstance(error, OSError) else None
    code = _code(error) if isinstance(error, sqlite3.Error) else None
    if number in (errno.ENOSPC, errno.EDQUOT) or code == sqlite3.SQLITE_FULL:
        return _FULL
    if number == errno.EROFS or code == sqlite3.SQLITE_READONLY:
        return _READ_ONLY
    # SQLite gives only a vague code when it cannot make the files beside a journal.
    cause = getattr(error, "strerror", None) or error
    return trouble_at(folder) or f"{cause}. Check the disk and try again."


def trouble_at(folder: Path) -> str | None:
    """Words the trouble if the disk reports, without being written to, that it takes nothing."""
    try:
        disk = os.statvfs(folder)
    except OSError:
        return None
    if disk.f_flag & os.ST_RDONLY:
        return _READ_ONLY
    # The superuser may also fill the blocks that are reserved for it.
    free = disk.f_bavail if os.geteuid() else disk.f_bfree
    return _FULL if disk.f_blocks and not free else None


def not_saved(error: sqlite3.Error | OSError, folder: Path) -> NotSavedError:
    return NotSavedError(f"Not saved: {disk_trouble(error, folder)}")


def _code(error: sqlite3.Error) -> int:
    """Returns SQLite's primary result code. Text that is not UTF-8 has none, and is damage."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
