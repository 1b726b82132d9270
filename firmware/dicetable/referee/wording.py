"""The words for what changes hands, which the panel, the pages and the terminal share."""

from collections.abc import Sequence
from itertools import groupby

from dicetable.games.game import Game
from dicetable.games.values import BANK, POT, Transfer
from dicetable.model.money import format_amount
from dicetable.model.view import Payment


def handovers(
    game: Game, transfers: Sequence[Transfer], *, glue: str = " ", seats: Sequence[str] = ()
) -> list[str]:
    """A sentence for each giver: "Ann gives 1 to Bob, 2 to pot". `glue` binds "1 to Bob".

    `seats` are a `Change`'s names, which may include a latecomer who is no longer in the game.
    """
    if not game.board.has_chips:
        return []
    names = {POT: "pot", BANK: "box", **dict(enumerate(seats or game.setup.players))}
    sentences = []
    for source, given in groupby(transfers, lambda transfer: transfer.source):
        if source in (POT, BANK):
            origin = f"from{glue}{names[source]}"
            sentences += [f"{names[each.target]} takes {each.chips} {origin}" for each in given]
        else:
            parts = (glue.join((str(each.chips), "to", names[each.target])) for each in given)
            sentences.append(f"{names[source]} gives {', '.join(parts)}")
    return sentences


def payment(owed: Payment, currency: str) -> tuple[str, str]:
    """Who pays whom, and how much."""
    return f"{owed.payer} pays {owed.payee}", format_amount(owed.amount, currency)
