"""What the routes have to work with."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar, cast

from aiohttp import web
from msgspec import Struct
from PIL.Image import Image

from dicetable.camera.virtual_tray import VirtualTray, load_tray
from dicetable.errors import StaleError
from dicetable.referee.commands import Command, Switch
from dicetable.referee.port import Remote, Reply, Snapshot
from dicetable.referee.view import TableView
from dicetable.referee.wifi import Wifi
from dicetable.reports.archive import Archive
from dicetable.web import limits
from dicetable.web.connections import ConnectionLimiter
from dicetable.web.countdown import Countdown
from dicetable.web.guests import GuestSeats
from dicetable.web.keys import Keys, Role
from dicetable.web.page_state import may_see_screen, page_states
from dicetable.web.refusal import RefusedError, busy
from dicetable.web.repeats import Repeats
from dicetable.web.schema.bodies import Body
from dicetable.web.schema.state import Guests, PageState, State
from dicetable.web.sse import EventStream
from dicetable.web.tray import tray_state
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
        wifi: Wifi,
    ) -> None:
        self.remote = remote
        self.data = data
        self.keys = keys
        self.virtual = virtual
        self.glass = glass
        self.wifi = wifi
        self.archive = Archive(data)
        self.connections = ConnectionLimiter()
        self.workers = Workers()
        self.countdown = Countdown(remote)
        self.guests = GuestSeats()
        self.repeats = Repeats()
        self.feed = EventStream(self.pages)
        self.tray = load_tray(data) if virtual else VirtualTray()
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

    def shut_everybody_out(self) -> None:
        """For when the keys are replaced."""
        self.guests.free_all()
        self.connections.close_all()

    def pages(self) -> dict[Role, PageState]:
        snapshot = self.remote.snapshot
        guests: Guests = {
            "on": Switch.GUESTS in snapshot.view.switches,
            "seated": self.guests.claimed,
        }
        return page_states(snapshot, guests, tray_state(self.tray) if self.virtual else None)


class RequestContext(Struct, frozen=True):
    """One request that has shown a key."""

    site: Site
    request: web.Request
    role: Role
    guest: int | None = None
    """The person whose seat key it showed."""

    @property
    def view(self) -> TableView:
        return self.site.remote.snapshot.view

    def require_host(self) -> None:
        if self.role is not Role.HOST:
            message = "this link can only watch: scan the code on the box to play"
            raise RefusedError(HTTPStatus.FORBIDDEN, message)

    def state(self, snapshot: Snapshot | None = None) -> State:
        snapshot = snapshot or self.site.remote.snapshot
        screen = snapshot.screen if may_see_screen(snapshot, self.role) else ()
        return cast(State, snapshot.view.published() | {"screen": screen})

    async def send(self, command: Command[T], if_revision: int | None = None) -> Reply[T]:
        return await dealt_with(self.site.remote.send(command, if_revision=if_revision))

    async def answer(self, command: Command[object], if_revision: int | None) -> State:
        """Sends the command, and answers with the state that it led to."""
        return self.state((await self.send(command, if_revision)).snapshot)

    async def in_worker(self, work: Callable[[], T]) -> T:
        return await self.site.workers.do(self.role, work)

    def check_revision(self, body: Body) -> None:
        """For requests that change no game, so that the table need not be asked."""
        if body.if_revision not in (None, self.site.remote.snapshot.view.revision):
            raise StaleError("the table has moved on: look again")


Route = Callable[..., Awaitable[object]]
"""See `handlers` for the signatures that a route may have."""


async def dealt_with(request: Future[T]) -> T:
    """Waits for the table. A phone that hangs up does not cancel what it asked for."""
    try:
        async with asyncio.timeout(limits.ANSWER_SECONDS):
            return await asyncio.shield(asyncio.wrap_future(request))
    except TimeoutError:
        raise unanswered() from None


def unanswered() -> RefusedError:
    message = "the table has not answered: look at it before you try again"
    return RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, message)
