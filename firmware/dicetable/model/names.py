"""Reads names as people type and paste them, and compares them by what can be seen."""

import unicodedata
from functools import lru_cache

import regex

from dicetable.games.words import fold_name
from dicetable.model.errors import RefusedError

MAX_NAME = 24
"""The most letters in a name, which fill a row of the panel's smallest type. A flag is one."""
MAX_CODE_POINTS = 5 * MAX_NAME
"""This leaves room for accents and emoji, but not for a tower of marks on one letter."""
MAX_LIST = 10_000
"""The most characters in a pasted list, several times what the largest table needs."""

_FLAG_TAGS = r"(?<=\N{WAVING BLACK FLAG})[\U000e0020-\U000e007e]+\U000e007f"
"""The invisible letters that make a black flag Scotland's or Wales's."""
_SPELLING = r"[\p{Join_Control}\p{Variation_Selector}]"
"""These are invisible, but shape the letters around them in some scripts and in emoji."""
_INVISIBLE = regex.compile(rf"({_FLAG_TAGS})|({_SPELLING})|\p{{Default_Ignorable_Code_Point}}")
_FILLERS = regex.compile("[\u2800\u3164\uffa0]")
"""Blanks that Unicode does not class as spaces."""
_CONTROL = regex.compile(r"[\p{Cc}\N{RIGHT-TO-LEFT OVERRIDE}]")
"""The override reverses the letters after it, so dropping it would change what was seen."""

_BULLET = r"[-*+>\u00b7\u2013\u2014\u2022\u2023\u2043\u25a0-\u25ff\u2610-\u2612\u2705\u2713\u2714]"
_LIST_MARK = regex.compile(
    rf"(?:\[[ xX]?\]|{_BULLET}\ufe0f?|\s"
    r"|\(?\d+[.):](?!\d)|#\d+\s|\d+\s+[-\u2013]\s|\d\ufe0f?\u20e3)+"
)
_SEPARATOR = regex.compile("[,;\t\u060c\u3001\uff0c\uff1b]")
_LAST_AND = regex.compile(r"(?:^|\s)(?:and|&)\s")


def clean_name(text: str) -> str:
    """Returns the name as it is stored, with spacing tidied and invisible marks dropped."""
    name = unicodedata.normalize("NFC", text[: 4 * MAX_CODE_POINTS]).strip()
    if regex.search(r"\p{Cs}", name):  # How Python passes on bytes that it cannot decode.
        raise RefusedError("A name has a letter that did not arrive whole. Type it in UTF-8.")
    if control := _CONTROL.search(name):
        raise RefusedError(f"A name cannot hold the control character U+{ord(control[0]):04X}.")
    name = _tidied(name)
    if not regex.search(r"[^\p{M}\p{Cf}\s]", name):
        raise RefusedError("A name cannot be empty or blank.")
    if len(letters(name)) > MAX_NAME or len(name) > MAX_CODE_POINTS:
        start = "".join(letters(name)[:MAX_NAME])[:MAX_CODE_POINTS]
        raise RefusedError(f"A name has at most {MAX_NAME} characters: shorten {start}…")
    return name


def letters(name: str) -> list[str]:
    """Splits a name as the eye does: an accent stays with its letter, and a flag is one letter."""
    return regex.findall(r"\X", name)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Returns a key that names share if they differ only in case, spacing or look-alike marks."""
    return fold_name(_INVISIBLE.sub(r"\1", _FILLERS.sub(" ", name)))


def read_names(text: str) -> tuple[str, ...]:
    """Returns the names in a pasted list, in order. It may be "Ann, Bob and Cy", or a name a line.

    Numbers and bullets before the names are dropped, and so is a heading that ends in a colon.
    """
    if len(text) > MAX_LIST:
        raise RefusedError(f"A list has at most {MAX_LIST:,} characters. Paste only the names.")
    items: list[str] = []
    for line in text.splitlines():
        parts = _SEPARATOR.split(line)
        if len(parts) > 1:
            parts[-1:] = _LAST_AND.split(parts[-1], maxsplit=1)
        items += filter(None, (_without_list_mark(_tidied(part)) for part in parts))
    items = _without_counting([item for item in items if not item.endswith(":")])
    names: dict[str, str] = {}
    for name in map(clean_name, items):
        if name_key(name) in names:
            raise RefusedError(f"The name {name} is repeated. Add an initial to one.")
        names[name_key(name)] = name
    if not names:
        raise RefusedError("There is no name in that list. Write it like Ann, Bob, Cy.")
    return tuple(names.values())


def _tidied(text: str) -> str:
    return " ".join(_INVISIBLE.sub(r"\1\2", _FILLERS.sub(" ", text)).split())


def _without_list_mark(item: str) -> str:
    mark = _LIST_MARK.match(item)
    return item[mark.end() :] if mark else item


def _without_counting(items: list[str]) -> list[str]:
    """Drops bare numbers only where they count 1, 2, 3 down the list, so "50 Cent" stays."""
    names = [item for item in items if not item.isdecimal()]
    numbers = [item for item in items if item.isdecimal()]
    if names and numbers == [str(count) for count in range(1, len(names) + 1)]:
        return names  # Two columns of a spreadsheet.
    if all(item.startswith(f"{count} ") for count, item in enumerate(items, 1)):
        return [item.partition(" ")[2] for item in items]
    return items
