"""The last few seconds of movement in the tray, as the segmenter saw them."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame, halved
from dicetable_vision.reading import Box
from dicetable_vision.watcher.segmenter import Part, Segmenter
from dicetable_vision.watcher.view import has_moved
from dicetable_vision.watcher.viewport import Viewport

KEPT_FRAMES = 80
"""Four seconds of movement is longer than a hand stays over dice that it has just thrown."""
SCENERY_S = 3.0
"""What looks like a hand but stays still for this long is scenery, such as a tan felt or a book."""
MOSTLY, PARTLY = 0.5, 0.3
"""These grade the share of a cell that a part takes up."""
ARM_SHARE = 0.03
"""A hand that takes up less of the view than this is resting on the rim."""
OUTSIDE_DICE = 0.5
"""Movement this near the edge of the tray's area is on the rim or beyond, and wakes nothing."""


@dataclass(eq=False)
class FrameRecord:
    """One frame. The maps hold the share of each cell that something takes up."""

    time: float
    until: float
    """The time of the last frame that looked the same."""
    grey: Frame
    """The viewport's detail."""
    cover: Frame
    """Hands and cups, less whatever has become scenery."""
    raised: Frame
    """The hands among them that are too high to set a die down."""
    cup: Frame
    lying: Frame
    rolling: Frame
    """Dice that roll clear of any hand."""


class FrameHistory:
    """Keeps a record of each frame that differs from the last. Times are in seconds."""

    def __init__(self, viewport: Viewport, now: float) -> None:
        self.records: deque[FrameRecord] = deque(maxlen=KEPT_FRAMES)
        self.began_at = self.moved_at = now
        self._viewport, self._segmenter = viewport, Segmenter()
        self._floor = viewport.in_view(viewport.floor, -OUTSIDE_DICE)
        self._small: Frame = np.empty(0)
        """The view of the last frame, in grey."""
        self._recorded: Frame = np.empty(0)
        """The tray's area in grey, in the view of the latest record."""
        self._was_moving = True
        self._scenery: Frame = np.zeros(viewport.map_shape, np.float32)
        self._scenery_is_due = True

    @property
    def latest(self) -> FrameRecord:
        return self.records[-1]

    def at(self, time: float) -> FrameRecord:
        """Returns the record that shows the tray as it was at that time."""
        return next((each for each in reversed(self.records) if each.time <= time), self.records[0])

    def add(self, frame: Frame, now: float) -> bool:
        """Takes the next frame, and says whether it made a new record."""
        detail = self._viewport.detail(frame)
        grey = cv2.cvtColor(detail, cv2.COLOR_BGR2GRAY)
        small = halved(grey)
        before, self._small = self._small if self.records else small, small
        floor = small[self._floor]
        moving = has_moved(floor, self._recorded)
        if moving:
            self.moved_at, self._scenery_is_due = now, True
        learning = self._scenery_is_due and now - self.moved_at >= SCENERY_S
        # The segmenter needs one still frame to see that things have stopped.
        was_moving, self._was_moving = self._was_moving, moving
        if not (moving or was_moving or learning):
            self.latest.until = now
            return False
        self._recorded = floor
        parts = self._segmenter.parts(halved(detail), small, before)
        cover = parts[Part.HAND] + parts[Part.RAISED_HAND] + parts[Part.CUP]
        if learning:
            self._scenery, self._scenery_is_due = cover, False
        # It fades as soon as it has left, or the next hand in its place would go unseen.
        self._scenery = np.minimum(self._scenery, (self._scenery + cover) / 2)
        cup, lying, rolling, raised = parts[Part.CUP :].copy()
        lying += rolling * (rolling <= MOSTLY)
        rolling *= rolling > MOSTLY
        if rolling.any():
            rolling *= ~near(cover > MOSTLY)
        cover = np.maximum(cover - self._scenery, 0)
        self.records.append(FrameRecord(now, now, grey, cover, raised, cup, lying, rolling))
        return True

    def has_changed_since(self, record: FrameRecord | None) -> bool:
        return record is None or has_moved(halved(record.grey)[self._floor], self._recorded)

    def free_cells(self, dice: Iterable[Box]) -> Frame:
        """Returns a mask of the tray less these dice. A die that is uncovered can seem to roll."""
        return _free_cells(self._viewport, tuple(dice))

    def rolling_dice(self, record: FrameRecord, cells: Frame) -> float:
        """Returns how many dice's worth is rolling in these cells."""
        return float(cv2.norm(record.rolling, cv2.NORM_L1, cells)) / self._viewport.die_cells

    def side(self, start: float, end: float) -> float | None:
        """Returns where the arm that was over the tray then came from, in degrees around it."""
        records = (each for each in self.records if start <= each.time <= end)
        way = sum((_way_out(each.cover) for each in records), 0j)
        return round(math.degrees(math.atan2(way.imag, way.real))) if way else None


@lru_cache(maxsize=4)
def _free_cells(viewport: Viewport, dice: tuple[Box, ...]) -> Frame:
    free = np.zeros(viewport.map_shape, np.uint8)
    free[viewport.in_map(viewport.floor)] = 1
    for box in dice:
        free[viewport.in_map(box)] = 0
    return free


def near(cells: Frame) -> Frame:
    """Returns a mask of these cells and their neighbours."""
    return cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)


def _way_out(cover: Frame) -> complex:
    """Returns the way to where the largest arm leaves the view, from its middle and the view's."""
    count, labels, stats, middles = cv2.connectedComponentsWithStats(
        (cover > MOSTLY).view(np.uint8)
    )
    if count < 2:
        return 0j
    largest = 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
    edge = labels == largest
    edge[1:-1, 1:-1] = False
    if stats[largest, cv2.CC_STAT_AREA] < ARM_SHARE * cover.size or not edge.any():
        return 0j
    rows, columns = np.nonzero(edge)
    out = complex(columns.mean(), rows.mean())
    return 2 * out - complex(*middles[largest]) - complex(*cover.shape[::-1]) / 2
