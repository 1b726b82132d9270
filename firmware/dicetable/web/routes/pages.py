"""The pages and the files that they load. They hold nothing of the table, so they need no key."""

from functools import cache
from http import HTTPStatus
from pathlib import Path

import fontpkg_alfa_slab_one
import fontpkg_pt_sans
import fontpkg_pt_sans_narrow
from aiohttp import web

from dicetable.reports import charts
from dicetable.web.routing import RouteTable
from dicetable.web.site import RequestContext
from dicetable.web.wire import HttpError

routes = RouteTable()

_STATIC = Path(__file__).parent.parent / "static"
# Spelt out, because some systems' own tables call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = {
    "fonts/regular.ttf": fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Regular.ttf",
    "fonts/bold.ttf": fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Bold.ttf",
    "fonts/narrow.ttf": fontpkg_pt_sans_narrow.ROOT / "files" / "PT_Sans-Narrow-Web-Bold.ttf",
    "fonts/slab.ttf": fontpkg_alfa_slab_one.ROOT / "files" / "AlfaSlabOne-Regular.ttf",
}


@routes.get("/", None)
async def phone(context: RequestContext) -> web.StreamResponse:
    return _page(context, "phone.html")


@routes.get("/table", None)
async def table(context: RequestContext) -> web.StreamResponse:
    return _page(context, "table.html")


@routes.get("/tv", None)
async def television(context: RequestContext) -> web.StreamResponse:
    return _page(context, "tv.html")


@routes.get("/static/charts.css", None)
async def chart_styles(_context: RequestContext) -> web.Response:
    return web.Response(text=charts.stylesheet(), content_type="text/css")


@routes.get("/static/{name:.+}", None)
async def asset(context: RequestContext) -> web.StreamResponse:
    path = _files().get(context.request.match_info["name"])
    if path is None:
        raise HttpError(HTTPStatus.NOT_FOUND, "there is no such file")
    headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)


def _page(context: RequestContext, name: str) -> web.Response:
    response = web.Response(body=_files()[name].read_bytes())
    response.headers["Content-Type"] = _TYPES[".html"]
    # Earlier releases left the watch key in a cookie, which must not go on crossing the Wi-Fi.
    for cookie in context.request.cookies:
        if cookie.startswith("dicetable-"):
            response.del_cookie(cookie)
    return response


@cache
def _files() -> dict[str, Path]:
    """Lists the files that may be served. Nothing else is opened, so no path leads elsewhere."""
    paths = (path for path in _STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_STATIC).as_posix(): path for path in paths} | _FONTS
