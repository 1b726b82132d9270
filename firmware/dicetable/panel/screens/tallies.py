"""The end of the night on the display: results, settling up, cashing out."""

from collections.abc import Sequence
from functools import partial

from dicetable.model.view import Payment
from dicetable.panel.toolkit.canvas import WIDTH
from dicetable.panel.toolkit.fonts import SMALL
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.widgets import Choice, Line, Menu, Notice, Row, confirm
from dicetable.referee import wording
from dicetable.referee.commands import CashOut, EndNight
from dicetable.reports.tally import Tally

MOST_NIGHTS_LISTED = 50
"""Older ones are a long way to scroll; the phone and the terminal have them all."""


def results(tally: Tally) -> list[Line]:
    lines: list[Line] = [
        (player.name, f"won {player.wins}   {tally.result(player)}") for player in tally.players
    ]
    if tally.carry_chips:
        lines.append(
            ("In the pot", tally.money(tally.carry) if tally.staked else str(tally.carry_chips))
        )
    return lines if tally.games or tally.staked else ["No game has finished yet."]


def payments(owed: Sequence[Payment], currency: str) -> list[Line]:
    lines: list[Line] = []
    for payment in owed:
        who, amount = wording.payment(payment, currency)
        if SMALL.width(f"{who}   {amount}") < WIDTH:
            lines.append((who, amount))
        else:
            lines += [(f"{payment.payer} pays", ""), (f"  {payment.payee}", amount)]
    return lines or ["Nobody owes anything."]


def settling(tally: Tally) -> list[Line]:
    return [*payments(tally.payments, tally.currency), *tally.notes]


class Tallies(Menu):
    """One night: the open one, the last one, or the one named."""

    def __init__(self, panel: Panel, night: int | None = None) -> None:
        super().__init__(panel)
        self._night = night
        self._tally = self.context.archive.tally(night)
        self.title = "Tonight" if self._tally.open else f"Night {self._tally.night or ''}"
        self.aside = "1 game" if self._tally.games == 1 else f"{self._tally.games} games"

    def rows(self) -> list[Row]:
        rows = [Row("Results", lambda: self._show("Results", results(self._tally)))]
        if self._tally.staked:
            rows.append(
                Row("Who owes whom", lambda: self._show("Settle up", settling(self._tally)))
            )
            rows.append(Row("Through a banker", self._choose_banker))
        rows += [Row("Highlights", self._highlights), Row("Are the dice fair?", self._fairness)]
        if self._night is None and self._tally.night:
            rows += [Row("Earlier nights", self._earlier), Row("All time", self._all_time)]
        return rows

    def _show(self, title: str, lines: Sequence[Line]) -> None:
        self.panel.open(Notice(self.panel, title, *lines))

    def _choose_banker(self) -> None:
        def through(name: str) -> None:
            self._show("Settle up", settling(self.context.archive.tally(self._night, banker=name)))

        rows = [Row(player.name, partial(through, player.name)) for player in self._tally.players]
        self.panel.open(Choice(self.panel, "Who banks?", rows))

    def _highlights(self) -> None:
        highlights = self.context.archive.highlights(self._night).best
        lines = [f"{highlight.title}: {highlight.text}" for highlight in highlights]
        self._show("Highlights", lines or ["None yet."])

    def _fairness(self) -> None:
        lines: list[Line] = []
        for dice in self.context.archive.fairness(self._night).sets:
            counts = [
                (each.face, f"{each.seen}, fair is {each.expected:.0f}") for each in dice.faces
            ]
            lines += [dice.text, *counts]
        self._show("Fair dice?", lines or ["No dice have been thrown."])

    def _earlier(self) -> None:
        def look(night: int) -> None:
            self.panel.open(Tallies(self.panel, night))

        nights = self.context.archive.nights()[:MOST_NIGHTS_LISTED]
        rows = [
            Row(f"Night {night.id}", partial(look, night.id), night.date[:10]) for night in nights
        ]
        self.panel.open(Choice(self.panel, "Earlier nights", rows))

    def _all_time(self) -> None:
        lines: list[Line] = []
        for player in self.context.archive.all_time().players:
            lines.append((player.name, f"won {player.wins} of {player.games}"))
            lines += [("", player.money)] * bool(player.money)
        self._show("All time", lines or ["No game has finished yet."])


def end_night(panel: Panel) -> None:
    game = panel.view.game
    why = (
        "The unfinished game will not count."
        if game and not game.result
        else "It cannot be undone."
    )
    confirm(panel, "End the night?", why, partial(close_night, panel))


def close_night(panel: Panel) -> None:
    panel.send(EndNight())
    panel.home()
    tally = panel.context.archive.tally()
    panel.open(Tallies(panel))
    if tally.staked:
        panel.open(Notice(panel, "Settle up", *settling(tally)))
    panel.open(Notice(panel, "Results", *results(tally), aside="OK: more"))


def cash_out(panel: Panel) -> None:
    def leave(name: str) -> None:
        owed = panel.send(CashOut(name)).payments
        panel.home()
        panel.open(Notice(panel, name, *payments(owed, panel.view.currency), aside="cashed out"))

    def ask(name: str) -> None:
        consequences = panel.send(CashOut(name, preview=True)).consequences
        why = " ".join(consequences) or f"{name} settles up now."
        confirm(panel, "Cash out?", why, partial(leave, name))

    players = {player.name: player.cashed_out for player in panel.context.archive.tally().players}
    names = [
        each.name for each in panel.view.roster if each in panel.view.seats or each.name in players
    ]
    rows = [Row(name, partial(ask, name)) for name in names if not players.get(name)]
    panel.open(Choice(panel, "Who is leaving?", rows or [Row("Nobody", panel.close)]))
