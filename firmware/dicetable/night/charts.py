"""The night's charts as SVG, for the phone page and the page to take home.

They are drawn for a width of 360 and scale up. They hold no script and no style attribute: a page
that shows them includes `stylesheet()`, and may set its `--chart-*` variables.
"""

import math
from collections.abc import Callable, Sequence
from html import escape
from importlib.resources import files

from dicetable.night.fairness import DiceFairness
from dicetable.night.money import format_amount
from dicetable.night.story import GameStory, Series, Story

WIDTH = 360
COLOURS = 8
"""More cannot be told apart, so the ninth player's line is the first's, dashed."""

_TOP, _BOTTOM = 12, 26
_ROW = 15
"""The height of a label."""
_LETTER = 6.9
"""A generous width for one of its letters."""
_LONGEST_LABEL = 11


def stylesheet() -> str:
    return files(__package__).joinpath("pages/charts.css").read_text(encoding="utf-8")


def running_chart(story: Story) -> str:
    """Each player's result after each game. Empty until a game has been finished."""

    def figure(value: int) -> str:
        if story.staked:
            return format_amount(value, story.currency, signed=True)
        return f"{value:+}" if value else "0"

    return _lines("Running results", story.running, figure, height=190)


def game_chart(game: GameStory) -> str:
    """Each player's chips, rounds or dice after each move. Empty until there is one."""
    title = f"{game.unit.capitalize()} through game {game.number}"
    return _lines(title, game.series, str, height=110)


def faces_chart(dice: DiceFairness) -> str:
    """A bar for each face, with a mark where fair dice would bring it."""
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


def _lines(title: str, series: Sequence[Series], figure: Callable[[int], str], height: int) -> str:
    if not series or len(series[0].values) < 2:
        return ""
    series = sorted(series, key=lambda one: -one.values[-1])
    values = [value for one in series for value in one.values]
    ticks = _ticks(min(0, *values), max(1, *values))
    steps = len(series[0].values) - 1
    height = max(height, _ROW * len(series))
    left = 6 + _LETTER * max(len(figure(tick)) for tick in ticks)
    right = WIDTH - 20 - _LETTER * max(len(_label(one.name)) + 0.5 for one in series)

    def x(index: int) -> float:
        return left + (right - left) * index / steps

    def y(value: int) -> float:
        return _TOP + height * (ticks[-1] - value) / (ticks[-1] - ticks[0])

    parts = []
    for tick in ticks:
        parts.append(_line("grid" if tick else "zero", left, y(tick), right, y(tick)))
        parts.append(_text("axis", left - 5, y(tick), figure(tick), "end"))
    below = _TOP + height + 15
    for index in _ticks(0, steps, most=6):
        if index <= steps:
            parts.append(_text("axis", x(index), below, str(index or "Start"), "middle"))
    rows = _spread([y(one.values[-1]) for one in series], _TOP + height)
    # The leader is drawn last, and so on top.
    for one, row in reversed(list(zip(series, rows, strict=True))):
        points = [(x(index), y(value)) for index, value in enumerate(one.values)]
        parts.append(_player(one, points, row))
    told = ", ".join(f"{one.name} {figure(one.values[-1])}" for one in series)
    return _svg(f"{title}. {told}", _TOP + height + _BOTTOM, parts)


def _player(series: Series, points: Sequence[tuple[float, float]], row: float) -> str:
    dashed = " dashed" if series.colour // COLOURS % 2 else ""
    # A point in the middle of a level run adds nothing but bytes.
    corners = [
        f"{x:.1f},{y:.1f}"
        for index, (x, y) in enumerate(points)
        if not (0 < index < len(points) - 1 and points[index - 1][1] == y == points[index + 1][1])
    ]
    x, y = points[-1]
    return (
        f'<g class="player c{series.colour % COLOURS}{dashed}"><title>{escape(series.name)}</title>'
        f'<polyline points="{" ".join(corners)}"/>{_line("leader", x, y, x + 14, row)}'
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3"/>'
        f"{_text('name', x + 17, row, _label(series.name))}</g>"
    )


def _label(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"


def _ticks(low: int, high: int, most: int = 5) -> list[int]:
    """Round numbers that span the range."""
    power = 10 ** max(0, math.floor(math.log10((high - low) / most)))
    step = next(power * times for times in (1, 2, 5, 10) if power * times * most >= high - low)
    return list(range(low // step * step, high + step, step))


def _spread(rows: Sequence[float], lowest: float) -> list[float]:
    """Labels, top first, moved just enough not to overlap."""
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
    return f'<text class="{kind}" {place}>{escape(words)}</text>'


def _svg(label: str, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg class="chart" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        f'role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>'
    )
