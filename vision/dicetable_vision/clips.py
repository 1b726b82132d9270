"""Finds the throws in a video file."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from dicetable_vision.media.frames import Frame
from dicetable_vision.media.video import clip_frames
from dicetable_vision.reader import Reader
from dicetable_vision.reading import LIKELY, POSSIBLE, Reading, SettledTray
from dicetable_vision.watcher import Watcher
from dicetable_vision.watcher.viewport import dice_apart

NOT_ROLLED = "not seen to roll: were they thrown?"
MAY_BE_MORE = "another die may be hidden or unread"
ONE_THROW_S = 1.0
"""Dice that are first seen at rest within this of each other are one throw."""
EARLY_S = 0.02
"""A frame this much sooner than it is wanted is taken, or half of a clip's frames would be lost."""


@dataclass(frozen=True)
class ClipThrow:
    reading: Reading
    """Every die in view."""
    faces: tuple[str, ...]
    """The faces of the dice that were not left lying."""
    frame: Frame
    seconds: float
    ms: float


def read_clip(path: Path, reader: Reader, *, expect: int | None = None) -> Iterator[ClipThrow]:
    """Yields each throw that comes to rest, once. Dice that lie there from the start count as one.

    A throw is held back until one of its dice leaves or another is thrown well after it, because a
    hand may yet uncover a die, or the lens find its focus.
    """
    held: ClipThrow | None = None
    dice: set[int] = set()
    before, newest = SettledTray(Reading(())), -1
    for tray, sighted in _trays(path, Watcher(reader, expect=expect)):
        if newest < 0 and not (tray.complete or any(each.thrown for each in tray.arrivals)):
            continue  # The clip begins with a hand over the dice.
        new = [each for each in tray.arrivals if each.identity > newest]
        newest = max([newest, *tray.identities])
        came = {each.identity for each in new if not 0 < each.thrown < POSSIBLE}
        lay_there = not any(each.thrown for each in before.arrivals)
        is_later = lay_there or (
            before.complete and held and sighted.seconds - held.seconds > ONE_THROW_S
        )
        if held and (not dice <= set(tray.identities) or (came and is_later)):
            yield held
            held = None
        if came or (held and not held.reading.sure):
            dice = came | (dice if held else set())
            unproven = bool(held and held.reading.doubt == NOT_ROLLED)
            held = _narrowed(sighted, tray, dice, unproven or _any_moved(before, tray, dice))
        before = tray
    if held:
        yield held


def _narrowed(sighted: ClipThrow, tray: SettledTray, dice: set[int], unproven: bool) -> ClipThrow:
    own = [place for place, identity in enumerate(tray.identities) if identity in dice]
    unproven |= any(0 < tray.arrivals[place].thrown < LIKELY for place in own)
    reading = replace(tray.reading, doubt=NOT_ROLLED) if unproven else tray.reading
    if not (tray.complete or reading.doubt):
        reading = replace(reading, doubt=MAY_BE_MORE)
    return replace(sighted, reading=reading, faces=tuple(reading.faces[place] for place in own))


def _any_moved(before: SettledTray, tray: SettledTray, thrown: set[int]) -> bool:
    """Says whether an old die has moved too. With no game to go by, it may have been thrown."""
    places = dict(zip(before.identities, before.reading.dice, strict=True))
    return any(
        identity not in thrown
        and (identity not in places or dice_apart(places[identity].box, die.box) > 0.5)
        for identity, die in zip(tray.identities, tray.reading.dice, strict=True)
    )


def _trays(path: Path, watcher: Watcher) -> Iterator[tuple[SettledTray, ClipThrow]]:
    wanted_at = float("-inf")
    for frame, seconds in clip_frames(path):
        if seconds < wanted_at - EARLY_S:
            continue
        started = time.perf_counter()
        tray = watcher.watch(frame, seconds)
        wanted_at = seconds + watcher.pause
        if tray and watcher.frame is not None:
            ms = (time.perf_counter() - started) * 1000
            yield tray, ClipThrow(tray.reading, tray.reading.faces, watcher.frame, seconds, ms)
