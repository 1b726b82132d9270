"""The data folder as its one writer holds it, to load, commit, restore and recover."""

import fcntl
import logging
import os
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from dicetable.files import sync
from dicetable.games.words import listed
from dicetable.model.events import Event, Night
from dicetable.model.state import State
from dicetable.storage import (
    backups,
    commit_log,
    drafts,
    health,
    journal,
    layout,
    recovery,
    salvage,
    taught_dice,
)
from dicetable.storage.backups import BackupScheduler
from dicetable.storage.commit_log import CommitLog, LastShown
from dicetable.storage.errors import (
    DamagedError,
    InUseError,
    NotSavedError,
    UnreadableError,
    disk_trouble,
    not_saved,
    trouble_at,
)
from dicetable.storage.records import (
    REMOVED,
    SETTING,
    Commit,
    Contents,
    new_lineage,
    settings_bodies,
)
from dicetable.storage.restore import Staged
from dicetable.structs import replace

log = logging.getLogger(__name__)

_MENDED = "The journal was damaged, and has been mended. Nothing is missing."
CHECK_AT_START_BYTES = 2**20
"""A journal this small is checked whole at every start; a larger one, as it is backed up."""


class Store:
    """The writer, for one thread at a time. Only `recover` and `close` ever wait for a copy."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._lock: int | None = _lock(data)
        self._writer = journal.JournalWriter(data / layout.JOURNAL)
        self._commits = CommitLog(data)
        self._backups = BackupScheduler(data, self._commits)
        self._contents = Contents()
        self._shown = LastShown()
        """How far play had really got, which a rebuilt journal is measured against."""
        self._loaded = False
        self._unmended = False
        """The journal is damaged, and the disk would not take a new one."""
        self._switching = False
        """A new journal has been decided for, and is not in its place yet."""
        self._repairs: str | None = None
        self._disk_warning: str | None = None
        self.last_commit_ms = 0.0
        """How long the last transaction and its sync took, which depends on the card."""

    @property
    def notice(self) -> str | None:
        """What has been mended, and whether the disk takes no changes. A loss is in the state."""
        return " ".join(filter(None, (self._repairs, self._disk_warning))) or None

    def load(self) -> State:
        """Returns the state as last committed, or as near to that as any copy gets."""
        self._switching = True
        with suppress(NotSavedError):
            self._finish_switch()
        witnesses = health.Witnesses.of(self._data)
        state = self._read_journal()
        if state is None or witnesses.are_ahead_of(self._contents):
            self._shown = witnesses.shown
            state = self._rebuild()
        else:
            self._shown = LastShown.of(self._contents)
        drafts.remove_drafts(self._data)
        self._backups.newest = witnesses.backup_of(self._contents)
        self._mend_dice()
        if not self._unmended and (trouble := trouble_at(self._data)):
            self._disk_warning = f"Nothing can be saved: {trouble}"
        self._loaded = True
        if self._suspect.exists() or not witnesses.hold_all_of(self._contents):
            self.back_up(always=True)
        return state

    def commit(
        self, before: State, after: State, event: Event | None, earlier: Night | None = None
    ) -> None:
        """Returns once the change is on the disk. After a `DamagedError`, call `recover`."""
        if self._lock is None:
            raise RuntimeError("the scorekeeper is closed")
        if self._unmended:
            raise DamagedError("The journal is damaged.")
        started = time.perf_counter()
        self._finish_switch()
        commit, contents = self._contents.commit_of(before, after, event, earlier)
        self._writer.commit(self._contents, commit)
        self.last_commit_ms = (time.perf_counter() - started) * 1000
        self._contents = contents
        self._disk_warning = None
        self._note_shown()
        self._copy(commit)

    def back_up(self, *, always: bool = False) -> None:
        """Has a backup made on another thread, if one is due."""
        if not (self._unmended or self._switching):
            self._backups.request(self._contents.serial, always=always)

    def restore(self, staged: Staged, own_settings: Iterable[str]) -> State:
        """Switches to a staged backup, but for the settings named, which stay as they are here."""
        self._finish_switch()
        here, theirs = self._contents, staged.contents
        own = {name: value for name, value in here.settings().items() if name in own_settings}
        bodies = {f"{SETTING}{name}": REMOVED for name in own_settings} | settings_bodies(own)
        revision = max(here.head.revision, theirs.head.revision) + 1
        head = replace(theirs.head, lineage=new_lineage(), revision=revision)
        records = theirs.rewriting(head, bodies, max(here.serial, theirs.serial) + 1)
        if not (staged.folder / layout.JOURNAL).exists():
            raise NotSavedError("Not restored: that upload is gone. Send the backup again.")
        try:
            with journal.drafting(staged.folder / layout.JOURNAL) as db:
                journal.put_records(db, records)
            self._switch_to(staged.folder, backups.REPLACED, theirs.plus(records))
        except (OSError, sqlite3.Error) as error:
            raise not_saved(error, self._data) from error
        self._repairs = None
        self.back_up(always=True)
        return self._contents.state(staged.state.latest)

    def recover(self) -> State:
        """Rebuilds a journal that a commit found damaged. `notice` or `loss` says how that went."""
        self._backups.wait()
        state = self._rebuild()
        log.warning("%s", state.loss or self.notice)
        self.back_up(always=True)
        return state

    @property
    def writable(self) -> bool:
        """This is false while the journal is damaged and could not be mended."""
        return not self._unmended

    def wait(self) -> None:
        """Waits until all that is being written behind the play is on the disk."""
        self._commits.wait()
        self._backups.wait()

    def close(self) -> None:
        if self._lock is None:
            return
        if self._loaded:
            self.back_up()
        self._backups.close()
        self._commits.close()
        self._writer.close()
        os.close(self._lock)
        self._lock = None

    def _note_shown(self) -> None:
        self._shown = LastShown.of(self._contents)
        commit_log.note_shown(self._data, self._shown)

    def _copy(self, commit: Commit) -> None:
        try:
            self._commits.append(commit)
        except OSError as error:
            log.warning("The change is saved, but has no second copy: %s", error)
            self.back_up()

    def _read_journal(self) -> State | None:
        """Returns the journal's state, or None if it is damaged."""
        path = layout.journal_path(self._data)
        protected = health.is_write_protected(path)
        try:
            with journal.reading(path) as found:
                if layout.size(path) <= CHECK_AT_START_BYTES or self._suspect.exists():
                    found.check(decode=True)
                state, self._contents = found.state(), found.contents
        except UnreadableError as error:
            # A read that fails on a file which we may open is the card failing.
            if not isinstance(error, DamagedError) and not os.access(path, os.R_OK):
                raise
            log.info("The journal cannot be used: %s", error.__cause__)
            return None
        return None if protected else state

    @property
    def _suspect(self) -> Path:
        return self._data / layout.SUSPECT

    def _rebuild(self) -> State:
        """Rebuilds from every copy. If the disk takes no new journal, it still finds the state."""
        self._writer.close()
        try:
            rebuilt = self._replace_journal()
        except (OSError, sqlite3.Error) as error:
            rebuilt = recovery.try_rebuilding(self._data, self._shown)
            self._contents, self._unmended = rebuilt.contents, True
            trouble = disk_trouble(error, self._data)
            whole = "" if rebuilt.state.loss else " Nothing is missing."
            self._repairs = f"The journal is damaged, and cannot be mended yet: {trouble}{whole}"
        else:
            self._repairs = None if rebuilt.state.loss else _MENDED
            if rebuilt.commit:
                self._copy(rebuilt.commit)
        return rebuilt.state

    def _replace_journal(self) -> recovery.Rebuilt:
        drafts.finish(self._data)
        draft = drafts.new_draft(self._data)
        try:
            with (
                salvage.copies(self._data) as copies,
                journal.drafting(draft / layout.JOURNAL) as db,
            ):
                journal.set_contents(db, Contents())
                rebuilt = recovery.rebuild(copies, self._shown, put=partial(journal.put_rows, db))
                journal.put_records(db, rebuilt.contents.records.values())
            self._switch_to(draft, backups.DAMAGED, rebuilt.contents)
        finally:
            with suppress(OSError):
                backups.remove(draft)
        return rebuilt

    def _switch_to(self, draft: Path, aside: str, contents: Contents) -> None:
        sync(draft / layout.JOURNAL)
        self._writer.close()
        number = contents.head.revision or 1
        while any((self._data / layout.BACKUPS).glob(f"{aside}-{number}*")):
            number += 1
        drafts.begin(self._data, draft, f"{aside}-{number}")
        self._contents, self._unmended, self._switching = contents, False, True
        self._note_shown()
        with suppress(NotSavedError):  # It is decided: the next commit or start tries again.
            self._finish_switch()

    def _finish_switch(self) -> None:
        if self._switching:
            try:
                drafts.finish(self._data)
            except OSError as error:
                raise not_saved(error, self._data) from error
            self._switching = False

    def _mend_dice(self) -> None:
        """Brings back the taught sets that are lost or damaged, from their copies or a backup."""
        backup, copies = self._backups.newest, taught_dice.second_copies(self._data)
        if not (lost := sorted({*copies, *taught_dice.lost(self._data, backup.dice)})):
            return
        try:
            for file in lost:
                taught_dice.put(self._data, file, copies.get(file) or backup.dice_file(file))
            outcome = "have been put back from a backup"
        except (UnreadableError, OSError):
            outcome = "could not be put back"
        names = listed(map(taught_dice.name_of, lost), "and")
        news = f"The taught dice {names} were lost or damaged, and {outcome}."
        self._repairs = f"{self._repairs} {news}" if self._repairs else news


def _lock(data: Path) -> int:
    """Locks the folder itself, which works on a read-only disk and leaves nothing to go stale."""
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


class ScratchStore(Store):
    """A store for replays. It begins at `state`, and never writes a journal or a backup."""

    def __init__(self, data: Path, state: State) -> None:
        super().__init__(data)
        self._state = state

    def load(self) -> State:
        return self._state

    def commit(
        self, before: State, after: State, event: Event | None, earlier: Night | None = None
    ) -> None:
        self._state = after

    def back_up(self, *, always: bool = False) -> None:
        pass
