"""Answers a repeated request as it was first answered, without carrying it out again."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from dicetable.web import limits


class Repeats:
    """A page sends a request again, with the same `Idempotency-Key`, when the answer is lost."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, asyncio.Future[object]] = {}

    async def once(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> object:
        if key not in self._answers:
            self._answers[key] = asyncio.ensure_future(work())
            if len(self._answers) > limits.REMEMBERED_REQUESTS:
                del self._answers[next(iter(self._answers))]
        # The work goes on though the phone hangs up, so that its repeat finds the outcome.
        return await asyncio.shield(self._answers[key])
