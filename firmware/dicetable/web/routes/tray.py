"""The virtual tray. Whatever happens in it, the table is handed a picture and nothing else."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import replace

from aiohttp import web

from dicetable.model.view import View
from dicetable.referee.commands import ShowPicture
from dicetable.web import limits
from dicetable.web.bodies import number_in, save_upload
from dicetable.web.schema import bodies
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext
from dicetable.web.tray import CORNERS, VirtualTray, plain_faces, roll
from dicetable_vision.media.uploads import small_jpeg

_A_FEW = 3
"""Dice thrown when none are due."""

_chance = random.SystemRandom()


async def picture(context: RequestContext) -> web.Response:
    tray = VirtualTray() if "empty" in context.request.query else context.site.tray
    return web.Response(body=await context.in_worker(lambda: tray.jpeg), content_type="image/jpeg")


async def show(context: RequestContext) -> State:
    if_revision = number_in(context.request, "if_revision")
    with context.site.uploading(), context.site.archive.scratch_file() as path:
        with path.open("wb") as file:
            await save_upload(context.request, limits.PICTURE_BYTES, file)
        photo = await context.in_worker(lambda: small_jpeg(path))
        return await _arrange(
            context, if_revision, lambda tray: VirtualTray(tray.kind, photo=photo)
        )


async def throw(context: RequestContext, body: bodies.Throw) -> State:

    def thrown(tray: VirtualTray) -> VirtualTray:
        snapshot = context.site.remote.snapshot
        view, game = snapshot.view, snapshot.view.game
        left = tray.holding(body.keep, _kind(body, view))
        faces = game.faces if game and game.setup.dice == left.kind else plain_faces(left.kind)
        if view.preview and body.count is None:
            return left.marked_out(roll(len(CORNERS), faces, _chance), _chance)
        count = body.count or _due(view, len(tray.dice), len(left.dice))
        lost = int(body.lose and count > 0)
        return left.adding(roll(count - lost, faces, _chance), _chance, lost=lost)

    return await _arrange(context, body.if_revision, thrown)


async def lay(context: RequestContext, body: bodies.Laying) -> State:

    def laid(tray: VirtualTray) -> VirtualTray:
        kind = _kind(body, context.site.remote.snapshot.view) if body.faces else None
        left = tray.holding(body.keep, kind)
        return replace(left.adding(body.faces, _chance, lost=tray.lost), hand=body.hand)

    return await _arrange(context, body.if_revision, laid)


def _kind(body: bodies.Handful, view: View) -> str | None:
    return body.kind or (view.game.setup.dice if view.game else None)


def _due(view: View, lying: int, kept: int) -> int:
    """What is due, unless kept dice leave too few to pick up."""
    due = (view.game.waiting.dice if view.game else 0) or _A_FEW
    return min(due, max(due, lying) - kept)


async def _arrange(
    context: RequestContext, if_revision: int | None, change: Callable[[VirtualTray], VirtualTray]
) -> State:
    site = context.site

    async def arranging() -> State:
        async with site.tray_in_use:
            tray = change(site.tray)
            picture = (
                await context.in_worker(lambda: tray.jpeg) if tray.photo is None else tray.photo
            )
            snapshot = (await context.send(ShowPicture(picture), if_revision)).snapshot
            site.tray = tray
        site.feed.refresh()
        return context.state(snapshot)

    # Were it cut short by a closed tab, the page and the camera would see different dice.
    return await asyncio.shield(arranging())
