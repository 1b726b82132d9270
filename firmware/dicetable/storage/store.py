"""The data folder, held by one writer: commits, backups behind the play, and recovery."""

import fcntl
import logging
import os
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

from dicetable.errors import DicetableError
from dicetable.model.events import Event
from dicetable.model.state import State
from dicetable.storage import backups, journal, recovery
from dicetable.storage.errors import DamagedError, InUseError, NotSavedError, not_saved
from dicetable.storage.writer import Writer

log = logging.getLogger(__name__)

CHECK_AT_START_BYTES = 2**20
"""A journal this small is checked whole at every start; a larger one, as it is backed up."""
BACKUP_BYTES_A_CHANGE = 100_000
"""Between nights' ends, backups write at most this much for each change, to spare the card."""


class Store:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._path = data / journal.FILE
        self._mark = data / "revision"
        self._suspect = data / journal.SUSPECT
        self._writer = Writer(self._path)
        self._backing_up: threading.Thread | None = None
        self._backed_up = self._committed = 0
        self._lock: int | None = _lock(data)
        self.notice: str | None = None
        self.last_commit_ms = 0.0

    def load(self) -> State:
        """The state as last committed, or else as last backed up."""
        try:
            with journal.reading(self._path) as db:
                whole = journal.size(self._path) <= CHECK_AT_START_BYTES or self._suspect.exists()
                state = journal.check(db) if whole else journal.read_state(db)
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
        self._committed = after.revision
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
        return self._begin_afresh(state)

    def recover(self, revision: int = 0) -> State:
        """Sets the journal aside and goes back to the last sound backup."""
        self.wait()
        self._writer.close()
        try:
            self.notice = recovery.recover(self._data, revision or self._noted())
            self._suspect.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            raise not_saved(error) from error
        log.warning("%s", self.notice)
        with journal.reading(self._path) as db:
            return self._begin_afresh(journal.read_state(db))

    def wait(self) -> None:
        if self._backing_up is not None:
            self._backing_up.join()

    def close(self) -> None:
        self.wait()
        if self._committed > self._backed_up:
            self.back_up(self._committed)
            self.wait()
        self._writer.close()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _begin_afresh(self, state: State) -> State:
        self._note(state.revision)
        self.back_up(state.revision, always=True)
        return state

    def _due(self, revision: int) -> bool:
        try:
            if not self._backed_up and (
                kept := backups.numbered(self._data / backups.FOLDER, "auto")
            ):
                self._backed_up = backups.number(kept[0])
            return (revision - self._backed_up) * BACKUP_BYTES_A_CHANGE >= journal.size(self._path)
        except OSError:
            return False  # The move before this is committed, and must not look refused.

    def _copy(self) -> None:
        try:
            backups.keep(self._data, "auto")
            self._suspect.unlink(missing_ok=True)
        except (DicetableError, OSError) as error:
            log.warning("No backup was made: %s", error)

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


def _lock(data: Path) -> int:
    """On the folder itself, which works on a read-only disk and leaves nothing to go stale."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(data, os.O_RDONLY)
    except OSError as error:
        raise NotSavedError(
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
