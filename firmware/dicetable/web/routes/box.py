"""Looking after the box: its backups and its Wi-Fi.

A backup passes through a file, so that it takes little memory.
"""

import asyncio
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from dicetable.files import open_paced
from dicetable.referee.commands import AcknowledgeLoss, Restore
from dicetable.referee.port import Reply
from dicetable.referee.wifi import OWN_HOTSPOT, Reason, Security
from dicetable.reports.archive import Archive
from dicetable.web import limits
from dicetable.web.keys import Role
from dicetable.web.routing import RouteTable, save_upload
from dicetable.web.site import RequestContext, Site, unanswered
from dicetable.web.wire import Body, fill

routes = RouteTable()

routes.command("/api/loss/noted", AcknowledgeLoss)

_CHUNK_BYTES = 1 << 18
_HEADERS = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": 'attachment; filename="dicetable-backup.sqlite3"',
}


@routes.get("/api/backup", Role.HOST)
async def backup(context: RequestContext) -> web.StreamResponse:
    archive = context.site.archive
    with archive.scratch_file() as path:
        await context.in_worker(lambda: archive.back_up(path))
        response = web.StreamResponse(headers=_HEADERS)
        response.content_length = path.stat().st_size
        await response.prepare(context.request)
        with path.open("rb") as file:
            try:
                while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
                    async with asyncio.timeout(limits.STALL_SECONDS):
                        await response.write(chunk)
            except (TimeoutError, ConnectionError):
                response.force_close()  # Short of its length, the phone knows it for a failure.
        return response


class HoldingsJson(Struct, frozen=True):
    nights: int
    games: int
    people: int
    last_date: str | None
    night_open: bool
    dice: tuple[str, ...]


class BackupPreviewJson(Struct, frozen=True):
    backup: HoldingsJson
    here: HoldingsJson | None
    dice_replaced: tuple[str, ...]


class Restored(Struct, frozen=True):
    """With `?preview`, says what the backup holds and would replace, in sentences and as data."""

    summary: tuple[str, ...] = ()
    preview: BackupPreviewJson | None = None


@routes.post("/api/restore")
async def restore(context: RequestContext) -> Reply[Restored]:
    site = context.site
    with site.uploading(), site.archive.scratch_file() as path:
        with open_paced(path) as file:
            await save_upload(context.request, Archive.MAX_BACKUP_BYTES, file)
        if "preview" in context.request.query:
            preview = await context.in_worker(lambda: site.archive.preview(path))
            return context.reply(Restored(tuple(preview.lines()), fill(BackupPreviewJson, preview)))
        reply = await context.in_worker(lambda: _restore(site, path, context.if_revision))
    site.passes.end_all()  # The ids of the nights and the people may be others' now.
    return Reply(Restored(), reply.snapshot)


def _restore(site: Site, path: Path, if_revision: int | None) -> Reply[None]:
    """Runs on a worker, which holds the staged copy until the table has switched to it."""
    with site.archive.staged(path) as staged:
        request = site.remote.send(Restore(staged), if_revision=if_revision)
        try:
            return request.result(limits.ANSWER_SECONDS)
        except TimeoutError:
            raise unanswered() from None


class WifiNetworkJson(Struct, frozen=True):
    name: str
    signal: int
    secured: bool


class WifiChange(Struct, frozen=True):
    joining: str | None
    """The network that the box is moving to."""


class WifiJson(WifiChange, frozen=True):
    available: bool
    current: str | None
    hotspot: bool
    networks: tuple[WifiNetworkJson, ...]
    problem: str | None
    """Why the last change failed, in words. `reason` says the same as a code."""
    reason: Reason | None


@routes.get("/api/wifi", Role.HOST)
async def wifi_status(context: RequestContext) -> WifiJson:
    # Not in the host's worker, where a scan would hold up the tally for seconds.
    wifi = await asyncio.to_thread(context.site.wifi.status)
    return fill(
        WifiJson,
        wifi,
        networks=[
            fill(WifiNetworkJson, each, secured=each.security is not Security.OPEN)
            for each in wifi.networks
        ],
        problem=wifi.failure and wifi.failure.text,
        reason=wifi.failure and wifi.failure.reason,
    )


class JoinWifiBody(Body, frozen=True):
    name: str
    password: str = ""


@routes.post("/api/wifi")
async def join_wifi(context: RequestContext, body: JoinWifiBody) -> WifiChange:
    """Answers without asking the system again, since the phone is about to be cut off."""
    context.check_revision()
    await asyncio.to_thread(context.site.wifi.join, body.name, body.password)
    return WifiChange(body.name)


@routes.post("/api/wifi/hotspot")
async def start_hotspot(context: RequestContext, body: Body) -> WifiChange:
    context.check_revision()
    context.site.wifi.start_hotspot()
    return WifiChange(OWN_HOTSPOT)
