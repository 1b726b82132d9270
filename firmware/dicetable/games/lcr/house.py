"""LCR's house rules, and what each face means under them."""

import re
from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.dice import FACES, required_faces
from dicetable.games.errors import BadSetupError
from dicetable.games.lcr.help import ABOUT, OPTIONS
from dicetable.games.values import Setup

BUY_IN = 3
"""Chips: each player's at the start, and a rebuy."""
MOST_DICE = 3
LONGEST_CAP = 1440
"""Minutes: a day."""

_CLASHES = {
    ("reverse", "rebuy"): "running out of chips is how reverse is won",
    ("reverse", "time-cap"): "a time cap pays most chips, and reverse pays none",
    ("reverse", "dot-to-win"): "each names a different winner",
}


class House(Struct, frozen=True):
    """The house rules of one game, read and checked."""

    pips: bool = False
    rebuy: bool = False
    minutes: float | None = None
    wild: bool = False
    jackpot: bool = False
    dot_to_win: bool = False
    two_pot: bool = False
    reverse: bool = False
    key_456: bool = False

    @classmethod
    def read(cls, setup: Setup) -> Self:
        rules = checks.read_rules(setup.rules, [option.name for option in OPTIONS], ABOUT)
        checks.refuse_clashes(rules, _CLASHES)
        if rules.get("wild") not in (None, "jackpot"):
            raise checks.bad_value("wild", rules["wild"], "no value, or jackpot")
        if "pip-key" in rules and setup.dice != "pips":
            raise BadSetupError("The rule pip-key is for pip dice; choose those, or leave it out.")
        if rules.get("pip-key", "123") not in ("123", "456"):
            raise checks.bad_value("pip-key", rules["pip-key"], "456, or the usual 123")
        return cls(
            pips=setup.dice == "pips",
            rebuy=checks.switch(rules, "rebuy"),
            minutes=_minutes(rules["time-cap"]) if "time-cap" in rules else None,
            wild="wild" in rules,
            jackpot=rules.get("wild") == "jackpot",
            dot_to_win=checks.switch(rules, "dot-to-win"),
            two_pot=checks.switch(rules, "two-pot"),
            reverse=checks.switch(rules, "reverse"),
            key_456=rules.get("pip-key") == "456",
        )

    @property
    def spelt(self) -> tuple[str, ...]:
        """The rules that are on, in their standard spelling and order."""
        return checks.spell_rules(
            {
                "rebuy": self.rebuy,
                "time-cap": self.minutes and f"{self.minutes:.8g}",
                "wild": "jackpot" if self.jackpot else self.wild,
                "dot-to-win": self.dot_to_win,
                "two-pot": self.two_pot,
                "reverse": self.reverse,
                "pip-key": self.key_456 and "456",
            }
        )

    @property
    def meanings(self) -> Mapping[str, str]:
        """Each face of the dice in play, and the LCR face that it stands for."""
        if not self.pips:
            return {face: face for face in (FACES["lcr"] if self.wild else required_faces("lcr"))}
        spare = "wild" if self.wild else "dot"
        if self.key_456:
            return {"1": "dot", "2": "dot", "3": spare, "4": "L", "5": "C", "6": "R"}
        return {"1": "L", "2": "R", "3": "C", "4": spare, "5": "dot", "6": "dot"}

    @property
    def key(self) -> str | None:
        if not self.pips:
            return None
        if self.wild:
            return "3 wild 4 L 5 pot 6 R" if self.key_456 else "1 L 2 R 3 pot 4 wild"
        return "4 left 5 pot 6 right" if self.key_456 else "1 left 2 right 3 pot"


def _minutes(value: str | None) -> float:
    found = re.fullmatch(r"([0-9]{0,4}[.,]?[0-9]{1,4}) ?(m|mins?|minutes?)?", value or "")
    minutes = float(found[1].replace(",", ".")) if found else 0
    if not 0 < minutes <= LONGEST_CAP:
        raise checks.bad_value("time-cap", value, f"minutes, above 0 and up to {LONGEST_CAP}")
    return minutes
