"""Tells every open page how the table stands, as server-sent events."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import web

from dicetable.web import limits
from dicetable.web.keys import Role
from dicetable.web.limits import busy, hang_up
from dicetable.web.page_state import PageState

HEARTBEAT_SECONDS = 3.0
"""A page that hears nothing for a few of these knows that the Wi-Fi has gone."""
_HEARTBEAT = b":\n\n"


class EventStream:
    """Sends states to pages. A slow phone skips to the newest state. Nobody waits for it."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh = refresh
        """Called at each heartbeat, since passes also end with time. It calls `wake`."""
        self._followers: dict[Role | None, set[asyncio.Event]] = defaultdict(set)
        self._beating: asyncio.Task[None] | None = None

    @property
    def followed(self) -> bool:
        return any(list(self._followers.values()))

    def wake(self) -> None:
        """Sends every page its state, or a heartbeat if it has that already."""
        for followers in self._followers.values():
            for news in followers:
                news.set()

    async def _beat(self) -> None:
        """Beats for all pages at once: a timer each would cost more than sending them a move."""
        while self.followed:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._refresh()

    async def follow(
        self,
        request: web.Request,
        response: web.StreamResponse,
        role: Role | None,
        page: Callable[[], PageState | None],
    ) -> None:
        """Streams to a page until the connection ends, or `page` has no more to give."""
        if len(self._followers[role]) >= limits.STREAMS:
            raise busy("pages are open")
        news = asyncio.Event()
        self._followers[role].add(news)
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat())
        try:
            with suppress(ConnectionError, TimeoutError):
                await response.prepare(request)
                await self._tell(response, page, news)
        finally:
            self._followers[role].remove(news)
            hang_up(request.protocol)

    async def _tell(
        self,
        response: web.StreamResponse,
        page: Callable[[], PageState | None],
        news: asyncio.Event,
    ) -> None:
        sent = b""
        while state := page():
            news.clear()
            message = b"data: %b\n\n" % msgspec.json.encode(state)
            async with asyncio.timeout(limits.STALL_SECONDS):
                await response.write(_HEARTBEAT if message == sent else message)
            sent = message
            await news.wait()
