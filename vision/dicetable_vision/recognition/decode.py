"""What the detector's network says about one picture, and how that becomes boxes.

Each cell that sees a die casts a vote: a row of x, y, width, height, score and weight.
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
SMALLEST, LARGEST = 9, 88
"""The boxes that the network can find, in pixels."""
BEST_SIZE = 28
"""Votes count most from the pass that sees a die nearest this many pixels."""
SAME_SIZE = 0.35
"""Votes whose log sizes differ by more than this are rival boxes, for the classifier to judge."""
FAINTEST = 0.06
"""Scores below this are not worth the classifier's time."""
MOST_CANDIDATES = 80
"""Well over the 30 dice that can be read, and a bound on the time a busy picture takes."""


class Candidate(NamedTuple):
    place: Place
    score: float


def network_input(picture: Array) -> Array:
    return (picture.astype(np.float32) - OUTSIDE) / 64


def poll(network: Network, copy: Array, picture: Array, smallest: float = SMALLEST) -> Array:
    """The votes on a resized `copy`, in the pixels of `picture`."""
    height, width = copy.shape[:2]
    # The network halves the picture four times.
    across, down = -width % 16, -height % 16
    left, top = across // 2, down // 2
    padded = cv2.copyMakeBorder(
        copy, top, down - top, left, across - left, cv2.BORDER_CONSTANT, value=(OUTSIDE,) * 3
    )
    answer = network.run(network_input(padded))
    rows, columns = np.nonzero(answer[0] > math.log(FAINTEST / (1 - FAINTEST)))
    logits, right, below, wide, high = answer[:, rows, columns]
    sizes, scores = UNIT * np.exp((wide + high) / 2), 1 / (1 + np.exp(-logits))
    boxes = np.stack(
        (
            (columns + 0.5) * CELL + right * sizes - left,
            (rows + 0.5) * CELL + below * sizes - top,
            UNIT * np.exp(wide),
            UNIT * np.exp(high),
        ),
        axis=1,
    ) * np.tile((picture.shape[1] / width, picture.shape[0] / height), 2)
    weights = scores**2 * np.exp(-2 * np.log(sizes / BEST_SIZE) ** 2)
    usable = (sizes > smallest) & (sizes < LARGEST)
    return np.asarray(np.column_stack((boxes, scores, weights))[usable])


def unsettled(votes: Array, finer: Array, largest: float = math.inf) -> Array:
    """Drops the votes for dice that a finer pass has found, lest they merge two that touch."""
    sure = finer[(finer[:, 4] > 0.8) & (finer[:, 2:4].max(1) <= largest)]
    inside = (np.abs(votes[:, None, :2] - sure[:, :2]) < 0.6 * sure[:, 2:4]).all(2)
    alike = (votes[:, None, 2:4] < 2 * sure[:, 2:4]).all(2)
    return np.asarray(votes[~(inside & alike).any(1)])


def gather(votes: Array) -> list[Candidate]:
    """Merges the votes for each die into one box. The likeliest comes first."""
    votes = votes[np.argsort(-votes[:, 5])]
    found: list[Candidate] = []
    while len(votes) and len(found) < MOST_CANDIDATES:
        sizes = np.sqrt(votes[:, 2] * votes[:, 3])
        apart = np.hypot(*((votes[:, :2] - votes[0, :2]) / votes[0, 2:4]).T)
        same = (apart < 0.4) & (np.abs(np.log(sizes / sizes[0])) < SAME_SIZE)
        weights = votes[same, 5]
        box = weights @ votes[same, :4] / weights.sum()
        found.append(Candidate(Place(*box.tolist()), float(votes[same, 4].max())))
        votes = votes[~same]
    return sorted(found, key=lambda candidate: -candidate.score)
