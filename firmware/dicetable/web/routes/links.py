"""Handing out links, and taking them back."""

import io
from typing import Annotated

import segno
from aiohttp import web

from dicetable.web.routes.pages import remember
from dicetable.web.schema.answers import Keys
from dicetable.web.schema.bodies import Body
from dicetable.web.site import RequestContext


async def keys(context: RequestContext) -> Keys:
    context.require_host()
    held = context.site.keys
    return {"host": held.host, "watch": held.watch, "saved": held.saved}


async def watch_code(context: RequestContext) -> web.Response:
    """A QR code of the watch-only link, at the address by which this page reached the table."""
    link = f"http://{context.request.host[:100]}/?k={context.site.keys.watch}"
    file = io.BytesIO()
    segno.make_qr(link, error="m").save(file, kind="png", scale=8)
    return web.Response(body=file.getvalue(), content_type="image/png")


async def replace_keys(context: RequestContext, body: Body) -> Annotated[web.Response, Keys]:
    context.check_revision(body)
    # Every connection is about to be cut off, but this one must still hear the new key.
    context.site.connections.show_out(context.request.protocol)
    await context.in_worker(context.site.keys.replace)
    response = web.json_response(await keys(context))
    remember(context, response)
    return response
