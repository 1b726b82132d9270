"""Downloading and restoring a backup. Each passes through a file, and takes little memory."""

import asyncio
from pathlib import Path
from typing import cast

from aiohttp import web

from dicetable.files import open_paced
from dicetable.referee.commands import Restore
from dicetable.referee.port import Reply
from dicetable.reports.archive import Archive
from dicetable.structs import to_json
from dicetable.web import limits
from dicetable.web.bodies import number_in, save_upload
from dicetable.web.schema.answers import BackupPreview, Restored
from dicetable.web.site import RequestContext, Site, unanswered

_CHUNK_BYTES = 1 << 18
_HEADERS = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": 'attachment; filename="dicetable-backup.sqlite3"',
}


async def backup(context: RequestContext) -> web.StreamResponse:
    context.require_host()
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


async def restore(context: RequestContext) -> Restored:
    """With `?preview`, only says what would be replaced."""
    site, if_revision = context.site, number_in(context.request, "if_revision")
    with site.uploading(), site.archive.scratch_file() as path:
        with open_paced(path) as file:
            await save_upload(context.request, Archive.MAX_BACKUP_BYTES, file)
        if "preview" in context.request.query:
            preview = await context.in_worker(lambda: site.archive.preview(path))
            details = cast(BackupPreview, to_json(preview))
            return {**context.state(), "summary": preview.lines(), "preview": details}
        reply = await context.in_worker(lambda: _restore(site, path, if_revision))
    return {**context.state(reply.snapshot), "summary": (), "preview": None}


def _restore(site: Site, path: Path, if_revision: int | None) -> Reply[None]:
    """On a worker, which holds the staged copy until the table has switched to it."""
    with site.archive.staged(path) as staged:
        request = site.remote.send(Restore(staged), if_revision=if_revision)
        try:
            return request.result(limits.ANSWER_SECONDS)
        except TimeoutError:
            raise unanswered() from None
