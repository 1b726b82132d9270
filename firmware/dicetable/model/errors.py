"""Why the scorekeeper or the archive refuses something. Nothing has changed when it is raised."""

from dicetable.errors import DicetableError


class RefusedError(DicetableError):
    """The move, name, plan or amount cannot be used."""
