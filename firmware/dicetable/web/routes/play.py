"""Following and playing a game."""

from dataclasses import asdict
from functools import lru_cache
from typing import Literal

from aiohttp import web

from dicetable.games import GAMES
from dicetable.games.game import Game
from dicetable.games.values import FIX, Move
from dicetable.model.money import CURRENCIES
from dicetable.model.view import Plan
from dicetable.referee.typed_moves import type_move
from dicetable.scoring.correction import correct as do_correct
from dicetable.scoring.moves import pause as do_pause
from dicetable.scoring.moves import play_move, resume
from dicetable.scoring.new_game import abandon, check_plan, last_plan, priced, start_game
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo as do_undo
from dicetable.web.bodies import Body, read_body
from dicetable.web.page_state import change_json, history_json, plan_json
from dicetable.web.routes.pages import remember
from dicetable.web.site import RequestContext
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
    found, snapshot = await context.outcome(
        Body(), lambda keeper: [last_plan(keeper, game) for game in GAMES]
    )
    currency = snapshot.view.currency
    return web.json_response({plan.game: plan_json(plan, currency) for plan in found if plan})


async def clock(context: RequestContext) -> web.Response:
    return web.json_response({"seconds_left": await context.site.countdown.seconds_left()})


async def odds(context: RequestContext) -> web.Response:
    view = context.site.remote.snapshot.view
    lines, chances = await context.in_worker(lambda: _odds(view.game))
    win, exact = chances or (None, None)
    return web.json_response(
        {"revision": view.revision, "lines": lines, "win": win, "exact": exact}
    )


async def start(context: RequestContext) -> web.Response:
    body = await read_body(context.request, NewGame)

    def begin(keeper: Scorekeeper) -> None:
        rules = tuple(body.rules or ())
        plan = Plan(
            body.game,
            tuple(body.players),
            body.dice,
            rules,
            body.first,
            0,
            body.coins,
            body.currency,
        )
        if body.stake is not None and str(body.stake).strip():
            plan = priced(keeper, plan, str(body.stake))
        game = keeper.view.game
        if body.abandon and game and game.result is None and keeper.view.history:
            check_plan(keeper, plan)
            abandon(keeper)
        start_game(keeper, plan)

    return await context.change(body, begin)


async def move(context: RequestContext) -> web.Response:
    body = await read_body(context.request, TypedMove)
    return await context.change(body, lambda keeper: type_move(keeper, body.move))


async def press(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Press)
    remote = context.site.remote
    return await context.answer(
        remote.press(body.button, hold=body.hold, if_revision=body.if_revision)
    )


async def undo(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Body)
    change, after = await context.outcome(body, do_undo)
    return web.json_response(context.state(after) | {"change": change_json(change, after.view)})


async def correct(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Correction)
    change, after = await context.outcome(
        body, lambda keeper: do_correct(keeper, body.entry, body.faces)
    )
    return web.json_response(context.state(after) | {"change": change_json(change, after.view)})


async def fix(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Fix)
    fixed = Move(FIX, seat=body.turn, numbers=(*body.chips, body.pot))
    return await context.change(body, lambda keeper: play_move(keeper, fixed))


async def pause(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Switch)
    return await context.change(body, do_pause if body.on else resume)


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
