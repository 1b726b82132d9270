"""Turns frames into patches, and back.

A JPEG of every frame would cost more than watching does. So only the cells that have changed are
kept: at half size while they move, and at full size once they are still, which is when dice are
read. Where an arm has only passed over, the picture from before serves again.
"""

import cv2
import numpy as np

from dicetable.camera.shots import STILLS, Patch, Shot, ShotKind
from dicetable_vision.media.frames import Frame, halved
from dicetable_vision.reading import Box, VisionError

CELL_PIXELS = 32
"""The side of a cell: about half a die, and a whole number of JPEG's blocks at either size."""
SAMPLES_A_SIDE = 4
"""The samples along a cell's side. Each is the mean of four pixels."""
MOVED_LEVELS = 22
"""The change in one sample, out of 255, that is more than a dim sensor's noise."""
DRIFTED_LEVELS = 6
"""The same for the mean of a cell, which shows a shadow or a change of light."""
SETTLED_S = 0.14
"""How long a cell must be still to have settled. The watcher waits longer to read a die."""
WHOLE_EVERY_S = 10.0
"""The next still frame after this is kept whole, so that a replay can begin on a quiet tray."""
WHOLE_AT_LATEST_S = 20.0
WHOLE_AFTER_BYTES = 3_000_000
"""The bytes after which a whole picture is stored, so that older ones can be dropped."""
HAND_CELLS = 100
"""What moves over more cells than this is an arm, for which a quarter of the size will do."""
LASTING_QUALITY = 88
PASSING_QUALITY = 75

_CELL = np.ones((SAMPLES_A_SIDE, SAMPLES_A_SIDE), np.uint8)


class PatchCutter:
    def __init__(self) -> None:
        self._shape: tuple[int, ...] = ()
        self._whole_at = 0.0
        self._quiet = False
        self._spent = 0
        """The bytes stored since the last whole frame."""
        self._last: Frame = np.empty(0)
        """The samples of the frame before."""
        self._kept: Frame = np.empty(0)
        """The samples of the picture that the lasting patches add up to."""
        self._changed_at: Frame = np.empty(0)
        """When each cell last changed, in seconds."""

    def start_again(self) -> None:
        """The next frame is kept whole."""
        self._shape = ()

    def cut(self, kind: ShotKind, frame: Frame, now: float, *, unchanged: bool = False) -> Shot:
        """`unchanged` says that the tray is known to look as it did in the last frame."""
        if unchanged and self._quiet and self._shape and now - self._whole_at <= WHOLE_EVERY_S:
            return Shot(kind, now)
        shot = _whole(kind, frame, now) if kind in STILLS else self._cut(kind, frame, now)
        if kind in (*STILLS, "last-drawn"):
            self.start_again()  # The next picture may be minutes away.
        self._spent += sum(len(patch.jpeg) for patch in (*shot.lasting, *shot.passing))
        return shot

    def _cut(self, kind: ShotKind, frame: Frame, now: float) -> Shot:
        before, self._last = self._last, _samples(frame)
        if frame.shape != self._shape or self._spent > WHOLE_AFTER_BYTES:
            return self._begin(kind, frame, now)
        stale = _differing(self._last, self._kept)
        self._quiet = quiet = not stale.any()
        if now - self._whole_at > (WHOLE_EVERY_S if quiet else WHOLE_AT_LATEST_S):
            return self._begin(kind, frame, now)
        if quiet:
            return Shot(kind, now)
        self._changed_at[_differing(self._last, before)] = now
        settled = stale & (self._changed_at < now - SETTLED_S)
        lasting = [self._keep(frame, cells) for cells in _groups(settled)]
        passing = [_sketch(frame, cells) for cells in _groups(stale & ~settled)]
        return Shot(kind, now, tuple(lasting), tuple(passing))

    def _begin(self, kind: ShotKind, frame: Frame, now: float) -> Shot:
        self._shape, self._whole_at, self._kept = frame.shape, now, self._last.copy()
        self._changed_at = np.full(_cell_means(self._last).shape, now, float)
        self._spent = 0
        return _whole(kind, frame, now)

    def _keep(self, frame: Frame, cells: Box) -> Patch:
        sampled = _window(cells, SAMPLES_A_SIDE)
        self._kept[sampled] = self._last[sampled]
        box = _in_pixels(cells, frame)
        return Patch(box, _jpeg(frame[_window(box)], LASTING_QUALITY))


def _sketch(frame: Frame, cells: Box) -> Patch:
    box = _in_pixels(cells, frame)
    part = frame[_window(box)]
    scale = 0.25 if part.shape[0] * part.shape[1] > HAND_CELLS * CELL_PIXELS**2 else 0.5
    return Patch(box, _jpeg(cv2.resize(part, None, fx=scale, fy=scale), PASSING_QUALITY))


def _groups(cells: Frame) -> list[Box]:
    """A box round each group of these cells."""
    if not cells.any():
        return []
    groups = cv2.connectedComponentsWithStats(cells.view(np.uint8))[2][1:].tolist()
    return [(x, y, x + across, y + down) for x, y, across, down, _ in groups]


def _in_pixels(cells: Box, frame: Frame) -> Box:
    left, top, right, bottom = (edge * CELL_PIXELS for edge in cells)
    return left, top, min(right, frame.shape[1]), min(bottom, frame.shape[0])


def _differing(samples: Frame, others: Frame) -> Frame:
    """Returns which cells differ between two sets of samples."""
    change = cv2.subtract(samples, others, dtype=cv2.CV_16S)
    moved = cv2.dilate(np.abs(change), _CELL, anchor=(0, 0))[::SAMPLES_A_SIDE, ::SAMPLES_A_SIDE]
    differing: Frame = (moved > MOVED_LEVELS) | (np.abs(_cell_means(change)) > DRIFTED_LEVELS)
    return differing


def _whole(kind: ShotKind, frame: Frame, now: float) -> Shot:
    height, width = frame.shape[:2]
    return Shot(
        kind, now, (Patch((0, 0, width, height), _jpeg(frame, LASTING_QUALITY)),), whole=True
    )


class FrameAssembler:
    """Puts frames together again from their shots."""

    def __init__(self) -> None:
        self._lasting: Frame = np.empty(0)

    def add(self, shot: Shot) -> Frame | None:
        """The shot's picture, which later shots leave as it is. None until one has been whole."""
        if shot.whole:
            self._lasting = _decoded(shot.lasting[0])
        elif not self._lasting.size:
            return None
        else:
            self._lasting = _patched(self._lasting, shot.lasting)
        return _patched(self._lasting, shot.passing)


def _patched(before: Frame, patches: tuple[Patch, ...]) -> Frame:
    frame = before.copy() if patches else before
    for patch in patches:
        part = frame[_window(patch.box)]
        part[:] = cv2.resize(_decoded(patch), part.shape[1::-1])
    return frame


def _decoded(patch: Patch) -> Frame:
    picture = cv2.imdecode(np.frombuffer(patch.jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise VisionError("a recorded picture is no JPEG")
    return picture


def _jpeg(picture: Frame, quality: int) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _samples(frame: Frame) -> Frame:
    height, width = frame.shape[:2]
    step = CELL_PIXELS // SAMPLES_A_SIDE
    grey = cv2.cvtColor(cv2.resize(frame, (width // step, height // step)), cv2.COLOR_BGR2GRAY)
    below, beside = (-side % SAMPLES_A_SIDE for side in grey.shape)
    return cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)


def _cell_means(samples: Frame) -> Frame:
    return halved(halved(samples))


def _window(box: Box, scale: int = 1) -> tuple[slice, slice]:
    left, top, right, bottom = box
    return slice(top * scale, bottom * scale), slice(left * scale, right * scale)
