"""A night to take home: for a spreadsheet, a browser or a group chat."""

import csv
import io
from collections.abc import Iterable, Sequence

from dicetable.games.words import counted
from dicetable.model.money import PLAIN, format_number
from dicetable.reports import charts
from dicetable.reports.all_time import AllTime
from dicetable.reports.archive import Report
from dicetable.reports.tally import Tally

_FORMULA_MARKS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
"""What a spreadsheet takes for the start of a formula, and their full-width forms."""


def as_csv(tally: Tally) -> str:
    """A row a player. Encode it as UTF-8, and leave the line ends as they are."""
    currency = "" if tally.currency == PLAIN else tally.currency
    header = ["Name", "Games", "Wins", "Buy-ins", "Rebuys", "Paid in", "Net", "Net chips"]
    rows: list[list[object]] = [[*header, "Currency", "Pays"]]
    for one in tally.players:
        paid_in, net = (format_number(minor, tally.currency) for minor in (one.paid_in, one.net))
        pays = " and ".join(
            f"{format_number(payment.amount, tally.currency)} to {_as_text(payment.payee)}"
            for payment in tally.payments
            if payment.payer == one.name
        )
        counts = [one.games, one.wins, one.buy_ins, one.rebuys]
        rows.append([_as_text(one.name), *counts, paid_in, net, one.net_chips, currency, pays])
    if tally.carry_chips:
        carry = format_number(tally.carry, tally.currency)
        rows.append(["(carried pot)", "", "", "", "", "", carry, tally.carry_chips, currency, ""])
    return _csv(rows)


def all_time_csv(table: AllTime) -> str:
    currencies = sorted({code for player in table.players for code in player.net})
    money = ["Net" if code == PLAIN else f"Net {code}" for code in currencies]
    rows: list[list[object]] = [["Name", "Nights", "Games", "Wins", "Net chips", *money]]
    for one in table.players:
        nets = [format_number(one.net.get(code, 0), code) for code in currencies]
        rows.append([_as_text(one.name), one.nights, one.games, one.wins, one.net_chips, *nets])
    return _csv(rows)


def _as_text(name: str) -> str:
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    cells = (
        f"'{cell}" if cell.lstrip('" ').startswith(_FORMULA_MARKS) else cell
        for cell in name.split(";")
    )
    return ";".join(cells)


def _csv(rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    # Without the byte-order mark, Excel reads "Zoë" as Windows-1252.
    sheet.write("\ufeff")
    csv.writer(sheet).writerows(rows)
    return sheet.getvalue()


def as_html(report: Report) -> str:
    """One page that needs no other file, no script and no network."""
    import jinja2  # Slow to import, and only this export needs it.

    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    page = pages.get_template("night.html")
    return page.render(vars(report), charts=charts, counted=counted)


def as_chat_text(report: Report) -> str:
    """Short lines with no columns, since a chat's letters are not all one width."""
    tally = report.tally
    unit = "" if tally.staked else " chips"
    paragraphs = [
        [f"🎲 {tally.title}", tally.headline],
        [
            f"{player.name}: {tally.result(player)}{unit}, won {player.wins} of {player.games}"
            for player in tally.players
        ],
        [tally.sentence(payment) for payment in tally.payments] + list(tally.notes),
        [f"{highlight.title}: {highlight.text}" for highlight in report.story.highlights],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
