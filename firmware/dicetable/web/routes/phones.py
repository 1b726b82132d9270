"""Handing out links and taking them back, and guests who tap in their own throws."""

import io
from http import HTTPStatus

import segno
from aiohttp import web
from msgspec import Struct

from dicetable.referee.commands import SetSwitch, Switch
from dicetable.referee.port import Reply
from dicetable.referee.typed_moves import TypeOwnMove
from dicetable.web.keys import Role
from dicetable.web.routing import RouteTable
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body, HttpError, fill

routes = RouteTable()


class KeysJson(Struct, frozen=True):
    host: str
    watch: str
    saved: bool


@routes.get("/api/keys", Role.HOST)
async def keys(context: RequestContext) -> KeysJson:
    return fill(KeysJson, context.site.keys)


@routes.get("/api/watch.png")
async def watch_code(context: RequestContext) -> web.Response:
    """A QR code of the watch-only link, at the address by which this page reached the table."""
    link = f"http://{context.request.host[:100]}/?k={context.site.keys.watch}"
    file = io.BytesIO()
    segno.make_qr(link, error="m").save(file, kind="png", scale=8)
    return web.Response(body=file.getvalue(), content_type="image/png")


@routes.post("/api/keys/replace")
async def replace_keys(context: RequestContext, body: Body) -> KeysJson:
    context.check_revision()
    # Every connection is about to be cut off, but this one must still hear the new key.
    context.site.connections.make_stranger(context.request.protocol)
    await context.in_worker(context.site.keys.replace)
    return await keys(context)


class LeaveBody(Body, frozen=True):
    on: bool


class SomebodyBody(Body, frozen=True):
    id: int


class OwnMoveBody(Body, frozen=True):
    move: str


class SeatKey(Struct, frozen=True):
    key: str


@routes.post("/api/guests")
async def allow(context: RequestContext, body: LeaveBody) -> Reply[None]:
    state = await context.answer(SetSwitch(Switch.GUESTS, body.on))
    if not body.on:
        context.site.guests.free_all()
        context.site.feed.refresh()
    return state


@routes.post("/api/guests/free")
async def free(context: RequestContext, body: SomebodyBody) -> Reply[None]:
    context.check_revision()
    return _free(context, body.id)


@routes.post("/api/guest/claim", Role.WATCH)
async def claim(context: RequestContext, body: SomebodyBody) -> SeatKey:
    if Switch.GUESTS not in context.view.switches:
        raise HttpError(HTTPStatus.FORBIDDEN, "the host has not let guests enter throws")
    if all(person.id != body.id for person in context.view.seats):
        raise HttpError(HTTPStatus.UNPROCESSABLE_ENTITY, "nobody in this game has that id")
    context.check_revision()
    key = context.site.guests.claim(body.id)
    context.site.feed.refresh()
    return SeatKey(key)


@routes.post("/api/guest/move", Role.GUEST)
async def move(context: RequestContext, body: OwnMoveBody) -> Reply[None]:
    assert context.guest is not None
    return await context.answer(TypeOwnMove(context.guest, body.move))


@routes.post("/api/guest/release", Role.GUEST)
async def release(context: RequestContext, body: Body) -> Reply[None]:
    assert context.guest is not None
    context.check_revision()
    return _free(context, context.guest)


def _free(context: RequestContext, person: int) -> Reply[None]:
    context.site.guests.free(person)
    context.site.feed.refresh()
    return context.reply(None)
