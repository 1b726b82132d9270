"""Telling the table what happened without it, and second thoughts about what it was told."""

from msgspec import Struct

from dicetable.model.view import FinishedGame
from dicetable.referee import commands
from dicetable.referee.port import Reply
from dicetable.web.keys import Role
from dicetable.web.page_state import OfferJson
from dicetable.web.routes.play import Changed, changed
from dicetable.web.routing import RouteTable
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body, fill

routes = RouteTable()

routes.command("/api/holding", commands.Holding)
routes.command("/api/seats", commands.Reseat)
routes.command("/api/night/reopen", commands.ReopenNight)


class WinnerBody(Body, frozen=True):
    id: int
    game: int | None = None
    lost: bool = False


@routes.post("/api/winner")
async def winner(context: RequestContext, body: WinnerBody) -> Reply[Changed]:
    return changed(await context.send(commands.CorrectWinner(body.id, body.game, body.lost)))


class WinnersJson(Struct, frozen=True):
    revision: int
    who_won: OfferJson | None
    """The questions that end the game under way. Their answers make a line for `/api/move`."""
    finished: tuple[FinishedGame, ...]


@routes.get("/api/winners", Role.HOST)
async def winners(context: RequestContext) -> WinnersJson:
    reply = await context.send(commands.GetFinishedGames())
    view = reply.snapshot.view
    who_won = view.game.who_won if view.game and view.in_play else None
    return fill(WinnersJson, view, who_won=who_won, finished=reply.result)
