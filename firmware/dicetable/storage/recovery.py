"""Replacing a damaged journal with the last backup, and whatever came after that can be read."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from dicetable.games.words import counted
from dicetable.model.state import State
from dicetable.storage import backups, journal
from dicetable.storage.errors import UnreadableError

REVISION_MARGIN = 10_000
"""More changes than the unsynced note of the last revision can be behind after a power cut."""


def recover(data: Path, last_seen: int) -> str:
    """Says what is missing. `last_seen` is the last revision known to have been shown, or 0."""
    path, draft = data / journal.FILE, data / "recovery.draft"
    backup, state = backups.last_sound(data) or (None, State())
    caught_up = 0
    if backup is not None:
        _start_from(backup, draft)
        caught_up = _catch_up(draft, path, state)
    if not caught_up:
        _start_from(backup, draft)
    reached = caught_up or state.revision
    revision = max(last_seen, reached) + REVISION_MARGIN
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        journal.set_revision(db, revision)
        state = journal.read_state(db)
    _set_aside(path, data / backups.FOLDER, revision)
    backups.put_in_place(draft, path)
    if backup is None:
        return "The journal was damaged and had no backup. Earlier play is missing."
    if last_seen == reached:
        return "The journal was damaged, and has been mended from a backup. Nothing is missing."
    lost = counted(last_seen - reached, "later move") if last_seen > reached else "anything later"
    return f"The journal was damaged. Back to {_point(state)}. Missing: {lost}."


def _start_from(backup: Path | None, draft: Path) -> None:
    for stale in draft.parent.glob(f"{draft.name}*"):
        stale.unlink()
    if backup is not None:
        shutil.copyfile(backup, draft)
        return
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        journal.create(db)


def _catch_up(draft: Path, damaged: Path, backup: State) -> int:
    """The revision reached by copying what the backup lacks, or 0 if that cannot all be read.

    A bad patch in an old night must not cost tonight.
    """
    night = backup.latest.id if backup.latest else 0
    later = {
        "box": "1",
        "people": "1",
        "settings": "1",
        "nights": f"id >= {night}",
        "totals": f"night >= {night}",
        "rows": f"id > {backup.revision}",
    }
    last_shared = f"SELECT * FROM rows WHERE id <= {backup.revision} ORDER BY id DESC LIMIT 1"
    with suppress(UnreadableError):
        with journal.reading(damaged) as source, closing(sqlite3.connect(draft)) as db:
            # After a restore, an older backup is no ancestor of the journal.
            related = source.execute(last_shared).fetchone() == db.execute(last_shared).fetchone()
            if not related or journal.read_revision(source) < backup.revision:
                return 0
            for table, which in later.items():
                db.execute(f"DELETE FROM {table} WHERE {which}")
                for row in source.execute(f"SELECT * FROM {table} WHERE {which}"):
                    db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
            db.commit()
        return backups.verified(draft).revision
    return 0


def _set_aside(path: Path, folder: Path, revision: int) -> None:
    folder.mkdir(exist_ok=True)
    # The log belongs to the file, and would ruin the one that takes its place.
    for suffix in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").replace(folder / f"damaged-{revision}.sqlite3{suffix}")
    backups.prune(folder, "damaged")


def _point(state: State) -> str:
    if state.latest is None:
        return "before the first night"
    if state.latest.closed:
        return f"the end of night {state.latest.id}"
    games = sum(1 for record in state.latest.records if record.result)
    return f"night {state.latest.id}, after {counted(games, 'game')}"
