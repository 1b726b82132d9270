"""Why the scorekeeper or the archive refuses something. Nothing has changed when one is raised."""

from dicetable.errors import DicetableError


class RefusedError(DicetableError):
    """The move, name, plan or amount cannot be used."""


class NotSavedError(DicetableError):
    """The disk would not take the change, so it was not made."""


class InUseError(DicetableError):
    """Another process is keeping score in this folder."""


class NewerDataError(DicetableError):
    """A later release wrote this journal."""


class UnreadableError(DicetableError):
    """The journal cannot be read just now, though it may be sound."""


class DamagedError(UnreadableError):
    """The journal is not what was written."""
