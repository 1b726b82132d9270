"""What the routes have to work with."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web
from PIL.Image import Image

from dicetable.referee.port import Remote, Snapshot, StaleError
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.web import limits
from dicetable.web.bodies import Body
from dicetable.web.connections import ConnectionLimiter
from dicetable.web.countdown import Countdown
from dicetable.web.keys import Keys, Role
from dicetable.web.page_state import may_see_screen, page_state
from dicetable.web.refusal import RefusedError, busy
from dicetable.web.sse import EventStream
from dicetable.web.tray import VirtualTray
from dicetable.web.workers import Workers

T = TypeVar("T")


class Site:
    """One for each server, and used only on its thread."""

    def __init__(
        self,
        remote: Remote,
        data: Path,
        keys: Keys,
        virtual: bool,
        glass: Callable[[], Image] | None,
    ) -> None:
        self.remote = remote
        self.data = data
        self.keys = keys
        self.virtual = virtual
        self.glass = glass
        self.archive = Archive(data)
        self.connections = ConnectionLimiter()
        self.workers = Workers()
        self.countdown = Countdown(remote)
        self.feed = EventStream(self._page)
        self.tray = VirtualTray()
        self.tray_in_use = asyncio.Lock()
        self._uploads = 0

    @contextmanager
    def uploading(self) -> Iterator[None]:
        if self._uploads >= limits.UPLOADS:
            raise busy("uploads at once")
        self._uploads += 1
        try:
            yield
        finally:
            self._uploads -= 1

    def _page(self, role: Role) -> dict[str, object]:
        tray = self.tray.as_json() if self.virtual else None
        return page_state(self.remote.snapshot, role) | {"tray": tray}


@dataclass(frozen=True)
class RequestContext:
    """One request that has shown a key."""

    site: Site
    request: web.Request
    role: Role

    def require_host(self) -> None:
        if self.role is not Role.HOST:
            message = "this link can only watch: scan the code on the box to play"
            raise RefusedError(HTTPStatus.FORBIDDEN, message)

    def state(self, snapshot: Snapshot | None = None) -> dict[str, Any]:
        snapshot = snapshot or self.site.remote.snapshot
        return snapshot.published() | (
            {} if may_see_screen(snapshot, self.role) else {"screen": []}
        )

    async def answer(self, request: Future[Snapshot]) -> web.Response:
        return web.json_response(self.state(await dealt_with(request)))

    async def change(self, body: Body, work: Callable[[Scorekeeper], object]) -> web.Response:
        return await self.answer(self.site.remote.change(work, if_revision=body.if_revision))

    async def outcome(self, body: Body, work: Callable[[Scorekeeper], T]) -> tuple[T, Snapshot]:
        """Like `change`, for work whose result the answer needs."""
        results = []

        def noting(keeper: Scorekeeper) -> T:
            results.append(work(keeper))
            return results[0]

        snapshot = await dealt_with(self.site.remote.change(noting, if_revision=body.if_revision))
        return results[0], snapshot

    async def in_worker(self, work: Callable[[], T]) -> T:
        return await self.site.workers.do(self.role, work)

    def check_revision(self, body: Body) -> None:
        """For requests that change no game, so that the table need not be asked."""
        if body.if_revision not in (None, self.site.remote.snapshot.view.revision):
            raise StaleError("the table has moved on: look again")


Route = Callable[[RequestContext], Awaitable[web.StreamResponse]]


async def dealt_with(request: Future[Snapshot]) -> Snapshot:
    """Waits for the table. A phone that hangs up does not cancel what it asked for."""
    try:
        async with asyncio.timeout(limits.ANSWER_SECONDS):
            return await asyncio.shield(asyncio.wrap_future(request))
    except TimeoutError:
        message = "the table has not answered: look at it before you try again"
        raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, message) from None
