"""The root of the errors that are shown to people."""


class DicetableError(Exception):
    """Something could not be done, and nothing changed. The message names cause and remedy."""
