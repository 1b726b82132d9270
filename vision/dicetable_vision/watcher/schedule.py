"""When to run the reader, which costs as much as ten frames of following."""

from collections import deque

import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.blobs import Blobs
from dicetable_vision.watcher.movement import Movement
from dicetable_vision.watcher.viewport import Viewport

SETTLE_S = 0.19
"""Longer than a die teeters on an edge, and shorter than a hand takes to reach it."""
SETTLE_FRAMES = 3
"""Cameras repeat frames, so two alike prove nothing."""
STRAGGLER_S = 0.45
"""How long a die at rest waits for other dice or a hand, so that one reading does for all."""
QUIET_HAND_SHARE = 0.04
"""Of a hand's pixels. With fewer moving it is at rest, and dice that touch it are read."""
WORTH_READING = 0.3
"""Of a die's box: that much has come to rest beside a trembling hand."""

NEVER = float("-inf")


class Schedule:
    """Times are in seconds."""

    def __init__(self, viewport: Viewport, movement: Movement, now: float) -> None:
        self._viewport, self._movement = viewport, movement
        self._times: deque[float] = deque(maxlen=SETTLE_FRAMES)
        self._hand_moved_at, self._read_at = now, NEVER
        self.moved_at = now
        """When anything in the tray last moved."""
        self.settled = NEVER
        """What has not moved since this time has come to rest."""

    @property
    def is_still(self) -> bool:
        return self.moved_at <= self.settled

    @property
    def has_unread(self) -> bool:
        return bool(self._movement.unread[self._viewport.floor()].any())

    def note_frame(self, blobs: Blobs, now: float) -> None:
        self._times.append(now)
        if len(self._times) == SETTLE_FRAMES:
            self.settled = min(now - SETTLE_S, self._times[0])
        moved = self._movement.latest
        if moved[self._viewport.floor()].any():
            self.moved_at = now
        if blobs.has_hand:
            moving = np.count_nonzero(blobs.hands & moved)
            if moving > QUIET_HAND_SHARE * np.count_nonzero(blobs.hands):
                self._hand_moved_at = now

    def note_reading(self, now: float) -> None:
        self._read_at = now
        self._movement.mark_read(self.settled)

    def is_rolling(self, blobs: Blobs) -> bool:
        """Whether something of a die's size is moving, or has stopped and is yet to be read."""
        return any(self._movement.unread[each].any() for each in blobs.loose)

    def wants_reading(self, blobs: Blobs, settled_things: Frame, now: float) -> bool:
        """`settled_things` is a mask of what was in the tray at the time `settled`."""
        movement = self._movement
        # A piece of a hand may be too plain to show that it moves, but it was not there before.
        stops = [
            movement.last_in(each) if settled_things[each].any() else now
            for each in blobs.loose
            if movement.unread[each].any()
        ]
        if stops and max(stops) <= self.settled:
            return True
        if stops and max(min(stops), self._read_at) <= now - STRAGGLER_S:
            return True
        if not blobs.has_hand:
            return self.is_still and self.has_unread
        if max(self._hand_moved_at, self._read_at) > now - STRAGGLER_S:
            return False
        if self.is_still:
            return self.has_unread
        beside = movement.unread & blobs.hands & (1 - movement.since(self.settled))
        area = np.count_nonzero(beside[self._viewport.floor()]) / self._viewport.die_side**2
        return bool(area > WORTH_READING)
