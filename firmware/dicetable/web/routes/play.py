"""Setting a game up, playing it, putting it right, and following it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from aiohttp import web
from msgspec import Struct

from dicetable.errors import DicetableError
from dicetable.games import GAMES
from dicetable.games.about import Preset, Setting, Verb
from dicetable.games.dice import FACES
from dicetable.games.game import Game
from dicetable.games.values import FIX, Move, OddsRow
from dicetable.model.money import CURRENCIES, Currency
from dicetable.model.view import Change, Plan
from dicetable.referee import commands
from dicetable.referee.commands import Mode
from dicetable.referee.port import Reply
from dicetable.referee.typed_moves import TypeLine
from dicetable.referee.wording import skill_and_luck
from dicetable.web.keys import Role
from dicetable.web.page_state import (
    ChangeJson,
    MoveJson,
    PageState,
    PlanJson,
    change_json,
    history_json,
    plan_json,
)
from dicetable.web.routing import RouteTable
from dicetable.web.site import RequestContext, dealt_with
from dicetable.web.wire import Body, OnOffBody, fill
from dicetable_vision.teaching.store import taught_sets

routes = RouteTable()

routes.command("/api/move", TypeLine, text="move")
routes.command("/api/count", commands.PressOk)
routes.command("/api/answer", commands.AnswerQuestion)
routes.command("/api/dismiss", commands.DismissQuestion)
routes.command("/api/pause", commands.Pause)


# Setting up


class OptionJson(Struct, frozen=True):
    name: str
    title: str
    short: str
    full: str
    settings: tuple[str, ...]
    choices: tuple[Setting, ...]
    rare: bool
    needs: str


class AboutJson(Struct, frozen=True):
    name: str
    title: str
    long_title: str
    version: int
    short: str
    full: str
    players: tuple[int, ...]
    """The fewest and the most players."""
    dice: tuple[str, ...]
    verbs: tuple[Verb, ...]
    presets: tuple[Preset, ...]
    tips: tuple[str, ...]
    rolls_off: bool
    fixable: bool
    joinable: bool
    hands_free: bool
    secret: bool
    needs: Mapping[str, str]
    """What to fetch, by the number of players."""
    options: Mapping[str, tuple[OptionJson, ...]]
    """The house rules, by the kind of dice."""


class Catalogue(Struct, frozen=True):
    games: tuple[AboutJson, ...]
    faces: Mapping[str, tuple[str, ...]]
    taught: Mapping[str, str]
    currencies: tuple[Currency, ...]


@routes.get("/api/games")
async def games(context: RequestContext) -> Catalogue:
    taught = await context.in_worker(lambda: taught_sets(context.site.data))
    return Catalogue(tuple(map(_about, GAMES.values())), FACES, taught, tuple(CURRENCIES.values()))


def _about(game: type[Game]) -> AboutJson:
    about = game.about
    return fill(
        AboutJson,
        about,
        players=(about.players[0], about.players[-1]),
        needs={str(count): game.needs(count) for count in about.players},
        options={kind: game.options(kind) for kind in about.dice},
    )


@routes.get("/api/plans", Role.HOST)
async def plans(context: RequestContext) -> Mapping[str, PlanJson]:
    """Tells how each game was last set up."""
    reply = await context.send(commands.GetPlans())
    currency = reply.snapshot.view.currency
    return {game: plan_json(plan, currency) for game, plan in reply.result.by_game.items()}


class NewGameBody(Body, frozen=True):
    game: str
    players: tuple[str, ...]
    first: str | None = None
    dice: str | None = None
    rules: tuple[str, ...] | None = None
    stake: str | int | float | None = None
    coins: bool = False
    currency: str | None = None
    abandon: bool = False


@routes.post("/api/game")
async def start(context: RequestContext, body: NewGameBody) -> Reply[None]:
    if context.tab and context.view.aiming:  # A script's game ends its own aiming.
        raise DicetableError(f"{Mode.AIMING.text} Stop that first.")
    plan = fill(Plan, body, rules=body.rules or (), stake=0)
    stake = None if body.stake is None else str(body.stake).strip() or None
    command = commands.StartGame(plan, stake, body.abandon, tray_counts=context.site.virtual)
    return await context.answer(command)


@routes.post("/api/hands-free")
async def hands_free(context: RequestContext, body: OnOffBody) -> Reply[None]:
    return await context.answer(commands.SetSwitch(commands.Switch.HANDS_FREE, body.on))


# Playing


class PressBody(Body, frozen=True):
    button: Literal["ok", "left", "right", "back"]
    hold: bool = False
    by_hand: bool = False


@routes.post("/api/press")
async def press(context: RequestContext, body: PressBody) -> Reply[None]:
    pressed = context.site.remote.press(
        body.button, hold=body.hold, by_hand=body.by_hand, if_revision=body.if_revision
    )
    return await dealt_with(pressed)


class FixBody(Body, frozen=True):
    turn: int
    chips: tuple[int, ...]
    pot: int


@routes.post("/api/fix")
async def fix(context: RequestContext, body: FixBody) -> Reply[None]:
    fixed = Move(FIX, seat=body.turn, numbers=(*body.chips, body.pot))
    return await context.answer(commands.PlayMove(fixed))


class CorrectionBody(Body, frozen=True):
    entry: int
    faces: tuple[str, ...]


class Changed(Struct, frozen=True):
    change: ChangeJson


@routes.post("/api/undo")
async def undo(context: RequestContext, body: Body) -> Reply[Changed]:
    return changed(await context.send(commands.Undo()))


@routes.post("/api/correct")
async def correct(context: RequestContext, body: CorrectionBody) -> Reply[Changed]:
    return changed(await context.send(commands.Correct(body.entry, body.faces)))


def changed(reply: Reply[Change]) -> Reply[Changed]:
    return Reply(Changed(change_json(reply.result, reply.snapshot.view)), reply.snapshot)


# Following


@routes.get("/api/state")
async def state(context: RequestContext) -> Reply[None]:
    return context.reply(None)


@routes.get("/api/page")
async def page(context: RequestContext) -> PageState:
    return context.page()


@routes.get("/api/events")
async def events(context: RequestContext) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})

    def page_while_in() -> PageState | None:
        ended = context.held and not context.site.passes.holds(context.held)
        return None if ended else context.page()

    with context.site.mode_owner.page_open(context.tab or ""):
        await context.site.feed.follow(context.request, response, context.role, page_while_in)
    return response


class HistoryJson(Struct, frozen=True):
    revision: int
    moves: tuple[MoveJson, ...]


@routes.get("/api/history")
async def history(context: RequestContext) -> HistoryJson:
    view = context.view
    return HistoryJson(view.revision, history_json(view, view.history))


class ClockJson(Struct, frozen=True):
    seconds_left: float | None


@routes.get("/api/clock")
async def clock(context: RequestContext) -> ClockJson:
    return ClockJson(await context.site.countdown.seconds_left())


class OddsJson(Struct, frozen=True):
    revision: int
    lines: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    """The lines, split into cells."""
    win: tuple[float, ...] | None
    exact: bool | None


@routes.get("/api/odds")
async def odds(context: RequestContext) -> OddsJson:
    view = context.view
    rows, chances = await context.in_worker(lambda: _odds(view.game))
    win, exact = chances or (None, None)
    return OddsJson(view.revision, tuple("  ".join(row) for row in rows), rows, win, exact)


class ReviewJson(Struct, frozen=True):
    lines: tuple[str, ...]


@routes.get("/api/review")
async def review(context: RequestContext) -> ReviewJson:
    view = context.view
    return ReviewJson(await context.in_worker(lambda: skill_and_luck(view)))


@lru_cache(maxsize=1)
def _odds(game: Game | None) -> tuple[tuple[OddsRow, ...], tuple[tuple[float, ...], bool] | None]:
    """Remembers its last answer, since every phone asks about the same position at once."""
    return (game.odds_rows(), game.chances()) if game else ((), None)
