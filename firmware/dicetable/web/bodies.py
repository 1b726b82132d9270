"""Reads what a request brings, within the limits, and names whatever is wrong with it."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import BinaryIO, TypeVar

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError
from pydantic import ValidationError

from dicetable.web import limits
from dicetable.web.refusal import RefusedError
from dicetable.web.schema.bodies import Body

_CHUNK_BYTES = 1 << 16
_FORM_PARTS = 8
"""How far into a form to look for the file."""


B = TypeVar("B", bound=Body)


async def read_body(request: web.Request, shape: type[B]) -> B:
    """The JSON body, whatever type the sender labelled it with. No body is an empty object."""
    _check_length(request.content_length, limits.JSON_BYTES)
    read = partial(request.content.read, _CHUNK_BYTES)
    raw = b"".join([chunk async for chunk in _chunks(read, limits.JSON_BYTES)])
    try:
        fields = json.loads(raw or b"{}")
        # A lone surrogate passes as JSON, but can be neither stored nor shown.
        json.dumps(fields, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise _malformed("the body is not JSON: send an object such as {}") from None
    if not isinstance(fields, dict):
        raise _malformed("the body must be a JSON object: put it in { }")
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise _malformed(_first_fault(error, shape)) from None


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
    """A whole number from the path or the query, if it is there."""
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
            raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, message) from None
        if not chunk:
            return
        length += len(chunk)
        _check_length(length, most)
        yield chunk


def _check_length(length: int | None, most: int) -> None:
    if length is not None and length > most:
        size = f"{most // 10**6:,} MB" if most >= 10**6 else f"{most // 1000} kB"
        message = f"the body is over {size}: send a smaller one"
        raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def _first_fault(error: ValidationError, shape: type[Body]) -> str:
    fault = error.errors()[0]
    field = str(fault["loc"][0])[:40]
    if fault["type"] == "missing":
        return f"the body needs {field!r}"
    if fault["type"] == "extra_forbidden":
        return f"there is no field {field!r}: use {', '.join(shape.model_fields)}"
    return f"{field!r} is wrong: {fault['msg'][0].lower()}{fault['msg'][1:]}"


def _malformed(message: str) -> RefusedError:
    return RefusedError(HTTPStatus.BAD_REQUEST, message)
