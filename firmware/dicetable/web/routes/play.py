"""Following and playing a game."""

from dataclasses import asdict
from functools import lru_cache
from typing import Literal

from aiohttp import web

from dicetable.games import GAMES
from dicetable.games.game import Game
from dicetable.games.values import FIX, Move
from dicetable.night.money import CURRENCIES
from dicetable.night.scorekeeper import Scorekeeper
from dicetable.night.view import Plan
from dicetable.web.bodies import Body, read_body
from dicetable.web.page_state import change_json, history_json, plan_json
from dicetable.web.routes.pages import remember
from dicetable.web.site import Visit
from dicetable_vision.reading import FACES
from dicetable_vision.taught_store import taught_sets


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


async def state(visit: Visit) -> web.Response:
    return web.json_response(visit.state())


async def page(visit: Visit) -> web.Response:
    return web.json_response(visit.site.feed.page(visit.role))


async def events(visit: Visit) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    # With a fixed host's key, a restart brings a new watch key, and so a page needs a new cookie.
    remember(visit, response)
    await visit.site.feed.follow(visit.request, response, visit.role)
    return response


async def history(visit: Visit) -> web.Response:
    view = visit.site.remote.snapshot.view
    return web.json_response({"revision": view.revision, "moves": history_json(view, view.history)})


async def games(visit: Visit) -> web.Response:
    taught = await visit.chore(lambda: taught_sets(visit.site.data))
    return web.json_response(
        {
            "games": [_about(game) for game in GAMES.values()],
            "faces": FACES,
            "taught": taught,
            "currencies": [asdict(currency) for currency in CURRENCIES.values()],
        }
    )


async def plans(visit: Visit) -> web.Response:
    """How each game was last set up."""
    visit.require_host()
    found, snapshot = await visit.outcome(Body(), lambda keeper: [*map(keeper.last_plan, GAMES)])
    currency = snapshot.view.currency
    return web.json_response({plan.game: plan_json(plan, currency) for plan in found if plan})


async def clock(visit: Visit) -> web.Response:
    return web.json_response({"seconds_left": await visit.site.countdown.seconds_left()})


async def odds(visit: Visit) -> web.Response:
    view = visit.site.remote.snapshot.view
    lines, chances = await visit.chore(lambda: _odds(view.game))
    win, exact = chances or (None, None)
    return web.json_response(
        {"revision": view.revision, "lines": lines, "win": win, "exact": exact}
    )


async def start(visit: Visit) -> web.Response:
    body = await read_body(visit.request, NewGame)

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
            plan = keeper.priced(plan, str(body.stake))
        game = keeper.view.game
        if body.abandon and game and game.result is None and keeper.view.history:
            keeper.check(plan)
            keeper.abandon()
        keeper.start(plan)

    return await visit.change(body, begin)


async def move(visit: Visit) -> web.Response:
    body = await read_body(visit.request, TypedMove)
    return await visit.change(body, lambda keeper: keeper.type(body.move))


async def press(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Press)
    remote = visit.site.remote
    return await visit.answer(
        remote.press(body.button, hold=body.hold, if_revision=body.if_revision)
    )


async def undo(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Body)
    change, after = await visit.outcome(body, Scorekeeper.undo)
    return web.json_response(visit.state(after) | {"change": change_json(change, after.view)})


async def correct(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Correction)
    change, after = await visit.outcome(body, lambda keeper: keeper.correct(body.entry, body.faces))
    return web.json_response(visit.state(after) | {"change": change_json(change, after.view)})


async def fix(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Fix)
    fixed = Move(FIX, seat=body.turn, numbers=(*body.chips, body.pot))
    return await visit.change(body, lambda keeper: keeper.play(fixed))


async def pause(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Switch)
    return await visit.change(body, Scorekeeper.pause if body.on else Scorekeeper.resume)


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
