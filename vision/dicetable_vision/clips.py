"""Finds the throws in a video file."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from dicetable_vision.media.frames import Frame
from dicetable_vision.media.video import clip_frames
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Reading, SettledTray
from dicetable_vision.watcher import Watcher
from dicetable_vision.watcher.stills.scene import Look, had_a_hand
from dicetable_vision.watcher.view import view_of

NOT_ROLLED = "not seen to roll: were they thrown?"
EARLY_S = 0.02
"""A frame this much sooner than it is wanted is taken, or half of a clip's frames would be lost."""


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
    held: Throw | None = None  # a hand may yet uncover another die, or the lens find its focus
    dice: set[int] = set()
    newest = -1
    for tray, sighted in _clear_trays(path, Watcher(reader, expect=expect)):
        new = [each for each in tray.histories if each.identity > newest]
        newest = max([newest, *tray.identities])
        rolled = any(each.arrival in ("thrown", "found") for each in new)
        if held and (rolled or not dice <= set(tray.identities)):
            yield held
            held = None
        if held:
            late = {each.identity for each in new if each.arrival == "unclear"}
            if late or not held.reading.sure:
                dice |= late
                held = _narrowed(sighted, tray, dice, held.reading.doubt == NOT_ROLLED)
        elif rolled or len(new) > 1:
            dice = {each.identity for each in new if not (rolled and each.arrival == "placed")}
            held = _narrowed(sighted, tray, dice, not rolled)
    if held:
        yield held


def _narrowed(sighted: Throw, tray: SettledTray, dice: set[int], unrolled: bool) -> Throw:
    faces = zip(tray.reading.faces, tray.identities, strict=True)
    reading = replace(tray.reading, doubt=NOT_ROLLED) if unrolled else tray.reading
    return replace(sighted, reading=reading, faces=tuple(f for f, die in faces if die in dice))


def _clear_trays(path: Path, watcher: Watcher) -> Iterator[tuple[SettledTray, Throw]]:
    """Leaves out a first tray that turns out to have been of dice held in a hand from the start."""
    trays = _trays(path, watcher)
    opening = list(islice(trays, 2))
    if len(opening) == 2 and all(each.arrival == "found" for each in opening[0][0].histories):
        looks = [Look(each.frame, view_of(each.frame), each.reading) for _, each in opening]
        opening = opening[1:] if had_a_hand(*looks) else opening
    yield from opening
    yield from trays


def _trays(path: Path, watcher: Watcher) -> Iterator[tuple[SettledTray, Throw]]:
    wanted_at = float("-inf")
    for frame, seconds in clip_frames(path):
        if seconds < wanted_at - EARLY_S:
            continue
        started = time.perf_counter()
        tray = watcher.watch(frame, seconds)
        wanted_at = seconds + watcher.pause
        if tray:
            ms = (time.perf_counter() - started) * 1000
            yield tray, Throw(tray.reading, tray.reading.faces, frame, seconds, ms)
