"""Following a game without changing it."""

from collections.abc import Mapping
from functools import lru_cache

from aiohttp import web

from dicetable.games.game import Game
from dicetable.games.values import Row
from dicetable.referee.commands import GetPlans
from dicetable.web.page_state import history_json, plan_json
from dicetable.web.routes.pages import remember
from dicetable.web.schema.answers import Clock, History, Odds
from dicetable.web.schema.state import PageState, Plan, State
from dicetable.web.site import RequestContext


async def state(context: RequestContext) -> State:
    return context.state()


async def page(context: RequestContext) -> PageState:
    return context.site.pages()[context.role]


async def events(context: RequestContext) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    # With a fixed host's key, a restart brings a new watch key, and so a page needs a new cookie.
    remember(context, response)
    await context.site.feed.follow(context.request, response, context.role)
    return response


async def history(context: RequestContext) -> History:
    view = context.view
    return {"revision": view.revision, "moves": history_json(view, view.history)}


async def plans(context: RequestContext) -> Mapping[str, Plan]:
    """How each game was last set up."""
    context.require_host()
    reply = await context.send(GetPlans())
    currency = reply.snapshot.view.currency
    return {game: plan_json(plan, currency) for game, plan in reply.result.by_game.items()}


async def clock(context: RequestContext) -> Clock:
    return {"seconds_left": await context.site.countdown.seconds_left()}


async def odds(context: RequestContext) -> Odds:
    view = context.view
    rows, chances = await context.in_worker(lambda: _odds(view.game))
    win, exact = chances or (None, None)
    lines = ["  ".join(row) for row in rows]
    return {"revision": view.revision, "lines": lines, "rows": rows, "win": win, "exact": exact}


@lru_cache(maxsize=1)
def _odds(game: Game | None) -> tuple[tuple[Row, ...], tuple[tuple[float, ...], bool] | None]:
    """Every phone asks about the same position at once."""
    return (game.odds_rows(), game.chances()) if game else ((), None)
