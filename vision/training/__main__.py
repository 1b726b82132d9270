"""Makes the shipped networks: `cd vision && python -m training PHOTOS`."""

import argparse
import multiprocessing
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dicetable_vision.recognition.network import MODELS
from training.stages import TrainingRound


class RoundSize(NamedTuple):
    dice: int
    detector_steps: int
    detector_rate: float
    classifier_steps: int
    classifier_rate: float


PLANS = (
    RoundSize(24000, 3500, 0.03, 1700, 0.035),
    RoundSize(80000, 21000, 0.018, 10000, 0.025),
    RoundSize(100000, 32000, 0.01, 15500, 0.015),
)


def _side_by_side(*steps: Callable[[], None]) -> None:
    """Runs each job in a fresh process, so that no job's random state reaches another."""
    with ProcessPoolExecutor(
        2, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for running in [pool.submit(step) for step in steps]:
            running.result()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument(
        "photos", type=Path, help="the training photos: see vision/training/README.md"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="takes 9 GB")
    parser.add_argument("--out", type=Path, default=MODELS, help="where the ONNX files go")
    parser.add_argument("--share", type=float, default=1, help="of the work: 0.02 is a trial run")
    parser.add_argument(
        "--round",
        type=int,
        choices=range(1, len(PLANS) + 1),
        default=1,
        help="where to carry on an interrupted run",
    )
    args = parser.parse_args()
    if not (args.photos / "poker-art" / "labels.jsonl").is_file():
        parser.error(
            f"{args.photos} does not hold the training photos: see vision/training/README.md"
        )
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

    def scaled(count: int) -> int:
        return max(1, round(count * float(args.share)))

    for number, plan in list(enumerate(PLANS, 1))[args.round - 1 :]:
        this = TrainingRound(args.photos, args.work, args.seed, number)
        render = partial(this.render, max(600, scaled(plan.dice)))
        _side_by_side(render, *([this.label] if number > 1 else []))
        _side_by_side(
            partial(this.train_detector, scaled(plan.detector_steps), plan.detector_rate),
            partial(this.train_classifier, scaled(plan.classifier_steps), plan.classifier_rate),
        )
    args.out.mkdir(parents=True, exist_ok=True)
    for name in ("detector", "classifier"):
        shutil.copyfile(this.path(name).with_suffix(".onnx"), args.out / f"{name}.onnx")


if __name__ == "__main__":
    main()
