"""Tallies as lines for the display."""

from collections.abc import Sequence

from dicetable.games.words import counted
from dicetable.model.view import Payment
from dicetable.panel.toolkit.canvas import BESIDE_SCROLLBAR, GAP
from dicetable.panel.toolkit.fonts import SMALL
from dicetable.panel.toolkit.notice import Line
from dicetable.panel.toolkit.shortening import shorten
from dicetable.referee import wording
from dicetable.reports.all_time import AllTime
from dicetable.reports.fairness import DiceFairness
from dicetable.reports.tally import PlayerTally, Tally

NO_GAMES = "No game has finished yet."


def _fits(label: str, value: str) -> bool:
    return SMALL.width(label) + GAP + SMALL.width(value) <= BESIDE_SCROLLBAR


def _result_lines(player: PlayerTally, result: str) -> list[Line]:
    """The wins take a line of their own, rather than cut the name or the money short."""
    if not player.wins:
        return [(player.name, result)]
    wins = counted(player.wins, "win")
    both = (player.name, f"{wins}  {result}")
    return [both] if _fits(*both) else [(player.name, result), (f"  {wins}", "")]


def results(tally: Tally) -> list[Line]:
    lines = [line for one in tally.players for line in _result_lines(one, tally.result(one))]
    if tally.carry_chips:
        carried = tally.money(tally.carry) if tally.staked else str(tally.carry_chips)
        lines.append(("In the pot", carried))
    return lines if tally.games or tally.staked else [NO_GAMES]


def payments(owed: Sequence[Payment], currency: str) -> list[Line]:
    """A line for each, or two where the names are too long for one."""
    names = tuple(name for payment in owed for name in (payment.payer, payment.payee))
    lines: list[Line] = []
    for payment in owed:
        who, amount = wording.payment(payment, currency)
        if _fits(who, amount):
            lines.append((who, amount))
        else:
            payer = shorten(payment.payer, BESIDE_SCROLLBAR - SMALL.width("  pays"), SMALL, names)
            room = BESIDE_SCROLLBAR - GAP - SMALL.width(f"   {amount}")
            lines += [
                (f"{payer} pays", ""),
                (f"  {shorten(payment.payee, room, SMALL, names)}", amount),
            ]
    return lines or ["Nobody owes anything."]


def settling(tally: Tally) -> list[Line]:
    return [*payments(tally.payments, tally.currency), *tally.notes]


def fairness(sets: Sequence[DiceFairness]) -> list[Line]:
    lines: list[Line] = []
    for dice in sets:
        counts = [(each.face, f"{each.seen}, fair is {each.expected:.0f}") for each in dice.faces]
        lines += [f"{dice.title}. {dice.text}", *counts]
    return lines or ["No dice have been thrown."]


def all_time(table: AllTime) -> list[Line]:
    lines: list[Line] = []
    for player in table.players:
        lines.append((player.name, f"{counted(player.wins, 'win')} in {player.games}"))
        lines += [("", amount) for amount in player.amounts]
    return lines or [NO_GAMES]
