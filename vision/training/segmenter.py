"""Makes the watcher's network: `cd vision && python -m training.segmenter PHOTOS`."""

import argparse
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import choice, choices, randint, uniform
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from dicetable_vision.recognition.network import MODELS
from dicetable_vision.watcher.segmenter import CELL_PIXELS, LEVELS, MID_LEVEL, Part, with_change
from training import camera, paint
from training.fit import fit
from training.networks import SegmenterNet
from training.paint import Array, chance, log_uniform
from training.pasted_pairs import PastedPairs
from training.pasting import pick
from training.props import render_props
from training.traced_pairs import handling_pairs, throwing_pairs

SIDE = 96
PASTED_PAIRS = 9000


class Course(NamedTuple):
    """One run of training, which carries on from the one before."""

    steps: int
    rate: float
    mix: tuple[float, float, float]
    """The shares of pasted pairs, of traced throwing, and of traced handling."""
    weights: tuple[float, ...]
    """How much a mistake about each `Part` costs. Dice are small, so at first they count most."""


COURSES = (
    Course(14000, 0.025, (0.35, 0.65, 0), (1, 1, 1.5, 4, 6)),
    Course(8000, 0.01, (0.25, 0.4, 0.35), (1, 1.3, 1.3, 2.5, 2.5)),
)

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
    picture = (with_change(view, *greys).astype(np.float32) - MID_LEVEL) / LEVELS
    return (picture[::-1], wanted[:, ::-1]) if chance(0.5) else (picture, wanted)


def _any_example(piles: Sequence[Array], shares: Sequence[float]) -> tuple[Array, Array]:
    return example(pick(choices(piles, shares)[0]))


def _through_a_camera(before: Array, view: Array) -> tuple[Array, Array]:
    """Gives both frames one colour cast, but each its own exposure and noise."""
    colours, noise = camera.colour_matrix(any_hue=chance(0.4)), log_uniform(0.3, 5)
    gain = log_uniform(0.6, 1.6) if chance(0.05) else uniform(0.96, 1.04)
    before, view = cv2.transform(before, colours * gain), cv2.transform(view, colours)
    return camera.grainy(before, noise), camera.grainy(view, noise)


def loss(costs: tuple[float, ...], output: Tensor, wanted: Tensor) -> Tensor:
    """Returns the cross entropy, with each cell weighted by what it shows."""
    weights = (wanted * torch.tensor(costs)[:, None, None]).sum(1)
    return (functional.cross_entropy(output, wanted, reduction="none") * weights).mean()


def _kept(path: Path, make: Callable[[], Array]) -> Array:
    """Makes an array only if an earlier run has not left it."""
    if not path.exists():
        np.save(path, make())
    return np.asarray(np.load(path, mmap_mode="r"))


def pasted_pairs(photos: Path) -> Array:
    paint.seed(0)
    maker = PastedPairs(photos, render_props(photos, 3600))
    return np.array([maker.pair() for _ in range(PASTED_PAIRS)])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.segmenter", description=__doc__)
    parser.add_argument("photos", type=Path, help="the training photos: see docs/model-card.md")
    parser.add_argument("--work", type=Path, default=Path("build/segmenter"), help="takes 5 GB")
    parser.add_argument("--out", type=Path, default=MODELS, help="where the ONNX file goes")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    piles = (
        _kept(args.work / "pasted.npy", lambda: pasted_pairs(args.photos)),
        _kept(args.work / "throwing.npy", throwing_pairs),
        _kept(args.work / "handling.npy", handling_pairs),
    )
    torch.manual_seed(1)
    network = SegmenterNet()
    for number, course in enumerate(COURSES, 1):
        saved = args.work / f"segmenter-{number}"
        if saved.with_suffix(".done").exists():
            network.load_state_dict(torch.load(saved.with_suffix(".pt")))
            continue
        paint.seed(number)
        fit(
            network,
            partial(_any_example, piles, course.mix),
            partial(loss, course.weights),
            batch=32,
            steps=course.steps,
            rate=course.rate,
            saved=saved,
        )
        saved.with_suffix(".done").touch()
    shutil.copyfile(saved.with_suffix(".onnx"), args.out / "segmenter.onnx")


if __name__ == "__main__":
    main()
