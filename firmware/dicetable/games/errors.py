"""Why a game refuses something. Nothing has changed when one of these is raised."""


class GameError(Exception):
    """The root of this package's errors."""


class BadSetupError(GameError):
    """The players, dice or rules do not make a game."""


class MalformedMoveError(GameError):
    """The words are not a move."""


class IllegalMoveError(GameError):
    """The text is a move, but the rules do not allow it now."""
