"""Saving the last minute after a miscount, and downloading it."""

from http import HTTPStatus

from aiohttp import web

from dicetable.referee.commands import GetLastMinute, SaveLastMinute
from dicetable.web.refusal import RefusedError
from dicetable.web.schema.answers import MinuteSaved
from dicetable.web.schema.bodies import Body
from dicetable.web.site import RequestContext, dealt_with


async def save(context: RequestContext, body: Body) -> MinuteSaved:
    reply = await context.send(SaveLastMinute(), body.if_revision)
    saved = await dealt_with(reply.result)
    return {
        **context.state(reply.snapshot),
        "last_minute": {
            "name": saved.path.name,
            "seconds": round(saved.seconds),
            "bytes": saved.size,
        },
    }


async def download(context: RequestContext) -> web.StreamResponse:
    context.require_host()
    path = (await context.send(GetLastMinute())).result
    if path is None:
        raise RefusedError(
            HTTPStatus.NOT_FOUND, "no minute has been saved: save the last one first"
        )
    headers = {
        "Content-Type": "application/zip",
        "Content-Disposition": f'attachment; filename="dicetable-{path.name}"',
    }
    return web.FileResponse(path, headers=headers)
