"""A date, set with three dials."""

from calendar import month_abbr, monthrange
from collections.abc import Callable
from datetime import date
from functools import partial

from dicetable.model.dates import YEARS
from dicetable.panel.toolkit.dial import Dial
from dicetable.panel.toolkit.navigation import Panel


def ask_for_date(panel: Panel, start: date, done: Callable[[date], object]) -> None:
    """Asks for the year, the month and the day."""

    def ask_month(year: int) -> None:
        months, then = range(1, len(month_abbr)), partial(ask_day, year)
        name = month_abbr.__getitem__
        panel.open(
            Dial(panel, "Month", months, start=start.month, done=then, label=name, aside=str(year))
        )

    def ask_day(year: int, month: int) -> None:
        days = range(1, monthrange(year, month)[1] + 1)
        aside = f"{month_abbr[month]} {year}"
        panel.open(
            Dial(
                panel,
                "Day",
                days,
                start=start.day,
                done=lambda day: done(date(year, month, day)),
                aside=aside,
            )
        )

    panel.open(Dial(panel, "Year", YEARS, start=start.year, done=ask_month))
