"""What the watcher remembers from one rest to the next."""

from dataclasses import dataclass
from functools import cached_property

import cv2

from dicetable_vision.frames import Frame
from dicetable_vision.reading import Reading, Rest
from dicetable_vision.watcher.backdrop import Backdrop, Change
from dicetable_vision.watcher.identities import (
    KnownDie,
    Matching,
    carry_over,
    match_dice,
    new_number,
)
from dicetable_vision.watcher.view import WHOLE, area_of, mask_of, window

CHANGED_LEVELS = 8
"""The mean change over a die that noise does not reach."""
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


def had_a_hand(look: Look, later: Look) -> bool:
    """A first picture has nothing to be compared with, but a later one may show it up."""
    return Backdrop(later.view, later.dice).compare(look.view, look.dice, WHOLE) is Change.HAND


class Scene:
    """A run of pictures that can be compared with each other."""

    def __init__(self, look: Look) -> None:
        self.backdrop = Backdrop(look.view, look.dice)
        self._number = new_number()
        self._known: tuple[KnownDie, ...] = ()
        self._grey: Frame | None = None

    def match(self, look: Look) -> Matching:
        return match_dice(look.reading.dice, look.grey, self._known, self._grey, live=look.live)

    def carried_to(self, look: Look) -> Matching | None:
        """The same dice, if they have kept their faces while the box or the camera was moved."""
        # Two unrelated photos may show the same faces, so there the pattern must hold too.
        if not (look.live or self.match(look).slid):
            return None
        return carry_over(look.reading.dice, look.grey, self._known)

    def settle(self, look: Look, matching: Matching) -> Rest:
        """Make `look` the rest that the next is compared with."""
        self._known = matching.dice + matching.overlooked
        self._grey = look.grey
        identities = tuple(die.identity for die in matching.dice)
        return Rest(look.reading, identities, self._number, matching.landed)
