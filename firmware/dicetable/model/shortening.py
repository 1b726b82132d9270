"""Cuts a name short, keeping whatever tells it from the names beside it."""

from collections.abc import Callable, Sequence

ELLIPSIS = "…"
SHORT_WORD = 3
"""A word of up to this many letters is kept whole, since half of "12" is another number."""


def cut_to_fit(text: str, fits: Callable[[str], bool], among: Sequence[str] = ()) -> str:
    """Cuts `text` to "Christo…" if need be, or to "Chris…B" if `among` has a "Christopher A"."""
    if fits(text):
        return text
    partings = {_parting(text, other) for other in among if other != text}
    for kept in range(len(text) - 1, 0, -1):
        telling = {place for at in partings if at >= kept for place in _telling(text, at)}
        tail = "".join(text[place] for place in sorted(telling) if place >= kept)
        short = f"{text[:kept].rstrip()}{ELLIPSIS}{tail.strip()}"
        if fits(short):
            return short
    return cut_to_fit(text, fits) if among else ELLIPSIS


def _parting(text: str, other: str) -> int:
    """Returns the place of the first letter in which the two differ."""
    differing = (place for place, (a, b) in enumerate(zip(text, other, strict=False)) if a != b)
    return next(differing, min(len(text), len(other)))


def _telling(text: str, parting: int) -> range:
    """Returns the places of the letters that show where `text` differs from another name."""
    parting += text[parting : parting + 1] == " "
    start = text.rfind(" ", 0, parting) + 1
    end = f"{text} ".find(" ", parting)
    if parting < len(text) and end - start <= SHORT_WORD:
        return range(start, end)
    return range(parting, min(parting + 2, end))
