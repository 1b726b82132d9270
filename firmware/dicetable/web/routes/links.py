"""Handing out links, and taking them back."""

import io

import segno
from aiohttp import web

from dicetable.web.bodies import Body, read_body
from dicetable.web.routes.pages import remember
from dicetable.web.site import RequestContext


async def keys(context: RequestContext) -> web.Response:
    context.require_host()
    held = context.site.keys
    return web.json_response({"host": held.host, "watch": held.watch, "saved": held.saved})


async def watch_code(context: RequestContext) -> web.Response:
    """A QR code of the watch-only link, at the address by which this page reached the table."""
    link = f"http://{context.request.host[:100]}/?k={context.site.keys.watch}"
    file = io.BytesIO()
    segno.make_qr(link, error="m").save(file, kind="png", scale=8)
    return web.Response(body=file.getvalue(), content_type="image/png")


async def replace_keys(context: RequestContext) -> web.Response:
    context.check_revision(await read_body(context.request, Body))
    # Every guest is about to be cut off, but this one must still hear the new key.
    context.site.connections.show_out(context.request.protocol)
    await context.in_worker(context.site.keys.replace)
    response = await keys(context)
    remember(context, response)
    return response
