"""The data folder, held by one writer: commits, backups behind the play, and recovery."""

import fcntl
import logging
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from dicetable.errors import DicetableError
from dicetable.games.words import counted
from dicetable.night import backups, journal
from dicetable.night.errors import DamagedError, InUseError
from dicetable.night.records import Event
from dicetable.night.state import State
from dicetable.night.writer import Writer, not_saved

log = logging.getLogger(__name__)

CHECK_AT_START_BYTES = 2**20
"""A journal this small is checked whole at every start; a larger one, as it is backed up."""
BACKUP_BYTES_A_CHANGE = 100_000
"""Between nights' ends, backups write at most this much for each change, to spare the card."""
REVISION_MARGIN = 10_000
"""More changes than the unsynced note of the last revision can be behind after a power cut."""


class Store:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._path = data / journal.FILE
        self._mark = data / "revision"
        self._suspect = data / "check-journal"
        self._writer = Writer(self._path)
        self._backing_up: threading.Thread | None = None
        self._backed_up = 0
        self._lock: int | None = _lock(data)
        self.notice: str | None = None
        self.last_commit_ms = 0.0

    def load(self) -> State:
        """The state as last committed, or else as last backed up."""
        try:
            with journal.reading(self._path) as db:
                if self._size() <= CHECK_AT_START_BYTES or self._suspect.exists():
                    journal.check(db)
                state = journal.read_state(db)
        except DamagedError:
            return self.recover()
        if not state.revision and backups.numbered(self._data / backups.FOLDER, "auto"):
            return self.recover()
        return state

    def commit(self, before: State, after: State, event: Event | None) -> None:
        if self._lock is None:
            raise RuntimeError("the scorekeeper is closed")
        started = time.perf_counter()
        self._writer.commit(before, after, event)
        self.last_commit_ms = (time.perf_counter() - started) * 1000
        self._note(after.revision)

    def back_up(self, revision: int, *, always: bool = False) -> None:
        """Starts a copy on another thread, if one is due."""
        if always:
            self.wait()
        elif (self._backing_up and self._backing_up.is_alive()) or not self._due(revision):
            return
        self._backed_up = revision
        self._backing_up = threading.Thread(target=self._copy, name="backup")
        self._backing_up.start()

    def restore(self, backup: bytes | Path, revision: int) -> State:
        offered = backups.read_offered(backup)
        self.wait()
        try:
            with backups.staged(self._data, offered, above=revision) as source:
                if revision:
                    backups.keep(self._data, "replaced")
                state = journal.read_state(source)
                self._writer.replace_with(source)
        except (OSError, sqlite3.Error) as error:
            raise not_saved(error) from error
        self._note(state.revision)
        self.back_up(state.revision, always=True)
        return state

    def recover(self, revision: int = 0) -> State:
        """Sets the journal aside and goes back to the last sound backup."""
        self.wait()
        self._writer.close()
        path, state = backups.last_sound(self._data) or (None, State())
        revision = max(revision, self._noted())
        missing = revision - state.revision if revision else None
        revision = max(revision, state.revision) + REVISION_MARGIN
        draft = self._data / "recovery.draft"
        try:
            _draft_journal(path, draft, revision)
            self._set_aside(revision)
            backups.put_in_place(draft, self._path)
            self._suspect.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            raise not_saved(error) from error
        self._note(revision)
        self.notice = _what_is_missing(state if path else None, missing)
        log.warning("%s", self.notice)
        self.back_up(revision, always=True)
        with journal.reading(self._path) as db:
            return journal.read_state(db)

    def wait(self) -> None:
        if self._backing_up is not None:
            self._backing_up.join()

    def close(self) -> None:
        self.wait()
        self._writer.close()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0

    def _due(self, revision: int) -> bool:
        if not self._backed_up and (kept := backups.numbered(self._data / backups.FOLDER, "auto")):
            self._backed_up = int(kept[0].stem.rpartition("-")[2])
        return (revision - self._backed_up) * BACKUP_BYTES_A_CHANGE >= self._size()

    def _copy(self) -> None:
        try:
            backups.keep(self._data, "auto")
            self._suspect.unlink(missing_ok=True)
        except (DicetableError, OSError) as error:
            log.warning("No backup was made: %s", error)
            if isinstance(error, DamagedError):
                with suppress(OSError):
                    self._suspect.touch()

    def _note(self, revision: int) -> None:
        """Kept outside the journal, so that a damaged one can still say how much it held."""
        # Overwritten in place: truncating first would leave it empty after a power cut.
        with suppress(OSError), self._mark.open("r+" if self._mark.exists() else "w") as mark:
            mark.write(f"{revision:020}\n")

    def _noted(self) -> int:
        try:
            return int(self._mark.read_bytes()[:20]) % 10**15
        except (OSError, ValueError):
            return 0

    def _set_aside(self, revision: int) -> None:
        folder = self._data / backups.FOLDER
        folder.mkdir(exist_ok=True)
        # The log belongs to the file, and would ruin the one that takes its place.
        for suffix in ("", "-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                Path(f"{self._path}{suffix}").replace(
                    folder / f"damaged-{revision}.sqlite3{suffix}"
                )
        backups.prune(folder, "damaged")


def _lock(data: Path) -> int:
    """On the folder itself, which works on a read-only disk and leaves nothing to go stale."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(data, os.O_RDONLY)
    except OSError as error:
        raise InUseError(
            f"Cannot keep nights in {data}: {error.strerror}. Choose another folder."
        ) from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        raise InUseError(
            f"Another dicetable is already keeping score in {data}. "
            "Stop it first, or choose another folder with --data."
        ) from error
    return descriptor


def _draft_journal(backup: Path | None, draft: Path, revision: int) -> None:
    for stale in draft.parent.glob(f"{draft.name}*"):
        stale.unlink()
    if backup is not None:
        shutil.copyfile(backup, draft)
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        if backup is None:
            journal.create(db)
        db.execute("UPDATE box SET revision = ?", (revision,))


def _what_is_missing(backup: State | None, changes: int | None) -> str:
    if backup is None:
        return "The journal was damaged and had no backup. Earlier play is missing."
    if backup.latest is None:
        point = "before the first night"
    elif backup.latest.closed:
        point = f"the end of night {backup.latest.id}"
    else:
        games = sum(1 for record in backup.latest.records if record.result)
        point = f"night {backup.latest.id}, after {counted(games, 'game')}"
    if changes is None or changes < 0:
        lost = "Anything later is missing."
    else:
        lost = f"Missing: {counted(changes, 'later move')}." if changes else "No move is missing."
    return f"The journal was damaged. Back to {point}. {lost}"
