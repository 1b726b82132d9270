"""What is remembered from one still picture to the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Arrival, Reading, SettledTray
from dicetable_vision.watcher.stills.backdrop import Backdrop
from dicetable_vision.watcher.stills.identities import KnownDie, Matching, match_dice
from dicetable_vision.watcher.view import DIE_MARGIN, area_of, mask_of


@dataclass(frozen=True)
class ReadPicture:
    """A still picture, and what the reader made of it."""

    frame: Frame
    view: Frame
    reading: Reading

    @cached_property
    def dice(self) -> Frame:
        """A mask of the view."""
        areas = (area_of(die.box, self.frame, DIE_MARGIN) for die in self.reading.dice)
        return mask_of(areas, self.view)

    @cached_property
    def grey(self) -> Frame:
        return cv2.cvtColor(self.frame, cv2.COLOR_BGR2GRAY)


class Scene:
    """A run of pictures that can be compared with each other."""

    def __init__(self, look: ReadPicture, numbers: Iterator[int]) -> None:
        self.backdrop = Backdrop(look.view, look.dice)
        self._numbers = numbers
        self._known: tuple[KnownDie, ...] = ()
        self._arrivals: dict[int, Arrival] = {}
        self._last: ReadPicture | None = None

    def match(self, look: ReadPicture) -> Matching:
        before = self._last.grey if self._last else None
        return match_dice(look.reading.dice, look.grey, self._known, before, self._numbers)

    def settle(self, look: ReadPicture, matching: Matching, thrown: float) -> SettledTray:
        """Makes `look` the picture to compare the next with. `thrown` is a new die's chance."""
        self._known, self._last = matching.dice + matching.overlooked, look
        self._arrivals = {
            die.identity: self._arrivals.get(die.identity) or Arrival(die.identity, thrown)
            for die in self._known
        }
        arrivals = tuple(self._arrivals[die.identity] for die in matching.dice)
        return SettledTray(look.reading, arrivals)
