"""Finds the throws in a video file."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from dicetable_vision.media.frames import Frame
from dicetable_vision.media.video import clip_frames
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Reading, SettledTray
from dicetable_vision.watcher import Watcher
from dicetable_vision.watcher.scene import Look, had_a_hand
from dicetable_vision.watcher.view import view_of


@dataclass(frozen=True)
class Throw:
    reading: Reading
    """Every die in view."""
    faces: tuple[str, ...]
    """Those of the dice that were not left lying."""
    frame: Frame
    seconds: float
    ms: float


def read_clip(path: Path, reader: Reader, *, expect: int | None = None) -> Iterator[Throw]:
    """Each throw that comes to rest, once. Dice that lie there from the start count as one."""
    before: SettledTray | None = None
    seen: set[int] = set()
    lying: set[int] = set()
    held: Throw | None = None  # while unsure: a shadow may pass, or the lens find its focus
    for rest, sighted in _clear_rests(path, Watcher(reader, expect=expect)):
        new = _is_new(rest, before)
        if held and before and (new or not set(rest.identities) >= set(before.identities)):
            yield held
            held = None
        if new:
            lying = seen.copy()
        if new or held:
            held = replace(sighted, faces=_fresh_faces(rest, lying))
        if held and held.reading.sure:
            yield held
            held = None
        before = rest
        seen.update(rest.identities)
    if held:
        yield held


def _is_new(rest: SettledTray, before: SettledTray | None) -> bool:
    if before is None:
        return bool(rest.identities)
    if rest.scene == before.scene:
        return rest.thrown
    # The camera moved, so only the faces can tell.
    return bool(Counter(rest.reading.faces) - Counter(before.reading.faces))


def _fresh_faces(rest: SettledTray, lying: set[int]) -> tuple[str, ...]:
    dice = zip(rest.reading.faces, rest.identities, strict=True)
    return tuple(face for face, identity in dice if identity not in lying)


def _clear_rests(path: Path, watcher: Watcher) -> Iterator[tuple[SettledTray, Throw]]:
    """Leaves out a first rest that turns out to have been of dice held in a hand."""
    rests = _rests(path, watcher)
    opening = list(islice(rests, 2))
    looks = [Look(each.frame, view_of(each.frame), each.reading) for _, each in opening]
    yield from opening[1:] if len(looks) == 2 and had_a_hand(*looks) else opening
    yield from rests


def _rests(path: Path, watcher: Watcher) -> Iterator[tuple[SettledTray, Throw]]:
    for frame, seconds in clip_frames(path):
        started = time.perf_counter()
        if (rest := watcher.watch(frame, seconds)) and watcher.frame is not None:
            ms = (time.perf_counter() - started) * 1000
            yield rest, Throw(rest.reading, rest.reading.faces, watcher.frame, seconds, ms)
