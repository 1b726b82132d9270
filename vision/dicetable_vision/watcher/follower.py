"""One unbroken run of frames, from each frame to the dice in it.

A small view of the frame is compared with the one before (`movement`) and with the bare tray
(`background`), and what stands out is sorted into hands and loose things (`blobs`). When those
stop, the reader is run (`schedule`). Each new die is traced back to its `landing`, and once none
rolls any more, `arrivals` says which were thrown. Between throws, a glance will do (`lull`).
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box, Die, Motion, Tray
from dicetable_vision.watcher.blobs import SMALLEST_DIE, Blobs, sort_blobs
from dicetable_vision.watcher.known import KnownDice, mask_of
from dicetable_vision.watcher.landing import Hindsight, Moment
from dicetable_vision.watcher.landmarks import Aim
from dicetable_vision.watcher.lull import Lull
from dicetable_vision.watcher.movement import Movement, grey_logs
from dicetable_vision.watcher.scenery import Patch, Scenery
from dicetable_vision.watcher.schedule import Schedule
from dicetable_vision.watcher.sizing import TrayReader
from dicetable_vision.watcher.trail import UNCHANGED, Trail
from dicetable_vision.watcher.viewport import Viewport, share, side_of

HAND_AT_DIE = "a hand is at a die: take it away"

LONGEST_ROLL_S = 3.0
"""What moves for longer than this is no die: a bracelet, or a piece of a hand."""
IDLE_AFTER_S = 0.6
"""Under a hand that lies still. A tray that is at rest is idle at once."""
FINGERTIPS_S = 0.3
"""What was part of a hand stays so for this long after it has stopped moving."""
WHOLE_DIE = 0.5
"""Of a die's box. For less than this in the tray, no dice of another size are looked for."""
PART_OF_A_DIE = 0.25
"""Of a box. That much left over beside a die is another, which the reader merged with it."""
REMEMBERED_FRAMES = 80
"""Four seconds of movement: longer than a hand stays over dice that it has just thrown."""
REMEMBERED_PIXELS = 2_000_000
"""At six bytes each. The larger view of a camera that is not aimed is kept for half as long."""

# Distances are in sides of a die, and shares are of what lies that near to it.
RIM_DICE = 1.0
"""A hand no further than this inside the tray's area is on the rim."""
BESIDE_DICE = 0.5
CLEAR_SHARE = 0.03
"""With more hand than this beside it, a doubtful die is half hidden, or is a knuckle."""
TOUCH_DICE, TOUCH_SHARE = 0.3, 0.08
"""A finger this close may hide a pip, so the die is in doubt until it has been read again."""
HELD_SHARE = 0.45
"""With more than this, a die lies in the hand."""


class Follower:
    def __init__(
        self,
        frame: Frame,
        now: float,
        reader: TrayReader | None,
        tray: Tray,
        numbers: Iterator[int],
        aim: Aim,
    ) -> None:
        self.motion: Motion = "moving"
        self.idle = False
        self._reader, self._aim = reader, aim
        self._viewport = Viewport(frame, tray)
        view = self._viewport.view(frame)
        self._scenery = Scenery(view, self._viewport)
        self._movement = Movement(grey_logs(view), now)
        self._schedule = Schedule(self._viewport, self._movement, now)
        self._dice = KnownDice(self._viewport, numbers, now)
        self._lull = Lull(self._viewport)
        frames = min(REMEMBERED_FRAMES, REMEMBERED_PIXELS // math.prod(self._viewport.shape))
        self._moments: deque[Moment] = deque(maxlen=frames)
        self._held: list[Box] = []
        """Dice that the last reading found in a hand, which may yet turn out to be none."""
        self._calm_at = now

    def fits(self, frame: Frame) -> bool:
        return bool(frame.shape == self._viewport.frame_shape)

    def add(self, frame: Frame, now: float) -> list[Trail] | None:
        """Takes the next frame, and returns the dice if they are worth reporting."""
        if self._lull.lasts(frame, now, self._movement.step):
            self._scenery.note_unchanged(now)
            self._repeat_last_moment(now)
            return None
        view = self._viewport.view(frame)
        logs, schedule = grey_logs(view), self._schedule
        self._movement.add(logs, now)
        if self._can_skip(now):
            self._repeat_last_moment(now)
            return None
        moment, blobs = self._look(view, logs, now)
        due = schedule.is_still and self._scenery.is_due(schedule.moved_at, now)
        was_read = schedule.wants_reading(blobs, self._settled_moment().things, now) or (
            due and schedule.has_unread and self._has_false_hand(blobs, view)
        )
        if was_read:
            self._read(frame, moment)
            blobs = self._sort(moment.things)
        if due and not schedule.has_unread:
            self._learn_scenery(frame, replace(moment, hands=blobs.hands))
        waited = self.motion == "rest" or now - schedule.moved_at > IDLE_AFTER_S
        self.idle = schedule.is_still and waited

        if not schedule.is_rolling(blobs):
            self._calm_at = now
        elif now - self._calm_at < LONGEST_ROLL_S:
            self.motion = "moving"
            return None
        trails, any_new = self._dice.explain()
        was, self.motion = self.motion, self._motion(blobs)
        if self.motion == "rest" and self._scenery.has_taken_in_all(moment, schedule.moved_at):
            self._lull.begin(frame, now)
        come_to_rest = self.motion == "rest" and (was != "rest" or was_read)
        return trails if any_new or come_to_rest else None

    def _can_skip(self, now: float) -> bool:
        """Whether the frame is the last one over again, with nothing left to do about it."""
        at_rest = self.idle and self.motion == "rest" and not self._movement.latest.any()
        return at_rest and not self._scenery.is_due(self._schedule.moved_at, now)

    def _repeat_last_moment(self, now: float) -> None:
        self._moments.append(replace(self._moments[-1], time=now))
        self._dice.note_still(now)

    def _look(self, view: Frame, logs: Frame, now: float) -> tuple[Moment, Blobs]:
        things, shade = self._scenery.background.compare(view, logs, self._movement.step)
        self._dice.look_for(logs, now)
        blobs = self._sort(things)
        self._schedule.note_frame(blobs, now)
        moving = self._schedule.moved_at == now
        moment = Moment(now, view, things, shade, blobs.hands, blobs.has_hand, moving)
        self._moments.append(moment)
        self._dice.note_absences(moment)
        return moment, blobs

    def _sort(self, things: Frame) -> Blobs:
        was_hand = None
        if self._moments and (last := self._moments[-1]).has_hand:
            was_hand = last.hands & self._movement.around(last.time - FINGERTIPS_S)
        return sort_blobs(things & (1 - self._dice.mask()), self._viewport, was_hand)

    def _settled_moment(self) -> Moment:
        settled = (each for each in reversed(self._moments) if each.time <= self._schedule.settled)
        return next(settled, self._moments[0])

    def _has_false_hand(self, blobs: Blobs, view: Frame) -> bool:
        """A stale background is put right at once, without the wait that a real hand gets."""
        return bool(
            (
                blobs.hands
                > self._scenery.select(Patch.THING, blobs.hands, view, self._dice.mask())
            ).any()
        )

    def _read(self, frame: Frame, moment: Moment) -> None:
        schedule, viewport, view = self._schedule, self._viewport, moment.view
        schedule.note_reading(moment.time)
        seen = self._dice_in(frame, moment)
        dice = mask_of((trail.die.box for trail in seen), viewport)
        hands = self._scenery.select(
            Patch.THING, sort_blobs(moment.things & (1 - dice), viewport).hands, view, dice
        )
        hindsight = Hindsight(self._moments, viewport, moment.things & (1 - hands))
        before = self._settled_moment()
        self._held = []
        for trail in seen:
            beside = share(hands, viewport.window(trail.die.box, BESIDE_DICE))
            if trail.likeness(before.logs) < UNCHANGED:
                self._look_again_at(trail.die.box, moment.time)
            elif beside < (CLEAR_SHARE if trail.die.doubt else HELD_SHARE):
                touched = share(hands, viewport.window(trail.die.box, TOUCH_DICE)) > TOUCH_SHARE
                if touched:
                    trail.die = replace(trail.die, doubt=HAND_AT_DIE)
                self._dice.add(trail, moment, hindsight, clear=not touched)
            else:
                self._held.append(trail.die.box)
        for trail in self._dice.out_of_view:
            at_rest = self._movement.last_in(trail.box) <= schedule.settled
            if at_rest and not replace(moment, hands=hands).has_hand_in(trail.surroundings):
                trail.give_up(moment.time)

    def _dice_in(self, frame: Frame, moment: Moment) -> list[Trail]:
        pixels = int(np.count_nonzero(moment.things[self._viewport.floor()]))
        area = pixels / self._viewport.die_side**2
        if not self._scenery.is_known:
            area = math.inf
        if self._reader is None or area < SMALLEST_DIE:
            return []
        thoroughly = self._schedule.is_still and not moment.has_hand and area >= WHOLE_DIE
        was_quick = self._reader.is_quick
        dice = self._reader.read(frame, thoroughly=thoroughly).dice
        if was_quick and self._schedule.is_still and self._leaves_a_die_over(dice, moment):
            dice = max(dice, self._reader.read_any_size(frame).dice, key=len)
        if sides := [side_of(die.box) for die in dice if not die.doubt]:
            self._viewport.learn_die_size(median(sides))
        return [Trail(die, self._viewport, moment) for die in dice]

    def _leaves_a_die_over(self, dice: Sequence[Die], moment: Moment) -> bool:
        read = mask_of((die.box for die in dice), self._viewport)
        over = moment.things & (1 - read)
        beside = cv2.dilate(read, np.ones((3, 3), np.uint8))
        return any(
            np.count_nonzero(over[each]) >= PART_OF_A_DIE * self._viewport.die_side**2
            and beside[each].any()
            for each in sort_blobs(over, self._viewport).loose
        )

    def _look_again_at(self, box: Box, now: float) -> None:
        self._movement.note(self._viewport.window(box), now)
        self._schedule.moved_at = now

    def _learn_scenery(self, frame: Frame, moment: Moment) -> None:
        # A knock makes the whole rim look like a hand, so without one there is no need to check.
        suspect = self._aim.knocked or moment.hands.any() or not self._scenery.is_known
        shifted = bool(suspect) and self._aim.check(frame, self._dice.boxes)
        dice = self._dice.mask() | mask_of(self._held, self._viewport)
        if self._scenery.take_in(moment, dice, self._schedule.moved_at, afresh=shifted):
            for box in [*self._held, *(trail.die.box for trail in self._dice.out_of_view)]:
                self._look_again_at(box, moment.time)

    def _motion(self, blobs: Blobs) -> Motion:
        hidden = bool(self._dice.out_of_view)
        if blobs.has_hand and (hidden or blobs.hands[self._viewport.floor(RIM_DICE)].any()):
            return "covered"
        unread = self._schedule.has_unread and not (blobs.has_hand and self._scenery.is_known)
        if hidden or unread:
            return "covered" if self.motion == "covered" else "moving"
        return "rest"
