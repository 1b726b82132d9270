"""The roster, people who come and go, and the money between them."""

from typing import Annotated

from msgspec import Meta, Struct

from dicetable.model.names import MAX_CODE_POINTS, name_key, read_names
from dicetable.model.people import MAX_ROSTER, Person, find_person
from dicetable.model.view import Added, Enrolment
from dicetable.referee import commands
from dicetable.referee.port import Reply
from dicetable.web.routing import RouteTable
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body, PaymentJson, fill, payments_json

routes = RouteTable()

routes.command("/api/people/rename", commands.RenamePerson, person="id")
routes.command("/api/people/merge", commands.MergePeople, person="id")
routes.command("/api/people/forget", commands.ForgetPerson, person="id")
routes.command("/api/join", commands.Join)
routes.command("/api/currency", commands.SetCurrency, code="currency")
routes.command("/api/household", commands.SetPayer)
routes.command("/api/banker", commands.SetBanker, person="id")


class NewcomerBody(Body, frozen=True):
    name: str | None = None


class ArrivalJson(Struct, frozen=True):
    person: Person
    known: bool
    """Whether the person was on the roster already."""
    text: str


@routes.post("/api/people/add")
async def add(context: RequestContext, body: NewcomerBody) -> Reply[ArrivalJson]:
    reply = await context.send(commands.AddPerson(body.name))
    return Reply(_arrival(reply.result), reply.snapshot)


class PastedNamesBody(Body, frozen=True):
    text: str


class AddedList(Struct, frozen=True):
    people: tuple[ArrivalJson, ...]


@routes.post("/api/people/add-list")
async def add_list(context: RequestContext, body: PastedNamesBody) -> Reply[AddedList]:
    reply = await context.send(commands.AddPeople(body.text))
    return Reply(AddedList(tuple(map(_arrival, reply.result))), reply.snapshot)


def _arrival(added: Added) -> ArrivalJson:
    return fill(ArrivalJson, added, known=added.arrival is Enrolment.KNOWN)


class NamesToSeatBody(PastedNamesBody, frozen=True):
    seated: Annotated[tuple[str, ...], Meta(max_length=MAX_ROSTER)] = ()


class ReadList(Struct, frozen=True):
    names: list[str]
    """The whole list in its order, spelt as in the seats or on the roster."""
    repeats: list[str]
    """The listed names that have a seat already."""


@routes.post("/api/people/read-list")
async def read_list(context: RequestContext, body: NamesToSeatBody) -> ReadList:
    """Stores nothing, so a list that was pasted by mistake leaves no trace."""
    context.check_revision()
    seated = {name_key(name[:MAX_CODE_POINTS]): name for name in body.seated}
    names = []
    for name in read_names(body.text):
        known = find_person(context.view.roster, name)
        names.append(seated.get(name_key(name), known.name if known else name))
    return ReadList(names, [name for name in names if name_key(name) in seated])


class LeaverBody(Body, frozen=True):
    name: str
    preview: bool = False


class CashedOutJson(Struct, frozen=True):
    payments: tuple[PaymentJson, ...]
    consequences: tuple[str, ...]


@routes.post("/api/cash-out")
async def cash_out(context: RequestContext, body: LeaverBody) -> Reply[CashedOutJson]:
    reply = await context.send(commands.CashOut(body.name, body.preview))
    payments = payments_json(reply.result.payments, reply.snapshot.view.currency)
    return Reply(fill(CashedOutJson, reply.result, payments=payments), reply.snapshot)
