"""How a route is declared, and how a request becomes its arguments and its answer a response.

A route that only sends a command is one row, `routes.command(path, Command)`. Any other is a
function, `async def route(context, body: B) -> Answer`. Its body is checked before the call. It
answers with a response of its own, with a struct to send as JSON, or with a `Reply`, which is sent
as the table's state together with the fields of the reply's result.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache, partial
from http import HTTPStatus
from typing import Any, BinaryIO, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError
from msgspec import Struct, ValidationError, convert, defstruct, field
from msgspec.structs import FieldInfo, fields

from dicetable.games.words import listed
from dicetable.referee.commands import Command
from dicetable.referee.port import Reply
from dicetable.web import limits
from dicetable.web.keys import Role
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body, HttpError

Handler = Callable[..., Awaitable[object]]
H = TypeVar("H", bound=Handler)
B = TypeVar("B", bound=Body)

_CHUNK_BYTES = 1 << 16
_FORM_PARTS = 8
"""The file must be among this many first parts of a form."""
_LONGEST_REPEAT_KEY = 100


class Route(Struct, frozen=True):
    method: str
    path: str
    handler: Handler
    role: Role | None
    """The least role that may use it. None is anybody, and then no answer tells of the table."""
    body: type[Body] | None = None
    """The type of its JSON body. A GET has none, and an upload reads its own."""


class RouteTable(list[Route]):
    """Collects a module's routes. By default a watcher may GET, and only a host may POST."""

    def get(self, path: str, role: Role | None = Role.WATCH) -> Callable[[H], H]:
        return partial(self._add, "GET", path, role)

    def post(self, path: str, role: Role | None = Role.HOST) -> Callable[[H], H]:
        return partial(self._add, "POST", path, role)

    def command(self, path: str, kind: type[Command[Any]], **sent_as: str) -> None:
        """Adds a host's POST whose body is the command's fields, and whose answer is the state.

        `sent_as` gives a field another name in the body, as in `person="id"`.
        """
        own = [
            (one.name, one.type, field(default=one.default, name=sent_as.get(one.name)))
            for one in fields(kind)
        ]
        shape = defstruct(f"{kind.__name__}Body", own, bases=(Body,), frozen=True, kw_only=True)

        async def send(context: RequestContext, body: Body) -> Reply[None]:
            values = {name: getattr(body, name) for name in kind.__struct_fields__}
            return await context.answer(kind(**values))

        assert issubclass(shape, Body)
        self.append(Route("POST", path, send, Role.HOST, shape))

    def _add(self, method: str, path: str, role: Role | None, handler: H) -> H:
        self.append(Route(method, path, handler, role, get_type_hints(handler).get("body")))
        return handler


async def call(route: Route, context: RequestContext) -> web.StreamResponse:
    request = context.request
    if route.body is None:
        if request.method == "POST":
            context.if_revision = number_in(request, "if_revision")
        answer = await route.handler(context)
    else:
        body = await _read_body(request, route.body)
        context.if_revision = body.if_revision
        work = partial(route.handler, context, body)
        if repeat_key := request.headers.get("Idempotency-Key", "")[:_LONGEST_REPEAT_KEY]:
            who = context.role, context.held, context.address, request.path, repeat_key
            answer = await context.site.repeats.once(who, work)
        else:
            answer = await work()
    return answer if isinstance(answer, web.StreamResponse) else respond(context, answer)


def respond(context: RequestContext, answer: object, status: int = HTTPStatus.OK) -> web.Response:
    if isinstance(answer, Reply):
        answer = context.state(answer.snapshot) | (msgspec.to_builtins(answer.result) or {})
    return web.json_response(body=msgspec.json.encode(answer), status=status)


def download(name: str, kind: str, body: bytes) -> web.Response:
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, headers=headers)


async def _read_body(request: web.Request, shape: type[B]) -> B:
    """Reads the body as JSON, whatever type it is labelled with. No body is an empty object."""
    _check_length(request.content_length, limits.JSON_BYTES)
    read = partial(request.content.read, _CHUNK_BYTES)
    raw = b"".join([chunk async for chunk in _chunks(read, limits.JSON_BYTES)])
    try:
        sent = json.loads(raw or b"{}")
        # Python reads NaN and lone surrogates, which can be neither stored nor shown.
        json.dumps(sent, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        raise _malformed("the body is not JSON: send an object such as {}") from None
    if not isinstance(sent, dict):
        raise _malformed("the body must be a JSON object: put it in { }")
    known = _fields_by_name(shape)
    if strange := [name for name in sent if name not in known]:
        raise _malformed(f"there is no field {strange[0][:40]!r}: use {', '.join(known)}")
    if missing := [name for name, one in known.items() if one.required and name not in sent]:
        raise _malformed(f"the body needs {missing[0]!r}")
    return shape(**{known[name].name: _checked(known[name], value) for name, value in sent.items()})


@cache
def _fields_by_name(shape: type[Body]) -> dict[str, FieldInfo]:
    return {one.encode_name: one for one in fields(shape)}


def _checked(wanted: FieldInfo, value: object) -> Any:
    try:
        return convert(value, wanted.type)
    except ValidationError as error:
        kinds = (wanted.type, *get_args(wanted.type))
        words = [
            repr(word) for one in kinds if get_origin(one) is Literal for word in get_args(one)
        ]
        fault = (
            f"use {listed(words, 'or')}" if words else f"{str(error)[0].lower()}{str(error)[1:100]}"
        )
        raise _malformed(f"{wanted.encode_name!r} is wrong: {fault}") from None


async def save_upload(request: web.Request, most: int, file: BinaryIO) -> None:
    """Writes out a file that came as the whole body, or in a multipart form."""
    _check_length(request.content_length, most)
    read: Callable[[], Awaitable[bytes]] = partial(request.content.read, _CHUNK_BYTES)
    try:
        if request.content_type == "multipart/form-data":
            async with asyncio.timeout(limits.STALL_SECONDS):
                read = partial((await _file_part(request)).read_chunk, _CHUNK_BYTES)
        async for chunk in _chunks(read, most):
            await asyncio.to_thread(file.write, chunk)
    # aiohttp checks a form's framing with all of these.
    except (ValueError, AssertionError, RuntimeError, HttpProcessingError, TimeoutError):
        raise _malformed("the form is damaged: send the file itself as the body") from None


def number_in(request: web.Request, name: str) -> int | None:
    """Reads a whole number from the path or the query, if it is there."""
    text = request.match_info.get(name, request.query.get(name))
    if text is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise _malformed(f"{name} must be a whole number")
    return int(text)


async def _file_part(request: web.Request) -> BodyPartReader:
    form = await request.multipart()
    for _ in range(_FORM_PARTS):
        part = await form.next()
        if not isinstance(part, BodyPartReader):
            break
        if part.filename is not None or part.name in ("file", "picture"):
            return part
    raise _malformed("the form holds no file: attach one, or send it as the body")


async def _chunks(read: Callable[[], Awaitable[bytes]], most: int) -> AsyncIterator[bytes]:
    length = 0
    while True:
        try:
            async with asyncio.timeout(limits.STALL_SECONDS):
                chunk = await read()
        except (TimeoutError, web.RequestPayloadError):
            message = "the body stopped arriving: send it again"
            raise HttpError(HTTPStatus.REQUEST_TIMEOUT, message) from None
        if not chunk:
            return
        length += len(chunk)
        _check_length(length, most)
        yield chunk


def _check_length(length: int | None, most: int) -> None:
    if length is not None and length > most:
        size = f"{most // 10**6:,} MB" if most >= 10**6 else f"{most // 1000} kB"
        message = f"the body is over {size}: send a smaller one"
        raise HttpError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def _malformed(message: str) -> HttpError:
    return HttpError(HTTPStatus.BAD_REQUEST, message)
