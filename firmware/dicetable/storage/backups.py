"""Makes, lists and prunes backups. A backup is the journal and the taught dice in one file."""

import logging
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from msgspec import Struct, field

from dicetable.errors import DicetableError
from dicetable.files import PACE_BYTES, open_paced, put_in_place, sync
from dicetable.model.errors import RefusedError
from dicetable.storage import commit_log, journal, layout, taught_dice
from dicetable.storage.commit_log import CommitLog
from dicetable.storage.errors import NewerDataError, UnreadableError, is_damage, not_saved
from dicetable.storage.journal import Journal

log = logging.getLogger(__name__)

AUTO, SPARE, REPLACED, DAMAGED = "auto", "spare", "replaced", "damaged"
"""The kinds of copy in the backups folder."""
KEPT = 3
"""How many copies of each kind are kept."""
_PAGES_A_SYNC = PACE_BYTES // 4096


class Backup(Struct, frozen=True):
    """How far an automatic backup goes. The default stands for none."""

    path: Path | None = None
    lineage: str = ""
    serial: int = 0
    revision: int = 0
    dice: dict[str, int] = field(default_factory=dict)
    """The checksum of each taught set in it, by file name."""

    def dice_file(self, file: str) -> bytes:
        assert self.path is not None
        with journal.reading(self.path) as source:
            return taught_dice.unpack(source, file)


def numbered(data: Path, kind: str) -> list[Path]:
    """Lists the files or folders `KIND-N`, newest first. N is a revision, since clocks go wrong."""
    found = (data / layout.BACKUPS).glob(f"{kind}-*")
    return sorted((path for path in found if _number(path) >= 0), key=_number, reverse=True)


def describe(path: Path) -> Backup:
    with journal.reading(path) as found:
        head = found.facts.head
        return Backup(
            path, head.lineage, found.facts.serial, head.revision, taught_dice.listed(found)
        )


def readable(data: Path) -> Iterator[Backup]:
    """Yields the automatic backups that open, newest first. Their nights are not checked."""
    for path in numbered(data, AUTO):
        try:
            if (backup := describe(path)).serial:
                yield backup
        except (UnreadableError, NewerDataError):
            continue


def save(data: Path, target: Path) -> None:
    """Writes a checked backup of a data folder over the empty or missing file `target`."""
    with journal.reading_live(data) as source:
        if not source.contents.serial:
            raise RefusedError("There is nothing to back up yet. Play a game first.")
        source.check()
        try:
            copy(source, target, dice_from=data)
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise
            raise not_saved(error, target.parent) from error


def keep(data: Path) -> Backup:
    """Adds an automatic backup. It is checked first, so damage never pushes out a sound one."""
    folder = data / layout.BACKUPS
    folder.mkdir(exist_ok=True)
    draft = folder / f"{AUTO}{layout.DRAFT}"
    try:
        draft.unlink(missing_ok=True)
        save(data, draft)
        new = describe(draft)
        path = folder / f"{AUTO}-{new.revision}.sqlite3"
        if any(old.lineage == new.lineage and old.serial > new.serial for old in readable(data)):
            (data / layout.SUSPECT).touch()
            raise UnreadableError("The journal holds less than its last backup.")
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    _prune_automatic(data, new.lineage)
    return describe(path)


def keep_spare(data: Path, newest: Backup) -> None:
    """Copies a backup that nothing else could make up for, as the first after a restore is."""
    earlier = [one.serial for one in readable(data) if one.lineage == newest.lineage][1:2] or [0]
    stale = numbered(data, SPARE)
    if commit_log.reach(commit_log.read(data), newest.lineage, *earlier) < newest.serial:
        assert newest.path is not None
        draft = newest.path.with_name(f"{SPARE}{layout.DRAFT}")
        spare = newest.path.with_name(f"{SPARE}-{newest.revision}.sqlite3")
        try:
            with newest.path.open("rb") as source, open_paced(draft) as target:
                shutil.copyfileobj(source, target)
            put_in_place(draft, spare)
        finally:
            draft.unlink(missing_ok=True)
        stale = [one for one in stale if one != spare]
    for one in stale:
        remove(one)


def copy(source: Journal, target: Path, *, dice_from: Path | None) -> None:
    """Writes `source` as one synced file in today's format, with a data folder's dice or none."""
    with closing(sqlite3.connect(target)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = OFF")
        source.db.backup(db, pages=_PAGES_A_SYNC, progress=lambda *_: sync(target))
    with journal.drafting(target, stands_alone=True) as db:
        journal.set_contents(db, source.contents)
        db.execute("DELETE FROM dice")
        if dice_from is not None:
            taught_dice.pack(db, dice_from)
    sync(target)


def tidy(data: Path) -> None:
    """Packs each folder that a restore set aside into a backup, and prunes what was set aside."""
    for folder in filter(Path.is_dir, numbered(data, REPLACED)):
        draft, packed = folder / layout.DRAFT, folder.with_suffix(".sqlite3")
        if not packed.exists():
            draft.unlink(missing_ok=True)
            try:
                with journal.reading(folder / layout.JOURNAL) as source:
                    source.check()
                    if source.contents.serial or taught_dice.files(folder):
                        copy(source, draft, dice_from=folder)
            except UnreadableError:
                continue  # The folder stays, with whatever it holds.
            if draft.exists():
                put_in_place(draft, packed)
        remove(folder)
    for kind in (REPLACED, DAMAGED):
        for old in numbered(data, kind)[KEPT:]:
            remove(old)


def remove(path: Path) -> None:
    """Removes a folder, or a file together with SQLite's own files beside it."""
    if path.is_dir():
        shutil.rmtree(path)
        return
    for ending in (*layout.BESIDE_JOURNAL, ""):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def _prune_automatic(data: Path, lineage: str) -> None:
    """Keeps the newest backups of this lineage, and the newest one of each recent other lineage."""
    seen: Counter[str | None] = Counter({lineage: 0})
    for path in numbered(data, AUTO):
        try:
            backup = describe(path)
        except NewerDataError:
            continue
        except UnreadableError:
            backup = Backup()
        group = backup.lineage if backup.serial else None
        seen[group] += 1
        recent = list(seen).index(group) <= KEPT
        if seen[group] > (KEPT if group == lineage else 1) or not recent:
            remove(path)


def _number(path: Path) -> int:
    digits = path.name.removesuffix(".sqlite3").partition("-")[2]
    return int(digits) if digits.isdecimal() else -1


BYTES_A_COMMIT = 100_000
"""Between nights' ends, backups write at most this much for each commit, to spare the card."""


class BackupScheduler:
    def __init__(self, data: Path, commits: CommitLog) -> None:
        self._data = data
        self._commits = commits
        self._worker = ThreadPoolExecutor(1, "backup")
        self._job: Future[None] | None = None
        self._serial, self._forced = 0, False
        self.newest = Backup()

    def request(self, serial: int, *, always: bool = False) -> None:
        """Backs up a journal that has reached `serial`, if that is due."""
        self._serial, self._forced = serial, self._forced or always
        if self._job is None or self._job.running() or self._job.done():
            self._job = self._worker.submit(self._run)

    def wait(self) -> None:
        if self._job is not None:
            self._job.result()

    def close(self) -> None:
        self._worker.shutdown()

    def _run(self) -> None:
        forced, self._forced = self._forced, False
        try:
            taught_dice.keep_copies(self._data)
            if self._serial and (forced or self._is_due()):
                previous, self.newest = self.newest, keep(self._data)
                (self._data / layout.SUSPECT).unlink(missing_ok=True)
                keep_spare(self._data, self.newest)
                # The log stays long enough to make up for the newest backup too.
                self._commits.trim(previous.serial)
            tidy(self._data)
        except (DicetableError, OSError) as error:
            log.warning("No backup was made: %s", error)

    def _is_due(self) -> bool:
        if taught_dice.on_disk(self._data) != self.newest.dice:
            return True
        commits = self._serial - self.newest.serial
        return commits * BYTES_A_COMMIT >= max(1, layout.size(self._data / layout.JOURNAL))
