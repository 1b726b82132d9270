"""Says which chips change hands, in as few lines as the display has room for."""

from collections.abc import Sequence
from itertools import groupby

from dicetable.games.values import BANK, POT, Transfer
from dicetable.panel.canvas import wrap
from dicetable.panel.fonts import SMALL

NAME_WIDTHS = (88, 56, 40, 28)
"""Pixels. Names are cut to each of these in turn, until everything fits."""
GLUE = "\N{NO-BREAK SPACE}"


def tell(
    before: Sequence[str],
    transfers: Sequence[Transfer],
    names: Sequence[str],
    after: Sequence[str],
    widths: Sequence[int],
) -> list[str]:
    """Lines for these widths. More of them than there are widths, if it cannot be helped."""
    lines: list[str] = []
    for name_width in NAME_WIDTHS:
        short = [SMALL.shorten(name, name_width) for name in names]
        lines = []
        for text in (*before, *handovers(transfers, short), *after):
            lines += _lines(text, widths[len(lines) :] or widths[-1:])
        if len(lines) <= len(widths):
            break
    return lines


def handovers(transfers: Sequence[Transfer], names: Sequence[str]) -> list[str]:
    """A sentence for each giver: "Ann gives 1 to Bob, 2 to pot"."""
    sentences = []
    for source, group in groupby(transfers, lambda transfer: transfer.source):
        given = list(group)
        if source == POT:
            sentences += [f"{names[each.target]} takes {each.chips} from pot" for each in given]
        elif source == BANK:
            sentences += [f"{_name(each.target, names)} takes {each.chips} new" for each in given]
        else:
            parts = (GLUE.join((str(t.chips), "to", _name(t.target, names))) for t in given)
            sentences.append(f"{names[source]} gives {', '.join(parts)}")
    return sentences


def _name(seat: int, names: Sequence[str]) -> str:
    return {POT: "pot", BANK: "box"}.get(seat) or names[seat]


def _lines(text: str, widths: Sequence[int]) -> list[str]:
    return [line.replace(GLUE, " ") for line in wrap(text, widths)]
