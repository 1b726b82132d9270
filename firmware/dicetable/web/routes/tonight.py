"""What belongs to the night as a whole: its currency, its banker and its date."""

from datetime import date
from http import HTTPStatus

from dicetable.referee import commands
from dicetable.web.refusal import RefusedError
from dicetable.web.schema import bodies
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext


async def currency(context: RequestContext, body: bodies.NewCurrency) -> State:
    return await context.answer(commands.SetCurrency(body.currency), body.if_revision)


async def banker(context: RequestContext, body: bodies.Banker) -> State:
    return await context.answer(commands.SetBanker(body.id, body.night), body.if_revision)


async def set_date(context: RequestContext, body: bodies.NightDate) -> State:
    try:
        day = date.fromisoformat(body.date)
    except ValueError:
        raise RefusedError(HTTPStatus.BAD_REQUEST, "write the date as 2026-12-25") from None
    return await context.answer(commands.SetDate(day, body.night), body.if_revision)


async def give_time(context: RequestContext, body: bodies.Time) -> State:
    return await context.answer(commands.GiveTime(body.now / 1000, body.offset), body.if_revision)
