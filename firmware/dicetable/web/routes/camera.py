"""Pictures, aiming and teaching."""

import asyncio
import io
from http import HTTPStatus

from aiohttp import web

from dicetable.web.bodies import Body, number_in, read_body
from dicetable.web.keys import Role
from dicetable.web.refusal import RefusedError
from dicetable.web.routes.play import Switch
from dicetable.web.site import RequestContext


class Example(Body):
    face: str


class TaughtDice(Body):
    name: str
    like: str


async def screen(context: RequestContext) -> web.Response:
    snapshot, glass = context.site.remote.snapshot, context.site.glass
    if snapshot.secret:
        context.require_host()
    # By the time the glass is read, it may have gone on to show the host's key.
    image = (
        await asyncio.to_thread(glass) if glass and context.role is Role.HOST else snapshot.image
    )
    file = io.BytesIO()
    image.save(file, "PNG")
    return web.Response(body=file.getvalue(), content_type="image/png")


async def camera(context: RequestContext) -> web.Response:
    """The live picture while aiming; otherwise the dice as they last came to rest."""
    context.require_host()
    snapshot = context.site.remote.snapshot
    picture = snapshot.preview.picture if snapshot.preview else snapshot.sight.picture
    return _jpeg(picture, "the camera has no picture just now")


async def reading(context: RequestContext) -> web.Response:
    entry = number_in(context.request, "entry") or 0
    picture = await context.in_worker(lambda: context.site.archive.picture(entry))
    return _jpeg(picture, "no picture of that throw was kept")


async def aim(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Switch)
    context.check_revision(body)
    return await context.answer(context.site.remote.aim(body.on))


async def learn(context: RequestContext) -> web.Response:
    body = await read_body(context.request, Example)
    context.check_revision(body)
    return await context.answer(context.site.remote.learn(body.face))


async def finish_teaching(context: RequestContext) -> web.Response:
    body = await read_body(context.request, TaughtDice)
    context.check_revision(body)
    return await context.answer(context.site.remote.finish_teaching(body.name, body.like))


async def cancel_teaching(context: RequestContext) -> web.Response:
    context.check_revision(await read_body(context.request, Body))
    return await context.answer(context.site.remote.cancel_teaching())


def _jpeg(picture: bytes | None, otherwise: str) -> web.Response:
    if picture is None:
        raise RefusedError(HTTPStatus.NOT_FOUND, otherwise)
    return web.Response(body=picture, content_type="image/jpeg")
