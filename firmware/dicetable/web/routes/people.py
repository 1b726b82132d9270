"""The roster, and the money that belongs to the night."""

from aiohttp import web

from dicetable.model.money import format_amount
from dicetable.model.view import Payment
from dicetable.referee import commands
from dicetable.referee.commands import AddPerson, ForgetPerson, RenamePerson, SetCurrency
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
    added = await context.send(AddPerson(body.name), body.if_revision)
    return web.json_response(context.state(added.snapshot) | {"person": vars(added.result.person)})


async def rename(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Renaming)
    return await context.answer(RenamePerson(body.id, body.name), body.if_revision)


async def forget(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Somebody)
    return await context.answer(ForgetPerson(body.id), body.if_revision)


async def cash_out(context: RequestContext) -> web.Response:
    body = await read_body(context.request, CashOut)
    reply = await context.send(commands.CashOut(body.name, body.preview), body.if_revision)
    payments, after = reply.result.payments, reply.snapshot
    listed = [payment_json(payment, after.view.currency) for payment in payments]
    return web.json_response(context.state(after) | {"payments": listed})


async def currency(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Currency)
    return await context.answer(SetCurrency(body.currency), body.if_revision)


def payment_json(payment: Payment, currency: str) -> dict[str, object]:
    return payment.as_json() | {"text": format_amount(payment.amount, currency)}
