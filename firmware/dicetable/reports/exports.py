"""A night to take home: for a spreadsheet, a browser or a group chat."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import asdict

from dicetable.games.words import counted
from dicetable.model.money import PLAIN, format_number
from dicetable.model.view import Payment
from dicetable.reports import charts
from dicetable.reports.all_time import AllTime
from dicetable.reports.archive import NightReport
from dicetable.reports.emblems import svg_points
from dicetable.reports.isolation import isolator
from dicetable.reports.tally import PlayerTally, Tally

_COLUMNS = (
    *("Name", "Games", "Wins", "Buy-ins", "Rebuys", "Paid in", "Net", "Net chips", "Currency"),
    *("Pays", "Date", "Cashed out", "Paid at cash-outs", "Received at cash-outs", "Takes from pot"),
    *("Has paid", "Paid for by", "Group"),
)
"""A new column goes last, since people's sheets find the others by place."""
_FORMULA_MARKS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
"""What a spreadsheet takes for the start of a formula, and their full-width forms."""


def as_csv(tally: Tally) -> str:
    """Gives a row for each player. Encode it as UTF-8, and leave the line ends as they are."""
    sheet = [_player_row(tally, player) for player in tally.players]
    if tally.carry_chips:
        carry = format_number(tally.carry, tally.currency)
        sheet.append({"Name": "(carried pot)", "Net": carry, "Net chips": tally.carry_chips})
    night = {"Currency": "" if tally.currency == PLAIN else tally.currency, "Date": tally.date}
    night["Group"] = _as_text(tally.group or "")
    rows = ([(row | night).get(column, "") for column in _COLUMNS] for row in sheet)
    return _csv([_COLUMNS, *rows])


def _player_row(tally: Tally, player: PlayerTally) -> dict[str, object]:
    def number(minor: int) -> str:
        return format_number(minor, tally.currency)

    def paid(payments: Iterable[Payment]) -> str:
        own = (payment for payment in payments if payment.payer == player.name)
        return " and ".join(f"{number(one.amount)} to {_as_text(one.payee)}" for one in own)

    def total(payments: Iterable[Payment]) -> int:
        return sum(payment.amount for payment in payments if payment.payee == player.name)

    return {
        "Name": _as_text(player.name),
        "Games": player.games,
        "Wins": player.wins,
        "Buy-ins": player.buy_ins,
        "Rebuys": player.rebuys,
        "Paid in": number(player.paid_in),
        "Net": number(player.net),
        "Net chips": player.net_chips,
        "Pays": paid(tally.payments),
        "Cashed out": "yes" if player.cashed_out else "",
        "Paid at cash-outs": paid(tally.cash_outs),
        "Received at cash-outs": number(total(tally.cash_outs) + player.cash_from_pot),
        "Takes from pot": number(total(tally.from_pot)),
        "Has paid": paid(tally.paid),
        "Paid for by": _as_text(player.paid_by or ""),
    }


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


def as_html(report: NightReport, *, fairness: bool = False) -> str:
    """Makes one page that needs no other file, no script and no network.

    It tells of the dice only if they are suspect, or `fairness` asks.
    """
    import jinja2  # Slow to import, and only this export needs it.

    isolate = _isolator(report)
    pages = jinja2.Environment(
        finalize=lambda value: isolate(value) if type(value) is str else value,
        loader=jinja2.PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    page = pages.get_template("night.html")
    return page.render(
        asdict(report),
        dice_sets=report.fairness.shown(asked=fairness),
        players={player.name: player for player in report.tally.players},
        crown=svg_points("crown"),
        charts=charts,
        counted=counted,
    )


def as_png(report: NightReport) -> bytes:
    from dicetable.reports import poster  # Its fonts are loaded only for this export.

    return poster.as_png(report.finale)


def _isolator(report: NightReport) -> Callable[[str], str]:
    return isolator(player.name for player in report.tally.players)


def as_chat_text(report: NightReport) -> str:
    """Makes short lines with no columns, since a chat's letters are not all one width."""
    tally = report.tally
    unit = "" if tally.staked else " chips"
    paragraphs = [
        [f"🎲 {tally.title}", tally.headline],
        [
            f"{player.name}: {tally.result(player)}{unit}, won {player.wins} of {player.games}"
            for player in tally.players
        ],
        [tally.sentence(payment) for payment in tally.payments] + list(tally.notes),
        [f"{highlight.title}: {highlight.text}" for highlight in report.highlights.best],
        [f"🏅 {award.who}, {award.title}: {award.what}" for award in report.awards],
    ]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
    return _isolator(report)(text)
