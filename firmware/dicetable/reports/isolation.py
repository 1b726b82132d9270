"""Keeps a right-to-left name from turning round the English sentence that it stands in."""

import re
import unicodedata
from collections.abc import Callable, Iterable

_ISOLATE, _END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_MARK = "\N{LEFT-TO-RIGHT MARK}"


def isolator(names: Iterable[str]) -> Callable[[str], str]:
    """A function that isolates those of the names that need it, wherever they stand in a text."""
    turning = {
        name
        for name in names
        if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name)
    }
    if not turning:
        return str
    pattern = re.compile("|".join(map(re.escape, sorted(turning, key=len, reverse=True))))
    # Chat programs take a line's direction from its first letter, even inside an isolate.
    return lambda text: pattern.sub(lambda name: f"{_MARK}{_ISOLATE}{name[0]}{_END}", text)
