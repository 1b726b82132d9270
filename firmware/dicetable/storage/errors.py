"""Why the data folder cannot be read or written. Nothing has changed when one is raised."""

import errno
import sqlite3

from dicetable.errors import DicetableError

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


def disk_trouble(error: sqlite3.Error | OSError) -> str:
    """The cause of a failed write and its remedy, to follow a colon."""
    number = error.errno if isinstance(error, OSError) else None
    code = _code(error) if isinstance(error, sqlite3.Error) else None
    if number in (errno.ENOSPC, errno.EDQUOT) or code == sqlite3.SQLITE_FULL:
        return "the disk is full. Free some space and try again."
    if number == errno.EROFS or code == sqlite3.SQLITE_READONLY:
        return "the disk is read-only. Check the card and try again."
    return f"{getattr(error, 'strerror', None) or error}. Check the disk and try again."


def not_saved(error: sqlite3.Error | OSError) -> NotSavedError:
    return NotSavedError(f"Not saved: {disk_trouble(error)}")


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code. Text that is not UTF-8 has none, and is damage."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
