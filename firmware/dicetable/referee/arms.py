"""Tells whether two throws were one person's, by the side of the tray that the arm came from.

One person's arm strays by some 30 degrees with the grip and the reach, so between neighbours who
sit close there is often no telling.
"""

import cmath
import math
from collections.abc import Iterable
from typing import Literal

from dicetable.referee.throws import Arrived
from dicetable_vision.reading import LIKELY

SAME_ARM_DEGREES, OTHER_ARM_DEGREES = 10, 75
"""Arms whose sides are between these angles apart may be anybody's."""

Arm = Literal["same", "other", "unknown"]


def compare_arms(some: Iterable[Arrived], others: Iterable[Arrived]) -> Arm:
    one, other = _side(some), _side(others)
    if not (one and other):
        return "unknown"
    apart = abs(math.degrees(cmath.phase(one / other)))
    if apart <= SAME_ARM_DEGREES:
        return "same"
    return "other" if apart >= OTHER_ARM_DEGREES else "unknown"


def _side(dice: Iterable[Arrived]) -> complex:
    """Returns the sum of the dice's sides as directions, which is 0 if none was seen."""
    sides = (each.arrival.side for each in dice if each.arrival.thrown >= LIKELY)
    return sum((cmath.rect(1, math.radians(side)) for side in sides if side is not None), 0j)
