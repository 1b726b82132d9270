"""Making automatic backups behind the play, one at a time. Nothing here makes its caller wait."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from dicetable.errors import DicetableError
from dicetable.storage import backups, dice, layout
from dicetable.storage.backups import Backup
from dicetable.storage.commit_log import CommitLog

log = logging.getLogger(__name__)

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
            if self._serial and (forced or self._is_due()):
                previous, self.newest = self.newest, backups.keep(self._data)
                (self._data / layout.SUSPECT).unlink(missing_ok=True)
                # The log stays long enough to make up for the newest backup too.
                self._commits.trim(previous.serial)
            backups.tidy(self._data)
        except (DicetableError, OSError) as error:
            log.warning("No backup was made: %s", error)

    def _is_due(self) -> bool:
        if dice.on_disk(self._data) != self.newest.dice:
            return True
        commits = self._serial - self.newest.serial
        return commits * BYTES_A_COMMIT >= max(1, layout.size(self._data / layout.JOURNAL))
