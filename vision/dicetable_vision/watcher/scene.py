"""What the watcher remembers from one rest to the next."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Reading, SettledTray
from dicetable_vision.watcher.backdrop import RELIT, Backdrop, Change
from dicetable_vision.watcher.identities import (
    UNMOVED,
    KnownDie,
    Matching,
    carry_over,
    match_dice,
    new_number,
)
from dicetable_vision.watcher.likeness import Spot, likeness
from dicetable_vision.watcher.view import WHOLE, area_of, in_logs, mask_of, window

CHANGED_LEVELS = 8
"""The mean change over a die that noise does not reach."""
HIDING_SHARE = 0.2
"""Of the felt around a die that has vanished. Picking a die up changes none of it."""
_AROUND = 0.7
"""Of a die's side: how far that felt reaches."""
_DIE_MARGIN = 0.3
"""Of a die's side: takes in its sides and the darkest of its shadow."""


@dataclass(frozen=True)
class Look:
    """A still frame, and what the reader made of it."""

    frame: Frame
    view: Frame
    reading: Reading
    live: bool = True
    """From a running camera or a clip, as opposed to a photo."""

    @cached_property
    def dice(self) -> Frame:
        """A mask of the view."""
        areas = (area_of(die.box, self.frame, _DIE_MARGIN) for die in self.reading.dice)
        return mask_of(areas, self.view)

    @cached_property
    def grey(self) -> Frame:
        return cv2.cvtColor(self.frame, cv2.COLOR_BGR2GRAY)

    def may_be_bettered_by(self, frame: Frame) -> bool:
        """A doubtful die looks different now: a shadow has passed, or the lens has focused."""
        boxes = (die.box for die in self.reading.dice if die.doubt)
        for part in (window(area_of(box, frame), frame) for box in boxes):
            then, now = (cv2.blur(each[part], (3, 3)) for each in (self.frame, frame))
            if cv2.absdiff(then, now).mean() > CHANGED_LEVELS:
                return True
        return False

    def hides(self, spot: Spot, before: "Look") -> bool:
        """Whether something has been put over a die of the look before."""
        if self.view.shape != before.view.shape:
            return False
        around = window(area_of(spot.box, self.frame, _AROUND), self.view)
        change = np.abs(in_logs(self.view[around]) - in_logs(before.view[around])).max(axis=2)
        felt = ~(self.dice | before.dice)[around]
        return bool((felt & (change > RELIT)).sum() > HIDING_SHARE * felt.sum())


def had_a_hand(look: Look, later: Look) -> bool:
    """A first picture has nothing to be compared with, but a later one may show it up."""
    return Backdrop(later.view, later.dice).compare(look.view, look.dice, WHOLE) is Change.HAND


class Scene:
    """A run of pictures that can be compared with each other."""

    def __init__(self, look: Look) -> None:
        self.backdrop = Backdrop(look.view, look.dice)
        self._number = new_number()
        self._known: tuple[KnownDie, ...] = ()
        self._hidden: tuple[KnownDie, ...] = ()
        """Dice under a cup, a lid or a sleeve. They have not been thrown when it is lifted."""
        self._last: Look | None = None

    def match(self, look: Look) -> Matching:
        back = [old for old in self._hidden if likeness(old.spot, look.grey, UNMOVED).identical]
        before = self._last.grey if self._last else None
        known = (*back, *self._known)
        return match_dice(look.reading.dice, look.grey, known, before, live=look.live)

    def carried_to(self, look: Look) -> Matching | None:
        """The same dice, if they have kept their faces while the box or the camera was moved."""
        # Two unrelated photos may show the same faces, so there the pattern must hold too.
        if not (look.live or self.match(look).slid):
            return None
        return carry_over(look.reading.dice, look.grey, self._known)

    def settle(self, look: Look, matching: Matching) -> SettledTray:
        """Make `look` the rest that the next is compared with."""
        known = matching.dice + matching.overlooked
        hidden = [] if matching.landed else list(self._hidden)
        if look.live and self._last is not None:
            hidden += [old for old in self._known if look.hides(old.spot, self._last)]
        in_view = {die.identity for die in known}
        self._hidden = tuple(old for old in hidden if old.identity not in in_view)
        self._known, self._last = known, look
        identities = tuple(die.identity for die in matching.dice)
        return SettledTray(look.reading, identities, self._number, matching.landed)
