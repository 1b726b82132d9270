"""Finds where dice may lie, whatever is on their faces."""

import math
from pathlib import Path
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from dicetable_vision.cutting import OUTSIDE, Array, Place, resized
from dicetable_vision.network import MODELS, Network

CELL = 8
"""The network answers once for each square of this many pixels."""
UNIT = 24
"""The box, in pixels, that the network's sizes are relative to."""
SIZES = (9, 88)
"""The boxes that one pass can find, in pixels."""
COARSE_SIZE = 14
"""Below this many pixels touching dice run together, so they are left to a closer pass."""
EASY_SIZE = 40
"""A pass that sees a die at up to this many pixels needs no help from a coarser one."""
BEST_SIZE = 28
"""Where passes overlap, the one that sees a die nearest this many pixels counts most."""
PASSES = (320, 176, 96, 48)
"""The picture's long side in each pass, in pixels: dice from 3% of it to close-ups."""
SMALL_SIZE = 16
"""Dice that come out smaller than this many pixels earn a closer pass."""
CLOSE_SIZE = 24
"""The box, in pixels, that the closer pass aims for."""
CLOSEST_PASS = 800
"""The long side of the closest pass, in pixels, which bounds time and memory."""
TRAY_SIZE = 19
"""The box, in pixels, where the size is known: the least that keeps touching dice apart."""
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


class Detector:
    def __init__(self, model: Path = MODELS / "detector.onnx") -> None:
        # cv2.dnn sets itself up anew whenever its input changes shape, so each pass has its own.
        self._passes = {side: Network(model) for side in PASSES}
        self._fitted = Network(model)

    def find(self, picture: Array, die_size: float | None = None) -> list[Candidate]:
        """Likeliest first. Knowing `die_size`, in pixels, saves all passes but one."""
        if die_size:
            return _gather(self._fitted_pass(picture, TRAY_SIZE / die_size))
        longest = max(picture.shape[:2])
        votes: list[Array] = []
        copy = picture
        sides = [side for side in PASSES if side <= 1.3 * longest] or [PASSES[-1]]
        for side in sides:
            copy = _scaled(copy, side)
            smallest = COARSE_SIZE if votes else SIZES[0]
            votes.append(_votes(self._passes[side], copy, picture, smallest))
            for finer, finer_side in zip(votes[:-1], sides, strict=False):
                votes[-1] = _unsettled(votes[-1], finer, EASY_SIZE * longest / finer_side)
        found = _gather(np.vstack(votes))
        sizes = [candidate.place.size for candidate in found if candidate.score > 0.5]
        usual = median(sizes) if sizes else 1
        if usual * PASSES[0] / longest >= SMALL_SIZE or longest <= PASSES[0]:
            return found
        closer = self._fitted_pass(picture, min(CLOSE_SIZE / usual, 1.5))
        clear = votes[0][votes[0][:, 2:4].min(1) * PASSES[0] / longest > 2 * SMALL_SIZE]
        return _gather(
            np.vstack([closer, _unsettled(np.vstack([clear, *votes[1:]]), closer, longest)])
        )

    def _fitted_pass(self, picture: Array, scale: float) -> Array:
        copy = _scaled(picture, min(max(picture.shape[:2]) * scale, CLOSEST_PASS))
        return _votes(self._fitted, copy, picture, SIZES[0])


def _scaled(picture: Array, long_side: float) -> Array:
    height, width = picture.shape[:2]
    scale = long_side / max(height, width)
    return resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))


def _votes(network: Network, copy: Array, picture: Array, smallest: float) -> Array:
    """A row for each cell of `copy` that sees a die: its box in `picture`, score and weight."""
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
    usable = (sizes > smallest) & (sizes < SIZES[1])
    return np.asarray(np.column_stack((boxes, scores, weights))[usable])


def _unsettled(votes: Array, finer: Array, largest: float) -> Array:
    """Drops the votes for dice that a finer pass has found, lest they merge two that touch."""
    sure = finer[(finer[:, 4] > 0.8) & (finer[:, 2:4].max(1) <= largest)]
    inside = (np.abs(votes[:, None, :2] - sure[:, :2]) < 0.6 * sure[:, 2:4]).all(2)
    alike = (votes[:, None, 2:4] < 2 * sure[:, 2:4]).all(2)
    return np.asarray(votes[~(inside & alike).any(1)])


def _gather(votes: Array) -> list[Candidate]:
    """Merges the votes for each die into one box."""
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
