"""Puts a drafted journal and its dice in the place of the old, all or nothing, by renaming alone.

The one step that decides is the renaming of a draft folder to `incoming-…`. Killed before it,
the next start removes the draft; killed after it, the next start finishes the moves.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicetable.files import put_in_place, sync
from dicetable.storage import backups, journal, layout, taught_dice
from dicetable.storage.errors import not_saved


def new_draft(data: Path) -> Path:
    """Makes an empty folder on the data's own disk, since the temporary folder may be in memory."""
    draft = data / f"{os.urandom(4).hex()}{layout.DRAFT}"
    draft.mkdir()  # Not mkdtemp, whose folder the service's user could not finish or remove.
    return draft


@contextmanager
def scratch_file(data: Path) -> Iterator[Path]:
    """Gives a path that is removed afterwards, or by the next start.

    A card that is full or read-only is the one most in need of a backup, so then the path is in
    the system's temporary folder.
    """
    try:
        roomy = shutil.disk_usage(data).free > 2 * layout.size(layout.journal_path(data))
    except OSError:
        roomy = False
    where = data if roomy and os.access(data, os.W_OK) else None
    try:
        with tempfile.TemporaryDirectory(
            layout.DRAFT, dir=where, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder, "backup.sqlite3")
    except ConnectionError:
        raise
    except OSError as error:
        raise not_saved(error, data) from error


def remove_drafts(data: Path) -> None:
    """Removes unfinished work. Only the folder's writer may call it, before it makes any drafts."""
    for folder in (data, data / layout.BACKUPS):
        for draft in folder.glob(f"*{layout.DRAFT}*"):
            with suppress(OSError):
                backups.remove(draft)


def begin(data: Path, draft: Path, aside: str) -> None:
    """Commits to `draft`, whose files are synced. What it replaces will go to `backups/ASIDE`."""
    put_in_place(draft, data / f"{layout.INCOMING}{aside}")


def finish(data: Path) -> None:
    """Finishes a replacement that was begun, if any. It is safe to repeat from any point."""
    for incoming in data.glob(f"{layout.INCOMING}*"):
        if (incoming / layout.JOURNAL).exists():
            aside = data / layout.BACKUPS / incoming.name.removeprefix(layout.INCOMING)
            aside.mkdir(parents=True, exist_ok=True)
            sync(aside.parent)
            _move_dice(data, incoming, aside)
            _move_journal(data, incoming, aside)
        backups.remove(incoming)


def _move_dice(data: Path, incoming: Path, aside: Path) -> None:
    for new in taught_dice.files(incoming):
        for old in taught_dice.namesakes(data, new.name):
            _move(old, aside / layout.DICE)
        _move(new, data / layout.DICE)
        (data / layout.DICE / f"{new.name}.removed").unlink(missing_ok=True)


def _move_journal(data: Path, incoming: Path, aside: Path) -> None:
    with journal.OPENING:
        for ending in (*layout.BESIDE_JOURNAL, ""):
            if (old := data / f"{layout.JOURNAL}{ending}").exists():
                old.replace(aside / old.name)
        sync(aside)
        sync(data)
        _move(incoming / layout.JOURNAL, data)


def _move(file: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    file.replace(folder / file.name)
    sync(folder)
