"""Ending the night, and what is shown when it has ended."""

from functools import partial

from dicetable.panel.screens.night import tally_text
from dicetable.panel.screens.night.tallies import Tallies, show_results, show_settling
from dicetable.panel.toolkit.loading import Loading
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import EndNight
from dicetable.reports.archive import Report


def end_night(panel: Panel) -> None:
    """Asks first."""
    unfinished = ["The unfinished game will not count."] if panel.view.in_play else []
    close = partial(close_night, panel)
    panel.open(Confirm(panel, "End the night?", *unfinished, "It cannot be undone.", act=close))


def close_night(panel: Panel) -> None:
    def show(report: Report) -> None:
        """The screens are stacked, so the last is seen first."""
        panel.open(Tallies(panel, report.tally, is_latest=True))
        if suspect := report.fairness.shown(asked=False):
            panel.open(Notice(panel, "Fair dice?", *tally_text.fairness(suspect)))
        if report.tally.staked:
            show_settling(panel, report.tally)
        show_results(panel, report.tally, aside="OK: more")

    panel.send(EndNight())
    panel.home()
    panel.open(Loading(panel, "Results", panel.context.archive.report, show))
