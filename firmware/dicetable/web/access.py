"""What every request passes through: who may ask, how often, and how a refusal is worded."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlsplit

from aiohttp import web
from msgspec import UNSET

from dicetable.errors import DicetableError, StaleError
from dicetable.games.errors import GameError
from dicetable.model.errors import (
    DiceExistError,
    NameTakenError,
    NoLongerFitsError,
    StakeNeededError,
)
from dicetable.model.people import Person
from dicetable.web import limits
from dicetable.web.keys import Role
from dicetable.web.limits import RateLimit
from dicetable.web.routing import Route, call, respond
from dicetable.web.site import RequestContext, Site
from dicetable.web.wire import HttpError, Refusal, RefusalCode
from dicetable_vision.reading import VisionError

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "font-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

NO_KEY = "this needs the table's key: hold OK on the box, choose Phone and scan the code"
_LOCKED_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>dicetable</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<h1>Scan the table's code</h1><p>Hold OK on the box, choose Phone and scan the code.
On a virtual table, open the link that was printed when it started.</p></html>"""

_CODES: Mapping[type[Exception], RefusalCode] = {
    NoLongerFitsError: "no-longer-fits",
    NameTakenError: "name-taken",
    StakeNeededError: "needs-stake",
    DiceExistError: "dice-exist",
}

log = logging.getLogger(__name__)


class Middleware:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._rates = {
            Role.HOST: RateLimit(limits.HOST_RATE),
            Role.GUEST: RateLimit(limits.WATCH_RATE),
            Role.WATCH: RateLimit(limits.WATCH_RATE),
            None: RateLimit(limits.WRONG_KEY_RATE),
        }

    async def handle(self, route: Route, request: web.Request) -> web.StreamResponse:
        role, guest = _identify(request, self._site)
        if not self._rates[role].allows(request.remote or ""):
            return _bare(HTTPStatus.TOO_MANY_REQUESTS, "too many requests: wait a moment")
        if role is None:
            return _locked(request)
        if _from_another_site(request):
            return _bare(HTTPStatus.FORBIDDEN, "other sites cannot use this table")
        context = RequestContext(self._site, request, role, guest)
        try:
            self._site.connections.admit(request.protocol, role)
            _check_access(context, route.role)
            return await call(route, context)
        except Exception as error:
            return _refusal(context, error)


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "dicetable"


def cookie_name(request: web.Request) -> str:
    """Browsers share cookies between ports, and two tables may share a machine."""
    address = request.get_extra_info("sockname") or ("", 0)
    return f"dicetable-{address[1]}"


def _identify(request: web.Request, site: Site) -> tuple[Role | None, int | None]:
    """The key's role, and for a seat key, its person.

    Only the header, which no other site can make a browser send, gives more than watching.
    """
    if header := request.headers.get("Authorization"):
        scheme, _, key = header.partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        guest = site.guests.holder(key)
        return site.keys.role(key) if guest is None else Role.GUEST, guest
    key = request.query.get("k", request.cookies.get(cookie_name(request), ""))
    return Role.WATCH if request.method == "GET" and site.keys.role(key) else None, None


def _check_access(context: RequestContext, open_to: Role) -> None:
    if (context.role is Role.GUEST) != (open_to is Role.GUEST):
        message = "a seat's key enters that seat's throws, and no other key does"
        raise HttpError(HTTPStatus.FORBIDDEN, message)
    if open_to is Role.HOST:
        context.require_host()


def _from_another_site(request: web.Request) -> bool:
    # Some browsers send "null" for the page's own requests, because it withholds its Referer.
    origin = request.headers.get("Origin", "null")
    try:
        return origin != "null" and urlsplit(origin).netloc != request.host
    except ValueError:
        return True


def _locked(request: web.Request) -> web.Response:
    if "text/html" in request.headers.get("Accept", ""):
        response = web.Response(status=401, text=_LOCKED_PAGE, content_type="text/html")
        response.force_close()
    else:
        response = _bare(HTTPStatus.UNAUTHORIZED, NO_KEY)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _bare(status: HTTPStatus, message: str) -> web.Response:
    """A refusal that tells nothing about the table."""
    response = web.json_response({"error": message}, status=status)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        response.headers["Retry-After"] = "1"
    response.force_close()
    return response


def _refusal(context: RequestContext, error: Exception) -> web.Response:
    status, message = _explain(error)
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:
        log.error("%s %r failed", context.request.method, context.request.path, exc_info=error)
    mergeable = isinstance(error, NameTakenError) and error.can_merge and error
    other = Person(mergeable.holder, mergeable.name) if mergeable else UNSET
    refusal = Refusal(message, _CODES.get(type(error), UNSET), other)
    response = respond(context, context.reply(refusal), status)
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = "1"
        response.force_close()
    return response


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case HttpError():
            return error.status, str(error)
        case StaleError():
            return HTTPStatus.CONFLICT, str(error)
        case DicetableError() | GameError() | VisionError():
            return HTTPStatus.UNPROCESSABLE_ENTITY, str(error)
        case ConnectionError():
            return HTTPStatus.BAD_REQUEST, "the connection was lost: try again"
    return HTTPStatus.INTERNAL_SERVER_ERROR, "dicetable has a bug here: its log has the details"
