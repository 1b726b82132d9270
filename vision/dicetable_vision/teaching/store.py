"""Keeps taught dice in DATA/dice/. Importing this loads no OpenCV or numpy.

A set is one zip file: `set.json`, and a PNG for each example. It holds pictures, not features,
so it outlives a change of model.
"""

import json
import os
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from dicetable_vision.reading import FACES, VisionError

FORMAT = 1
MAX_NAME = 24
"""The most characters in a name, which is what the panel can show."""
MAX_EXAMPLES = 60
"""The most examples kept of each face. More teach nothing new, and slow a Pi's start."""

_MANIFEST = "set.json"
_MAX_UNPACKED_BYTES = 64_000_000
_PUNCTUATION = " '\u2018\u2019-_.,&+!#()"
"""The marks allowed after a name's first letter. Each is safe in a file's name on any system."""
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'" * 3)
"""Curled apostrophes, as phones type them, count as straight ones."""


class UnknownDiceError(VisionError):
    """No dice have that name."""


class DiceNameTakenError(VisionError):
    """Another set has that name, and is left as it is."""


class DamagedSetError(VisionError):
    """The file cannot be understood, so teaching the dice again may replace it."""


class NewerFormatError(VisionError):
    """The file was written by a later release, and is left untouched."""


@dataclass(frozen=True)
class StoredSet:
    name: str
    like: str
    examples: Mapping[str, Sequence[bytes]]
    """The contents of each face's PNG files."""


def check_name(name: str) -> str:
    """Return the name as it will be stored. Raises `VisionError` if it cannot be used."""
    name = _tidy(name)
    letters = [unicodedata.category(each)[0] in "LMN" or each in _PUNCTUATION for each in name]
    if len(name) > MAX_NAME or not all(letters) or not name[:1].replace("_", "a").isalnum():
        raise VisionError(
            f"a set of dice cannot be called {name!r}: use up to {MAX_NAME} letters, digits, "
            "spaces, apostrophes and hyphens"
        )
    if name.casefold() in FACES:
        raise VisionError(f"{name!r} is a built-in kind of dice: choose another name")
    return name


def taught_sets(data: Path) -> dict[str, str]:
    """Return the kind of each usable set, by name. Damaged and newer files are left out."""
    kinds = {}
    for path in _files(data):
        with suppress(VisionError), _opened(path) as archive:
            kinds[path.stem] = _manifest(archive, path)[0]
    return kinds


def renamed_sets(data: Path) -> dict[str, str]:
    """Return the present name of each set that was renamed, by each name that it once had."""
    became, present = {}, {path.stem for path in _files(data)}
    with suppress(OSError):
        for marker in (data / "dice").glob("*.zip.removed"):
            became[marker.name.removesuffix(".zip.removed")] = os.fsdecode(marker.read_bytes())
    renamed = {}
    for old in became.keys() - present:
        name = old
        for _ in became:  # Bounded, in case the markers lead round in a circle.
            name = name if name in present else became.get(name, "")
        if name in present:
            renamed[old] = name
    return renamed


def is_taken(data: Path, name: str) -> bool:
    """Return whether saving under this name would replace a set. A damaged one does not count."""
    if (path := _find(data, name)) is None:
        return False
    try:
        _check_file(path)
    except VisionError as error:
        return not isinstance(error, DamagedSetError)
    return True


def stored_name(data: Path, name: str) -> str | None:
    """Return a set's name as it is stored, given it in any letter case."""
    path = _find(data, name)
    return path.stem if path else None


def unused_name(data: Path, name: str, suffix: str = "") -> str:
    """Return `name` with `suffix` if no set has that name, or else with a number as well."""
    name = _tidy(name)
    endings = (suffix if number == 1 else f"{suffix} {number}" for number in count(1))
    names = (name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if _find(data, each) is None)


def name_for_old_set(data: Path, name: str) -> str | None:
    """Return a name under which to keep the set that teaching `name` would replace, if any."""
    return unused_name(data, name, " old") if is_taken(data, name) else None


def read_set(data: Path, name: str) -> StoredSet:
    """Return the set of that name, in any letter case."""
    path = _existing(data, name)
    with _opened(path) as archive:
        like, members = _manifest(archive, path)
        examples = {face: [archive.read(png) for png in pngs] for face, pngs in members.items()}
    return StoredSet(path.stem, like, examples)


def write_set(
    data: Path, stored: StoredSet, *, replace: bool = False, keep_old_as: str | None = None
) -> None:
    """Store a set, whole or not at all.

    If its name is taken, the old set is copied to the name `keep_old_as`, or lost with `replace`.
    With neither, this raises `DiceNameTakenError`.
    """
    path = _path_for(data, stored.name, replace=replace or keep_old_as is not None)
    members = {
        face: [f"{face}/{number}.png" for number in range(len(pngs))]
        for face, pngs in stored.examples.items()
    }
    with _changing(data):
        if keep_old_as is not None and path.exists():
            with _replacing(_path_for(data, keep_old_as)) as draft:
                draft.write_bytes(path.read_bytes())
        with _replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
            manifest = {"format": FORMAT, "like": stored.like, "examples": members}
            archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
            for face, pngs in stored.examples.items():
                for member, png in zip(members[face], pngs, strict=True):
                    archive.writestr(member, png)


def rename_set(data: Path, name: str, new_name: str) -> str:
    """Rename a set, and return the new name as stored. May raise `DiceNameTakenError`."""
    path, new_name = _existing(data, name), check_name(new_name)
    respelt = _key(new_name) == _key(path.stem)
    target = path.with_name(f"{new_name}.zip") if respelt else _path_for(data, new_name)
    with _changing(data):
        _removed_marker(path).write_bytes(os.fsencode(target.stem))
        path.replace(target)
        _removed_marker(target).unlink(missing_ok=True)
        _sync(path.parent)
    return target.stem


def remove_set(data: Path, name: str) -> str:
    """Delete a set, and return its name as it was stored."""
    path = _existing(data, name)
    with _changing(data):
        _removed_marker(path).touch()
        path.unlink()
        _sync(path.parent)
    return path.stem


def _removed_marker(path: Path) -> Path:
    """Return the file that marks a set as removed, not lost. After a rename it has the new name."""
    return path.with_name(f"{path.name}.removed")


@contextmanager
def _changing(data: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VisionError(f"cannot change the dice in {data / 'dice'}: {error.strerror}") from error


def _path_for(data: Path, name: str, *, replace: bool = False) -> Path:
    """Return where a set of this name is to be written."""
    name = check_name(name)
    path = _find(data, name) or data / "dice" / f"{name}.zip"
    if is_taken(data, name):
        _check_file(path)  # a newer release's file is never replaced
        if not replace:
            raise DiceNameTakenError(f"there are dice called {path.stem!r}: choose another name")
    return path


def _existing(data: Path, name: str) -> Path:
    if name.strip().casefold() in FACES:
        raise UnknownDiceError(f"{name!r} is a built-in kind of dice, not a taught set")
    if (path := _find(data, name)) is None:
        known = ", ".join([*FACES, *taught_sets(data)])
        raise UnknownDiceError(
            f"no dice are called {name!r}: choose from {known}, or teach them first"
        )
    return path


def _key(name: str) -> str:
    return _tidy(name).casefold().translate(_APOSTROPHES)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _files(data: Path) -> list[Path]:
    try:
        return sorted((data / "dice").glob("*.zip"))
    except OSError:
        return []


def _find(data: Path, name: str) -> Path | None:
    return next((path for path in _files(data) if _key(path.stem) == _key(name)), None)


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
        raise DamagedSetError(f"{path} is damaged: teach these dice again") from error


def _manifest(archive: zipfile.ZipFile, path: Path) -> tuple[str, dict[str, list[str]]]:
    manifest = json.loads(archive.read(_MANIFEST))
    if manifest["format"] > FORMAT:
        raise NewerFormatError(f"{path} is from a newer dicetable: upgrade to use it")
    like, members = manifest["like"], dict(manifest["examples"])
    if not members or not all(members.values()) or not set(members) <= set(FACES[like]):
        raise ValueError("not the faces of that kind")
    return like, members


def _check_file(path: Path) -> None:
    with _opened(path) as archive:
        _manifest(archive, path)


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a draft, which takes the place of `path` once it is safely on the card."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / "set"
        yield draft
        _sync(draft)
        draft.replace(path)
    _removed_marker(path).unlink(missing_ok=True)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
