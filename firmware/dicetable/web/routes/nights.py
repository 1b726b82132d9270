"""Looking back at nights, dating them, and taking them home. Every figure is the archive's own."""

import json
from collections.abc import Callable
from datetime import date
from http import HTTPStatus
from typing import Literal

from aiohttp import web
from msgspec import Struct

from dicetable.model.money import format_number
from dicetable.model.people import Person
from dicetable.referee import commands
from dicetable.referee.port import Reply
from dicetable.reports import charts, exports
from dicetable.reports.all_time import AllTime, Groups, NightSummary
from dicetable.reports.archive import NightReport
from dicetable.reports.fairness import FaceCount
from dicetable.reports.finale import Placing
from dicetable.reports.highlights import Highlight
from dicetable.reports.tally import Household, PlayerTally, Tally
from dicetable.web.routing import RouteTable, download, number_in
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body, HttpError, PaymentJson, fill, payments_json

routes = RouteTable()

routes.command("/api/night/group", commands.SetGroup)
routes.command("/api/night/tick", commands.TickPayment)

_EXPORTS: dict[str, tuple[str, Callable[[NightReport], str | bytes]]] = {
    "csv": ("text/csv", lambda report: exports.as_csv(report.tally)),
    "html": ("text/html", exports.as_html),
    "json": ("application/json", lambda report: json.dumps(report.as_json())),
    "png": ("image/png", exports.as_png),
    "txt": ("text/plain", exports.as_chat_text),
}


class PlayerTallyJson(PlayerTally, frozen=True, kw_only=True):
    result: str


class ChecklistItem(Struct, frozen=True):
    payment: PaymentJson
    made: bool
    number: str
    """The amount as a tick sends it back."""


class TallyJson(Struct, frozen=True):
    """`tally --json` with each amount also spelt out, so that no page does its own sums."""

    currency: str
    night: int | None
    date: str
    open: bool
    games: int
    staked: bool
    coins: bool
    players: tuple[PlayerTallyJson, ...]
    payments: tuple[PaymentJson, ...]
    exact: bool
    banker: str | None
    carry: int
    carry_chips: int
    cash_outs: tuple[PaymentJson, ...]
    from_pot: tuple[PaymentJson, ...]
    title: str
    headline: str
    notes: tuple[str, ...]
    explanations: tuple[str, ...]
    paid: tuple[PaymentJson, ...]
    checklist: tuple[ChecklistItem, ...]
    households: tuple[Household, ...]
    group: str | None
    may_bank: tuple[Person, ...]
    may_cash_out: tuple[str, ...]


@routes.get("/api/tally")
async def tally(context: RequestContext) -> TallyJson:
    night, banker = number_in(context.request, "night"), context.request.query.get("banker") or None
    found = await context.in_worker(lambda: context.site.archive.tally(night, banker=banker))
    return tally_json(found)


def tally_json(found: Tally) -> TallyJson:
    return fill(
        TallyJson,
        found,
        players=[fill(PlayerTallyJson, one, result=found.result(one)) for one in found.players],
        payments=payments_json(found.payments, found.currency),
        cash_outs=payments_json(found.cash_outs, found.currency),
        from_pot=payments_json(found.from_pot, found.currency),
        paid=payments_json(found.paid, found.currency),
        checklist=[
            ChecklistItem(
                payment=payments_json([one], found.currency)[0],
                made=made,
                number=format_number(one.amount, found.currency),
            )
            for one, made in found.checklist
        ],
    )


class GameChartJson(Struct, frozen=True):
    number: int
    title: str
    outcome: str
    unit: str
    chart: str


class FairnessJson(Struct, frozen=True):
    dice: str
    title: str
    thrown: int
    faces: tuple[FaceCount, ...]
    verdict: Literal["too few", "no sign", "suspect"]
    chance: float | None
    text: str
    chart: str


class StoryJson(Struct, frozen=True):
    placings: tuple[Placing, ...]
    running: str | None
    highlights: tuple[Highlight, ...]
    games: list[GameChartJson]
    fairness: list[FairnessJson]


@routes.get("/api/story")
async def story(context: RequestContext) -> StoryJson:
    night = number_in(context.request, "night")
    return await context.in_worker(lambda: _story(context.site.archive.report(night)))


def _story(report: NightReport) -> StoryJson:
    highlights = report.highlights
    return StoryJson(
        report.finale.placings,
        charts.running_chart(highlights),
        highlights.best,
        [fill(GameChartJson, game, chart=charts.game_chart(game)) for game in highlights.games],
        [fill(FairnessJson, dice, chart=charts.faces_chart(dice)) for dice in report.fairness.sets],
    )


class NightsJson(Struct, frozen=True):
    nights: tuple[NightSummary, ...]


@routes.get("/api/nights")
async def nights(context: RequestContext) -> NightsJson:
    return NightsJson(await context.in_worker(context.site.archive.nights))


@routes.get("/api/all-time")
async def all_time(context: RequestContext) -> AllTime:
    group, year = context.request.query.get("group") or None, number_in(context.request, "year")
    return await context.in_worker(lambda: context.site.archive.all_time(group, year))


@routes.get("/api/groups")
async def groups(context: RequestContext) -> Groups:
    night = number_in(context.request, "night")
    return await context.in_worker(lambda: context.site.archive.groups(night))


@routes.get("/api/all-time.csv")
async def all_time_csv(context: RequestContext) -> web.Response:
    sheet = exports.all_time_csv(await all_time(context))
    return download("dicetable-all-time.csv", "text/csv; charset=utf-8", sheet.encode())


@routes.get("/api/night.{format}")
async def export(context: RequestContext) -> web.Response:
    suffix = context.request.match_info["format"]
    if suffix not in _EXPORTS:
        raise HttpError(HTTPStatus.NOT_FOUND, f"a night comes as {', '.join(_EXPORTS)}")
    kind, write = _EXPORTS[suffix]
    night, banker = number_in(context.request, "night"), context.request.query.get("banker") or None
    report = await context.in_worker(lambda: context.site.archive.report(night, banker=banker))
    body = await context.in_worker(lambda: write(report))
    name = f"dicetable-night-{report.tally.night or 0}.{suffix}"
    if isinstance(body, str):
        kind, body = f"{kind}; charset=utf-8", body.encode()
    return download(name, kind, body)


class NightDateBody(Body, frozen=True):
    date: str
    night: int | None = None


@routes.post("/api/night/date")
async def set_date(context: RequestContext, body: NightDateBody) -> Reply[None]:
    try:
        day = date.fromisoformat(body.date)
    except ValueError:
        raise HttpError(HTTPStatus.BAD_REQUEST, "write the date as 2026-12-25") from None
    return await context.answer(commands.SetDate(day, body.night))


class TimeBody(Body, frozen=True):
    now: float
    """The phone's time, in milliseconds since 1970."""
    offset: int
    """The phone's time zone, in minutes east of UTC."""


@routes.post("/api/time")
async def give_time(context: RequestContext, body: TimeBody) -> Reply[None]:
    reply = await context.answer(commands.GiveTime(body.now / 1000, body.offset))
    context.site.passes.set_time(body.now / 1000)
    return reply
