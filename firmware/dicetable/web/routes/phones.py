"""Letting phones and televisions in and putting them out, and guests who tap in their throws."""

import io
from http import HTTPStatus

import segno
from aiohttp import web
from msgspec import Struct

from dicetable.errors import DicetableError
from dicetable.referee.commands import SetSwitch, Switch, Undo
from dicetable.referee.port import PageLink, Reply
from dicetable.referee.typed_moves import TypeOwnMove
from dicetable.web import guests
from dicetable.web.access import offered_key
from dicetable.web.keys import Role
from dicetable.web.passes import Leave, Pass, PassKind
from dicetable.web.routing import RouteTable
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body, HttpError, LinkEndedError, OnOffBody

routes = RouteTable()

_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
"""A host knows a phone by the first of these that its browser mentions."""


# Coming in


class TradeBody(Body, frozen=True):
    had: str | None = None
    """The pass that this browser has already."""


class PassJson(Struct, frozen=True):
    key: str
    outranked: bool
    """The browser has a host's pass too, so this one is for the tab alone."""


@routes.post("/api/pass", None)
async def trade(context: RequestContext, body: TradeBody) -> PassJson:
    """Trades the code or key of a link for a pass."""
    had = context.site.passes.find(body.had or "", context.address)
    agent = context.request.headers.get("User-Agent", "")
    held = _trade(context, next((one for one in _DEVICES if one in agent), "Phone"), had)
    if held is None:
        raise LinkEndedError("This link no longer works. Scan the code on the box again.")
    was_host = had is not None and had.kind is PassKind.HOST
    return PassJson(held.key, was_host and held.kind is not PassKind.HOST)


class TelevisionJson(Struct, frozen=True):
    key: str
    number: int
    """The number that the device shows while it waits, so that the host lets in the right one."""
    admitted: bool


@routes.post("/api/tv", None)
async def admit_television(context: RequestContext, body: Body) -> TelevisionJson:
    """A television asks again and again, until a host has let it in."""
    passes = context.site.passes
    held = _trade(context, "Television", None) or passes.wait_for_host(context.address)
    return TelevisionJson(held.key, held.number, held.leave is not Leave.NOTHING)


def _trade(context: RequestContext, device: str, had: Pass | None) -> Pass | None:
    passes, address = context.site.passes, context.address
    if context.held:
        return context.held
    if context.role:
        kind = PassKind.HOST if context.role is Role.HOST else PassKind.GUEST
        return passes.issue(kind, address, device, Leave.ONE_SEAT, had=had)
    try:
        return passes.trade(offered_key(context.request), address, device, had)
    except DicetableError as error:
        raise LinkEndedError(str(error)) from None


class GuestsLink(Struct, frozen=True):
    url: str


@routes.get("/api/guest/link")
async def guests_link(context: RequestContext) -> GuestsLink:
    """Gives tonight's link for guests, at the address by which this page reached the table."""
    code = context.site.passes.shared_code(context.held)
    return GuestsLink(PageLink(context.request.host[:100], code).url())


@routes.get("/api/watch.png")
async def guests_code(context: RequestContext) -> web.Response:
    file = io.BytesIO()
    segno.make_qr((await guests_link(context)).url, error="m").save(file, kind="png", scale=8)
    return web.Response(body=file.getvalue(), content_type="image/png")


# The host's controls


class AllowBody(Body, frozen=True):
    numbers: tuple[int, ...] | None = None
    """The devices to allow, or None for all that are asking."""


@routes.post("/api/phones/allow")
async def allow(context: RequestContext, body: AllowBody) -> Reply[None]:
    passes = context.site.passes
    for phone in passes.phones():
        if phone.asks and (body.numbers is None or phone.number in body.numbers):
            passes.allow(phone.number)
    await context.site.seating.seat_those_allowed()
    return context.reply(None)


class PhoneBody(Body, frozen=True):
    number: int


@routes.post("/api/phones/refuse")
async def refuse(context: RequestContext, body: PhoneBody) -> Reply[None]:
    context.site.passes.refuse(body.number)
    return context.reply(None)


@routes.post("/api/phones/put-out")
async def put_out(context: RequestContext, body: PhoneBody) -> Reply[None]:
    context.site.passes.put_out(body.number)
    return context.reply(None)


class KeysJson(Struct, frozen=True):
    """The keys go only to whoever has shown the host's. A phone with a pass gets None for both."""

    host: str | None
    watch: str | None
    saved: bool


@routes.get("/api/keys", Role.HOST)
async def keys(context: RequestContext) -> KeysJson:
    held = context.site.keys
    if context.held:
        return KeysJson(None, None, held.saved)
    return KeysJson(held.host, held.watch, held.saved)


@routes.post("/api/keys/replace")
async def replace_keys(context: RequestContext, body: Body) -> KeysJson:
    context.check_revision()
    # Every connection is about to be cut off, but this one must still hear the answer.
    context.site.connections.make_stranger(context.request.protocol)
    await context.in_worker(context.site.keys.replace)
    return await keys(context)


@routes.post("/api/guests")
async def let_guests_throw(context: RequestContext, body: OnOffBody) -> Reply[None]:
    return await context.answer(SetSwitch(Switch.GUESTS, body.on))


class SomebodyBody(Body, frozen=True):
    id: int


@routes.post("/api/guests/free")
async def free(context: RequestContext, body: SomebodyBody) -> Reply[None]:
    context.check_revision()
    context.site.passes.free(body.id, "The host has freed the seat of {}.")
    return context.reply(None)


# A guest's seats and throws


class SeatsBody(Body, frozen=True):
    people: tuple[int, ...] = ()
    next: bool = False
    name: str | None = None


@routes.post("/api/guest/seats", Role.WATCH)
async def choose_seats(context: RequestContext, body: SeatsBody) -> Reply[None]:
    context.check_revision()
    await context.site.seating.ask(_own_pass(context), body.people, body.next, body.name)
    return context.reply(None)


class SeatKey(Struct, frozen=True):
    key: str


@routes.post("/api/guest/claim", Role.WATCH)
async def claim(context: RequestContext, body: SomebodyBody) -> SeatKey:
    """Gives a script, which has shown a key, a pass for one seat."""
    if context.held:
        raise HttpError(HTTPStatus.FORBIDDEN, "a seat is claimed with the watch key")
    context.check_revision()
    guests.require_leave(context.view)
    people, passes = context.site.seating.free_seats((body.id,), None), context.site.passes
    held = passes.issue(PassKind.SEAT, context.address, "Script", Leave.ONE_SEAT)
    passes.seat(held, people)
    return SeatKey(held.key)


@routes.post("/api/guest/release", Role.WATCH)
async def release(context: RequestContext, body: Body) -> Reply[None]:
    context.check_revision()
    for person in _own_pass(context).people:
        context.site.passes.free(person, "The seat of {} was given up.")
    return context.reply(None)


class OwnMoveBody(Body, frozen=True):
    move: str


@routes.post("/api/guest/move", Role.WATCH)
async def move(context: RequestContext, body: OwnMoveBody) -> Reply[None]:
    held = _own_pass(context)
    context.check_revision()
    guests.require_leave(context.view)
    reply = await context.answer(TypeOwnMove(guests.speaker(held, context.view), body.move))
    held.moved_at = reply.snapshot.view.revision
    context.site.refresh()
    return reply


@routes.post("/api/guest/undo", Role.WATCH)
async def undo(context: RequestContext, body: Body) -> Reply[None]:
    """Takes back this phone's own move, as long as nothing has happened since."""
    held = _own_pass(context)
    context.check_revision()
    if not guests.can_undo(held, context.view):
        raise DicetableError("Only the host can undo that.")
    context.if_revision = held.moved_at
    return await context.answer(Undo())


def _own_pass(context: RequestContext) -> Pass:
    if context.held is None:
        raise HttpError(HTTPStatus.FORBIDDEN, "this needs a seat's key: claim a seat first")
    return context.held
