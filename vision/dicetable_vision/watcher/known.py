"""The dice that are known to lie in the tray, in view or under a hand."""

from collections.abc import Iterable, Iterator

import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box
from dicetable_vision.watcher.arrivals import SAME_PLACE_DICE, Arrivals
from dicetable_vision.watcher.landing import Hindsight, Moment
from dicetable_vision.watcher.trail import UNCHANGED, Trail
from dicetable_vision.watcher.viewport import Viewport, dice_apart

SIDES = 0.1
"""Of a die's side, around its box: takes in its blurred edges and the darkest of its shadow."""
OVERLAPPING_DICE = 0.6
"""No two dice can lie closer than this."""


def mask_of(boxes: Iterable[Box], viewport: Viewport) -> Frame:
    mask = np.zeros(viewport.shape, np.uint8)
    for box in boxes:
        mask[viewport.window(box, SIDES)] = 1
    return mask


class KnownDice:
    def __init__(self, viewport: Viewport, numbers: Iterator[int], began_at: float) -> None:
        self._viewport, self._began_at = viewport, began_at
        self._arrivals = Arrivals(numbers)
        self._trails: list[Trail] = []

    @property
    def out_of_view(self) -> list[Trail]:
        return [trail for trail in self._trails if not trail.visible and not trail.gone]

    @property
    def boxes(self) -> list[Box]:
        """Of those in view."""
        return [trail.die.box for trail in self._trails if trail.visible]

    def mask(self) -> Frame:
        return mask_of(self.boxes, self._viewport)

    def look_for(self, logs: Frame, now: float) -> None:
        for trail in self._trails:
            if not trail.gone:
                trail.look_for(logs, now)

    def note_still(self, now: float) -> None:
        """Nothing has moved, so the dice that were in view still are."""
        for trail in self._trails:
            if trail.visible:
                trail.seen_at = now

    def note_absences(self, moment: Moment) -> None:
        for trail in self.out_of_view:
            trail.note_absence(moment)

    def add(self, new: Trail, moment: Moment, hindsight: Hindsight, *, clear: bool) -> None:
        """Takes a die from a reading, which may be a known one. `clear`: no hand is near it."""
        for old in self._trails:
            apart = dice_apart(old.die.box, new.die.box)
            if old.gone or apart > OVERLAPPING_DICE:
                continue
            if apart > SAME_PLACE_DICE:
                # A six that is nudged by one row of pips still seems to lie in its old place.
                if old.visible and clear and not new.die.doubt:
                    old.give_up(moment.time)
                continue
            if not clear or (old.visible and new.die.doubt and not old.die.doubt):
                return
            if old.die.face == new.die.face or old.likeness(moment.logs) >= UNCHANGED:
                old.refresh(new.die, moment)
                return
            old.give_up(moment.time)
        new.landing = hindsight.landing(new.die.box, new.is_in)
        if new.landing.seen_at <= self._began_at:
            self._arrivals.found(new)
        self._trails.append(new)

    def explain(self) -> tuple[list[Trail], bool]:
        """Gives new dice their histories. Returns those to report, and whether any is new.

        A die that was read and then picked up while others rolled is still reported, once.
        """
        new = [trail for trail in self._trails if trail.history is None]
        for trail in self._trails:
            if trail.gone and trail not in new:
                self._arrivals.note_departure(trail)
        self._trails = [trail for trail in self._trails if not trail.gone or trail in new]
        if new:
            self._arrivals.explain(new, [trail for trail in self.out_of_view if trail not in new])
        report = [trail for trail in self._trails if trail.visible or trail in new]
        self._trails = [trail for trail in self._trails if not trail.gone or trail in new]
        return report, bool(new)
