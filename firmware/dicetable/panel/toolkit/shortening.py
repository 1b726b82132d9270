"""Cuts text to a width, keeping whatever tells it from the texts beside it."""

from functools import lru_cache

from dicetable.model.shortening import cut_to_fit
from dicetable.panel.toolkit.fonts import Font


@lru_cache(maxsize=512)
def shorten(text: str, width: int, font: Font, among: tuple[str, ...] = ()) -> str:
    return cut_to_fit(text, lambda short: font.width(short) <= width, among)
