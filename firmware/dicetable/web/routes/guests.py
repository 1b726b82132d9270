"""Guests who tap in their own throws, with the host's leave."""

from http import HTTPStatus

from dicetable.referee.commands import SetSwitch, Switch
from dicetable.referee.typed_moves import TypeOwnMove
from dicetable.web.refusal import RefusedError
from dicetable.web.schema import bodies
from dicetable.web.schema.answers import SeatKey
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext


async def allow(context: RequestContext, body: bodies.OnOff) -> State:
    state = await context.answer(SetSwitch(Switch.GUESTS, body.on), body.if_revision)
    if not body.on:
        context.site.guests.free_all()
        context.site.feed.refresh()
    return state


async def free(context: RequestContext, body: bodies.Somebody) -> State:
    context.check_revision(body)
    return _free(context, body.id)


async def claim(context: RequestContext, body: bodies.Somebody) -> SeatKey:
    if Switch.GUESTS not in context.view.switches:
        raise RefusedError(HTTPStatus.FORBIDDEN, "the host has not let guests enter throws")
    if all(person.id != body.id for person in context.view.seats):
        raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, "nobody in this game has that id")
    context.check_revision(body)
    key = context.site.guests.claim(body.id)
    context.site.feed.refresh()
    return {"key": key}


async def move(context: RequestContext, body: bodies.TypedMove) -> State:
    assert context.guest is not None
    return await context.answer(TypeOwnMove(context.guest, body.move), body.if_revision)


async def release(context: RequestContext, body: bodies.Body) -> State:
    assert context.guest is not None
    context.check_revision(body)
    return _free(context, context.guest)


def _free(context: RequestContext, person: int) -> State:
    context.site.guests.free(person)
    context.site.feed.refresh()
    return context.state()
