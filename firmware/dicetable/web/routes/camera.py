"""Pictures, aiming and teaching, and the evidence of a miscount."""

import asyncio
import io
from functools import partial
from http import HTTPStatus

from aiohttp import web
from msgspec import Struct
from PIL import Image

from dicetable.referee import commands
from dicetable.referee.commands import Mode
from dicetable.referee.port import Reply
from dicetable.web.keys import Role
from dicetable.web.routing import RouteTable, download, number_in
from dicetable.web.site import RequestContext, dealt_with
from dicetable.web.wire import Body, HttpError

_WHOLE = (0.0, 0.0, 1.0, 1.0)

routes = RouteTable()

routes.command("/api/aim/keep", commands.KeepAim)
routes.command("/api/teach/skip", commands.SkipFace)
routes.command("/api/teach/learn", commands.LearnFace)
routes.command("/api/teach/finish", commands.FinishLesson)
routes.command("/api/teach/cancel", commands.CancelLesson)
routes.command("/api/dice/rename", commands.RenameDice, new_name="to")
routes.command("/api/dice/remove", commands.RemoveDice)


class AimBody(Body, frozen=True):
    on: bool


@routes.post("/api/aim")
async def aim(context: RequestContext, body: AimBody) -> Reply[None]:
    """A page that joins somebody else's aiming does not take it over."""
    begins = body.on and not context.view.aiming
    reply = await context.answer(commands.Aim(body.on))
    if begins:
        context.site.mode_owner.begin(Mode.AIMING, context.tab)
    return reply


class NewLessonBody(Body, frozen=True):
    like: str
    wild: bool = False
    """Whether these dice have the wild face."""


@routes.post("/api/teach/start")
async def start_teaching(context: RequestContext, body: NewLessonBody) -> Reply[None]:
    reply = await context.answer(commands.StartLesson(body.like, body.wild))
    context.site.mode_owner.begin(Mode.LESSON, context.tab)
    return reply


@routes.get("/api/screen.png")
async def screen(context: RequestContext) -> web.Response:
    snapshot, glass = context.site.remote.snapshot, context.site.glass
    if snapshot.secret and not context.sees_secrets:
        raise HttpError(HTTPStatus.FORBIDDEN, "the display shows a secret: look at the box")
    # By the time the glass is read, it may have gone on to show a secret.
    image = await asyncio.to_thread(glass) if glass and context.sees_secrets else snapshot.image
    file = io.BytesIO()
    image.save(file, "PNG")
    return web.Response(body=file.getvalue(), content_type="image/png")


@routes.get("/api/camera.jpg", Role.HOST)
async def camera(context: RequestContext) -> web.Response:
    """Gives the live picture while aiming, and otherwise the dice as they last came to rest."""
    view = context.view
    picture = view.preview.picture if view.preview else view.camera.picture
    return _jpeg(picture, "the camera has no picture just now")


@routes.get("/api/readings/{entry}.jpg")
async def reading(context: RequestContext) -> web.Response:
    """Gives a host the camera's whole view, and a guest only the tray, in the game under way."""
    entry, view = number_in(context.request, "entry") or 0, context.view
    picture = await context.in_worker(lambda: context.site.archive.picture(entry))
    if picture and context.role is not Role.HOST:
        # A virtual tray fills its picture. An older picture may be from another aim.
        area = view.area or (_WHOLE if context.site.virtual else None)
        if area is None or all(one.id != entry for one in view.history):
            raise HttpError(HTTPStatus.FORBIDDEN, "only a host may see that picture")
        picture = await context.in_worker(partial(_cropped, picture, area))
    return _jpeg(picture, "no picture of that throw was kept")


def _cropped(jpeg: bytes, area: tuple[float, ...]) -> bytes:
    image, file = Image.open(io.BytesIO(jpeg)), io.BytesIO()
    left, top, right, bottom = (
        share * side for share, side in zip(area, image.size * 2, strict=True)
    )
    image.crop((left, top, right, bottom)).save(file, "JPEG", quality=85)
    return file.getvalue()


def _jpeg(picture: bytes | None, otherwise: str) -> web.Response:
    if picture is None:
        raise HttpError(HTTPStatus.NOT_FOUND, otherwise)
    return web.Response(body=picture, content_type="image/jpeg")


@routes.get("/api/misreads.zip", Role.HOST)
async def misreads(context: RequestContext) -> web.Response:
    packed = await context.in_worker(context.site.archive.misreads_zip)
    return download("dicetable-misreads.zip", "application/zip", packed)


class MinuteJson(Struct, frozen=True):
    name: str
    seconds: int
    bytes: int


class MinuteSaved(Struct, frozen=True):
    last_minute: MinuteJson


@routes.post("/api/last-minute")
async def save_last_minute(context: RequestContext, body: Body) -> Reply[MinuteSaved]:
    reply = await context.send(commands.SaveLastMinute())
    saved = await dealt_with(reply.result)
    minute = MinuteJson(saved.path.name, round(saved.seconds), saved.size)
    return Reply(MinuteSaved(minute), reply.snapshot)


@routes.get("/api/last-minute.zip", Role.HOST)
async def last_minute(context: RequestContext) -> web.StreamResponse:
    path = (await context.send(commands.GetLastMinute())).result
    if path is None:
        raise HttpError(HTTPStatus.NOT_FOUND, "no minute has been saved: save the last one first")
    headers = {
        "Content-Type": "application/zip",
        "Content-Disposition": f'attachment; filename="dicetable-{path.name}"',
    }
    return web.FileResponse(path, headers=headers)
