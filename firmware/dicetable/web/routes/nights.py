"""Looking back and taking it home. Every figure and chart is the archive's own."""

import json
from collections.abc import Callable
from http import HTTPStatus

from aiohttp import web

from dicetable.reports import charts, exports
from dicetable.reports.all_time import AllTime, NightSummary
from dicetable.reports.archive import Report
from dicetable.reports.tally import Tally
from dicetable.web.bodies import number_in
from dicetable.web.page_state import payments_json
from dicetable.web.refusal import RefusedError
from dicetable.web.schema import answers
from dicetable.web.site import RequestContext

_EXPORTS: dict[str, tuple[str, Callable[[Report], str]]] = {
    "csv": ("text/csv", lambda report: exports.as_csv(report.tally)),
    "html": ("text/html", exports.as_html),
    "json": ("application/json", lambda report: json.dumps(report.as_json())),
    "txt": ("text/plain", exports.as_chat_text),
}


async def chart_styles(_context: RequestContext) -> web.Response:
    return web.Response(text=charts.stylesheet(), content_type="text/css")


async def tally(context: RequestContext) -> answers.Tally:
    night, banker = number_in(context.request, "night"), context.request.query.get("banker") or None
    return _tally(await context.in_worker(lambda: context.site.archive.tally(night, banker=banker)))


async def story(context: RequestContext) -> answers.Story:
    night = number_in(context.request, "night")
    return await context.in_worker(lambda: _story(context.site.archive.report(night)))


async def nights(context: RequestContext) -> answers.Nights:
    found = await context.in_worker(context.site.archive.nights)
    return {"nights": [_night(night) for night in found]}


async def all_time(context: RequestContext) -> answers.AllTime:
    return _all_time(await context.in_worker(context.site.archive.all_time))


async def all_time_csv(context: RequestContext) -> web.Response:
    sheet = await context.in_worker(lambda: exports.all_time_csv(context.site.archive.all_time()))
    return _download("dicetable-all-time.csv", "text/csv; charset=utf-8", sheet.encode())


async def export(context: RequestContext) -> web.Response:
    suffix = context.request.match_info["format"]
    if suffix not in _EXPORTS:
        raise RefusedError(HTTPStatus.NOT_FOUND, f"a night comes as {', '.join(_EXPORTS)}")
    kind, write = _EXPORTS[suffix]
    night, banker = number_in(context.request, "night"), context.request.query.get("banker") or None
    report = await context.in_worker(lambda: context.site.archive.report(night, banker=banker))
    text = await context.in_worker(lambda: write(report))
    name = f"dicetable-night-{report.tally.night or 0}.{suffix}"
    return _download(name, f"{kind}; charset=utf-8", text.encode())


async def misreads(context: RequestContext) -> web.Response:
    context.require_host()
    packed = await context.in_worker(context.site.archive.misreads_zip)
    return _download("dicetable-misreads.zip", "application/zip", packed)


def _download(name: str, kind: str, body: bytes) -> web.Response:
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, headers=headers)


def _tally(found: Tally) -> answers.Tally:
    return {
        "currency": found.currency,
        "night": found.night,
        "date": found.date,
        "open": found.open,
        "games": found.games,
        "staked": found.staked,
        "coins": found.coins,
        "players": [
            {
                "name": one.name,
                "games": one.games,
                "wins": one.wins,
                "buy_ins": one.buy_ins,
                "rebuys": one.rebuys,
                "paid_in": one.paid_in,
                "net": one.net,
                "net_chips": one.net_chips,
                "balance": one.balance,
                "cashed_out": one.cashed_out,
                "result": found.result(one),
            }
            for one in found.players
        ],
        "payments": payments_json(found.payments, found.currency),
        "exact": found.exact,
        "banker": found.banker,
        "carry": found.carry,
        "carry_chips": found.carry_chips,
        "cash_outs": payments_json(found.cash_outs, found.currency),
        "from_pot": payments_json(found.from_pot, found.currency),
        "title": found.title,
        "headline": found.headline,
        "notes": found.notes,
    }


def _story(report: Report) -> answers.Story:
    highlights = report.highlights
    return {
        "running": charts.running_chart(highlights),
        "highlights": [
            {"title": one.title, "who": one.who, "what": one.what, "game": one.game}
            for one in highlights.best
        ],
        "games": [
            {
                "number": game.number,
                "title": game.title,
                "outcome": game.outcome,
                "unit": game.unit,
                "chart": charts.game_chart(game),
            }
            for game in highlights.games
        ],
        "fairness": [
            {
                "dice": dice.dice,
                "title": dice.title,
                "thrown": dice.thrown,
                "faces": [
                    {"face": one.face, "seen": one.seen, "expected": one.expected}
                    for one in dice.faces
                ],
                "verdict": dice.verdict,
                "chance": dice.chance,
                "text": dice.text,
                "chart": charts.faces_chart(dice),
            }
            for dice in report.fairness.sets
        ],
    }


def _night(night: NightSummary) -> answers.NightSummary:
    return {
        "id": night.id,
        "date": night.date,
        "currency": night.currency,
        "open": night.open,
        "games": night.games,
        "players": night.players,
    }


def _all_time(table: AllTime) -> answers.AllTime:
    return {
        "nights": table.nights,
        "games": table.games,
        "players": [
            {
                "name": one.name,
                "nights": one.nights,
                "games": one.games,
                "wins": one.wins,
                "net": one.net,
                "net_chips": one.net_chips,
                "money": one.money,
                "amounts": one.amounts,
            }
            for one in table.players
        ],
    }
