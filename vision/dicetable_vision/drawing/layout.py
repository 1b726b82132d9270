"""Where drawn dice lie."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from dicetable_vision.reading import VisionError

DIE_SIDE = 1 / 13
"""A die's side, as a share of the picture's width."""

_ASPECT = 3 / 4
_ACROSS = (0.15, 0.85)
_DOWN = (0.19, 0.81)
"""Where a centre may lie, for the die to be clear of the walls."""
_GAPS = (1.9, 1.5)
"""The distances tried between centres, in die sides. The last is corner to corner."""
_TRIES = 400
_PLACES_ASIDE = 24


@dataclass(frozen=True)
class DrawnDie:
    face: str
    x: float
    y: float
    """The centre, in fractions of the picture."""
    angle: float
    """Degrees anticlockwise."""


def scatter(
    faces: Iterable[str], rng: random.Random, *, avoid: Sequence[DrawnDie] = ()
) -> list[DrawnDie]:
    """Dice with these faces, fallen at random, clear of each other and of those in `avoid`."""
    fallen: list[DrawnDie] = []
    for face in faces:
        x, y = _free_spot(rng, [*avoid, *fallen])
        fallen.append(DrawnDie(face, x, y, rng.uniform(0, 360)))
    return fallen


def aside(die: DrawnDie, *, avoid: Sequence[DrawnDie]) -> DrawnDie:
    """The die pushed to the nearest clear place along the far edge, or else along the near one."""
    left, right = _ACROSS
    row = [left + (right - left) * step / _PLACES_ASIDE for step in range(_PLACES_ASIDE + 1)]
    for y in _DOWN:
        for x in sorted(row, key=lambda x: abs(x - die.x)):
            if _is_clear(x, y, avoid, _GAPS[-1]):
                return replace(die, x=x, y=y)
    raise VisionError("there is no room along the tray's edges: take some dice out")


def _is_clear(x: float, y: float, taken: Sequence[DrawnDie], gap: float) -> bool:
    return all(math.hypot(x - die.x, (y - die.y) * _ASPECT) > gap * DIE_SIDE for die in taken)


def _free_spot(rng: random.Random, taken: Sequence[DrawnDie]) -> tuple[float, float]:
    for gap in _GAPS:
        for _ in range(_TRIES):
            x, y = rng.uniform(*_ACROSS), rng.uniform(*_DOWN)
            if _is_clear(x, y, taken, gap):
                return x, y
    raise VisionError(f"the tray is full with {len(taken)} dice: take some out")
