"""The root of the errors that are shown to people."""


class DicetableError(Exception):
    """Something could not be done, and nothing changed. The message names cause and remedy."""


class StaleError(DicetableError):
    """A request was made for a revision or a question that the table has left behind."""
