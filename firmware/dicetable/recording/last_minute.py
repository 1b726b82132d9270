"""The last minute, held in memory until the host asks for it to be saved."""

import zipfile
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct, field

from dicetable.files import put_in_place
from dicetable.recording.files import Record, RecordingError, encode, first_line, part_names
from dicetable.recording.records import END, Opening, write_opening
from dicetable.referee.commands import SavedMinute

SECONDS = 60.0
MOST_BYTES = 16_000_000
"""The most that is held in memory. A minute of brisk play takes under half of this."""
FOLDER = "minutes"
KEPT = 5
"""This many saved minutes are kept on the box. The oldest makes way."""


class _Stretch(Struct):
    """The records from one moment at which a replay can begin, to the next."""

    opening: Opening
    began: float
    records: list[Record] = field(default_factory=list)
    weight: int = 0


class LastMinute:
    """Holds the latest records, for one thread at a time. Only `save` writes anything."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._stretches: deque[_Stretch] = deque()
        self._writer = ThreadPoolExecutor(1, "last-minute")
        self._saving: Future[SavedMinute] | None = None

    def add(self, record: Record, before: Opening, *, whole: bool) -> None:
        """Adds a record. `whole` says that it is a whole picture, which needs none before it."""
        stretches = self._stretches
        # With no camera there are no whole pictures, and the minute must still move on.
        if whole or not stretches or self._is_overdue(stretches[-1], record):
            stretches.append(_Stretch(before, record.at))
        stretches[-1].records.append(record)
        stretches[-1].weight += record.weight
        while len(stretches) > 1 and (
            stretches[1].began <= record.at - SECONDS
            or sum(stretch.weight for stretch in stretches) > MOST_BYTES
        ):
            stretches.popleft()

    @staticmethod
    def _is_overdue(stretch: _Stretch, record: Record) -> bool:
        return record.at - stretch.began > SECONDS or stretch.weight > MOST_BYTES / 2

    def newest_first(self) -> Iterator[Record]:
        for stretch in reversed(self._stretches):
            yield from reversed(stretch.records)

    def forget(self) -> None:
        self._stretches.clear()

    def save(self, now: float) -> Future[SavedMinute]:
        """Writes a zip file on another thread. Asking again meanwhile gives the same one."""
        if self._saving is None or self._saving.done():
            if not self._stretches:
                raise RecordingError("There is nothing to save yet. Play a throw first.")
            first = self._stretches[0]
            records = [record for stretch in self._stretches for record in stretch.records]
            records.append(Record(now, END, {"why": "saved"}))
            seconds = now - first.began
            self._saving = self._writer.submit(self._write, first.opening, records, seconds)
        return self._saving

    def newest(self) -> Path | None:
        return next((self._path(number) for number in reversed(self._numbers())), None)

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, opening: Opening, records: list[Record], seconds: float) -> SavedMinute:
        numbers = self._numbers()
        path = self._path(max(numbers, default=0) + 1)
        draft = path.with_name("minute.draft")
        try:
            path.parent.mkdir(exist_ok=True)
            try:
                _write_zip(draft, [write_opening(opening, self._data), *records])
                put_in_place(draft, path)
            finally:
                draft.unlink(missing_ok=True)
            for old in numbers[: -(KEPT - 1)]:
                self._path(old).unlink(missing_ok=True)
            return SavedMinute(path, seconds, path.stat().st_size)
        except OSError as error:
            raise RecordingError(f"The last minute was not saved: {error.strerror}.") from error

    def _path(self, number: int) -> Path:
        return self._data / FOLDER / f"minute-{number}.zip"

    def _numbers(self) -> list[int]:
        names = (path.stem.removeprefix("minute-") for path in (self._data / FOLDER).glob("*.zip"))
        return sorted(int(name) for name in names if name.isdecimal())


def _write_zip(path: Path, records: list[Record]) -> None:
    log_name, attached_name = part_names(1)
    lines = [first_line()]
    with zipfile.ZipFile(path, "w") as archive:
        with archive.open(attached_name, "w") as attached:
            for line, content in map(encode, records):
                lines.append(line)
                attached.write(content)
        archive.writestr(zipfile.ZipInfo(log_name), b"".join(lines), zipfile.ZIP_DEFLATED)
