"""Finds where dice may lie, whatever is on their faces, in passes at several scales."""

import math
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from dicetable_vision.recognition.decode import (
    SAME_SIZE,
    SMALLEST,
    BoxCandidate,
    merge,
    not_yet_found,
    propose,
)
from dicetable_vision.recognition.network import MODELS, Network
from dicetable_vision.recognition.preprocess import Array, Place, cut, resized

# All of these are in pixels of the copy that the network sees.
PASSES = (320, 176, 96, 48)
"""The picture's long side in each pass: dice from 3% of it to close-ups."""
COARSE_SIZE = 14
"""Touching dice that are smaller than this run together, so they are left to a finer pass."""
EASY_SIZE = 40
"""A pass that sees a die at up to this size needs no help from a coarser one."""
SMALL_SIZE = 16
"""Dice that come out smaller than this earn a closer pass."""
CLOSE_SIZE = 24
"""The box that the closer pass aims for."""
CLOSEST_PASS = 800
"""The long side of the closest pass, which bounds time and memory."""
TRAY_SIZE = 19
"""The box that dice of a known size are scaled to: the least that keeps touching ones apart."""
WINDOW = 112
"""The side of a pass over one die alone."""
CONVINCING = 0.97
"""With a score this high in the finest pass, the picture is no close-up: two passes will do."""
LIKELY = 0.5
"""The score from which a box is taken for a die's."""


class Detector:
    def __init__(self, model: Path = MODELS / "detector.onnx") -> None:
        # cv2.dnn sets itself up anew whenever its input changes shape, so each pass has its own.
        self._passes: dict[int, Network] = defaultdict(partial(Network, model))
        self._fitted, self._window = Network(model), Network(model)

    def find(
        self, picture: Array, die_size: float | None = None, *, any_size: bool = False
    ) -> list[BoxCandidate]:
        """Return candidates, likeliest first.

        Knowing `die_size`, in pixels, saves all passes but one. With `any_size`, it only spares
        an empty tray the search for tiny dice, which is by far the slowest.
        """
        networks = self._passes
        if die_size:
            # The other passes are rare here, and not worth 13 MB of networks of their own.
            self._passes.clear()
            networks = dict.fromkeys(PASSES, self._fitted)
            if not any_size:
                return merge(self._fitted_pass(picture, TRAY_SIZE / die_size))
        longest, proposals = max(picture.shape[:2]), _every_pass(networks, picture)
        found = merge(np.vstack(proposals))
        sizes = [candidate.place.size for candidate in found if candidate.score > LIKELY]
        usual, small = median(sizes or [die_size or 1]), SMALL_SIZE * longest / PASSES[0]
        if usual >= small or longest <= PASSES[0]:
            return found
        closer = self._fitted_pass(picture, min(CLOSE_SIZE / usual, 1.5))
        larger = np.vstack([proposals[0][proposals[0][:, 2:4].min(1) > 2 * small], *proposals[1:]])
        return merge(np.vstack([closer, not_yet_found(larger, closer)]))

    def refine(self, picture: Array, rough: Place) -> Place:
        """Return a better box from a pass over that die alone, or else `rough`."""
        square, scale = rough._replace(width=rough.size, height=rough.size), rough.size / EASY_SIZE
        window = cut(picture, square, WINDOW / EASY_SIZE, WINDOW)
        for place, score in merge(propose(self._window, window, window)):
            right, below = place.x - WINDOW / 2, place.y - WINDOW / 2
            central = math.hypot(right, below) < 0.3 * EASY_SIZE
            if score > LIKELY and central and abs(math.log(place.size / EASY_SIZE)) < SAME_SIZE:
                x, y = rough.x + right * scale, rough.y + below * scale
                return Place(x, y, place.width * scale, place.height * scale)
        return rough

    def _fitted_pass(self, picture: Array, scale: float) -> Array:
        copy = _scaled(picture, min(max(picture.shape[:2]) * scale, CLOSEST_PASS))
        return propose(self._fitted, copy, picture)


def _every_pass(networks: dict[int, Network], picture: Array) -> list[Array]:
    longest, copy = max(picture.shape[:2]), picture
    passes: dict[int, Array] = {}
    for side in [side for side in PASSES if side <= 1.3 * longest] or [PASSES[-1]]:
        copy = _scaled(copy, side)
        proposals = propose(networks[side], copy, picture, COARSE_SIZE if passes else SMALLEST)
        for finer_side, finer in passes.items():
            proposals = not_yet_found(proposals, finer, EASY_SIZE * longest / finer_side)
        passes[side] = proposals
        if tuple(passes) == PASSES[:2] and any(passes[PASSES[0]][:, 4] > CONVINCING):
            break
    return list(passes.values())


def _scaled(picture: Array, long_side: float) -> Array:
    height, width = picture.shape[:2]
    scale = long_side / max(height, width)
    return resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))
