"""The virtual tray. Whatever happens in it, the reader is given pictures and nothing else."""

import asyncio
import random
from collections.abc import Callable

from aiohttp import web

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.files import open_paced
from dicetable.games.dice import required_faces
from dicetable.model.view import View
from dicetable.referee.commands import ArrangeTray
from dicetable.structs import replace
from dicetable.web import limits
from dicetable.web import tray as moves
from dicetable.web.bodies import number_in, save_upload
from dicetable.web.schema import bodies
from dicetable.web.schema.state import State
from dicetable.web.site import RequestContext
from dicetable_vision.media.uploads import small_jpeg

_A_FEW = 3
"""Dice thrown when none are due."""

_chance = random.SystemRandom()


async def picture(context: RequestContext) -> web.Response:
    tray = VirtualTray() if "empty" in context.request.query else context.site.tray
    jpeg = await context.in_worker(lambda: moves.tray_jpeg(tray))
    return web.Response(body=jpeg, content_type="image/jpeg")


async def show(context: RequestContext) -> State:
    if_revision = number_in(context.request, "if_revision")
    with context.site.uploading(), context.site.archive.scratch_file() as path:
        with open_paced(path) as file:
            await save_upload(context.request, limits.PICTURE_BYTES, file)
        photo = await context.in_worker(lambda: small_jpeg(path))

    def shown(tray: VirtualTray) -> VirtualTray:
        return VirtualTray(tray.kind, next_number=tray.next_number, photo=photo)

    return await _arrange(context, if_revision, shown)


async def throw(context: RequestContext, body: bodies.Throw) -> State:
    def thrown(tray: VirtualTray) -> VirtualTray:
        view, game = context.view, context.view.game
        left = _picked_up(tray, body, view)
        faces = game.faces if game and game.setup.dice == left.kind else required_faces(left.kind)
        if context.view.aiming and body.count is None:
            return moves.marked_out(left, moves.roll(len(moves.CORNERS), faces, _chance), _chance)
        count = body.count or _due(view, len(tray.dice), len(left.dice), len(left.lifted))
        lost = int(body.lose and count > 0)
        return moves.adding(left, moves.roll(count - lost, faces, _chance), _chance, lost=lost)

    return await _arrange(context, body.if_revision, thrown)


async def lay(context: RequestContext, body: bodies.Laying) -> State:
    def laid(tray: VirtualTray) -> VirtualTray:
        left = (
            _picked_up(tray, body, context.view) if body.faces else moves.holding(tray, body.keep)
        )
        return replace(moves.adding(left, body.faces, _chance, lost=tray.lost), hand=body.hand)

    return await _arrange(context, body.if_revision, laid)


async def slide(context: RequestContext, body: bodies.SomeDice) -> State:
    return await _arrange(
        context, body.if_revision, lambda tray: moves.sliding(tray, body.dice), until_seen=True
    )


async def lift(context: RequestContext, body: bodies.SomeDice) -> State:
    return await _arrange(
        context, body.if_revision, lambda tray: moves.lifting(tray, body.dice), until_seen=True
    )


async def put_back(context: RequestContext, body: bodies.Body) -> State:
    return await _arrange(
        context, body.if_revision, lambda tray: moves.putting_back(tray, _chance), until_seen=True
    )


def _picked_up(tray: VirtualTray, body: bodies.Handful, view: View) -> VirtualTray:
    """Dice that were lifted out stay out only while a turn goes on with them."""
    game = view.game
    left = moves.holding(tray, body.keep, body.kind or (game.setup.dice if game else None))
    return left if game and game.waiting.kept else replace(left, lifted={})


def _due(view: View, lying: int, kept: int, lifted: int) -> int:
    """What is due, unless kept dice leave too few to pick up."""
    due = ((view.game.waiting.dice if view.game else 0) or _A_FEW) - lifted
    return max(0, min(due, max(due, lying) - kept))


async def _arrange(
    context: RequestContext,
    if_revision: int | None,
    change: Callable[[VirtualTray], VirtualTray],
    *,
    until_seen: bool = False,
) -> State:
    site = context.site

    async def arranging() -> State:
        async with site.tray_in_use:
            tray = change(site.tray)
            snapshot = (await context.send(ArrangeTray(tray, until_seen), if_revision)).snapshot
            site.tray = tray
        site.feed.refresh()
        return context.state(snapshot)

    # Were it cut short by a closed tab, the page and the camera would see different dice.
    return await asyncio.shield(arranging())
