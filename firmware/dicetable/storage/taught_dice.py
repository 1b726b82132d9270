"""Taught dice as files: each set is one zip in the `dice` folder, which a backup holds as it is."""

import io
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dicetable.files import write_atomically
from dicetable.games.words import fold
from dicetable.storage import layout
from dicetable.storage.journal import Journal

MAX_BYTES = 64_000_000
"""The largest set. It is read whole, and a real one is a few MB at most."""
_MAX_NAME_BYTES = 200


def files(data: Path) -> list[Path]:
    return sorted((data / layout.DICE).glob("*.zip"))


def name_of(file: str) -> str:
    return file.removesuffix(".zip")


def namesakes(data: Path, file: str) -> list[Path]:
    """Lists the sets in a data folder that people would call by the same name as `file`."""
    return [path for path in files(data) if _spoken(path.name) == _spoken(file)]


def on_disk(data: Path) -> dict[str, int]:
    """Returns the checksum of each set, by file name."""
    return {file: _checksum(file, content) for file, content in _read(data)}


def listed(backup: Journal) -> dict[str, int]:
    """Returns the checksum of each set in a backup, by file name."""
    return dict(backup.db.execute("SELECT file, crc FROM dice")) if backup.has_records else {}


def pack(db: sqlite3.Connection, data: Path) -> None:
    """Puts the folder's sound sets into a backup."""
    for file, content in _read(data):
        if _is_sound(content):
            db.execute(
                "INSERT INTO dice VALUES (?, ?, ?)", (file, _checksum(file, content), content)
            )


def unpack(backup: Journal, file: str) -> bytes:
    """Returns a set's zip. Raises `sqlite3.DatabaseError` if it is damaged or named as a path."""
    query = "SELECT crc, CAST(zip AS BLOB) FROM dice WHERE file = ? AND length(zip) <= ?"
    crc, content = backup.db.execute(query, (file, MAX_BYTES)).fetchone() or (None, b"")
    if crc != _checksum(file, content) or not _is_plain_name(file):
        raise sqlite3.DatabaseError("a set of dice fails its checksum")
    return bytes(content)


def lost(data: Path, backed_up: dict[str, int]) -> list[str]:
    """Lists the backed-up sets that are now damaged, or gone without being removed."""
    here = dict(_read(data))

    def is_lost(file: str) -> bool:
        if file in here:
            return _checksum(file, here[file]) != backed_up[file] and not _is_sound(here[file])
        return not (namesakes(data, file) or (data / layout.DICE / f"{file}.removed").exists())

    return [file for file in backed_up if _is_plain_name(file) and is_lost(file)]


def keep_copies(data: Path) -> None:
    """Gives each sound set a second copy, and drops the copies of sets that went on purpose."""
    spares, here = data / layout.BACKUPS, on_disk(data)
    copied = on_disk(spares)
    for file, content in _read(data):
        if copied.get(file) != here.get(file) and _is_sound(content):
            put(spares, file, content)
    for file in copied.keys() - here.keys() - set(lost(data, copied)):
        (spares / layout.DICE / file).unlink()


def second_copies(data: Path) -> dict[str, bytes]:
    """Returns the sound second copy of each set that is lost or damaged, by file name."""
    spares = data / layout.BACKUPS
    wanted = lost(data, on_disk(spares))
    return {file: zip for file, zip in _read(spares) if file in wanted and _is_sound(zip)}


def put(data: Path, file: str, content: bytes) -> None:
    write_atomically(data / layout.DICE / file, content)
    (data / layout.DICE / f"{file}.removed").unlink(missing_ok=True)


def _read(data: Path) -> Iterator[tuple[str, bytes]]:
    for path in files(data):
        with suppress(OSError):  # It may be being renamed just now.
            if _is_plain_name(path.name) and path.stat().st_size <= MAX_BYTES:
                yield path.name, path.read_bytes()


def _spoken(file: str) -> str:
    return fold(file).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _checksum(file: object, content: bytes) -> int:
    return zlib.crc32(content, zlib.crc32(str(file).encode()))


def _is_plain_name(file: object) -> bool:
    return (
        isinstance(file, str)
        and file.isprintable()
        and file == Path(file).name
        and file.endswith(".zip")
        and len(file.encode()) <= _MAX_NAME_BYTES
    )


def _is_sound(content: bytes) -> bool:
    import zipfile  # Slow to import, and the table starts without it.

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return archive.testzip() is None
    except Exception:  # zipfile documents no list of what a damaged archive raises.
        return False
