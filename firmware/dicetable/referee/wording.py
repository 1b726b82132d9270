"""The words for what changes hands, which the panel, the pages and the terminal share."""

from collections.abc import Callable
from itertools import groupby

from dicetable.games.game import Game
from dicetable.games.values import BANK, POT, Transfer
from dicetable.model.money import format_amount
from dicetable.model.view import Change, Entry, Payment, View


def handovers(
    view: View,
    done: Entry | Change,
    *,
    glue: str = " ",
    shorten: Callable[[str], str] = str,
    by_side: bool = False,
) -> list[str]:
    """Writes a sentence for each giver: "Ann gives 1 to Bob, 2 to pot". `glue` binds "1 to Bob".

    Among numbered seats nobody knows who Seat 7 is, so a throw's chips go "left" and "right".
    `by_side` asks for that at any table.
    """
    game = view.game
    if game is None or not game.board.has_chips:
        return []
    if isinstance(done, Change):
        transfers, seats, sides = done.transfers, done.names, {}
    else:
        transfers, seats = done.handed_over(game), game.setup.players
        sides = _sides(game, done.effect.seat) if by_side or view.numbered else {}
    names = {POT: "pot", BANK: "supply", **dict(enumerate(map(shorten, seats)))}
    if view.cash_format:
        names[BANK] = "pocket"  # Dollars that leave the game go back to their owner.

    def amount(transfer: Transfer) -> str:
        return view.chips_text(transfer.chips).replace(" ", glue)

    sentences = []
    for source, given in groupby(transfers, lambda transfer: transfer.source):
        if source == BANK and view.cash_format:
            sentences += [f"{names[each.target]} puts in {amount(each)}" for each in given]
        elif source in (POT, BANK):
            origin = f"from{glue}{names[source]}"
            sentences += [f"{names[each.target]} takes {amount(each)} {origin}" for each in given]
        else:
            parts = []
            for each in given:
                where = sides.get((source, each.target), f"to{glue}{names[each.target]}")
                parts.append(f"{amount(each)}{glue}{where}")
            sentences.append(f"{names[source]} gives {', '.join(parts)}")
    return sentences


def _sides(game: Game, thrower: int | None) -> dict[tuple[int, int], str]:
    """Returns the side on which each of the thrower's neighbours sits, keyed by the two seats."""
    ring = [seat for seat in game.board.order if seat not in game.board.out]
    if thrower is None or thrower not in ring:
        return {}
    place = ring.index(thrower)
    return {(thrower, ring[place - 1]): "right", (thrower, ring[(place + 1) % len(ring)]): "left"}


def money_at_stake(view: View) -> str:
    """Words the pot, the antes or the prize in money, unless the chips already say as much."""
    game, stake = view.game, view.plan.stake if view.plan else 0
    if game is None or not stake or view.cash_format:
        return ""
    chips = game.result.pot if game.result and game.result.pot else game.at_stake
    return format_amount(chips * stake, view.currency)


def payment(owed: Payment, currency: str) -> tuple[str, str]:
    """Writes who pays whom, and the amount."""
    return f"{owed.payer} pays {owed.payee}", format_amount(owed.amount, currency)


def skill_and_luck(view: View) -> tuple[str, ...]:
    """Names the best player, the luckiest and the boldest keep. It may take 200 ms."""
    game = view.game
    review = game.review((entry.move, entry.effect) for entry in view.history) if game else None
    if game is None or review is None:
        return ()
    unseen = [] if review.best else ["Too few keeps were seen to name a best player."]
    return (*review.lines(game.setup.players), *unseen)
