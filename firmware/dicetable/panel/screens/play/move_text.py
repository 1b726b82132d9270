"""Puts the last move into words, in as few lines as the display has room for."""

from collections.abc import Callable, Sequence
from itertools import product

from dicetable.games.game import Game
from dicetable.games.values import TIME_UP
from dicetable.model.view import Change, Entry, View
from dicetable.panel.toolkit.canvas import GLUE, wrap
from dicetable.panel.toolkit.fonts import SMALL
from dicetable.panel.toolkit.shortening import shorten
from dicetable.referee.view import TableView
from dicetable.referee.wording import handovers

WIDEST_NAME = 72
"""Pixels. It leaves room on its line for "1 to"."""
SQUEEZES = ((WIDEST_NAME, False), (56, False), (WIDEST_NAME, True), (56, True), (40, True))
"""Tried in turn until everything fits: how wide a name may be, and whether chips go by side."""

Shorten = Callable[[str], str]


def last_move(view: View) -> Entry | None:
    """The move to show. Time running out is passed over, as it would hide a throw's hand-overs."""
    shown = (e for e in reversed(view.history) if e.move.verb != TIME_UP or not view.in_play)
    return next(shown, None)


def entered_by_meaning(game: Game, entry: Entry) -> bool:
    """Whether a throw's faces are made up, since only what they did was entered."""
    return bool(game.meanings) and not entry.effect.thrown


def faces_to_show(game: Game, entry: Entry) -> tuple[str, ...]:
    if entered_by_meaning(game, entry):
        return tuple(game.meanings[face] for face in entry.faces)
    return entry.faces


def names_cut_to(view: View, width: int) -> Shorten:
    """Cuts a player's name so that it differs from the others', and stays on one line."""
    names = tuple(person.name for person in view.seats)
    return lambda name: shorten(name, width, SMALL, names).replace(" ", GLUE)


def tell(view: TableView, game: Game, cut: Shorten, *, by_side: bool = False) -> list[str]:
    """What last happened and what changes hands, the most urgent first."""
    if change := view.change:
        return [f"{change.kind.heading}: {change.subject}", *tell_change(view, change, cut)]
    last = last_move(view)
    if last is None:
        opening = ["Throw, then OK"] if game.waiting.dice else []
        return [*opening, *game.board.lines]
    handed = handovers(view, last, glue=GLUE, shorten=cut, by_side=by_side)
    news = list(last.effect.news)
    if game.result and handed and len(game.result.winners) == 1:
        del news[:1]  # The top of the screen already says who won.
    if not (handed or news) and game.board.has_chips:
        news = ["No chips move" if last.faces else last.text]
    return list(dict.fromkeys([*handed, *news, *game.board.lines]))


def tell_change(view: View, change: Change, cut: Shorten) -> list[str]:
    """The chips and cash that change hands after an undo or a correction."""
    return [*handovers(view, change, glue=GLUE, shorten=cut), *change.notes]


def tell_in_lines(view: TableView, game: Game, widths: Sequence[int]) -> list[str]:
    """`tell` as lines of these widths; more lines than widths, if that cannot be helped.

    To make room, names are cut; then chips go "left" and "right"; and then, of the lines about
    how things stand, only the last is kept.
    """
    lines: list[str] = []
    for spared, (name_width, by_side) in product(((), game.board.lines[:-1]), SQUEEZES):
        lines = []
        for text in tell(view, game, names_cut_to(view, name_width), by_side=by_side):
            if text not in spared:
                lines += wrap(text, widths[len(lines) :] or widths[-1:])
        fitting = (SMALL.width(line) <= room for line, room in zip(lines, widths, strict=False))
        if len(lines) <= len(widths) and all(fitting):
            break
    return lines
