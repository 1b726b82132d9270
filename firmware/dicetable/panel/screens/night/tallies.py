"""Looking at a night: results, settling up, its banker and date, and the nights before it."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from dicetable.games.words import counted
from dicetable.panel.screens.night import tally_text
from dicetable.panel.screens.night.dating import ask_for_date
from dicetable.panel.toolkit.loading import Loading
from dicetable.panel.toolkit.menu import Choice, Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Line, Notice
from dicetable.referee.commands import SetBanker, SetDate
from dicetable.reports.all_time import NightSummary
from dicetable.reports.tally import Tally

MOST_NIGHTS_LISTED = 50
"""Older ones are a long way to scroll; the phone and the terminal have them all."""


def open_tally(panel: Panel, night: int | None = None) -> None:
    """`night` is by default the open one, or else the last."""

    def show(tally: Tally) -> None:
        panel.open(Tallies(panel, tally, is_latest=night is None))

    panel.open(Loading(panel, "Tally", partial(panel.context.archive.tally, night), show))


def show_results(panel: Panel, tally: Tally, aside: str = "") -> None:
    panel.open(Notice(panel, "Results", *tally_text.results(tally), aside=aside))


def show_settling(panel: Panel, tally: Tally) -> None:
    aside = "" if tally.exact else "near fewest"
    panel.open(Notice(panel, "Settle up", *tally_text.settling(tally), aside=aside))


class Tallies(Menu):
    def __init__(self, panel: Panel, tally: Tally, *, is_latest: bool) -> None:
        super().__init__(panel)
        self._tally, self._is_latest = tally, is_latest
        self._archive = self.context.archive
        self.title = "Tonight" if tally.open else f"Night {tally.night or ''}"
        self.aside = counted(tally.games, "game")

    def rows(self) -> list[Row]:
        panel, tally = self.panel, self._tally
        rows = [Row("Results", partial(show_results, panel, tally))]
        if tally.staked:
            rows.append(Row("Who owes whom", partial(show_settling, panel, tally)))
            rows.append(Row("Banker", self._choose_banker, tally.banker or "Nobody"))
        rows.append(Row("Highlights", partial(self._show, "Highlights", self._highlights)))
        rows.append(Row("Are the dice fair?", partial(self._show, "Fair dice?", self._fairness)))
        if tally.night:
            rows.append(Row("Date", self._choose_date, tally.date))
        if tally.night and self._is_latest:
            rows.append(Row("Earlier nights", self._earlier))
            rows.append(Row("All time", partial(self._show, "All time", self._all_time)))
        return rows

    def _show(self, title: str, work_out: Callable[[], Sequence[Line]]) -> None:
        def show(lines: Sequence[Line]) -> None:
            self.panel.open(Notice(self.panel, title, *lines))

        self.panel.open(Loading(self.panel, title, work_out, show))

    def _highlights(self) -> list[Line]:
        best = self._archive.highlights(self._tally.night).best
        return [f"{highlight.title}: {highlight.text}" for highlight in best] or ["None yet."]

    def _fairness(self) -> list[Line]:
        return tally_text.fairness(self._archive.fairness(self._tally.night).shown(asked=True))

    def _all_time(self) -> list[Line]:
        return tally_text.all_time(self._archive.all_time())

    def _reload(self, *, then_settle: bool) -> None:
        def keep(tally: Tally) -> None:
            self._tally = tally
            if then_settle:
                show_settling(self.panel, tally)

        self.panel.return_to(self)
        load = partial(self._archive.tally, self._tally.night)
        self.panel.open(Loading(self.panel, self.title, load, keep))

    def _choose_banker(self) -> None:
        def choose(person: int | None) -> None:
            self.send(SetBanker(person, self._tally.night))
            self._reload(then_settle=True)

        present = {player.name for player in self._tally.players if not player.cashed_out}
        people = [person for person in self.view.roster if person.name in present]
        rows = [Row("Nobody", partial(choose, None))]
        rows += [Row(person.name, partial(choose, person.id)) for person in people]
        chosen = (n for n, person in enumerate(people, 1) if person.name == self._tally.banker)
        self.panel.open(Choice(self.panel, "Who banks?", rows, next(chosen, 0)))

    def _choose_date(self) -> None:
        def keep(day: date) -> None:
            self.send(SetDate(day, self._tally.night))
            self._reload(then_settle=False)

        ask_for_date(self.panel, date.fromisoformat(self._tally.date), keep)

    def _earlier(self) -> None:
        def show(nights: Sequence[NightSummary]) -> None:
            rows = [
                Row(f"Night {night.id}", partial(open_tally, self.panel, night.id), night.date)
                for night in nights[:MOST_NIGHTS_LISTED]
            ]
            self.panel.open(Choice(self.panel, "Earlier nights", rows))

        self.panel.open(Loading(self.panel, "Earlier nights", self._archive.nights, show))
