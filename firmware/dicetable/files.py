"""Writing files so that a pulled plug leaves the old contents or the new, never a mixture."""

import os
from pathlib import Path
from typing import BinaryIO

PACE_BYTES = 2**20
"""A large write is synced in steps of this size. All at once, it would hold up a move's sync."""


def write_atomically(path: Path, content: bytes, *, mode: int = 0o666) -> None:
    """Replaces `path`, making its folder if need be. One writer to a path at a time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def open_paced(path: Path) -> BinaryIO:
    """A new file for a large write, which goes to the disk `PACE_BYTES` at a time."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_SYNC
    return os.fdopen(os.open(path, flags, 0o666), "wb", buffering=PACE_BYTES)


def put_in_place(draft: Path, target: Path) -> None:
    """Gives a finished file or folder its name, once it is safely on the disk."""
    sync(draft)
    draft.replace(target)
    sync(target.parent)


def sync(path: Path) -> None:
    """Waits until a file's contents, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
