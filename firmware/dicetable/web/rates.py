"""How often each address may ask."""

import time
from collections.abc import Callable

from dicetable.web import limits


class RateLimit:
    """A token bucket for each address."""

    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = per_second
        self._full = float(per_second * limits.BURST_SECONDS)
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, address: str) -> bool:
        now = self._clock()
        tokens, then = self._buckets.pop(address, (self._full, now))
        tokens = min(self._full, tokens + (now - then) * self._rate)
        allowed = tokens >= 1
        self._buckets[address] = (tokens - allowed, now)
        if len(self._buckets) > limits.ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return allowed
