"""Keeps taught dice in DATA/dice/. Importing this loads no OpenCV or numpy.

A set is one zip file: `set.json`, and a PNG for each example. It holds pictures, not features,
so it outlives a change of model.
"""

import json
import os
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from dicetable_vision.reading import FACES, VisionError

FORMAT = 1
MAX_NAME = 24
"""Characters: what the panel can show."""
MAX_EXAMPLES = 60
"""For each face. More teach nothing new, and slow a Pi's start."""

_MANIFEST = "set.json"
_MAX_UNPACKED_BYTES = 64_000_000
_NAME = re.compile(r"\w[\w '-]*")


class UnknownDiceError(VisionError):
    """No dice have that name."""


class NewerFormatError(VisionError):
    """The file was written by a later release, and is left untouched."""


@dataclass(frozen=True)
class StoredSet:
    name: str
    like: str
    examples: Mapping[str, Sequence[bytes]]
    """PNG files, by face."""


def check_name(name: str) -> str:
    """The name as it will be stored. Raises `VisionError` if a set cannot be called that."""
    name = _tidy(name)
    if len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise VisionError(
            f"a set of dice cannot be called {name!r}: use up to {MAX_NAME} letters, digits, "
            "spaces and hyphens"
        )
    if name.casefold() in FACES:
        raise VisionError(f"{name!r} is a built-in kind of dice: choose another name")
    return name


def taught_sets(data: Path) -> dict[str, str]:
    """The kind of each usable set, by name. Damaged and newer files are left out."""
    kinds = {}
    for path in _files(data):
        with suppress(VisionError), _opened(path) as archive:
            kinds[path.stem] = _manifest(archive, path)[0]
    return kinds


def read_set(data: Path, name: str) -> StoredSet:
    """The set of that name, in any letter case."""
    path = _find(data, name)
    if path is None:
        known = ", ".join([*FACES, *taught_sets(data)])
        raise UnknownDiceError(
            f"no dice are called {name!r}: choose from {known}, or teach them first"
        )
    with _opened(path) as archive:
        like, members = _manifest(archive, path)
        examples = {face: [archive.read(png) for png in pngs] for face, pngs in members.items()}
    return StoredSet(path.stem, like, examples)


def write_set(data: Path, stored: StoredSet) -> Path:
    """Store a set, whole or not at all, in place of any of the same name."""
    name = check_name(stored.name)
    path = _find(data, name) or data / "dice" / f"{name}.zip"
    _refuse_if_newer(path)
    members = {
        face: [f"{face}/{number}.png" for number in range(len(pngs))]
        for face, pngs in stored.examples.items()
    }
    try:
        with _replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
            manifest = {"format": FORMAT, "like": stored.like, "examples": members}
            archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
            for face, pngs in stored.examples.items():
                for member, png in zip(members[face], pngs, strict=True):
                    archive.writestr(member, png)
    except OSError as error:
        raise VisionError(f"cannot save the dice in {path.parent}: {error.strerror}") from error
    return path


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _files(data: Path) -> list[Path]:
    try:
        return sorted((data / "dice").glob("*.zip"))
    except OSError:
        return []


def _find(data: Path, name: str) -> Path | None:
    wanted = _tidy(name).casefold()
    return next((path for path in _files(data) if _tidy(path.stem).casefold() == wanted), None)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise ValueError("too large")
            yield archive
    except PermissionError as error:
        raise VisionError(f"cannot open {path}: {error.strerror}") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        KeyError,
        ValueError,
        TypeError,
        RuntimeError,
    ) as error:
        raise VisionError(f"{path} is damaged: teach these dice again") from error


def _manifest(archive: zipfile.ZipFile, path: Path) -> tuple[str, dict[str, list[str]]]:
    manifest = json.loads(archive.read(_MANIFEST))
    if manifest["format"] > FORMAT:
        raise NewerFormatError(f"{path} is from a newer dicetable: upgrade to use it")
    like, members = manifest["like"], dict(manifest["examples"])
    if not members or not all(members.values()) or not set(members) <= set(FACES[like]):
        raise ValueError("not the faces of that kind")
    return like, members


def _refuse_if_newer(path: Path) -> None:
    try:
        with _opened(path) as archive:
            _manifest(archive, path)
    except NewerFormatError:
        raise
    except VisionError:
        return  # absent, or damaged: teaching again is the remedy


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` once it is safely on the card."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / "set"
        yield draft
        _sync(draft)
        draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
