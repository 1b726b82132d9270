"""The night as a whole: its tally, cashing out, and ending it."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from dicetable.games.words import counted
from dicetable.model.people import Person
from dicetable.model.view import Payment
from dicetable.panel.screens.arranging import (
    PaymentsMenu,
    choose_group,
    choose_household,
    offer_group,
)
from dicetable.panel.toolkit.canvas import BESIDE_SCROLLBAR, GAP
from dicetable.panel.toolkit.entry import ask_for_date
from dicetable.panel.toolkit.fonts import SMALL, shorten
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Line, Loading, Notice
from dicetable.referee import wording
from dicetable.referee.commands import CashOut, EndNight, SetBanker, SetDate
from dicetable.reports.all_time import AllTime, Groups, NightSummary
from dicetable.reports.archive import NightReport
from dicetable.reports.awards import Award
from dicetable.reports.fairness import DiceFairness
from dicetable.reports.tally import PlayerTally, Tally

MOST_NIGHTS_LISTED = 50
"""Older nights are a long way to scroll; the phone and the terminal have them all."""
NO_GAMES = "No game has finished yet."


def open_tally(panel: Panel, night: int | None = None) -> None:
    """Opens a night's tally: by default the open night's, or else the last one's."""

    def show(tally: Tally) -> None:
        panel.open(TallyMenu(panel, tally, is_latest=night is None))

    panel.open(Loading(panel, "Tally", partial(panel.context.archive.tally, night), show))


def show_results(panel: Panel, tally: Tally, aside: str = "") -> None:
    panel.open(Notice(panel, "Results", *results(tally), aside=aside))


def show_settling(panel: Panel, tally: Tally) -> None:
    aside = "" if tally.exact else "near fewest"
    panel.open(Notice(panel, "Settle up", *settling(tally), aside=aside))


class TallyMenu(Menu):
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
            rows.append(Row("Tick off payments", self._tick_payments))
            if self._is_latest:
                rows.append(Row("Households", self._households))
            rows.append(Row("Banker", self._choose_banker, tally.banker or "Nobody"))
        rows.append(Row("Awards", partial(self._show, "Awards", self._awards)))
        rows.append(Row("Highlights", partial(self._show, "Highlights", self._highlights)))
        rows.append(Row("Are the dice fair?", partial(self._show, "Fair dice?", self._fairness)))
        if tally.night:
            rows.append(Row("Date", self._choose_date, tally.date))
            rows.append(Row("Group", self._choose_group, tally.group or "None"))
        if tally.night and self._is_latest:
            rows.append(Row("Earlier nights", self._earlier))
            if tally.group:
                rows.append(Row("Season", partial(self._show, "Season", self._season), tally.group))
            rows.append(Row("All time", partial(self._show, "All time", self._all_time)))
        return rows

    def _show(self, title: str, work_out: Callable[[], Sequence[Line]]) -> None:
        def show(lines: Sequence[Line]) -> None:
            self.panel.open(Notice(self.panel, title, *lines))

        self.panel.open(Loading(self.panel, title, work_out, show))

    def _awards(self) -> list[Line]:
        return award_lines(self._archive.report(self._tally.night).awards)

    def _highlights(self) -> list[Line]:
        best = self._archive.highlights(self._tally.night).best
        return [f"{highlight.title}: {highlight.text}" for highlight in best] or ["None yet."]

    def _fairness(self) -> list[Line]:
        return fairness_lines(self._archive.fairness(self._tally.night).shown(asked=True))

    def _all_time(self) -> list[Line]:
        return all_time_lines(self._archive.all_time())

    def _season(self) -> list[Line]:
        return all_time_lines(self._archive.season(self._archive.night(self._tally.night)))

    def _tick_payments(self) -> None:
        self.panel.open(PaymentsMenu(self.panel, self._tally, changed=self._keep))

    def _keep(self, tally: Tally) -> None:
        self._tally = tally

    def _households(self) -> None:
        done = partial(self.reload, then_settle=True)
        people = [Person(player.id, player.name) for player in self._tally.players]
        choose_household(self.panel, people, then=done)

    def _choose_group(self) -> None:
        choose_group(self.panel, self._tally, then=partial(self.reload, then_settle=False))

    def reload(self, *, then_settle: bool) -> None:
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
            self.reload(then_settle=True)

        people = sorted(self._tally.may_bank, key=lambda person: person.id)
        rows = [Row("Nobody", partial(choose, None))]
        rows += [Row(person.name, partial(choose, person.id)) for person in people]
        chosen = (n for n, person in enumerate(people, 1) if person.name == self._tally.banker)
        self.panel.open(Picker(self.panel, "Who banks?", rows, next(chosen, 0)))

    def _choose_date(self) -> None:
        def keep(day: date) -> None:
            self.send(SetDate(day, self._tally.night))
            self.reload(then_settle=False)

        ask_for_date(self.panel, date.fromisoformat(self._tally.date), keep)

    def _earlier(self) -> None:
        def show(nights: Sequence[NightSummary]) -> None:
            rows = [
                Row(f"Night {night.id}", partial(open_tally, self.panel, night.id), night.date)
                for night in nights[:MOST_NIGHTS_LISTED]
            ]
            self.panel.open(Picker(self.panel, "Earlier nights", rows))

        self.panel.open(Loading(self.panel, "Earlier nights", self._archive.nights, show))


def cash_out(panel: Panel) -> None:
    """Asks who is leaving, and says what that would do before it is done."""
    panel.open(Loading(panel, "Cash out", panel.context.archive.tally, partial(_ask_who, panel)))


def _ask_who(panel: Panel, tally: Tally) -> None:
    view = panel.view
    seated = [person.name for person in view.seats if person.id not in view.cashed_out]
    names = dict.fromkeys([*seated, *sorted(tally.may_cash_out)])
    rows = [Row(name, partial(_warn, panel, name)) for name in names]
    panel.open(Picker(panel, "Who is leaving?", rows or [Row("Nobody", panel.close)]))


def _warn(panel: Panel, name: str) -> None:
    outcome = panel.send(CashOut(name, preview=True))
    lines = outcome.consequences or (f"{name} settles up now.",)
    panel.open(Confirm(panel, "Cash out?", *lines, act=partial(_leave, panel, name)))


def _leave(panel: Panel, name: str) -> None:
    outcome = panel.send(CashOut(name))
    lines = *payments(outcome.payments, panel.view.currency), *outcome.notes
    panel.home()
    panel.open(Notice(panel, name, *lines, aside="cashed out"))


def end_night(panel: Panel) -> None:
    """Asks whether to end the night, and then does."""
    unfinished = ["The unfinished game will not count."] if panel.view.in_play else []
    close = partial(close_night, panel)
    panel.open(
        Confirm(
            panel,
            "End the night?",
            *unfinished,
            "It can be reopened until the next game.",
            act=close,
        )
    )


def close_night(panel: Panel) -> None:
    panel.send(EndNight())
    show_finale(panel)


def show_finale(panel: Panel) -> None:
    def show(found: tuple[NightReport, Groups]) -> None:
        """The screens are stacked, so the last is seen first."""
        report, groups = found
        menu = TallyMenu(panel, report.tally, is_latest=True)
        panel.open(menu)
        if groups.offered:
            offer_group(panel, groups.offered, then=partial(menu.reload, then_settle=False))
        if suspect := report.fairness.shown(asked=False):
            panel.open(Notice(panel, "Fair dice?", *fairness_lines(suspect)))
        if report.awards:
            panel.open(Notice(panel, "Awards", *award_lines(report.awards)))
        if report.tally.staked:
            show_settling(panel, report.tally)
        show_results(panel, report.tally, aside="OK: more")

    panel.home()
    archive = panel.context.archive
    panel.open(Loading(panel, "Results", lambda: (archive.report(), archive.groups()), show))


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


def award_lines(awards: Sequence[Award]) -> list[Line]:
    return [f"{one.who}, {one.title}: {one.what}" for one in awards] or ["None yet."]


def fairness_lines(sets: Sequence[DiceFairness]) -> list[Line]:
    lines: list[Line] = []
    for dice in sets:
        counts = [(each.face, f"{each.seen}, fair is {each.expected:.0f}") for each in dice.faces]
        lines += [f"{dice.title}. {dice.text}", *counts]
    return lines or ["No dice have been thrown."]


def all_time_lines(table: AllTime) -> list[Line]:
    lines: list[Line] = [table.champions_line] if table.group and table.champions else []
    for player in table.players:
        lines.append((player.name, f"{counted(player.wins, 'win')} in {player.games}"))
        lines += [("", amount) for amount in player.amounts]
    return lines or [NO_GAMES]
