"""Why the scorekeeper or the archive refuses something. Nothing has changed when one is raised."""

from dicetable.errors import DicetableError


class RefusedError(DicetableError):
    """The move, name, plan or amount cannot be used."""


class NameTakenError(RefusedError):
    """The new name is another person's. If `can_merge`, offer to make the two one person."""

    def __init__(self, message: str, *, holder: int, name: str, can_merge: bool) -> None:
        super().__init__(message)
        self.holder = holder
        self.name = name
        self.can_merge = can_merge


class DiceExistError(RefusedError):
    """A taught set of dice has that name. Offer to replace it, or another name."""


class StakeNeededError(RefusedError):
    """The last stake was in another currency, so somebody must choose a new one."""


class NoLongerFitsError(RefusedError):
    """Later moves cannot follow the corrected throw. If `fixable`, offer Fix table."""

    def __init__(self, *, fixable: bool) -> None:
        remedy = "Use Fix table, or undo back to it" if fixable else "Undo back to it"
        super().__init__(f"Later moves would no longer fit that throw. {remedy}.")
        self.fixable = fixable
