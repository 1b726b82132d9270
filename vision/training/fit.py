"""The training loop, its losses, and what every training command needs around it."""

import argparse
import copy
import os
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.data import DataLoader

from dicetable_vision.recognition.network import MODELS
from training.export import export
from training.paint import Array

REPORT_EVERY = 500
WARM_UP = 100
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
WORKERS = len(os.sched_getaffinity(0)) - 1 if DEVICE == "cuda" else 0
"""With a GPU to feed, the other cores make the examples."""
BFLOAT16 = DEVICE == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""Whether to train in bfloat16, which is twice as fast on a chip that has it, and else far
slower."""


def command_line(network: str, description: str | None, *, gigabytes: int) -> argparse.Namespace:
    """Reads the options of a command that trains one network, and readies its folder and thread."""
    parser = argparse.ArgumentParser(prog=f"python -m training.{network}", description=description)
    parser.add_argument("photos", type=Path, help="the training photos: see docs/model-card.md")
    work = Path("build", network)
    parser.add_argument("--work", type=Path, default=work, help=f"takes {gigabytes} GB")
    parser.add_argument("--out", type=Path, default=MODELS, help="where the ONNX file goes")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    return args


def kept(path: Path, make: Callable[[], Array]) -> Array:
    """Makes an array only if an earlier run has not left it."""
    if not path.exists():
        np.save(path, make())
    return np.asarray(np.load(path, mmap_mode="r"))


def detector_loss(output: Tensor, wanted: Tensor) -> Tensor:
    centres = functional.binary_cross_entropy_with_logits(
        output[:, 0], wanted[:, 0], wanted[:, 1], reduction="sum"
    )
    errors = functional.smooth_l1_loss(output[:, 1:], wanted[:, 2:6], reduction="none", beta=0.04)
    return (centres + 3 * (errors.sum(1) * wanted[:, 6]).sum()) / len(output) / 4


def classifier_loss(output: Tensor, wanted: Tensor) -> Tensor:
    return functional.cross_entropy(output, wanted, label_smoothing=0.005)


class Muon:
    """Momentum made orthogonal, which needs far fewer steps than Adam on networks this small.

    torch's own takes no convolutions, and always works in bfloat16.
    """

    def __init__(self, filters: list[Tensor]) -> None:
        self._filters = filters
        self._momenta = [torch.zeros_like(weights) for weights in filters]

    def step(self, rate: float) -> None:
        for weights, momentum in zip(self._filters, self._momenta, strict=True):
            momentum.mul_(0.9).add_(weights.grad)
            update = (weights.grad + 0.9 * momentum).reshape(len(weights), -1)
            update /= update.norm() + 1e-9
            update = update.bfloat16() if BFLOAT16 else update
            for _ in range(4):  # Newton-Schulz, with the coefficients of Jordan et al.
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weights.data.mul_(1 - rate * 0.03).sub_(update.view(weights.shape), alpha=rate)


def fit(
    network: nn.Module,
    example: Callable[[], tuple[Array, Array]],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    *,
    batch: int,
    steps: int,
    rate: float,
    saved: Path,
) -> None:
    """Trains at a rate that falls to nothing, saving `saved`.pt and `saved`.onnx as it goes."""
    network.to(DEVICE, memory_format=torch.channels_last).train()
    filters = [p for p in network.parameters() if p.ndim == 4 and min(p.shape[:2]) > 5]
    others = [p for p in network.parameters() if not any(p is f for f in filters)]
    muon, adam = Muon(filters), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)
    total, started = 0.0, time.monotonic()

    def examples(_step: int) -> list[Tensor]:
        columns = zip(*(example() for _ in range(batch)), strict=True)
        return [torch.from_numpy(np.stack(column)) for column in columns]

    batches = DataLoader(
        range(steps),
        batch_size=None,
        collate_fn=examples,
        num_workers=WORKERS,
        pin_memory=bool(WORKERS),
    )
    for step, on_host in enumerate(batches, 1):
        pictures, wanted = (each.to(DEVICE, non_blocking=True).float() for each in on_host)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            output = network(pictures.permute(0, 3, 1, 2))
        loss = loss_of(output.float(), wanted)
        network.zero_grad()
        loss.backward()
        now = rate * min(step / WARM_UP, 1.01 - step / steps)
        adam.param_groups[0]["lr"] = now / 5
        adam.step()
        muon.step(now)
        total += loss.item()
        if step % REPORT_EVERY == 0 or step == steps:
            mean, seconds = total / ((step - 1) % REPORT_EVERY + 1), time.monotonic() - started
            print(
                f"{saved.name}: step {step} of {steps}, loss {mean:.3f}, {seconds:.0f} s",
                flush=True,
            )
            torch.save(network.state_dict(), saved.with_suffix(".pt"))
            export(copy.deepcopy(network).cpu(), saved.with_suffix(".onnx"))
            total = 0
