"""The time left under a time cap, which only the table's own thread can tell."""

import asyncio
import time

from dicetable.referee.commands import GetTimeLeft
from dicetable.referee.port import Remote, Reply


class Countdown:
    """Asks once for each revision, so that no number of phones can keep the table busy."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._asked: tuple[int, asyncio.Task[tuple[Reply[float | None], float]]] | None = None

    async def seconds_left(self) -> float | None:
        revision = self._remote.snapshot.view.revision
        if self._asked is None or self._asked[0] != revision:
            self._asked = revision, asyncio.create_task(self._ask())
        reply, answered_at = await asyncio.shield(self._asked[1])
        if reply.result is None or reply.snapshot.view.paused:
            return reply.result
        return max(0.0, reply.result - (time.monotonic() - answered_at))

    async def _ask(self) -> tuple[Reply[float | None], float]:
        return await asyncio.wrap_future(self._remote.send(GetTimeLeft())), time.monotonic()
