"""The tally, the all-time table and the list of nights, as plain text for a terminal."""

from collections.abc import Sequence

import regex

from dicetable.games.words import counted
from dicetable.model.names import letters
from dicetable.reports.all_time import AllTime, NightSummary
from dicetable.reports.archive import NightReport
from dicetable.reports.tally import Tally

_WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}\p{Emoji_Presentation}\ufe0f]")


def tally_text(tally: Tally) -> str:
    if tally.night is None:
        return "No night has been played yet. Start one with `dicetable play` or `dicetable run`."
    rows: list[Sequence[object]] = [
        ("Player", "Games", "Wins", "Buy-ins", "Rebuys", "Chips", "Net")
    ]
    for one in tally.players:
        net = tally.money(one.net, signed=True)
        rows.append(
            (one.name, one.games, one.wins, one.buy_ins, one.rebuys, _signed(one.net_chips), net)
        )
    if not tally.staked:
        rows = [(*row[:3], *row[4:6]) for row in rows]
    payments = [tally.sentence(payment) for payment in tally.payments]
    if tally.staked and not payments:
        payments = ["Nobody owes anything."]
    return _paragraphs(
        f"{tally.title}: {counted(tally.games, 'game')}",
        _table(rows),
        "\n".join([*payments, *tally.notes]),
    )


def report_text(report: NightReport, *, fairness: bool = False) -> str:
    highlights = "\n".join(f"{one.title}: {one.text}" for one in report.highlights.best)
    dice = [
        f"{one.title}. {', '.join(f'{count.face}={count.seen}' for count in one.faces)}\n{one.text}"
        for one in report.fairness.shown(asked=fairness)
    ]
    if fairness and not dice:
        dice = ["No dice are known to have been thrown, so there is nothing to test."]
    awards = "\n".join(f"{one.who}, {one.title}: {one.what}" for one in report.awards)
    return _paragraphs(tally_text(report.tally), highlights, awards, *dice)


def all_time_text(table: AllTime) -> str:
    rows = [
        (one.name, one.nights, one.games, one.wins, _signed(one.net_chips), one.money)
        for one in table.players
    ]
    title = f"{table.title}: {counted(table.nights, 'night')}, {counted(table.games, 'game')}"
    header = ("Player", "Nights", "Games", "Wins", "Chips", "Net")
    return _paragraphs(title, _table([header, *rows]) if rows else "", table.champions_line)


def nights_text(nights: Sequence[NightSummary]) -> str:
    lines = [
        f"{night.id:>4}  {night.date}  {counted(night.games, 'game')}"
        f"{' so far' if night.open else ''}: {', '.join(night.players)}"
        f"{f' ({night.group})' if night.group else ''}"
        for night in reversed(nights)
    ]
    return "\n".join(lines) or "No night has been played yet."


def _signed(chips: int) -> str:
    return f"{chips:+}" if chips else "0"


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def _table(rows: Sequence[Sequence[object]]) -> str:
    """Lays out a table, with names aligned to the left and figures to the right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("  ".join([row[0] + gaps[0], *figures]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    """Returns how many of a terminal's columns the text takes."""
    return sum(2 if _WIDE.search(letter) else 1 for letter in letters(text))
