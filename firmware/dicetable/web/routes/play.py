"""Starting a game, counting throws, and putting them right."""

from dicetable.games.values import FIX, Move
from dicetable.model.view import Change, Plan
from dicetable.referee import commands
from dicetable.referee.typed_moves import TypeLine
from dicetable.web.page_state import change_json
from dicetable.web.schema import bodies
from dicetable.web.schema.answers import Changed
from dicetable.web.schema.bodies import Body
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext, dealt_with


async def start(context: RequestContext, body: bodies.NewGame) -> State:
    plan = Plan(
        body.game,
        tuple(body.players),
        dice=body.dice,
        rules=tuple(body.rules or ()),
        first=body.first,
        coins=body.coins,
        currency=body.currency,
    )
    stake = None if body.stake is None else str(body.stake).strip() or None
    command = commands.StartGame(plan, stake, body.abandon, tray_counts=context.site.virtual)
    return await context.answer(command, body.if_revision)


async def move(context: RequestContext, body: bodies.TypedMove) -> State:
    return await context.answer(TypeLine(body.move), body.if_revision)


async def press(context: RequestContext, body: bodies.Press) -> State:
    pressed = context.site.remote.press(
        body.button, hold=body.hold, by_hand=body.by_hand, if_revision=body.if_revision
    )
    return context.state((await dealt_with(pressed)).snapshot)


async def count(context: RequestContext, body: Body) -> State:
    return await context.answer(commands.PressOk(), body.if_revision)


async def answer(context: RequestContext, body: bodies.QuestionAnswer) -> State:
    faces = None if body.faces is None else tuple(body.faces)
    command = commands.AnswerQuestion(body.question, body.choice, faces)
    return await context.answer(command, body.if_revision)


async def dismiss(context: RequestContext, body: bodies.Dismissal) -> State:
    return await context.answer(commands.DismissQuestion(body.question), body.if_revision)


async def undo(context: RequestContext, body: Body) -> Changed:
    return await _revise(context, commands.Undo(), body)


async def correct(context: RequestContext, body: bodies.Correction) -> Changed:
    return await _revise(context, commands.Correct(body.entry, tuple(body.faces)), body)


async def fix(context: RequestContext, body: bodies.Fix) -> State:
    fixed = Move(FIX, seat=body.turn, numbers=(*body.chips, body.pot))
    return await context.answer(commands.PlayMove(fixed), body.if_revision)


async def pause(context: RequestContext, body: bodies.OnOff) -> State:
    return await context.answer(commands.Pause(body.on), body.if_revision)


async def _revise(
    context: RequestContext, command: commands.Command[Change], body: Body
) -> Changed:
    reply = await context.send(command, body.if_revision)
    change = change_json(reply.result, reply.snapshot.view)
    return {**context.state(reply.snapshot), "change": change}
