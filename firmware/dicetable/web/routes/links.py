"""Handing out links, and taking them back."""

import io

import segno
from aiohttp import web

from dicetable.web.bodies import Body, read_body
from dicetable.web.routes.pages import remember
from dicetable.web.site import Visit


async def keys(visit: Visit) -> web.Response:
    visit.require_host()
    held = visit.site.keys
    return web.json_response({"host": held.host, "watch": held.watch, "saved": held.saved})


async def watch_code(visit: Visit) -> web.Response:
    """A QR code of the watch-only link, at the address by which this page reached the table."""
    link = f"http://{visit.request.host[:100]}/?k={visit.site.keys.watch}"
    file = io.BytesIO()
    segno.make_qr(link, error="m").save(file, kind="png", scale=8)
    return web.Response(body=file.getvalue(), content_type="image/png")


async def replace_keys(visit: Visit) -> web.Response:
    visit.check_revision(await read_body(visit.request, Body))
    # Every guest is about to be cut off, but this one must still hear the new key.
    visit.site.doorman.show_out(visit.request.protocol)
    await visit.chore(visit.site.keys.replace)
    response = await keys(visit)
    remember(visit, response)
    return response
