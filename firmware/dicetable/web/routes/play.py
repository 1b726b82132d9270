"""Following and playing a game."""

from dataclasses import asdict
from functools import lru_cache
from typing import Literal

from aiohttp import web

from dicetable.games import GAMES
from dicetable.games.game import Game
from dicetable.games.values import FIX, Move
from dicetable.model.money import CURRENCIES
from dicetable.model.view import Change, Plan
from dicetable.referee import commands
from dicetable.web.bodies import Body, read_body
from dicetable.web.page_state import change_json, history_json, plan_json
from dicetable.web.routes.pages import remember
from dicetable.web.site import RequestContext, dealt_with
from dicetable_vision.reading import FACES
from dicetable_vision.teaching.store import taught_sets


class NewGame(Body):
    game: str
    players: list[str]
    first: str | None = None
    dice: str | None = None
    rules: list[str] | None = None
    stake: str | int | float | None = None
    coins: bool = False
    currency: str | None = None
    abandon: bool = False


class TypedMove(Body):
    move: str


class Press(Body):
    button: Literal["ok", "left", "right", "back"]
    hold: bool = False
    by_hand: bool = False


class Correction(Body):
    entry: int
    faces: list[str]


class Fix(Body):
    turn: int
    chips: list[int]
    pot: int


class Switch(Body):
    on: bool


async def state(context: RequestContext) -> web.Response:
    return web.json_response(context.state())


async def page(context: RequestContext) -> web.Response:
    return web.json_response(context.site.feed.page(context.role))


async def events(context: RequestContext) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    # With a fixed host's key, a restart brings a new watch key, and so a page needs a new cookie.
    remember(context, response)
    await context.site.feed.follow(context.request, response, context.role)
    return response


async def history(context: RequestContext) -> web.Response:
    view = context.site.remote.snapshot.view
    return web.json_response({"revision": view.revision, "moves": history_json(view, view.history)})


async def games(context: RequestContext) -> web.Response:
    taught = await context.in_worker(lambda: taught_sets(context.site.data))
    return web.json_response(
        {
            "games": [_about(game) for game in GAMES.values()],
            "faces": FACES,
            "taught": taught,
            "currencies": [asdict(currency) for currency in CURRENCIES.values()],
        }
    )


async def plans(context: RequestContext) -> web.Response:
    """How each game was last set up."""
    context.require_host()
    reply = await context.send(commands.GetPlans())
    currency, found = reply.snapshot.view.currency, reply.result.by_game
    return web.json_response({game: plan_json(plan, currency) for game, plan in found.items()})


async def clock(context: RequestContext) -> web.Response:
    return web.json_response({"seconds_left": (await context.send(commands.GetTimeLeft())).result})


async def odds(context: RequestContext) -> web.Response:
    view = context.site.remote.snapshot.view
    lines, chances = await context.in_worker(lambda: _odds(view.game))
    win, exact = chances or (None, None)
    return web.json_response(
        {"revision": view.revision, "lines": lines, "win": win, "exact": exact}
    )


async def start(context: RequestContext) -> web.Response:
    body = await read_body(context.request, NewGame)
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


async def move(context: RequestContext) -> web.Response:
    body = await read_body(context.request, TypedMove)
    return await context.answer(commands.TypeLine(body.move), body.if_revision)


async def press(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Press)
    pressed = context.site.remote.press(
        body.button, hold=body.hold, by_hand=body.by_hand, if_revision=body.if_revision
    )
    return web.json_response(context.state((await dealt_with(pressed)).snapshot))


async def undo(context: RequestContext) -> web.Response:
    return await _revise(context, commands.Undo(), await read_body(context.request, Body))


async def correct(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Correction)
    return await _revise(context, commands.Correct(body.entry, tuple(body.faces)), body)


async def _revise(
    context: RequestContext, command: commands.Command[Change], body: Body
) -> web.Response:
    reply = await context.send(command, body.if_revision)
    change = change_json(reply.result, reply.snapshot.view)
    return web.json_response(context.state(reply.snapshot) | {"change": change})


async def fix(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Fix)
    fixed = Move(FIX, seat=body.turn, numbers=(*body.chips, body.pot))
    return await context.answer(commands.PlayMove(fixed), body.if_revision)


async def pause(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Switch)
    return await context.answer(commands.Pause(body.on), body.if_revision)


def _about(game: type[Game]) -> dict[str, object]:
    about = game.about
    return asdict(about) | {
        "players": [about.players[0], about.players[-1]],
        "needs": {count: game.needs(count) for count in about.players},
        "options": {kind: [asdict(one) for one in game.options(kind)] for kind in about.dice},
    }


@lru_cache(maxsize=1)
def _odds(game: Game | None) -> tuple[tuple[str, ...], tuple[tuple[float, ...], bool] | None]:
    """Every phone asks about the same position at once."""
    return (game.odds(), game.chances()) if game else ((), None)
