"""One die, from where it came to rest until it leaves."""

import cv2

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Die, History
from dicetable_vision.watcher.landing import BARE_SHARE, REACH, Landing, Moment
from dicetable_vision.watcher.viewport import Viewport, share

ALIKE = 0.85
"""The least correlation between two views of a die that lies the same way."""
UNCHANGED = 0.93
"""The same, for a die that has not even rocked."""
NEARLY = 0.65

_FACE = -0.08
"""Of a die's side: trims the felt from the corners of its box."""
_SHAKE = 0.08
"""Of a die's side: how far the picture may twitch."""


class Trail:
    """A die that has been read. It is followed by its look, without reading it again."""

    def __init__(self, die: Die, viewport: Viewport, moment: Moment) -> None:
        self.history: History | None = None
        """None until it is known how the die came here."""
        self.landing = Landing(moment.time, moment.time)
        self.seen_at = moment.time
        self.missed_at: float | None = None
        """When its place was first seen without it, and without a hand."""
        self.touched = False
        """A hand has been at it since it was last seen."""
        self.visible = True
        self.gone = False
        self._viewport = viewport
        self.refresh(die, moment)

    def refresh(self, die: Die, moment: Moment) -> None:
        """Takes a new reading of the die where it lies."""
        self.die, self._read_in = die, moment.logs
        self.box = self._viewport.window(die.box)
        self.surroundings = self._viewport.window(die.box, REACH)
        self._search = self._viewport.window(die.box, _SHAKE)
        self._face = moment.logs[self._viewport.window(die.box, _FACE)].copy()
        self._seen(moment.time)

    def likeness(self, logs: Frame) -> float:
        """How well a view shows this die in its place, as a correlation."""
        around = logs[self._search]
        likeness = _correlation(around, self._face)
        if NEARLY <= likeness < UNCHANGED:  # a twitch of the lens may have moved it half a pixel
            finer = (cv2.resize(each, None, fx=2, fy=2) for each in (around, self._face))
            return max(likeness, _correlation(*finer))
        return likeness

    def is_in(self, logs: Frame) -> bool:
        return self.likeness(logs) >= ALIKE

    def lies_like(self, other: "Trail") -> bool:
        """Whether this die was read lying just as `other` lay."""
        return other.is_in(self._read_in)

    def look_for(self, logs: Frame, now: float) -> None:
        self.visible = self.is_in(logs)
        if self.visible:
            self._seen(now)

    def note_absence(self, moment: Moment) -> None:
        """For a die that is not visible: tells hidden from gone."""
        if moment.has_hand_in(self.surroundings) or moment.has_shade_in(self.surroundings):
            self.touched |= self.missed_at is None
        elif share(moment.things, self.box) < BARE_SHARE:
            self.give_up(moment.time)
        elif self.missed_at is None:
            self.missed_at = moment.time

    def give_up(self, now: float) -> None:
        """The die has left its place."""
        self.visible, self.gone = False, True
        if self.missed_at is None:
            self.missed_at = now

    def _seen(self, now: float) -> None:
        self.visible, self.seen_at, self.missed_at, self.touched = True, now, None, False


def _correlation(around: Frame, face: Frame) -> float:
    return float(cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max())
