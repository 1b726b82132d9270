"""The night's charts as SVG, for the phone page and the page to take home.

They are drawn for a width of 360 and scale up. They hold no script and no style attribute: a page
that shows them includes `stylesheet()`, and may set its `--chart-*` variables.
"""

import math
import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import groupby

from dicetable.model.names import letters
from dicetable.model.shortening import cut_to_fit
from dicetable.reports.fairness import DiceFairness
from dicetable.reports.highlights import GameProgress, Highlights, Series

WIDTH = 360
COLOURS = 8
"""The lines' colours. More cannot be told apart, so the ninth line is the first's, dashed."""

_TOP, _BOTTOM = 12, 26
_ROW = 15
"""The height of a label."""
_LETTER = 7.6
"""A generous width for one of its letters."""
_LONGEST_LABEL = 11
_STRIP = 26
MOST_LINES = 12
"""With more players, the running chart names only the ends of the table, and greys the rest."""
_BEST_NAMED, _WORST_NAMED = 5, 2
_NOT_XML = re.compile("[\ufffe\uffff]")
"""The only characters that a name may hold and XML may not."""


def stylesheet() -> str:
    return files(__package__).joinpath("pages/charts.css").read_text(encoding="utf-8")


def running_chart(highlights: Highlights) -> str:
    """Draws each player's result after each game as a line, once a game has been finished."""
    if not highlights.running or (steps := len(highlights.running[0].values) - 1) < 1:
        return ""
    series = sorted(highlights.running, key=lambda one: -one.values[-1])
    values = [value for one in series for value in one.values]
    ticks = _ticks(min(0, *values), max(1, *values))
    others = series[_BEST_NAMED:-_WORST_NAMED] if len(series) > MOST_LINES else []
    named = [one for one in series if one not in others]
    height = max(190, _ROW * len(named))
    left = 6 + _LETTER * max(len(highlights.figure(tick)) for tick in ticks)
    right = WIDTH - 20 - _labels_width(named)

    def y(value: int) -> float:
        return _TOP + height * (ticks[-1] - value) / (ticks[-1] - ticks[0])

    def line(one: Series) -> list[tuple[float, float]]:
        return [(left + (right - left) * n / steps, y(net)) for n, net in enumerate(one.values)]

    parts = _steps_axis(steps, left, right, _TOP + height)
    for tick in ticks:
        parts.append(_line("grid" if tick else "zero", left, y(tick), right, y(tick)))
        parts.append(_text("axis", left - 5, y(tick), highlights.figure(tick), "end"))
    if others:
        lines = dict.fromkeys(f'<polyline points="{_points(line(one))}"/>' for one in others)
        parts.append(f'<g class="others">{"".join(lines)}</g>')
        key = f"grey: {len(others)} others"
        parts.append(_text("axis", WIDTH, _TOP + height + _BOTTOM + 2, key, "end"))
    rows = _spread([y(one.values[-1]) for one in named], _TOP + height)
    # The leader is drawn last, and so on top.
    for one, row in reversed(list(zip(named, rows, strict=True))):
        points = line(one)
        end = points[-1][1]
        parts.append(
            _player(
                one,
                f'<polyline points="{_points(points)}"/>',
                _line("leader", right, end, right + 14, row),
                f'<circle cx="{right:.1f}" cy="{end:.1f}" r="3"/>',
                _text("name", right + 17, row, _label(one, named)),
            )
        )
    told = ", ".join(f"{one.name} {highlights.figure(one.values[-1])}" for one in series)
    return _svg(f"Running results. {told}", _TOP + height + _BOTTOM + 10 * bool(others), parts)


def game_chart(game: GameProgress) -> str:
    """Draws each player's chips, rounds or dice through a game, once a move has been made.

    A strip each, since lines of such small numbers would lie on top of one another. The end is
    given as a figure, since the pot would dwarf the play that led to it.
    """
    if (steps := len(game.series[0].values) - 1) < 1:
        return ""
    most = max(1, *(value for one in game.series for value in one.values[:-1]))
    left, right = 6 + _labels_width(game.series), WIDTH - 28
    strip = _STRIP if len(game.series) <= MOST_LINES else _ROW
    bottom = _TOP + strip * len(game.series)
    parts = _steps_axis(steps, left, right, bottom)
    parts.append(_text("axis", WIDTH, 4, "end" if game.over else "now", "end"))
    for place, one in enumerate(game.series):
        base = _TOP + strip * (place + 1)
        points, x = [(left, float(base))], left
        for value, run in groupby(one.values[:-1]):
            y = base - (strip - 3) * value / most
            points += [(x, y), (x := x + (right - left) * len(list(run)) / steps, y)]
        parts.append(
            _player(
                one,
                _line("zero", left, base, right, base),
                f'<polygon points="{_points([*points, (right, base)])}"/>',
                _text("name", 0, base - 7, _label(one, game.series)),
                _text("name", WIDTH, base - 7, str(one.values[-1]), "end"),
            )
        )
    told = ", ".join(f"{one.name} {one.values[-1]}" for one in game.series)
    return _svg(
        f"{game.unit.capitalize()} through game {game.number}. {told}", bottom + _BOTTOM, parts
    )


def faces_chart(dice: DiceFairness) -> str:
    """Draws a bar for each face, with a mark where fair dice would bring it."""
    base, tallest = 118, 96
    scale = tallest / max(1, *(max(count.seen, count.expected) for count in dice.faces))
    slot = WIDTH / len(dice.faces)
    parts = []
    for place, count in enumerate(dice.faces):
        x, top, fair = (
            slot * (place + 0.5),
            base - count.seen * scale,
            base - count.expected * scale,
        )
        parts += [
            f'<rect class="bar" x="{x - 16:.1f}" y="{top:.1f}" width="32" '
            f'height="{base - top:.1f}" rx="2"/>',
            _line("fair", x - 22, fair, x + 22, fair),
            _text("figure", x, min(top, fair) - 9, str(count.seen), "middle"),
            _text("figure", x, base + 13, count.face, "middle"),
        ]
    parts.append(_line("zero", 0, base, WIDTH, base))
    told = ", ".join(f"{count.face}: {count.seen}" for count in dice.faces)
    return _svg(f"Faces thrown. {told}", base + 24, parts)


def _steps_axis(steps: int, left: float, right: float, y: float) -> list[str]:
    return [
        _text("axis", left + (right - left) * step / steps, y + 14, str(step or "Start"), "middle")
        for step in _ticks(0, steps, most=6)
        if step <= steps
    ]


def _player(series: Series, *parts: str) -> str:
    kind = f"player c{series.colour % COLOURS}{' dashed' if series.colour // COLOURS % 2 else ''}"
    return f'<g class="{kind}"><title>{_escaped(series.name)}</title>{"".join(parts)}</g>'


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _labels_width(series: Sequence[Series]) -> float:
    return _LETTER * (max(len(letters(_label(one, series))) for one in series) + 0.5)


def _label(one: Series, among: Sequence[Series]) -> str:
    names = [other.name for other in among]
    return cut_to_fit(one.name, lambda short: len(letters(short)) <= _LONGEST_LABEL, names)


def _ticks(low: int, high: int, most: int = 5) -> list[int]:
    """Picks round numbers that span the range."""
    power = 10 ** max(0, math.floor(math.log10((high - low) / most)))
    step = next(power * times for times in (1, 2, 5, 10) if power * times * most >= high - low)
    return list(range(low // step * step, high + step, step))


def _spread(rows: Sequence[float], lowest: float) -> list[float]:
    """Moves labels just enough not to overlap, and returns them top first."""
    spread = list(rows)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + _ROW)
    for index in reversed(range(len(spread))):
        lowest = spread[index] = min(spread[index], lowest)
        lowest -= _ROW
    return spread


def _line(kind: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{kind}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _text(kind: str, x: float, middle: float, words: str, anchor: str = "start") -> str:
    place = f'x="{x:.1f}" y="{middle + 4:.1f}" text-anchor="{anchor}"'
    return f'<text class="{kind}" {place}>{_escaped(words)}</text>'


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text))


def _svg(label: str, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg class="chart" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        f'role="img" aria-label="{_escaped(label)}">{"".join(parts)}</svg>'
    )
