"""A recording's files: each part is a log with a record a line, and the bytes that they carry."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from msgspec import Struct, field

from dicetable.errors import DicetableError
from dicetable.storage.codec import dump_ascii

FORMAT = 1
MAGIC = "dicetable recording"
MOST_RECORD_BYTES = 32_000_000
"""The limit for a line, and for its attachments. A long night's first record is a tenth of it."""

_LOG_NAME = re.compile(r"recording-([0-9]{1,9})\.jsonl")

Folder = Path | zipfile.Path
Json = dict[str, Any]


class RecordingError(DicetableError):
    """A recording cannot be made or played."""


class Record(Struct, frozen=True):
    at: float
    """When it happened, in seconds by the table's clock."""
    kind: str
    fields: Json = field(default_factory=dict)
    attachments: tuple[bytes, ...] = ()

    @property
    def weight(self) -> int:
        """About how many bytes of memory it takes."""
        return 1000 + sum(map(len, self.attachments))


def part_names(number: int) -> tuple[str, str]:
    """Returns the names of a part's log and of its attachments."""
    return f"recording-{number:03}.jsonl", f"recording-{number:03}.bin"


def part_numbers(folder: Folder) -> list[int]:
    names = (_LOG_NAME.fullmatch(path.name) for path in folder.iterdir())
    return sorted(int(name[1]) for name in names if name)


def first_line() -> bytes:
    return _line({"is": MAGIC, "format": FORMAT})


def encode(record: Record) -> tuple[bytes, bytes]:
    """Returns the bytes to add to the log, and those to add to the attachments."""
    attached = b"".join(record.attachments)
    stored = {"at": round(record.at, 4), "is": record.kind, **record.fields}
    if record.attachments:
        stored |= {"bytes": list(map(len, record.attachments)), "bytes_crc": zlib.crc32(attached)}
    return _line(stored), attached


def _line(stored: Json) -> bytes:
    return dump_ascii({**stored, "crc": _checksum(stored)}).encode() + b"\n"


def _checksum(stored: Json) -> int:
    return zlib.crc32(dump_ascii(stored).encode())


def _checked(line: bytes) -> Json | None:
    """Returns the object on a line, or None if the line fails its checksum."""
    try:
        stored: Json = json.loads(line)
        return stored if stored.pop("crc") == _checksum(stored) else None
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
        return None


class RecordingPart:
    """Reads the part of a recording that holds one unbroken run of the table."""

    def __init__(self, folder: Folder, number: int) -> None:
        self.name, attached = part_names(number)
        self._log, self._attached = folder / self.name, folder / attached

    def records(self) -> Iterator[Record]:
        """Yields the records up to any torn end. A fault before a sound record is an error."""
        if not self._attached.exists():
            raise RecordingError(f"{self._attached.name} is missing. Copy the whole folder.")
        with self._log.open("rb") as log, self._attached.open("rb") as attached:
            lines = map(_checked, iter(lambda: log.readline(MOST_RECORD_BYTES), b""))
            for number, stored in enumerate(lines, start=1):
                if stored is None:
                    if any(lines):
                        raise self.damaged(f"line {number} fails its checksum")
                    return
                if number == 1:
                    self._check_format(stored)
                elif (record := _with_attachments(stored, attached)) is not None:
                    yield record
                elif any(_has_sound_attachments(later, attached) for later in lines):
                    raise self.damaged(f"the picture of line {number} fails its checksum")

    def damaged(self, how: str) -> RecordingError:
        return RecordingError(f"{self.name} is damaged: {how}. Copy the recording again.")

    def _check_format(self, stored: Json) -> None:
        if stored.get("is") != MAGIC:
            raise self.damaged("its first line is missing")
        if stored["format"] != FORMAT:
            raise RecordingError(
                f"{self.name} is in format {stored['format']}, and this dicetable plays format "
                f"{FORMAT}. Upgrade dicetable."
            )


def _with_attachments(stored: Json, attached: IO[bytes]) -> Record | None:
    lengths = stored.pop("bytes", ())
    if min(lengths, default=0) < 0 or sum(lengths) > MOST_RECORD_BYTES:
        return None
    attachments = tuple(map(attached.read, lengths))
    if stored.pop("bytes_crc", 0) != zlib.crc32(b"".join(attachments)):
        return None
    return Record(float(stored.pop("at")), stored.pop("is"), stored, attachments)


def _has_sound_attachments(stored: Json | None, attached: IO[bytes]) -> bool:
    return bool(stored and "bytes" in stored and _with_attachments(stored, attached))


@contextmanager
def open_recording(path: Path) -> Iterator[list[RecordingPart]]:
    """Opens a folder or a zip file, and gives its parts in order."""
    with ExitStack() as closing:
        folder: Folder = path
        try:
            if not path.is_dir():
                file = closing.enter_context(path.open("rb"))
                folder = zipfile.Path(closing.enter_context(zipfile.ZipFile(file)))
            if not (numbers := part_numbers(folder)):
                raise RecordingError(
                    f"{path} holds no recording. Give the folder that `dicetable run --record` "
                    "filled, or a saved last minute."
                )
            yield [RecordingPart(folder, number) for number in numbers]
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise RecordingError(
                f"{path} is neither a folder nor a sound zip file ({error}). "
                "If it is a last minute, download it again."
            ) from error
