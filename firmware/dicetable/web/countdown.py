"""The time left under a time cap, which only the table's own thread can tell."""

import asyncio
import time

from dicetable.referee.port import Remote, Snapshot
from dicetable.scoring.moves import time_left
from dicetable.scoring.scorekeeper import Scorekeeper


class Countdown:
    """Asks once for each revision, so that no number of phones can keep the table busy."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._asked: tuple[int, asyncio.Future[Snapshot]] | None = None
        self._seconds: float | None = None
        self._running_since: float | None = None

    async def seconds_left(self) -> float | None:
        revision = self._remote.snapshot.view.revision
        if self._asked is None or self._asked[0] != revision:
            self._asked = revision, asyncio.wrap_future(self._remote.change(self._read))
        await asyncio.shield(self._asked[1])
        if self._seconds is None or self._running_since is None:
            return self._seconds
        return max(0.0, self._seconds - (time.monotonic() - self._running_since))

    def _read(self, keeper: Scorekeeper) -> None:
        self._seconds = time_left(keeper)
        self._running_since = None if keeper.view.paused else time.monotonic()
