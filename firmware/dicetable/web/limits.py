"""Every limit on sizes, rates and connections, and what enforces it.

docs/interfaces.md states the same figures.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TypeVar

from aiohttp.web import RequestHandler

from dicetable.web.keys import Role
from dicetable.web.wire import HttpError

T = TypeVar("T")

JSON_BYTES = 64_000
"""The largest JSON body. Forty long names and every rule take about 5,000 bytes."""
PICTURE_BYTES = 32_000_000
"""A 48-megapixel phone photo is about 20 MB."""
UPLOADS = 4
"""This many pictures and backups may arrive at once. Each takes room on the card meanwhile."""
STALL_SECONDS = 15.0
"""A body that stops arriving, or a phone that stops listening, is cut off after this long."""
ANSWER_SECONDS = 30.0
"""The table may take this long. A press waits a few seconds for the dice at most."""

CONNECTIONS = 256
"""The most connections for each role. A browser opens up to six, so this seats 40 phones."""
STRANGERS = 256
"""The most connections that have shown no key. All together stay under 1,024 open files."""
STRANGER_SECONDS = 10.0
IDLE_SECONDS = 75.0
STREAMS = 64
"""Each role may have this many live pages, so that watchers never crowd out the host."""
QUEUED_JOBS = 64
"""Each role may have this many tallies, odds and exports waiting to be worked out."""
REMEMBERED_REQUESTS = 256
"""This many answers are kept for a page that did not hear one, and asks again."""

HOST_RATE = 5000
WATCH_RATE = 200
WRONG_KEY_RATE = 2
"""These are the requests that one address may make in a second."""
BURST_SECONDS = 10
"""An address may use this many seconds of its rate at once."""
ADDRESSES = 1024
"""The most addresses remembered. The one that has been quiet longest is forgotten first."""


def busy(what: str) -> HttpError:
    return HttpError(HTTPStatus.SERVICE_UNAVAILABLE, f"too many {what}: try again in a moment")


class RateLimit:
    """Limits how often each address may ask, with a token bucket for each."""

    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = per_second
        self._full = float(per_second * BURST_SECONDS)
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, address: str) -> bool:
        now = self._clock()
        tokens, then = self._buckets.pop(address, (self._full, now))
        tokens = min(self._full, tokens + (now - then) * self._rate)
        allowed = tokens >= 1
        self._buckets[address] = (tokens - allowed, now)
        if len(self._buckets) > ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return allowed


class ConnectionLimiter:
    """Counts connections, so that people without a key can never crowd out people with one.

    A connection is a stranger until it shows a key, and is admitted from then on.
    """

    def __init__(self) -> None:
        self._strangers: dict[RequestHandler, asyncio.TimerHandle] = {}
        self._admitted: dict[RequestHandler, Role] = {}

    def receive(self, connect: Callable[[], RequestHandler]) -> RequestHandler:
        """Takes a new connection. With too many strangers, it drops the oldest of them."""
        if len(self._strangers) >= STRANGERS:
            self._drop(next(iter(self._strangers)))
        connection = connect()
        self.make_stranger(connection)
        return connection

    def admit(self, connection: RequestHandler, role: Role | None) -> None:
        """Counts a connection towards its role. With none, its time to show a key starts again."""
        if connection in self._admitted:
            return
        if role is None:
            self.make_stranger(connection)
            return
        self._admitted = {one: its for one, its in self._admitted.items() if one.transport}
        if list(self._admitted.values()).count(role) >= CONNECTIONS:
            raise busy("connections")
        if timer := self._strangers.pop(connection, None):
            timer.cancel()
        self._admitted[connection] = role

    def make_stranger(self, connection: RequestHandler) -> None:
        """Gives the connection a few seconds to show a key."""
        self._admitted.pop(connection, None)
        if timer := self._strangers.pop(connection, None):
            timer.cancel()
        self._strangers[connection] = asyncio.get_running_loop().call_later(
            STRANGER_SECONDS, self._drop, connection
        )

    def close_all(self) -> None:
        """Cuts off every admitted connection, whatever it is in the middle of."""
        for connection in self._admitted:
            hang_up(connection)
        self._admitted.clear()

    def _drop(self, connection: RequestHandler) -> None:
        self._strangers.pop(connection).cancel()
        # One that arrived in this very turn of the loop has no socket to close until the next.
        asyncio.get_running_loop().call_soon(hang_up, connection)


def hang_up(connection: RequestHandler) -> None:
    """Closes a connection and drops its unsent data, since the phone may not be listening."""
    if connection.transport is not None:
        connection.transport.abort()


class Workers:
    """Does slow work on one thread for each role, so that no watcher holds up the host.

    More threads would not finish sooner, and would take more turns from the table's.
    """

    def __init__(self) -> None:
        self._workers = {role: ThreadPoolExecutor(1, f"web-{role}") for role in Role}
        self._waiting: Counter[Role] = Counter()

    async def do(self, role: Role, work: Callable[[], T]) -> T:
        if self._waiting[role] >= QUEUED_JOBS:
            raise busy("requests are waiting")
        self._waiting[role] += 1
        try:
            return await asyncio.wrap_future(self._workers[role].submit(work))
        finally:
            self._waiting[role] -= 1

    def close(self) -> None:
        for worker in self._workers.values():
            worker.shutdown(wait=False, cancel_futures=True)
