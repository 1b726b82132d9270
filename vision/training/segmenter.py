"""Makes the watcher's network: `cd vision && python -m training.segmenter PHOTOS`."""

import multiprocessing
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import choice, randint, uniform

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from dicetable_vision.watcher.segmenter import CELL_PIXELS, LEVELS, MID_LEVEL, Part, with_change
from training import camera, paint
from training.fit import command_line, fit, kept
from training.networks import SegmenterNet
from training.paint import Array, chance, log_uniform
from training.pasted_pairs import PastedPairs
from training.pasting import pick
from training.props import render_props
from training.traced_pairs import traced_pairs

SIDE = 112
EVENINGS, PASTED_PILES, PAIRS_A_PILE = 26, 15, 900
PASTED_SHARE = 0.3
STEPS, BATCH, RATE = 60_000, 24, 0.012
COSTS = (1, 1.2, 1.5, 3, 4, 1.2)
"""How much a mistake about each `Part` costs. Dice are small, so they count most."""

_LEVELS = ((np.arange(256) - MID_LEVEL) / LEVELS).astype(np.float16)
"""Half floats are exact here, and quicker to hand from one process to another."""
_ONE_HOT = np.eye(len(Part), dtype=np.float32)[:, 1:]


def example(pair: Array) -> tuple[Array, Array]:
    """Returns a random tile of a pair through a random camera, and each cell's parts."""
    height, width = pair.shape[:2]
    middle = (width * uniform(0.3, 0.7), height * uniform(0.3, 0.7))
    degrees = uniform(0, 360) if chance(0.3) else 90 * randint(0, 3)
    matrix: Array = cv2.getRotationMatrix2D(middle, degrees, log_uniform(0.55, 1.15))
    matrix[:, 2] += np.subtract(SIDE / 2, middle)
    jolted = matrix.copy()
    jolted[:, 2] += np.random.standard_normal(2) * choice((0, 0, 0, 0.15, 0.4, 1.2))

    def tile(channels: slice, warp: Array) -> Array:
        picture = np.ascontiguousarray(pair[..., channels])
        return cv2.warpAffine(picture, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)

    before, view = _through_a_camera(tile(slice(0, 3), jolted), tile(slice(3, 6), matrix))
    parts: Array = cv2.warpAffine(
        np.ascontiguousarray(pair[..., 6]),
        matrix,
        (SIDE, SIDE),
        flags=cv2.INTER_NEAREST,
        borderMode=cv2.BORDER_REFLECT,
    )
    cells = (SIDE // CELL_PIXELS,) * 2
    shares = cv2.resize(_ONE_HOT.take(parts, 0), cells, interpolation=cv2.INTER_AREA)
    wanted = np.dstack((1 - shares.sum(2), shares)).transpose(2, 0, 1)
    greys = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (view, before))
    picture = _LEVELS.take(with_change(view, *greys))
    return (picture[::-1], wanted[:, ::-1]) if chance(0.5) else (picture, wanted)


def _any_example(pasted: Sequence[Array], traced: Sequence[Array]) -> tuple[Array, Array]:
    return example(pick(choice(pasted if chance(PASTED_SHARE) else traced)))


def _through_a_camera(before: Array, view: Array) -> tuple[Array, Array]:
    """Gives both frames one colour cast, but each its own exposure and noise."""
    colours, noise = camera.colour_matrix(any_hue=chance(0.4)), log_uniform(0.3, 5)
    gain = log_uniform(0.6, 1.6) if chance(0.05) else uniform(0.96, 1.04)
    before, view = cv2.transform(before, colours * gain), cv2.transform(view, colours)
    return camera.grainy(before, noise), camera.grainy(view, noise)


def loss(output: Tensor, wanted: Tensor) -> Tensor:
    """Returns the cross entropy, with each cell weighted by what it shows."""
    weights = (wanted * wanted.new_tensor(COSTS)[:, None, None]).sum(1)
    return (functional.cross_entropy(output, wanted, reduction="none") * weights).mean()


def pasted_pairs(photos: Path, number: int) -> Array:
    paint.seed(number)
    maker = PastedPairs(photos, render_props(photos, 1200))
    return np.array([maker.pair() for _ in range(PAIRS_A_PILE)])


def _make(path: Path, make: Callable[[], Array]) -> None:
    cv2.setNumThreads(1)
    kept(path, make)


def main() -> None:
    args = command_line("segmenter", __doc__, gigabytes=6)
    pasted = [
        (args.work / f"pasted-{n}.npy", partial(pasted_pairs, args.photos, n))
        for n in range(PASTED_PILES)
    ]
    traced = [(args.work / f"traced-{n}.npy", partial(traced_pairs, n)) for n in range(EVENINGS)]
    with multiprocessing.Pool() as pool:
        pool.starmap(_make, pasted + traced, chunksize=1)
    torch.manual_seed(1)
    paint.seed(1)
    examples = partial(_any_example, *([kept(*pile) for pile in each] for each in (pasted, traced)))
    saved = args.work / "segmenter"
    fit(SegmenterNet(), examples, loss, batch=BATCH, steps=STEPS, rate=RATE, saved=saved)
    shutil.copyfile(saved.with_suffix(".onnx"), args.out / "segmenter.onnx")


if __name__ == "__main__":
    main()
