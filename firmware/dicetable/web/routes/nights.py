"""Looking back and taking it home. Every figure and chart is the archive's own."""

import json
from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus

from aiohttp import web

from dicetable.reports import charts, exports
from dicetable.reports.all_time import AllTime
from dicetable.reports.archive import Report
from dicetable.reports.tally import Tally
from dicetable.web.bodies import number_in
from dicetable.web.refusal import RefusedError
from dicetable.web.routes.people import payment_json
from dicetable.web.site import RequestContext

_EXPORTS: dict[str, tuple[str, Callable[[Report], str]]] = {
    "csv": ("text/csv", lambda report: exports.as_csv(report.tally)),
    "html": ("text/html", exports.as_html),
    "json": ("application/json", lambda report: json.dumps(report.as_json())),
    "txt": ("text/plain", exports.as_chat_text),
}


async def chart_styles(_context: RequestContext) -> web.Response:
    return web.Response(text=charts.stylesheet(), content_type="text/css")


async def tally(context: RequestContext) -> web.Response:
    night, banker = number_in(context.request, "night"), context.request.query.get("banker") or None
    found = await context.in_worker(lambda: context.site.archive.tally(night, banker=banker))
    return web.json_response(_in_words(found))


async def story(context: RequestContext) -> web.Response:
    night = number_in(context.request, "night")
    return await _json(context, lambda: _illustrated(context.site.archive.report(night)))


async def nights(context: RequestContext) -> web.Response:
    archive = context.site.archive
    return await _json(context, lambda: {"nights": [night.as_json() for night in archive.nights()]})


async def all_time(context: RequestContext) -> web.Response:
    return await _json(context, lambda: _with_money(context.site.archive.all_time()))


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


async def _json(context: RequestContext, work: Callable[[], object]) -> web.Response:
    return web.json_response(text=await context.in_worker(lambda: json.dumps(work())))


def _download(name: str, kind: str, body: bytes) -> web.Response:
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, headers=headers)


def _in_words(found: Tally) -> dict[str, object]:
    """`tally --json`, with each amount spelt out too, so that no page does its own sums."""
    return found.as_json() | {
        "title": found.title,
        "headline": found.headline,
        "notes": found.notes,
        "players": [asdict(one) | {"result": found.result(one)} for one in found.players],
        "payments": [payment_json(payment, found.currency) for payment in found.payments],
    }


def _illustrated(report: Report) -> dict[str, object]:
    told = report.highlights
    return {
        "running": charts.running_chart(told),
        "highlights": [asdict(highlight) for highlight in told.best],
        "games": [
            {
                "number": game.number,
                "title": game.title,
                "outcome": game.outcome,
                "unit": game.unit,
                "chart": charts.game_chart(game),
            }
            for game in told.games
        ],
        "fairness": [
            asdict(dice) | {"title": dice.title, "chart": charts.faces_chart(dice)}
            for dice in report.fairness.sets
        ],
    }


def _with_money(table: AllTime) -> dict[str, object]:
    players = [asdict(player) | {"money": player.money} for player in table.players]
    return table.as_json() | {"players": players}
