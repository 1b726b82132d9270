"""Decodes the detector network's output into boxes.

Each cell that sees a die proposes a box: a row of x, y, width, height, score and weight.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from dicetable_vision.recognition.network import Network
from dicetable_vision.recognition.preprocess import OUTSIDE, Array, Place

CELL = 8
"""The network answers once for each square of this many pixels."""
UNIT = 24
"""The box, in pixels, that the network's sizes are relative to."""
LEVELS = 64
"""The network is given each byte's distance from `OUTSIDE`, in steps of this many grey levels."""
SMALLEST, LARGEST = 9, 88
"""The boxes that the network can find, in pixels."""
BEST_SIZE = 28
"""Proposals count most from the pass that sees a die nearest this many pixels."""
SAME_SIZE = 0.35
"""Proposals whose log sizes differ by more are rivals, for the classifier to choose between."""
FAINTEST = 0.06
"""Scores below this are not worth the classifier's time."""
MOST_CANDIDATES = 80
"""The most candidates kept. It is well over 30 dice, and bounds the time for a busy picture."""
STRIDE = 16
"""The network halves the picture four times, so its sides must be multiples of this."""
MOST_PIXELS = 400 * 400
"""The most pixels in one run. Each takes 60 bytes, so a larger picture is cut into quarters."""
OVERLAP = 4 * STRIDE
"""How far each quarter reaches into the next: several of the small dice that need such a pass."""


class BoxCandidate(NamedTuple):
    place: Place
    score: float


def propose(network: Network, copy: Array, picture: Array, smallest: float = SMALLEST) -> Array:
    """Return the proposals for a resized `copy`, in the pixels of `picture`."""
    height, width = copy.shape[:2]
    across, down = -width % STRIDE, -height % STRIDE
    left, top = across // 2, down // 2
    padded = cv2.copyMakeBorder(
        copy, top, down - top, left, across - left, cv2.BORDER_CONSTANT, value=(OUTSIDE,) * 3
    )
    answer = _answer(network, padded)
    rows, columns = np.nonzero(answer[0] > math.log(FAINTEST / (1 - FAINTEST)))
    logits, right, below, wide, high = answer[:, rows, columns]
    sizes, scores = UNIT * np.exp((wide + high) / 2), 1 / (1 + np.exp(-logits))
    x_scale, y_scale = picture.shape[1] / width, picture.shape[0] / height
    proposals = np.array(
        (
            ((columns + 0.5) * CELL + right * sizes - left) * x_scale,
            ((rows + 0.5) * CELL + below * sizes - top) * y_scale,
            UNIT * x_scale * np.exp(wide),
            UNIT * y_scale * np.exp(high),
            scores,
            scores**2 * np.exp(-2 * np.log(sizes / BEST_SIZE) ** 2),
        )
    )
    return np.asarray(proposals.T[(sizes > smallest) & (sizes < LARGEST)])


def _answer(network: Network, picture: Array) -> Array:
    height, width = picture.shape[:2]
    if height * width <= MOST_PIXELS:
        return network.run(picture, OUTSIDE, LEVELS)
    quarters = [
        [
            network.run(picture[rows, columns], OUTSIDE, LEVELS)[:, own_rows, own_columns]
            for columns, own_columns in _halves(width)
        ]
        for rows, own_rows in _halves(height)
    ]
    return np.block(quarters)


def _halves(length: int) -> list[tuple[slice, slice]]:
    """Returns the pixels of two equal, overlapping parts, and the cells of each that count."""
    middle = length // (2 * STRIDE) * STRIDE
    second = max(0, middle - OVERLAP)
    return [
        (slice(length - second), slice(middle // CELL)),
        (slice(second, None), slice((middle - second) // CELL, None)),
    ]


def not_yet_found(proposals: Array, finer: Array, largest: float = math.inf) -> Array:
    """Drops the proposals for dice that a finer pass has found, lest they merge two that touch."""
    sure = finer[(finer[:, 4] > 0.8) & (finer[:, 2:4].max(1) <= largest)]
    inside = (np.abs(proposals[:, None, :2] - sure[:, :2]) < 0.6 * sure[:, 2:4]).all(2)
    alike = (proposals[:, None, 2:4] < 2 * sure[:, 2:4]).all(2)
    return np.asarray(proposals[~(inside & alike).any(1)])


def merge(proposals: Array) -> list[BoxCandidate]:
    """Merges the proposals for each die into one box. The likeliest comes first."""
    proposals = proposals[np.argsort(-proposals[:, 5])]
    found: list[BoxCandidate] = []
    while len(proposals) and len(found) < MOST_CANDIDATES:
        sizes = np.sqrt(proposals[:, 2] * proposals[:, 3])
        apart = np.hypot(*((proposals[:, :2] - proposals[0, :2]) / proposals[0, 2:4]).T)
        same = (apart < 0.4) & (np.abs(np.log(sizes / sizes[0])) < SAME_SIZE)
        weights = proposals[same, 5]
        box = weights @ proposals[same, :4] / weights.sum()
        found.append(BoxCandidate(Place(*box.tolist()), float(proposals[same, 4].max())))
        proposals = proposals[~same]
    return sorted(found, key=lambda candidate: -candidate.score)
