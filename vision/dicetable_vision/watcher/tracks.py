"""One die, from the frame in which it was read until it leaves its place."""

import math

import cv2

from dicetable_vision.reading import Arrival, Die
from dicetable_vision.watcher.history import FrameRecord
from dicetable_vision.watcher.viewport import Viewport, share

ALIKE = 0.85
"""Two views of a die that lies the same way correlate at least this well."""
FACE_DICE, SHAKE_DICE = -0.1, 0.02
"""These margins trim the felt from a die's box, and allow for a picture that twitches."""
REACH_DICE, TOUCHING = 0.3, 0.1
"""A hand is at a die if it covers this share of the die's box grown by this margin."""
AWAY_S = 40.0
"""A die that has left its place is remembered for this long, in case it is put back."""
BARE = 0.2
"""No die lies in a box of which less than this share shows one."""


class Track:
    """A die that has been read is followed by its look, without reading it again."""

    def __init__(self, die: Die, record: FrameRecord, viewport: Viewport) -> None:
        self.arrival = Arrival(-1, 0.0)
        """It is given its own before it is reported."""
        self.seen_at = record.time
        self.missed_at: float | None = None
        """When its place was first seen without it, and without a hand."""
        self.touched = False
        """A hand has been at its place since it was last seen."""
        self.visible = True
        self.forget_at = math.inf
        self.left_the_tray = False
        """The tray has been seen at rest without it."""
        self._viewport = viewport
        self.take_reading(die, record)

    def take_reading(self, die: Die, record: FrameRecord) -> None:
        self.die, viewport = die, self._viewport
        self.cells = viewport.in_map(die.box)
        self.surroundings = viewport.in_map(die.box, REACH_DICE)
        self._search = viewport.in_detail(die.box, SHAKE_DICE)
        self._face = record.grey[viewport.in_detail(die.box, FACE_DICE)].copy()
        self.note_seen(record.until)

    def likeness(self, record: FrameRecord) -> float:
        """Returns how well a frame shows this die in its place, as a correlation."""
        around = record.grey[self._search]
        if around.shape[0] < self._face.shape[0] or around.shape[1] < self._face.shape[1]:
            return 0.0
        return float(cv2.minMaxLoc(cv2.matchTemplate(around, self._face, cv2.TM_CCOEFF_NORMED))[1])

    def is_in(self, record: FrameRecord) -> bool:
        return self.likeness(record) >= ALIKE

    def has_hand_in(self, record: FrameRecord) -> bool:
        return share(record.cover, self.surroundings) > TOUCHING

    def is_bare_in(self, record: FrameRecord) -> bool:
        return share(record.lying, self.cells) < BARE

    def note_seen(self, now: float) -> None:
        self.visible, self.seen_at, self.missed_at, self.touched = True, now, None, False

    def note_gone(self, now: float) -> None:
        self.visible, self.forget_at = False, now + AWAY_S
        self.missed_at = now if self.missed_at is None else self.missed_at

    def look_for(self, record: FrameRecord) -> None:
        """Notes whether the die is in view, hidden by a hand, or missing."""
        if self.is_in(record):
            self.note_seen(record.time)
            return
        self.visible = False
        if self.has_hand_in(record):
            self.touched |= self.missed_at is None
        elif self.missed_at is None:
            self.missed_at = record.time
