"""LCR's house rules, and what each face means under them."""

import re
from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.dice import BLANK, FACES, PIPS, WILD, required_faces
from dicetable.games.errors import BadSetupError
from dicetable.games.lcr.help import ABOUT, OPTIONS
from dicetable.games.values import Setup
from dicetable.games.words import letters

BUY_IN = 3
"""A player gets this many chips at the start, and for a rebuy."""
MOST_DICE = 3
LONGEST_CAP = 1440
"""A time cap is at most a day, in minutes."""
USUAL_KEY = "132"
"""The pip faces that pass left, to the pot and right."""

_NAMED_KEYS = {"123": USUAL_KEY, "456": "456"}
_CLASHES = {
    ("reverse", "rebuy"): "running out of chips is how reverse is won",
    ("reverse", "time-cap"): "a time cap pays most chips, and reverse pays none",
    ("reverse", "dot-to-win"): "each names a different winner",
}


class LcrRules(Struct, frozen=True):
    """The house rules of one game, read and checked."""

    pips: bool = False
    rebuy: bool = False
    minutes: float | None = None
    wild: bool = False
    jackpot: bool = False
    dot_to_win: bool = False
    two_pot: bool = False
    reverse: bool = False
    pip_key: str = USUAL_KEY

    @classmethod
    def read(cls, setup: Setup) -> Self:
        rules = checks.read_rules(setup.rules, [option.name for option in OPTIONS], ABOUT)
        checks.refuse_clashes(rules, _CLASHES)
        if rules.get("wild") not in (None, "jackpot"):
            raise checks.bad_value("wild", rules["wild"], "no value, or jackpot")
        if "pip-key" in rules and setup.dice != "pips":
            raise BadSetupError("The rule pip-key is for pip dice; choose those, or leave it out.")
        return cls(
            pips=setup.dice == "pips",
            rebuy=checks.switch(rules, "rebuy"),
            minutes=_minutes(rules["time-cap"]) if "time-cap" in rules else None,
            wild="wild" in rules,
            jackpot=rules.get("wild") == "jackpot",
            dot_to_win=checks.switch(rules, "dot-to-win"),
            two_pot=checks.switch(rules, "two-pot"),
            reverse=checks.switch(rules, "reverse"),
            pip_key=_read_key(rules.get("pip-key", "123")),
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
                "pip-key": self.pip_key != USUAL_KEY and _spell_key(self.pip_key),
            }
        )

    @property
    def meanings(self) -> Mapping[str, str]:
        """Each face of the dice in play, and the LCR face that it stands for."""
        if not self.pips:
            return {face: face for face in (FACES["lcr"] if self.wild else required_faces("lcr"))}
        meanings = dict.fromkeys(PIPS, BLANK) | dict(zip(self.pip_key, "LCR", strict=True))
        if self.wild:
            meanings[min(set(PIPS) - set(self.pip_key))] = WILD
        return meanings

    @property
    def key(self) -> str | None:
        if not self.pips:
            return None
        # With a wild to name as well, the line has room only for letters.
        sides = {"L": "L", "R": "R"} if self.wild else {"L": "left", "R": "right"}
        words = {**sides, "C": "pot", WILD: "wild"}
        meanings = self.meanings.items()
        return " ".join(f"{face} {words[each]}" for face, each in meanings if each != BLANK)


def _read_key(value: str | None) -> str:
    """Takes each letter after its face or before it, in any order: "5L4C6R", "R6 L5 C4"."""
    text = letters(value or "").upper()
    if text in _NAMED_KEYS:
        return _NAMED_KEYS[text]
    if re.fullmatch(r"([1-6][LCR]){3}|([LCR][1-6]){3}", text):
        faces = dict(zip(re.findall("[LCR]", text), re.findall("[1-6]", text), strict=True))
        if len(set(faces.values())) == len(USUAL_KEY):
            return "".join(faces[letter] for letter in "LCR")
    wanted = "456, or three different faces with L, C and R, as in pip-key=5L4C6R"
    raise checks.bad_value("pip-key", value, wanted)


def _spell_key(key: str) -> str:
    return key if key == _NAMED_KEYS["456"] else "{}L{}C{}R".format(*key)


def _minutes(value: str | None) -> float:
    found = re.fullmatch(r"([0-9]{0,4}[.,]?[0-9]{1,4}) ?(m|mins?|minutes?)?", value or "")
    minutes = float(found[1].replace(",", ".")) if found else 0
    if not 0 < minutes <= LONGEST_CAP:
        raise checks.bad_value("time-cap", value, f"minutes, above 0 and up to {LONGEST_CAP}")
    return minutes
