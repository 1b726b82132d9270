"""The emblems on the awards' medals. Each is one outline, so a page and a picture draw it alike."""

from math import cos, pi, sin
from typing import Literal

Emblem = Literal[
    "arrow", "bolt", "clover", "crown", "cup", "flag", "flame", "gem", "heart", "shield", "star"
]
Outline = list[tuple[float, float]]

SIDE = 24
"""The side of the square that an outline lies in."""
_TURN = [step * pi / 32 for step in range(64)]


def _corners(numbers: str) -> Outline:
    values = [float(number) for number in numbers.split()]
    return list(zip(values[::2], values[1::2], strict=True))


def _mirrored(numbers: str) -> Outline:
    """A whole outline, from its left half."""
    left = _corners(numbers)
    return left + [(SIDE - x, y) for x, y in reversed(left)]


def _around(radii: list[float]) -> Outline:
    """An outline from its distances to the centre, clockwise from the top."""
    angles = (2 * pi * step / len(radii) for step in range(len(radii)))
    return [(12 + r * sin(a), 12 - r * cos(a)) for r, a in zip(radii, angles, strict=True)]


OUTLINES: dict[Emblem, Outline] = {
    "arrow": _mirrored("12 1.5 3 12 8.5 12 8.5 22 12 22"),
    "bolt": _corners("14.5 1 4.5 13.5 11 13.5 9 23 19.5 9.8 13 9.8"),
    "clover": _around([2 + 10 * abs(sin(2 * angle)) ** 0.45 for angle in _TURN]),
    "crown": _mirrored("12 3 7.6 11 1.8 6.2 3.8 19.5 12 19.5"),
    "cup": _mirrored(
        "12 3 6.5 3 6.5 4.6 2 4.6 2.6 9.2 4.6 11.4 7.6 12.4 9 14 10.8 14.8 10.8 18 7.5 19 7 21.5 "
        "12 21.5"
    ),
    "flag": _corners("5 2 7.2 2 7.2 3.4 21 3.4 17.5 8.4 21 13.4 7.2 13.4 7.2 22 5 22"),
    "flame": _corners(
        "11.5 1 14.6 4.4 15.8 8 15.6 10.6 17.2 9.6 18 7.6 19.8 11.4 20 15.4 18.6 19.2 15.6 21.8 "
        "12 22.6 8.4 21.8 5.4 19.2 4 15.4 4.8 11.6 7.4 8.2 10.4 4.8"
    ),
    "gem": _mirrored("12 4 6.5 4 1.8 10 12 22"),
    "heart": [
        (12 + 10 * sin(t) ** 3, 11 - 8.1 * cos(t) + 3.1 * cos(2 * t) + 1.3 * cos(3 * t))
        for t in _TURN
    ],
    "shield": _mirrored("12 1.8 3.6 5 3.6 12 4.8 16 7.8 19.8 12 22.4"),
    "star": [(x, y + 0.8) for x, y in _around([11.5, 4.8] * 5)],
}


def svg_points(emblem: Emblem) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in OUTLINES[emblem])
