"""Turns the name of some dice into what the reader takes, and stores newly taught dice."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import FACES, VisionError, required_faces
from dicetable_vision.teaching.learning import TaughtSet
from dicetable_vision.teaching.store import StoredSet, check_name, read_set, write_set


def load_dice(data: Path, name: str) -> str | TaughtSet:
    """Return a built-in kind's name as it is, or else the taught set of that name."""
    if (kind := name.strip().casefold()) in FACES:
        return kind
    stored = read_set(data, name)
    crops = {
        face: tuple(_decoded(png, stored.name) for png in pngs)
        for face, pngs in stored.examples.items()
    }
    return TaughtSet(stored.name, stored.like, crops)


def save_dice(
    data: Path,
    name: str,
    like: str,
    crops: Mapping[str, Sequence[Frame]],
    *,
    replace: bool = False,
    keep_old_as: str | None = None,
) -> TaughtSet:
    """Store the examples of each face as a set. `write_set` explains the last two arguments."""
    name = check_name(name)
    if like not in FACES:
        raise VisionError(f"dice cannot be like {like!r}: choose from {', '.join(FACES)}")
    if foreign := [face for face in crops if face not in FACES[like]]:
        raise VisionError(f"{like} dice have no face {foreign[0]}: start teaching again")
    if missing := [face for face in required_faces(like) if not crops.get(face)]:
        raise VisionError(f"no example of {', '.join(missing)}: show every face")
    shown = {face: tuple(crops[face]) for face in FACES[like] if crops.get(face)}
    examples = {
        face: [cv2.imencode(".png", crop)[1].tobytes() for crop in shown[face]] for face in shown
    }
    write_set(data, StoredSet(name, like, examples), replace=replace, keep_old_as=keep_old_as)
    return TaughtSet(name, like, shown)


def _decoded(png: bytes, name: str) -> Frame:
    crop = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) if png else None
    if crop is None:
        raise VisionError(f"the dice called {name!r} are damaged: teach them again")
    return crop
