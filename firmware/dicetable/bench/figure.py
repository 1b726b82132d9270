"""One measured number, and what it is meant to stay under."""

import math
import time
from collections.abc import Callable, Sequence

from msgspec import Struct


class Figure(Struct, frozen=True):
    name: str
    value: float
    unit: str
    limit: float | None = None
    """The target on the development machine, where there is one."""

    @property
    def over(self) -> bool:
        return self.limit is not None and self.value > self.limit


def milliseconds(work: Callable[[], object]) -> float:
    """How long one call of `work` takes."""
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def percentile(samples: Sequence[float], percent: float) -> float:
    """The nearest-rank percentile, which is always a value that was measured."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]
