"""The virtual tray. Whatever happens in it, the reader is given pictures and nothing else."""

import asyncio
import random
from collections.abc import Callable
from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.files import open_paced
from dicetable.games.dice import required_faces
from dicetable.model.view import View
from dicetable.referee.commands import ArrangeTray
from dicetable.referee.port import Reply
from dicetable.structs import replace
from dicetable.web import limits
from dicetable.web import tray as moves
from dicetable.web.keys import Role
from dicetable.web.routing import RouteTable, save_upload
from dicetable.web.site import RequestContext
from dicetable.web.wire import Body
from dicetable_vision.media.uploads import small_jpeg

routes = RouteTable()

_A_FEW = 3
"""This many dice are thrown when none are due."""

_chance = random.SystemRandom()


class HandfulBody(Body, frozen=True):
    keep: tuple[int, ...] = ()
    kind: Literal["pips", "lcr", "poker"] | None = None


class ThrowJson(HandfulBody, frozen=True):
    count: Annotated[int, Meta(ge=1, le=moves.MOST_DICE)] | None = None
    lose: bool = False


class LayingBody(HandfulBody, frozen=True):
    faces: tuple[str, ...] = ()
    hand: bool = False


class SomeDiceBody(Body, frozen=True):
    dice: tuple[int, ...]
    """The places of the dice in the tray's list."""


@routes.get("/api/tray.jpg")
async def picture(context: RequestContext) -> web.Response:
    tray = VirtualTray() if "empty" in context.request.query else context.site.tray
    if context.role is not Role.HOST:
        tray = moves.as_watched(tray, context.view)
    jpeg = await context.in_worker(lambda: moves.tray_jpeg(tray))
    return web.Response(body=jpeg, content_type="image/jpeg")


@routes.post("/api/tray")
async def show(context: RequestContext) -> Reply[None]:
    with context.site.uploading(), context.site.archive.scratch_file() as path:
        with open_paced(path) as file:
            await save_upload(context.request, limits.PICTURE_BYTES, file)
        photo = await context.in_worker(lambda: small_jpeg(path))

    def shown(tray: VirtualTray) -> VirtualTray:
        return VirtualTray(tray.kind, next_number=tray.next_number, photo=photo)

    return await _arrange(context, shown)


@routes.post("/api/tray/throw")
async def throw(context: RequestContext, body: ThrowJson) -> Reply[None]:
    def thrown(tray: VirtualTray) -> VirtualTray:
        view, game = context.view, context.view.game
        left = _picked_up(tray, body, view)
        faces = game.faces if game and game.setup.dice == left.kind else required_faces(left.kind)
        if context.view.aiming and body.count is None:
            return moves.marked_out(left, moves.roll(len(moves.CORNERS), faces, _chance), _chance)
        count = body.count or _due(view, len(tray.dice), len(left.dice), len(left.lifted))
        lost = int(body.lose and count > 0)
        return moves.adding(left, moves.roll(count - lost, faces, _chance), _chance, lost=lost)

    return await _arrange(context, thrown)


@routes.post("/api/tray/lay")
async def lay(context: RequestContext, body: LayingBody) -> Reply[None]:
    def laid(tray: VirtualTray) -> VirtualTray:
        left = (
            _picked_up(tray, body, context.view) if body.faces else moves.holding(tray, body.keep)
        )
        return replace(moves.adding(left, body.faces, _chance, lost=tray.lost), hand=body.hand)

    return await _arrange(context, laid)


@routes.post("/api/tray/slide")
async def slide(context: RequestContext, body: SomeDiceBody) -> Reply[None]:
    return await _arrange(context, lambda tray: moves.sliding(tray, body.dice), until_seen=True)


@routes.post("/api/tray/lift")
async def lift(context: RequestContext, body: SomeDiceBody) -> Reply[None]:
    return await _arrange(context, lambda tray: moves.lifting(tray, body.dice), until_seen=True)


@routes.post("/api/tray/put-back")
async def put_back(context: RequestContext, body: Body) -> Reply[None]:
    return await _arrange(context, lambda tray: moves.putting_back(tray, _chance), until_seen=True)


def _picked_up(tray: VirtualTray, body: HandfulBody, view: View) -> VirtualTray:
    """Dice that were lifted out stay out only while a turn goes on with them."""
    game = view.game
    left = moves.holding(tray, body.keep, body.kind or (game.setup.dice if game else None))
    return left if game and game.waiting.kept else replace(left, lifted={})


def _due(view: View, lying: int, kept: int, lifted: int) -> int:
    """Counts the dice that are due, unless kept dice leave too few to pick up."""
    due = ((view.game.waiting.dice if view.game else 0) or _A_FEW) - lifted
    return max(0, min(due, max(due, lying) - kept))


async def _arrange(
    context: RequestContext,
    change: Callable[[VirtualTray], VirtualTray],
    *,
    until_seen: bool = False,
) -> Reply[None]:
    site = context.site

    async def arranging() -> Reply[None]:
        async with site.tray_in_use:
            tray = change(site.tray)
            snapshot = (await context.send(ArrangeTray(tray, until_seen))).snapshot
            site.tray = tray
        site.refresh()
        return Reply(None, snapshot)

    # Were it cut short by a closed tab, the page and the camera would see different dice.
    return await asyncio.shield(arranging())
