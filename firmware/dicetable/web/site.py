"""What the routes have to work with."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar
from zlib import crc32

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
from dicetable.structs import replace
from dicetable.web import limits
from dicetable.web.guests import Seating, can_undo
from dicetable.web.keys import Keys, Role
from dicetable.web.limits import ConnectionLimiter, Workers, busy
from dicetable.web.modes import PAGE_HEADER, ModeOwner
from dicetable.web.page_state import GuestsJson, PageState, YouJson, page_states
from dicetable.web.passes import Pass
from dicetable.web.sse import EventStream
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
        self.passes = keys.passes
        self.seating = Seating(remote, self.passes)
        self.mode_owner = ModeOwner(remote)
        self.repeats = Repeats()
        self.feed = EventStream(self.refresh)
        self.tray = load_tray(data) if virtual else VirtualTray()
        self.tray_in_use = asyncio.Lock()
        self._uploads = 0
        self._pages: tuple[Snapshot, int, dict[Role, PageState]] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @contextmanager
    def uploading(self) -> Iterator[None]:
        if self._uploads >= limits.UPLOADS:
            raise busy("uploads at once")
        self._uploads += 1
        try:
            yield
        finally:
            self._uploads -= 1

    def follow_table(self) -> None:
        self.passes.follow(self.remote.snapshot.view)

    def refresh(self) -> None:
        """Tells the pages that something has changed besides the table, such as a pass."""
        self._pages = None
        self.feed.wake()
        if self.passes.requests():
            self.in_background(self.seating.seat_those_allowed())

    def in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def pages(self) -> tuple[Snapshot, int, dict[Role, PageState]]:
        """Gives the table, its display's checksum and each role's state, made once for all."""
        snapshot, passes = self.remote.snapshot, self.passes
        if self._pages is None or self._pages[0] is not snapshot:
            passes.follow(snapshot.view)
            seated = passes.seated()
            guests = GuestsJson(
                on=Switch.GUESTS in snapshot.view.switches,
                seated=tuple(seated),
                names=tuple(held.people.get(person, "") for person, held in seated.items()),
                stamp=passes.shared_stamp,
            )
            tray = self.tray if self.virtual else None
            states = page_states(snapshot.view, guests, passes.phones(), tray)
            self._pages = snapshot, crc32(snapshot.image.tobytes()), states
        return self._pages


class RequestContext(Struct):
    """Describes one request, and who has made it."""

    site: Site
    request: web.Request
    role: Role | None = None
    held: Pass | None = None
    """The pass that it showed, if that was not one of the keys."""
    if_revision: int | None = None
    """The table refuses this request's commands unless it is at that revision."""

    @property
    def view(self) -> TableView:
        return self.site.remote.snapshot.view

    @property
    def address(self) -> str:
        return self.request.remote or ""

    @property
    def tab(self) -> str | None:
        """Names the browser's tab that asks. It is None for a script."""
        return self.request.headers.get(PAGE_HEADER)

    @property
    def sees_secrets(self) -> bool:
        """A code on the display goes only to a script with the key, or to the same machine."""
        here = self.request.get_extra_info("sockname") or ("",)
        return self.role is Role.HOST and (self.held is None or self.address == here[0])

    def page(self) -> PageState:
        snapshot, frame, states = self.site.pages()
        state, held = states[self.role or Role.WATCH], self.held
        if self.sees_secrets or not snapshot.secret:
            state = replace(state, screen=snapshot.screen, frame=frame)
        if held is None:
            return state
        asking, undo = held.request is not None, can_undo(held, snapshot.view)
        you = YouJson(held.number, tuple(held.people), held.next, asking, undo, held.note)
        return replace(state, you=you)

    def require_host(self) -> None:
        if self.role is not Role.HOST:
            message = "this link can only watch: scan the code on the box to play"
            raise HttpError(HTTPStatus.FORBIDDEN, message)

    def state(self, snapshot: Snapshot) -> dict[str, object]:
        """Gives the state that docs/interfaces.md describes."""
        screen = snapshot.screen if self.sees_secrets or not snapshot.secret else ()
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
        return await self.site.workers.do(self.role or Role.WATCH, work)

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
