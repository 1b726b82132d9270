"""Somebody leaves early, and settles up now."""

from functools import partial

from dicetable.panel.screens.night.tally_text import payments
from dicetable.panel.toolkit.loading import Loading
from dicetable.panel.toolkit.menu import Choice, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import CashOut
from dicetable.reports.tally import Tally


def cash_out(panel: Panel) -> None:
    """Asks who is leaving, and says what that would do before it is done."""
    panel.open(Loading(panel, "Cash out", panel.context.archive.tally, partial(_ask_who, panel)))


def _ask_who(panel: Panel, tally: Tally) -> None:
    view = panel.view
    # Somebody who has cashed out may owe something again after a correction.
    unsettled = {one.name for one in tally.players if one.balance or not one.cashed_out}
    seated = [person.name for person in view.seats if person.id not in view.cashed_out]
    names = dict.fromkeys([*seated, *sorted(unsettled)])
    rows = [Row(name, partial(_warn, panel, name)) for name in names]
    panel.open(Choice(panel, "Who is leaving?", rows or [Row("Nobody", panel.close)]))


def _warn(panel: Panel, name: str) -> None:
    outcome = panel.send(CashOut(name, preview=True))
    lines = outcome.consequences or (f"{name} settles up now.",)
    panel.open(Confirm(panel, "Cash out?", *lines, act=partial(_leave, panel, name)))


def _leave(panel: Panel, name: str) -> None:
    owed = panel.send(CashOut(name)).payments
    panel.home()
    panel.open(Notice(panel, name, *payments(owed, panel.view.currency), aside="cashed out"))
