"""Slow work, kept off the server's thread and off the table's."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dicetable.web import limits
from dicetable.web.keys import Role
from dicetable.web.refusal import busy

T = TypeVar("T")


class Workers:
    """One thread for each key, so that a watcher's charts never hold up the host.

    More threads would not finish sooner, and would take more turns from the table's.
    """

    def __init__(self) -> None:
        self._workers = {role: ThreadPoolExecutor(1, f"web-{role}") for role in Role}
        self._waiting: Counter[Role] = Counter()

    async def do(self, role: Role, work: Callable[[], T]) -> T:
        if self._waiting[role] >= limits.QUEUED_JOBS:
            raise busy("requests are waiting")
        self._waiting[role] += 1
        try:
            return await asyncio.wrap_future(self._workers[role].submit(work))
        finally:
            self._waiting[role] -= 1

    def close(self) -> None:
        for worker in self._workers.values():
            worker.shutdown(wait=False, cancel_futures=True)
