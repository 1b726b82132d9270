"""Writes a whole evening to a folder, on a thread of its own. Its failure never stops play."""

import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from dicetable.files import sync
from dicetable.recording import files
from dicetable.recording.destination import Destination
from dicetable.recording.files import Record, RecordingError
from dicetable.recording.records import END, SHOT, Opening, write_opening

log = logging.getLogger(__name__)

SPARE_BYTES = 200_000_000
"""This much is left free on the disk, since the journal may be on the same one."""
SYNC_S = 5.0
"""The time between syncs, and so about the most that a pulled plug loses."""
MOST_WAITING_BYTES = 8_000_000
"""This much is held in memory while a slow card catches up. Further pictures are dropped."""
_END_BYTES = 100
"""Room for the record that says why the recording ended."""


class FolderWriter:
    """Adds parts to those that are in the folder already, so a restart overwrites nothing."""

    def __init__(self, destination: Destination, data: Path) -> None:
        self._folder = folder = destination.folder
        self._data = data
        try:
            folder.mkdir(parents=True, exist_ok=True)
            used = sum(path.stat().st_size for path in folder.glob("recording-*"))
            self._part = self._new_part()
        except OSError as error:
            raise RecordingError(
                f"Cannot record in {folder}: {error.strerror}. Choose another folder."
            ) from error
        self._room = destination.most_bytes - used
        self._queue: SimpleQueue[Opening | Record | None] = SimpleQueue()
        self._queued_bytes = self._taken_bytes = 0
        self._dropping = self._ended = False
        self._thread = Thread(target=self._run, name="recording", daemon=True)
        self._thread.start()

    def begin_part(self, opening: Opening) -> None:
        if not self._ended:
            self._queue.put(opening)

    def add(self, record: Record, *, whole: bool) -> None:
        """Queues a record, from one thread at a time. A dropped picture needs a whole one next."""
        if record.kind == SHOT:
            behind = self._queued_bytes - self._taken_bytes > MOST_WAITING_BYTES
            self._dropping = behind or (self._dropping and not whole)
        if not (self._ended or (self._dropping and record.kind == SHOT)):
            self._queued_bytes += record.weight
            self._queue.put(record)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _new_part(self) -> "_OpenPart":
        return _OpenPart(self._folder, max(files.part_numbers(self._folder), default=0) + 1)

    def _run(self) -> None:
        try:
            why = self._write_until_ended()
            self._ended = True
            self._part.close(why)
            if why != "stopped":
                log.warning("Recording has stopped, and play goes on: %s.", why)
        except OSError as error:
            self._ended = True
            with suppress(OSError):
                self._part.close(str(error.strerror))
            log.warning("Recording has stopped, and play goes on: %s.", error.strerror)

    def _write_until_ended(self) -> str:
        check_at = 0.0
        for record in self._records():
            if time.monotonic() >= check_at:
                self._part.sync()
                check_at = time.monotonic() + SYNC_S
                if shutil.disk_usage(self._folder).free < SPARE_BYTES:
                    return "the disk is nearly full"
            if (written := self._part.add(record, self._room - _END_BYTES)) is None:
                return "it has reached its size limit"
            self._room -= written
        return "stopped"

    def _records(self) -> Iterator[Record]:
        for item in iter(self._queue.get, None):
            if isinstance(item, Record):
                self._taken_bytes += item.weight
                yield item
                continue
            if self._part.begun:
                self._part.close("stopped")
                self._part, self._room = self._new_part(), self._room - _END_BYTES
            yield write_opening(item, self._data)


class _OpenPart:
    def __init__(self, folder: Path, number: int) -> None:
        self._paths = [folder / name for name in files.part_names(number)]
        # The log last: it is what makes a part, and no part may lack its attachments.
        self._attached: BinaryIO = self._paths[1].open("wb")
        self._log: BinaryIO = self._paths[0].open("xb")
        sync(folder)
        self._at: float | None = None

    @property
    def begun(self) -> bool:
        return self._at is not None

    def add(self, record: Record, room: int) -> int | None:
        """Returns the bytes written, or None if that would take more than `room`."""
        line, content = files.encode(record)
        line = line if self.begun else files.first_line() + line
        if len(line) + len(content) > room:
            return None
        self._at = record.at
        for file, part in ((self._attached, content), (self._log, line)):
            file.write(part)
            file.flush()
        return len(line) + len(content)

    def sync(self) -> None:
        for file in (self._attached, self._log):
            os.fsync(file.fileno())

    def close(self, why: str) -> None:
        """Ends the part, or removes it if nothing was written in it."""
        if self._log.closed:
            return
        with self._attached, self._log:
            if self._at is None:
                for path in self._paths:
                    path.unlink()
            else:
                self.add(Record(self._at, END, {"why": why}), _END_BYTES)
                self.sync()
