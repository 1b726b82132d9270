"""What the routes have to work with."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from msgspec import Struct
from PIL.Image import Image

from dicetable.camera.virtual_tray import VirtualTray, load_tray
from dicetable.errors import StaleError
from dicetable.referee.commands import Command, GetTimeLeft, Switch
from dicetable.referee.port import Remote, Reply, Snapshot
from dicetable.referee.view import TableView
from dicetable.referee.wifi import Wifi
from dicetable.reports.archive import Archive
from dicetable.web import limits
from dicetable.web.guests import GuestSeats
from dicetable.web.keys import Keys, Role
from dicetable.web.limits import ConnectionLimiter, Workers, busy
from dicetable.web.page_state import GuestsJson, PageState, may_see_screen, page_states
from dicetable.web.sse import EventStream
from dicetable.web.tray import tray_json
from dicetable.web.wire import HttpError

T = TypeVar("T")


class Site:
    """Holds what one server's routes share. It is used only on that server's thread."""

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
        """Is called when the keys are replaced."""
        self.guests.free_all()
        self.connections.close_all()

    def pages(self) -> dict[Role, PageState]:
        snapshot = self.remote.snapshot
        guests = GuestsJson(Switch.GUESTS in snapshot.view.switches, tuple(self.guests.claimed))
        return page_states(snapshot, guests, tray_json(self.tray) if self.virtual else None)


class RequestContext(Struct):
    """Describes one request that has shown a key."""

    site: Site
    request: web.Request
    role: Role
    guest: int | None = None
    """The person whose seat key it showed."""
    if_revision: int | None = None
    """The table refuses this request's commands unless it is at that revision."""

    @property
    def view(self) -> TableView:
        return self.site.remote.snapshot.view

    def require_host(self) -> None:
        if self.role is not Role.HOST:
            message = "this link can only watch: scan the code on the box to play"
            raise HttpError(HTTPStatus.FORBIDDEN, message)

    def state(self, snapshot: Snapshot) -> dict[str, object]:
        """Gives the state that docs/interfaces.md describes."""
        screen = snapshot.screen if may_see_screen(snapshot, self.role) else ()
        return snapshot.view.published() | {"screen": screen}

    def reply(self, result: T) -> Reply[T]:
        """Answers with the state as it is now, and the fields of `result`."""
        return Reply(result, self.site.remote.snapshot)

    async def send(self, command: Command[T]) -> Reply[T]:
        return await dealt_with(self.site.remote.send(command, if_revision=self.if_revision))

    async def answer(self, command: Command[object]) -> Reply[None]:
        """Sends the command, and answers with only the state that it led to."""
        return Reply(None, (await self.send(command)).snapshot)

    async def in_worker(self, work: Callable[[], T]) -> T:
        return await self.site.workers.do(self.role, work)

    def check_revision(self) -> None:
        """Does what the table does with `if_revision`, for a request that sends it no command."""
        if self.if_revision not in (None, self.view.revision):
            raise StaleError("the table has moved on: look again")


class Countdown:
    """Tells the time left under a time cap, which only the table's own thread knows.

    It asks once for each revision, so that no number of phones can keep the table busy.
    """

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


class Repeats:
    """Answers a repeated request as it was first answered, without carrying it out again.

    A page sends a request again, with the same `Idempotency-Key`, when the answer is lost.
    """

    def __init__(self) -> None:
        self._answers: dict[Hashable, asyncio.Future[object]] = {}

    async def once(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> object:
        if key not in self._answers:
            self._answers[key] = asyncio.ensure_future(work())
            if len(self._answers) > limits.REMEMBERED_REQUESTS:
                del self._answers[next(iter(self._answers))]
        # The work goes on though the phone hangs up, so that its repeat finds the outcome.
        return await asyncio.shield(self._answers[key])


async def dealt_with(request: Future[T]) -> T:
    """Waits for the table. A phone that hangs up does not cancel what it asked for."""
    try:
        async with asyncio.timeout(limits.ANSWER_SECONDS):
            return await asyncio.shield(asyncio.wrap_future(request))
    except TimeoutError:
        raise unanswered() from None


def unanswered() -> HttpError:
    message = "the table has not answered: look at it before you try again"
    return HttpError(HTTPStatus.SERVICE_UNAVAILABLE, message)
