"""Cuts text to a width, keeping whatever tells it from the texts beside it."""

from functools import lru_cache

from dicetable.panel.toolkit.fonts import Font

ELLIPSIS = "…"
SHORT_WORD = 3
"""Letters. An initial or a number is kept whole, since half of "12" is another number."""


def shorten(text: str, width: int, font: Font, among: tuple[str, ...] = ()) -> str:
    """`text` if it fits; else "Christo…", or "Chris…B" if `among` has a "Christopher A"."""
    return text if font.width(text) <= width else _cut(text, width, font, among)


@lru_cache(maxsize=512)
def _cut(text: str, width: int, font: Font, among: tuple[str, ...]) -> str:
    partings = {_parting(text, other) for other in among if other != text}
    for kept in range(len(text) - 1, 0, -1):
        telling = {place for at in partings if at >= kept for place in _telling(text, at)}
        tail = "".join(text[place] for place in sorted(telling) if place >= kept)
        short = f"{text[:kept].rstrip()}{ELLIPSIS}{tail.strip()}"
        if font.width(short) <= width:
            return short
    return _cut(text, width, font, ()) if among else ELLIPSIS


def _parting(text: str, other: str) -> int:
    """The place of the first letter in which the two differ."""
    differing = (place for place, (a, b) in enumerate(zip(text, other, strict=False)) if a != b)
    return next(differing, min(len(text), len(other)))


def _telling(text: str, parting: int) -> range:
    """The places of the letters to show where `text` parts from another."""
    parting += text[parting : parting + 1] == " "
    start = text.rfind(" ", 0, parting) + 1
    end = f"{text} ".find(" ", parting)
    if parting < len(text) and end - start <= SHORT_WORD:
        return range(start, end)
    return range(parting, min(parting + 2, end))
