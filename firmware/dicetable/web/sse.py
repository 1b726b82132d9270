"""Tells every open page how the table stands, as server-sent events."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from dicetable.web import limits
from dicetable.web.connections import hang_up
from dicetable.web.keys import Role
from dicetable.web.refusal import busy
from dicetable.web.schema.state import PageState

HEARTBEAT_SECONDS = 3.0
"""A page that hears nothing for a few of these knows that the Wi-Fi has gone."""
_HEARTBEAT = b":\n\n"


class EventStream:
    """A slow phone skips to the newest state. Nothing queues up for it, and nobody waits."""

    def __init__(self, page: Callable[[Role], PageState]) -> None:
        self.page = page
        self._followers: dict[Role, set[asyncio.Event]] = {role: set() for role in Role}
        self._messages: dict[Role, bytes] = {}

    @property
    def followed(self) -> bool:
        return any(self._followers.values())

    def refresh(self) -> None:
        self._messages.clear()
        for followers in self._followers.values():
            for news in followers:
                news.set()

    async def follow(self, request: web.Request, response: web.StreamResponse, role: Role) -> None:
        """Lasts until the connection ends."""
        if len(self._followers[role]) >= limits.STREAMS:
            raise busy("pages are open")
        news = asyncio.Event()
        self._followers[role].add(news)
        self._messages.clear()
        try:
            with suppress(ConnectionError, TimeoutError):
                await response.prepare(request)
                await self._tell(response, role, news)
        finally:
            self._followers[role].remove(news)
            hang_up(request.protocol)

    async def _tell(self, response: web.StreamResponse, role: Role, news: asyncio.Event) -> None:
        sent = b""
        while True:
            news.clear()
            message = self._message(role)
            async with asyncio.timeout(limits.STALL_SECONDS):
                await response.write(_HEARTBEAT if message == sent else message)
            sent = message
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await news.wait()

    def _message(self, role: Role) -> bytes:
        """Made once for each change, however many pages there are."""
        if role not in self._messages:
            state = json.dumps(self.page(role), separators=(",", ":"))
            self._messages[role] = f"data: {state}\n\n".encode()
        return self._messages[role]
