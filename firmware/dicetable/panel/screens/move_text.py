"""Puts the last move into words, in as few lines as the display has room for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from dicetable.games.game import Game
from dicetable.model.view import Change, Entry, View
from dicetable.panel.toolkit.canvas import GLUE, wrap
from dicetable.panel.toolkit.fonts import ELLIPSIS, SMALL
from dicetable.referee.wording import handovers

NAME_WIDTHS = (88, 56, 40, 28)
"""Pixels. Names are cut to each of these in turn, until everything fits."""


def tell_move(view: View, game: Game, last: Entry | None) -> list[str]:
    """What to hand over, what else happened, and how things stand: the most urgent first."""
    if last is None:
        opening = ["Throw, then OK"] if game.waiting.dice else []
        return [*opening, *game.board.lines]
    handed = handovers(view, last, glue=GLUE)
    news = list(last.effect.news)
    if game.result and handed and len(game.result.winners) == 1:
        del news[:1]  # The top of the screen already says who won.
    if not (handed or news) and game.board.has_chips:
        news = ["No chips move" if last.faces else last.text]
    return list(dict.fromkeys([*handed, *news, *game.board.lines]))


def tell_change(view: View, change: Change) -> list[str]:
    """An undo or a correction, and what changes hands now."""
    return [change.text, *handovers(view, change, glue=GLUE)]


def set_in_lines(texts: Sequence[str], names: Sequence[str], widths: Sequence[int]) -> list[str]:
    """Lines for these widths; more of them than there are widths, if that cannot be helped."""
    attempts = []
    for name_width in NAME_WIDTHS:
        attempts.append(_wrapped(texts, names, name_width, widths))
        if len(attempts[-1]) <= len(widths):
            return attempts[-1]
    return attempts[1]


def _wrapped(
    texts: Sequence[str], names: Sequence[str], name_width: int, widths: Sequence[int]
) -> list[str]:
    short = {name: _told_apart(name, tuple(names), name_width) for name in names}
    any_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    lines: list[str] = []
    for text in texts:
        shortened = any_name.sub(lambda found: short[found[0]], text)
        lines += wrap(shortened, widths[len(lines) :] or widths[-1:])
    return lines


@lru_cache(maxsize=256)
def _told_apart(name: str, names: tuple[str, ...], width: int) -> str:
    """The name cut to `width`, keeping the letters that tell it from its nearest namesake."""
    short = SMALL.shorten(name, width)
    alike = [other for other in names if other != name and SMALL.shorten(other, width) == short]
    if not alike:
        return short
    shared = max(n for n in range(len(name) + 1) for other in alike if name[:n] == other[:n])
    start = min(shared, len(name) - 2)
    tail = name[start : start + 2].strip()
    return SMALL.shorten(name[:start] + ELLIPSIS, width - SMALL.width(tail)) + tail
