"""Pictures, aiming and teaching."""

import asyncio
import io
from http import HTTPStatus

from aiohttp import web

from dicetable.web.bodies import Body, number_in, read_body
from dicetable.web.keys import Role
from dicetable.web.refusal import RefusedError
from dicetable.web.routes.play import Switch
from dicetable.web.site import Visit


class Example(Body):
    face: str


class TaughtDice(Body):
    name: str
    like: str


async def screen(visit: Visit) -> web.Response:
    snapshot, glass = visit.site.remote.snapshot, visit.site.glass
    if snapshot.secret:
        visit.require_host()
    # By the time the glass is read, it may have gone on to show the host's key.
    image = await asyncio.to_thread(glass) if glass and visit.role is Role.HOST else snapshot.image
    file = io.BytesIO()
    image.save(file, "PNG")
    return web.Response(body=file.getvalue(), content_type="image/png")


async def camera(visit: Visit) -> web.Response:
    """The live picture while aiming; otherwise the dice as they last came to rest."""
    visit.require_host()
    snapshot = visit.site.remote.snapshot
    picture = snapshot.preview.picture if snapshot.preview else snapshot.sight.picture
    return _jpeg(picture, "the camera has no picture just now")


async def reading(visit: Visit) -> web.Response:
    entry = number_in(visit.request, "entry") or 0
    picture = await visit.chore(lambda: visit.site.archive.picture(entry))
    return _jpeg(picture, "no picture of that throw was kept")


async def aim(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Switch)
    visit.check_revision(body)
    return await visit.answer(visit.site.remote.aim(body.on))


async def learn(visit: Visit) -> web.Response:
    body = await read_body(visit.request, Example)
    visit.check_revision(body)
    return await visit.answer(visit.site.remote.learn(body.face))


async def finish_teaching(visit: Visit) -> web.Response:
    body = await read_body(visit.request, TaughtDice)
    visit.check_revision(body)
    return await visit.answer(visit.site.remote.finish_teaching(body.name, body.like))


async def cancel_teaching(visit: Visit) -> web.Response:
    visit.check_revision(await read_body(visit.request, Body))
    return await visit.answer(visit.site.remote.cancel_teaching())


def _jpeg(picture: bytes | None, otherwise: str) -> web.Response:
    if picture is None:
        raise RefusedError(HTTPStatus.NOT_FOUND, otherwise)
    return web.Response(body=picture, content_type="image/jpeg")
