"""Every route, in one table. docs/interfaces.md describes them."""

from collections.abc import Iterator
from functools import partial
from http import HTTPStatus

from aiohttp import web

from dicetable.web.keys import Role
from dicetable.web.refusal import RefusedError
from dicetable.web.routes import (
    backups,
    camera,
    catalogue,
    follow,
    guests,
    last_minute,
    links,
    nights,
    pages,
    people,
    play,
    tonight,
    tray,
    wifi,
)
from dicetable.web.site import RequestContext, Route

ROUTES: tuple[tuple[str, str, Route], ...] = (
    ("GET", "/", pages.phone),
    ("GET", "/table", pages.table),
    ("GET", "/static/charts.css", nights.chart_styles),
    ("GET", "/static/{name:.+}", pages.asset),
    ("GET", "/api/state", follow.state),
    ("GET", "/api/page", follow.page),
    ("GET", "/api/events", follow.events),
    ("GET", "/api/history", follow.history),
    ("GET", "/api/games", catalogue.games),
    ("GET", "/api/plans", follow.plans),
    ("GET", "/api/odds", follow.odds),
    ("GET", "/api/clock", follow.clock),
    ("POST", "/api/game", play.start),
    ("POST", "/api/move", play.move),
    ("POST", "/api/press", play.press),
    ("POST", "/api/count", play.count),
    ("POST", "/api/answer", play.answer),
    ("POST", "/api/dismiss", play.dismiss),
    ("POST", "/api/undo", play.undo),
    ("POST", "/api/correct", play.correct),
    ("POST", "/api/fix", play.fix),
    ("POST", "/api/pause", play.pause),
    ("POST", "/api/people/add", people.add),
    ("POST", "/api/people/add-list", people.add_list),
    ("POST", "/api/people/read-list", people.read_list),
    ("POST", "/api/people/merge", people.merge),
    ("POST", "/api/people/rename", people.rename),
    ("POST", "/api/people/forget", people.forget),
    ("POST", "/api/join", people.join),
    ("POST", "/api/cash-out", people.cash_out),
    ("POST", "/api/currency", tonight.currency),
    ("POST", "/api/banker", tonight.banker),
    ("POST", "/api/night/date", tonight.set_date),
    ("POST", "/api/time", tonight.give_time),
    ("POST", "/api/guests", guests.allow),
    ("POST", "/api/guests/free", guests.free),
    ("POST", "/api/guest/claim", guests.claim),
    ("POST", "/api/guest/move", guests.move),
    ("POST", "/api/guest/release", guests.release),
    ("GET", "/api/tally", nights.tally),
    ("GET", "/api/story", nights.story),
    ("GET", "/api/nights", nights.nights),
    ("GET", "/api/all-time", nights.all_time),
    ("GET", "/api/all-time.csv", nights.all_time_csv),
    ("GET", "/api/night.{format}", nights.export),
    ("GET", "/api/backup", backups.backup),
    ("POST", "/api/restore", backups.restore),
    ("GET", "/api/misreads.zip", nights.misreads),
    ("POST", "/api/last-minute", last_minute.save),
    ("GET", "/api/last-minute.zip", last_minute.download),
    ("GET", "/api/screen.png", camera.screen),
    ("GET", "/api/camera.jpg", camera.camera),
    ("GET", "/api/readings/{entry}.jpg", camera.reading),
    ("POST", "/api/aim", camera.aim),
    ("POST", "/api/aim/keep", camera.keep_aim),
    ("POST", "/api/teach/start", camera.start_teaching),
    ("POST", "/api/teach/skip", camera.skip_face),
    ("POST", "/api/teach/learn", camera.learn),
    ("POST", "/api/teach/finish", camera.finish_teaching),
    ("POST", "/api/teach/cancel", camera.cancel_teaching),
    ("POST", "/api/dice/rename", camera.rename_dice),
    ("POST", "/api/dice/remove", camera.remove_dice),
    ("GET", "/api/keys", links.keys),
    ("GET", "/api/watch.png", links.watch_code),
    ("POST", "/api/keys/replace", links.replace_keys),
    ("GET", "/api/wifi", wifi.status),
    ("POST", "/api/wifi", wifi.join),
    ("POST", "/api/wifi/hotspot", wifi.start_hotspot),
)
VIRTUAL_ROUTES: tuple[tuple[str, str, Route], ...] = (
    ("GET", "/api/tray.jpg", tray.picture),
    ("POST", "/api/tray", tray.show),
    ("POST", "/api/tray/throw", tray.throw),
    ("POST", "/api/tray/lay", tray.lay),
    ("POST", "/api/tray/slide", tray.slide),
    ("POST", "/api/tray/lift", tray.lift),
    ("POST", "/api/tray/put-back", tray.put_back),
)
OPEN_TO: dict[Route, Role] = {
    guests.claim: Role.WATCH,
    guests.move: Role.GUEST,
    guests.release: Role.GUEST,
}
"""Every other POST is the host's alone."""


def routes(virtual: bool) -> Iterator[tuple[str, str, Route]]:
    """Even a request for nothing has a route, so that it too must show a key."""
    yield from ROUTES
    for method, path, route in VIRTUAL_ROUTES:
        yield method, path, route if virtual else _only_virtual
    methods: dict[str, list[str]] = {}
    for method, path, _ in (*ROUTES, *VIRTUAL_ROUTES):
        methods.setdefault(path, []).append(method)
    for path, allowed in methods.items():
        yield "*", path, partial(_wrong_method, " or ".join(allowed))
    yield "*", "/{anything:(?s:.*)}", _no_such_route


async def _only_virtual(_context: RequestContext) -> web.Response:
    message = "only the virtual table has a tray like that: try `dicetable demo`"
    raise RefusedError(HTTPStatus.NOT_FOUND, message)


async def _wrong_method(method: str, _context: RequestContext) -> web.Response:
    raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED, f"this route takes {method}")


async def _no_such_route(_context: RequestContext) -> web.Response:
    raise RefusedError(HTTPStatus.NOT_FOUND, "no such page or route: see docs/interfaces.md")
