"""Lines as they come from a keyboard, a pipe or a file, and what `play` does with each."""

import re
from collections.abc import Callable, Iterator

from dicetable.decoding import decode
from dicetable.games.values import THROW
from dicetable.games.words import fold
from dicetable.model.errors import RefusedError
from dicetable.model.money import format_amount
from dicetable.model.replay import refusing
from dicetable.model.view import Change, Entry
from dicetable.referee.typed_moves import type_move
from dicetable.scoring.cash_out import cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import pause, resume
from dicetable.scoring.scorekeeper import Scorekeeper

LONGEST_LINE = 4096
"""Characters kept of a line. That is too long for a move, so a line cut short is always refused."""


def lines_typed(read: Callable[[], bytes]) -> Iterator[str]:
    """Each line as soon as it ends, be that in LF, CRLF or CR. `read` gives b"" at the end."""
    line, after_cr = "", False
    for text in decode(iter(read, b"")):
        text = text.replace("\ufeff", "")  # Files that were joined each bring their own BOM.
        *ended, rest = re.split(r"\r\n|\r|\n", text.removeprefix("\n") if after_cr else text)
        after_cr = text.endswith("\r")
        for end in ended:
            yield (line + end)[:LONGEST_LINE]
            line = ""
        line = (line + rest)[:LONGEST_LINE]
    if line:
        yield line


def obey(keeper: Scorekeeper, line: str) -> Entry | Change | None:
    """The scorekeeper's own typed moves, and the ones that the panel has in its menu."""
    words = fold(line)
    if found := re.fullmatch(r"cash[ -]?out\b ?(.*)", words):
        return _cash_out(keeper, found[1])
    if found := re.fullmatch(r"correct\b ?([0-9]{0,6}):? ?(.*)", words):
        return _correct(keeper, int(found[1] or 0), found[2])
    if action := {"pause": pause, "resume": resume}.get(words):
        action(keeper)
        return None
    return type_move(keeper, line)


def _cash_out(keeper: Scorekeeper, name: str) -> Change:
    if not name:
        raise RefusedError("Say who is leaving: cash out NAME.")
    moves = len(keeper.view.history)
    payments, view = cash_out(keeper, name), keeper.view
    lines = [
        f"{one.payer} pays {one.payee} {format_amount(one.amount, view.currency)}"
        for one in payments
    ]
    left = view.history[-1] if len(view.history) > moves else None
    text = f"Cashed out: {', '.join(lines) or 'nothing to pay'}."
    return Change(left, text, left.effect.transfers if left else ())


def _correct(keeper: Scorekeeper, number: int, faces: str) -> Change:
    game, history = keeper.view.game, keeper.view.history
    if game is not None and 1 <= number <= len(history) and faces:
        with refusing():
            move = game.parse(faces)
        if move.verb == THROW:
            return correct(keeper, history[number - 1].id, move.faces)
    raise RefusedError("Give a throw's number in 'history' and its right faces: correct 3 FACES.")
