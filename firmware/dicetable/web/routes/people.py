"""The roster, and people who come and go."""

from dicetable.model.names import MAX_CODE_POINTS, name_key, read_names
from dicetable.model.people import find_person
from dicetable.model.view import Added, Arrival
from dicetable.referee import commands
from dicetable.web.page_state import payments_json
from dicetable.web.schema import answers, bodies
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext


async def add(context: RequestContext, body: bodies.Newcomer) -> answers.Added:
    reply = await context.send(commands.AddPerson(body.name), body.if_revision)
    return {**context.state(reply.snapshot), **_arrival(reply.result)}


async def add_list(context: RequestContext, body: bodies.PastedNames) -> answers.AddedList:
    reply = await context.send(commands.AddPeople(body.text), body.if_revision)
    return {**context.state(reply.snapshot), "people": [_arrival(one) for one in reply.result]}


async def read_list(context: RequestContext, body: bodies.NamesToSeat) -> answers.ReadList:
    """Stores nothing, so a list that was pasted by mistake leaves no trace."""
    context.check_revision(body)
    seated = {name_key(name[:MAX_CODE_POINTS]): name for name in body.seated}
    names, repeats = [], []
    for name in read_names(body.text):
        if name_key(name) in seated:
            repeats.append(seated[name_key(name)])
        else:
            known = find_person(context.view.roster, name)
            names.append(known.name if known else name)
    return {"names": names, "repeats": repeats}


async def rename(context: RequestContext, body: bodies.Renaming) -> State:
    return await context.answer(commands.RenamePerson(body.id, body.name), body.if_revision)


async def merge(context: RequestContext, body: bodies.Merging) -> State:
    return await context.answer(commands.MergePeople(body.id, body.into), body.if_revision)


async def forget(context: RequestContext, body: bodies.Somebody) -> State:
    return await context.answer(commands.ForgetPerson(body.id), body.if_revision)


async def join(context: RequestContext, body: bodies.Latecomer) -> State:
    return await context.answer(commands.Join(body.name, body.right_of), body.if_revision)


async def cash_out(context: RequestContext, body: bodies.Leaver) -> answers.CashedOut:
    reply = await context.send(commands.CashOut(body.name, body.preview), body.if_revision)
    return {
        **context.state(reply.snapshot),
        "payments": payments_json(reply.result.payments, reply.snapshot.view.currency),
        "consequences": reply.result.consequences,
    }


def _arrival(added: Added) -> answers.Arrival:
    return {
        "person": {"id": added.person.id, "name": added.person.name},
        "known": added.arrival is Arrival.KNOWN,
        "text": added.text,
    }
