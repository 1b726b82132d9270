"""The roster, and the money that belongs to the night."""

from aiohttp import web

from dicetable.model.money import format_amount
from dicetable.model.view import Payment
from dicetable.scoring.cash_out import cash_out as leave
from dicetable.scoring.cash_out import preview_cash_out
from dicetable.scoring.night import set_currency
from dicetable.scoring.roster import add_person, forget_person, rename_person
from dicetable.web.bodies import Body, read_body
from dicetable.web.site import RequestContext


class Newcomer(Body):
    name: str | None = None


class Somebody(Body):
    id: int


class Renaming(Somebody):
    name: str


class CashOut(Body):
    name: str
    preview: bool = False


class Currency(Body):
    currency: str


async def add(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Newcomer)
    person, after = await context.outcome(body, lambda keeper: add_person(keeper, body.name))
    return web.json_response(context.state(after) | {"person": vars(person)})


async def rename(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Renaming)
    return await context.change(body, lambda keeper: rename_person(keeper, body.id, body.name))


async def forget(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Somebody)
    return await context.change(body, lambda keeper: forget_person(keeper, body.id))


async def cash_out(context: RequestContext) -> web.Response:
    body = await read_body(context.request, CashOut)
    payments, after = await context.outcome(
        body,
        lambda keeper: (preview_cash_out if body.preview else leave)(keeper, body.name),
    )
    listed = [payment_json(payment, after.view.currency) for payment in payments]
    return web.json_response(context.state(after) | {"payments": listed})


async def currency(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Currency)
    return await context.change(body, lambda keeper: set_currency(keeper, body.currency))


def payment_json(payment: Payment, currency: str) -> dict[str, object]:
    return payment.as_json() | {"text": format_amount(payment.amount, currency)}
