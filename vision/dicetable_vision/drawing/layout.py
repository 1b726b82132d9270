"""Where drawn dice lie."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dicetable_vision.reading import VisionError

DIE_SIDE = 1 / 13
"""Of the picture's width."""

_ASPECT = 3 / 4
_ACROSS = (0.15, 0.85)
_DOWN = (0.19, 0.81)
"""Where a centre may lie, for the die to be clear of the walls."""
_GAPS = (1.9, 1.5)
"""Die sides between centres: roomy if possible, and never less than corner to corner."""
_TRIES = 400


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


def _free_spot(rng: random.Random, taken: Sequence[DrawnDie]) -> tuple[float, float]:
    for gap in _GAPS:
        for _ in range(_TRIES):
            x, y = rng.uniform(*_ACROSS), rng.uniform(*_DOWN)
            distances = (math.hypot(x - die.x, (y - die.y) * _ASPECT) for die in taken)
            if all(distance > gap * DIE_SIDE for distance in distances):
                return x, y
    raise VisionError(f"the tray is full with {len(taken)} dice: take some out")
