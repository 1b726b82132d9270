"""Pictures, aiming and teaching."""

import asyncio
import io
from http import HTTPStatus

from aiohttp import web

from dicetable.referee.commands import (
    Aim,
    CancelLesson,
    FinishLesson,
    KeepAim,
    LearnFace,
    RemoveDice,
    RenameDice,
    SkipFace,
    StartLesson,
)
from dicetable.web.bodies import number_in
from dicetable.web.keys import Role
from dicetable.web.refusal import RefusedError
from dicetable.web.schema import bodies
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext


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
    view = context.view
    picture = view.preview.picture if view.preview else view.camera.picture
    return _jpeg(picture, "the camera has no picture just now")


async def reading(context: RequestContext) -> web.Response:
    entry = number_in(context.request, "entry") or 0
    picture = await context.in_worker(lambda: context.site.archive.picture(entry))
    return _jpeg(picture, "no picture of that throw was kept")


async def aim(context: RequestContext, body: bodies.OnOff) -> State:
    return await context.answer(Aim(body.on), body.if_revision)


async def keep_aim(context: RequestContext, body: bodies.Body) -> State:
    return await context.answer(KeepAim(), body.if_revision)


async def start_teaching(context: RequestContext, body: bodies.NewLesson) -> State:
    return await context.answer(StartLesson(body.like, body.wild), body.if_revision)


async def skip_face(context: RequestContext, body: bodies.Body) -> State:
    return await context.answer(SkipFace(), body.if_revision)


async def learn(context: RequestContext, body: bodies.Example) -> State:
    return await context.answer(LearnFace(body.face), body.if_revision)


async def finish_teaching(context: RequestContext, body: bodies.TaughtDice) -> State:
    return await context.answer(FinishLesson(body.name, body.like, body.replace), body.if_revision)


async def cancel_teaching(context: RequestContext, body: bodies.Body) -> State:
    return await context.answer(CancelLesson(), body.if_revision)


async def rename_dice(context: RequestContext, body: bodies.RenamedDice) -> State:
    return await context.answer(RenameDice(body.name, body.to), body.if_revision)


async def remove_dice(context: RequestContext, body: bodies.DiceName) -> State:
    return await context.answer(RemoveDice(body.name), body.if_revision)


def _jpeg(picture: bytes | None, otherwise: str) -> web.Response:
    if picture is None:
        raise RefusedError(HTTPStatus.NOT_FOUND, otherwise)
    return web.Response(body=picture, content_type="image/jpeg")
