"""The roster, and the money that belongs to the night."""

from aiohttp import web

from dicetable.night.money import format_amount
from dicetable.night.view import Payment
from dicetable.web.bodies import Body, read_body
from dicetable.web.site import Visit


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


async def add(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Newcomer)
    person, after = await visit.outcome(body, lambda keeper: keeper.add_person(body.name))
    return web.json_response(visit.state(after) | {"person": vars(person)})


async def rename(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Renaming)
    return await visit.change(body, lambda keeper: keeper.rename(body.id, body.name))


async def forget(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Somebody)
    return await visit.change(body, lambda keeper: keeper.forget(body.id))


async def cash_out(visit: Visit) -> web.Response:
    body = await read_body(visit.request, CashOut)
    payments, after = await visit.outcome(
        body,
        lambda keeper: (keeper.cash_out_preview if body.preview else keeper.cash_out)(body.name),
    )
    listed = [payment_json(payment, after.view.currency) for payment in payments]
    return web.json_response(visit.state(after) | {"payments": listed})


async def currency(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Currency)
    return await visit.change(body, lambda keeper: keeper.set_currency(body.currency))


def payment_json(payment: Payment, currency: str) -> dict[str, object]:
    return payment.as_json() | {"text": format_amount(payment.amount, currency)}
