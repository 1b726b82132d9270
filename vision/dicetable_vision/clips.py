"""Finds the throws in a video file."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO

import cv2

from dicetable_vision.media.frames import Frame
from dicetable_vision.media.pictures import is_heif, open_file
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Reading, SettledTray, VisionError
from dicetable_vision.watcher import Watcher
from dicetable_vision.watcher.scene import Look, had_a_hand
from dicetable_vision.watcher.view import view_of

MAX_FRAME_PIXELS = 4096 * 2304
"""Admits 4K."""
USUAL_FPS = 30.0
"""For files that do not say how fast they run."""
GAP_FRAMES = 300
"""How far past a frame that cannot be decoded a good one is sought: more than between keyframes."""

_MATROSKA = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_QUICKTIME_ATOMS = (b"ftyp", b"moov", b"mdat", b"wide")
_DAMAGED = "the clip is damaged or cut short: copy it again"
_UNPLAYABLE = "not a clip that can be played: copy it again, or save it as H.264 in MP4"


@dataclass(frozen=True)
class Throw:
    reading: Reading
    """Every die in view."""
    faces: tuple[str, ...]
    """Those of the dice that were not left lying."""
    frame: Frame
    seconds: float
    ms: float


def is_clip(path: Path) -> bool:
    """Whether the file starts as MP4, QuickTime, AVI, WebM or Matroska does."""
    with open_file(path) as file:
        header = file.read(12)
    if is_heif(header) or header[8:11] == b"avi":  # HEIC and AVIF stills are boxed like MP4
        return False
    return header[4:8] in _QUICKTIME_ATOMS or header[8:] == b"AVI " or header[:4] == _MATROSKA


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
    for frame, seconds in _frames(path):
        started = time.perf_counter()
        if (rest := watcher.watch(frame, seconds)) and watcher.frame is not None:
            ms = (time.perf_counter() - started) * 1000
            yield rest, Throw(rest.reading, rest.reading.faces, watcher.frame, seconds, ms)


def _frames(path: Path) -> Iterator[tuple[Frame, float]]:
    with open_file(path) as file:
        if _is_cut_short(file, path.stat().st_size):
            raise VisionError(_DAMAGED)
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # its complaints are no help to anybody
    # Not by name: OpenCV takes "%d" for a pattern, and crashes on a name that is not UTF-8.
    with open_file(path) as file:
        clip = cv2.VideoCapture(f"/dev/fd/{file.fileno()}")
    try:
        if not clip.isOpened():
            raise VisionError(_UNPLAYABLE)
        size = clip.get(cv2.CAP_PROP_FRAME_WIDTH) * clip.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if size > MAX_FRAME_PIXELS:
            raise VisionError("the clip is larger than 4K: save a smaller copy")
        clip.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 leaves a phone's clip on its side
        yield from _decoded(clip)
    finally:
        clip.release()


def _decoded(clip: cv2.VideoCapture) -> Iterator[tuple[Frame, float]]:
    """Timed by the file's own stamps: phones and browsers vary their frame rate."""
    fps = clip.get(cv2.CAP_PROP_FPS)
    step = 1 / (fps if fps > 0 else USUAL_FPS)
    seconds = -step
    while (result := clip.read())[0]:
        stamp = clip.get(cv2.CAP_PROP_POS_MSEC) / 1000
        seconds = stamp if stamp > seconds else seconds + step
        yield result[1], seconds
    if any(clip.grab() for _ in range(GAP_FRAMES)):
        raise VisionError(_DAMAGED)
    if seconds < 0:
        raise VisionError(_UNPLAYABLE)


def _is_cut_short(file: IO[bytes], length: int) -> bool:
    """By the bytes that it promises, since a trimmed clip keeps its old count of frames."""
    header = file.read(128)
    if header[8:12] == b"AVI ":
        return length < int.from_bytes(header[4:8], "little") < 0xFFFFFFFF
    if header.startswith(_MATROSKA):
        size = header.partition(_MATROSKA_SEGMENT)[2][:8]
        # Only a finished file has a size here, eight bytes long. A live recording has all ones.
        return size[:2] == b"\x01\x00" and length < int.from_bytes(size[1:])
    end, kind = 0, b""
    while end + 8 <= length:
        file.seek(end)
        atom = file.read(16)
        kind, span = atom[4:8], int.from_bytes(atom[:4])
        if span == 1:
            span = int.from_bytes(atom[8:])
        if span < 8:  # it runs to the end of the file
            return False
        end += span
    return length < end and kind in _QUICKTIME_ATOMS  # some phones add a trailer of their own
