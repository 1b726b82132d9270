"""What every request passes through: who may ask, how often, and how a refusal is worded."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from urllib.parse import urlsplit

from aiohttp import web
from msgspec import UNSET, UnsetType, json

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
from dicetable.web.passes import Leave, PassKind
from dicetable.web.routing import Route, call, respond
from dicetable.web.site import RequestContext, Site
from dicetable.web.wire import HttpError, LinkEndedError, Refusal, RefusalCode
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

_CODES: Mapping[type[Exception], RefusalCode] = {
    NoLongerFitsError: "no-longer-fits",
    NameTakenError: "name-taken",
    StakeNeededError: "needs-stake",
    DiceExistError: "dice-exist",
    LinkEndedError: "link-ended",
}

log = logging.getLogger(__name__)


class Middleware:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._rates = {
            Role.HOST: RateLimit(limits.HOST_RATE),
            Role.WATCH: RateLimit(limits.WATCH_RATE),
            None: RateLimit(limits.WRONG_KEY_RATE),
        }
        self._file_rate = RateLimit(limits.WATCH_RATE)

    async def handle(self, route: Route, request: web.Request) -> web.StreamResponse:
        site = self._site
        site.follow_table()
        context = _identify(request, site)
        is_file = route.role is None and request.method == "GET"
        if not (self._file_rate if is_file else self._rates[context.role]).allows(context.address):
            return _bare(HTTPStatus.TOO_MANY_REQUESTS, "too many requests: wait a moment")
        if route.role and context.role is None:
            return _bare(HTTPStatus.UNAUTHORIZED, NO_KEY)
        if _from_another_site(request):
            return _bare(HTTPStatus.FORBIDDEN, "other sites cannot use this table")
        try:
            site.connections.admit(request.protocol, context.role)
            if route.role is Role.HOST:
                context.require_host()
            with _acting(context):
                return await call(route, context)
        except Exception as error:
            return _refusal(context, error)


@contextmanager
def _acting(context: RequestContext) -> Iterator[None]:
    """Keeps a host's pass through a change of their own that would end it."""
    if context.held and context.role is Role.HOST and context.request.method == "POST":
        with context.site.passes.acting(context.held):
            yield
            context.site.follow_table()
    else:
        yield


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "dicetable"


def offered_key(request: web.Request) -> str:
    """Gives the key in the header, or in a GET the one in the query, as a link or a picture has it.

    No cookie is read, so another site cannot have a browser show a key.
    """
    if header := request.headers.get("Authorization"):
        scheme, _, key = header.partition(" ")
        return key.strip() if scheme.lower() == "bearer" else ""
    return request.query.get("k", "") if request.method == "GET" else ""


def _identify(request: web.Request, site: Site) -> RequestContext:
    """Works out who is asking. Only a key in the header gives more than watching."""
    key, context = offered_key(request), RequestContext(site, request)
    site.passes.note_use(key, context.address)
    held = site.passes.find(key, context.address)
    if held and held.leave is not Leave.NOTHING:
        context.held, context.role = held, Role.HOST if held.kind is PassKind.HOST else Role.WATCH
    else:
        context.role = site.keys.role(key)
    if context.role and "Authorization" not in request.headers:
        context.role = Role.WATCH
    return context


def _from_another_site(request: web.Request) -> bool:
    # Some browsers send "null" for the page's own requests, because it withholds its Referer.
    origin = request.headers.get("Origin", "null")
    try:
        return origin != "null" and urlsplit(origin).netloc != request.host
    except ValueError:
        return True


def _bare(status: int, message: str, code: RefusalCode | UnsetType = UNSET) -> web.Response:
    """Makes a refusal that tells nothing about the table."""
    response = web.json_response(body=json.encode(Refusal(message, code)), status=status)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        response.headers["Retry-After"] = "1"
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    response.force_close()
    return response


def _refusal(context: RequestContext, error: Exception) -> web.Response:
    status, message = _explain(error)
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:
        log.error("%s %r failed", context.request.method, context.request.path, exc_info=error)
    if context.role is None:
        return _bare(status, message, _CODES.get(type(error), UNSET))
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
