"""Sorts what is in the tray into hands, which reach in from outside, and loose things."""

from dataclasses import dataclass

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.viewport import Viewport, Window

# Areas are in boxes of a die, and distances in its sides.
SMALLEST_DIE = 0.2
"""A die of nearly the felt's colour shows little more than its marks."""
SMALLEST_HAND = 1.7
"""At the tray's edge: more than a die against the wall, with its shadow."""
LARGEST_HEAP = 7.0
"""Anywhere: more than five dice that touch, so a cup, or a hand whose sleeve does not show."""
EDGE = 0.9
"""From the edge of the tray's area. Over a wooden rim or table, a hand may not show at all."""
SAME_HAND_SHARE = 0.4
"""Of a small thing at the edge. If this much was hand a frame ago, it is the fingertips."""


@dataclass(frozen=True)
class Blobs:
    hands: Frame
    """A mask of hands, and of whatever else is large or touches one."""
    loose: tuple[Window, ...]
    """The things in the tray's area that may be dice."""
    has_hand: bool = False


def sort_blobs(things: Frame, viewport: Viewport, hands_before: Frame | None = None) -> Blobs:
    if not cv2.countNonZero(things):
        return Blobs(things, ())
    count, labels, stats, _ = cv2.connectedComponentsWithStats(things, ltype=cv2.CV_16U)
    hands, loose = np.zeros_like(things), []
    floor, inner = viewport.floor(), viewport.floor(EDGE)
    for label in range(1, count):
        left, top, across, down, pixels = stats[label].tolist()
        area = pixels / viewport.die_side**2
        if area < SMALLEST_DIE:
            continue
        window = slice(top, top + down), slice(left, left + across)
        blob = labels[window] == label
        at_edge = not _contains(inner, window)
        was_hand = 0 if hands_before is None else np.count_nonzero(hands_before[window] & blob)
        fingertips = was_hand >= SAME_HAND_SHARE * pixels
        if area >= LARGEST_HEAP or (at_edge and (area >= SMALLEST_HAND or fingertips)):
            hands[window] |= blob
        elif _overlap(floor, window):
            loose.append(window)
    return Blobs(hands, tuple(loose), bool(hands.any()))


def _contains(outer: Window, inner: Window) -> bool:
    return all(a.start <= b.start and b.stop <= a.stop for a, b in zip(outer, inner, strict=True))


def _overlap(one: Window, other: Window) -> bool:
    return all(a.start < b.stop and b.start < a.stop for a, b in zip(one, other, strict=True))
