"""What the television shows besides the state: the real dice, the replay and the finale."""

from functools import lru_cache, partial
from http import HTTPStatus

from msgspec import Struct

from dicetable.camera.footage import FilmFrame, Footage
from dicetable.referee.commands import GetFootage, SetSwitch, Switch
from dicetable.referee.port import Reply
from dicetable.reports.archive import Archive
from dicetable.reports.finale import Finale
from dicetable.web.routing import RouteTable, number_in
from dicetable.web.site import RequestContext
from dicetable.web.wire import HttpError, OnOffBody

routes = RouteTable()


class RealDiceJson(Struct, frozen=True):
    dice: tuple[bytes, ...]
    """A JPEG for each of the throw's faces."""


class ReplayJson(Struct, frozen=True):
    frames: tuple[FilmFrame, ...]


@routes.get("/api/show/dice")
async def real_dice(context: RequestContext) -> RealDiceJson:
    return RealDiceJson(await context.in_worker((await _footage(context)).dice))


@routes.get("/api/show/replay")
async def replay(context: RequestContext) -> ReplayJson:
    return ReplayJson(await context.in_worker((await _footage(context)).film))


@routes.get("/api/show/finale")
async def finale(context: RequestContext) -> Finale:
    return await context.in_worker(partial(_finale, context.site.archive, context.view.revision))


@lru_cache(maxsize=1)
def _finale(archive: Archive, _revision: int) -> Finale:
    """Remembers its last answer, since every phone asks as the night ends."""
    return archive.finale()


@routes.post("/api/show/chances")
async def show_chances(context: RequestContext, body: OnOffBody) -> Reply[None]:
    return await context.answer(SetSwitch(Switch.NO_CHANCES, not body.on))


async def _footage(context: RequestContext) -> Footage:
    footage = (await context.send(GetFootage(number_in(context.request, "entry") or 0))).result
    if footage is None:
        raise HttpError(HTTPStatus.NOT_FOUND, "the camera has no pictures of that throw")
    return footage
