"""One unbroken run of frames: what moves, when to read, and which die is which."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Die, Motion, Tray
from dicetable_vision.watcher.arrivals import SAME_PLACE_DICE, Arrivals
from dicetable_vision.watcher.blobs import Blobs, sort_blobs
from dicetable_vision.watcher.landing import Hindsight, Moment
from dicetable_vision.watcher.movement import Movement, grey_logs
from dicetable_vision.watcher.scenery import Aim, Scenery
from dicetable_vision.watcher.sizing import TrayReader
from dicetable_vision.watcher.trail import UNCHANGED, Trail
from dicetable_vision.watcher.viewport import Viewport, dice_apart, share, side_of

SETTLE_S = 0.19
"""Longer than a die teeters on an edge, and shorter than a hand takes to reach it."""
SETTLE_FRAMES = 3
"""Cameras repeat frames, so two alike prove nothing."""
STRAGGLER_S = 0.45
"""How long a die at rest waits for the others, so that one reading does for all."""
LONGEST_ROLL_S = 3.0
"""What moves for longer than this is no die: a bracelet, or a piece of a hand."""
QUIET_HAND_SHARE = 0.04
"""Of a hand's pixels. With fewer moving it is at rest, and dice that touch it are read."""
HELD_SHARE = 0.45
"""Of a die's surroundings. With more hand there, the die lies in it."""
REACH_DICE = 1.0
"""A hand no further than this inside the tray's area is on the rim."""
IDLE_AFTER_S = 0.6
REMEMBERED_FRAMES = 80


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
        self._reader = reader
        self._viewport = Viewport(frame, tray)
        view = self._viewport.view(frame)
        self.scenery = Scenery(view, self._viewport.floor(1.5), aim)
        self._movement = Movement(grey_logs(view), now)
        self._arrivals = Arrivals(numbers)
        self._moments: deque[Moment] = deque(maxlen=REMEMBERED_FRAMES)
        self._trails: list[Trail] = []
        self._began_at = self._moved_at = self._hand_moved_at = self._calm_at = now
        self._read_at = float("-inf")
        self._surveyed = False
        """The whole tray has been read at rest once."""
        self._needs_survey = True

    def fits(self, frame: Frame) -> bool:
        return bool(frame.shape == self._viewport.frame_shape)

    def add(self, frame: Frame, now: float) -> list[Trail] | None:
        view = self._viewport.view(frame)
        logs = grey_logs(view)
        self._movement.add(logs, now)
        if self._movement.latest[self._viewport.floor()].any():
            self._moved_at = now
        things, shade = self.scenery.background.compare(view, logs, self._movement.step)
        for trail in self._trails:
            trail.look_for(logs, now)
        blobs = self._sort(things)
        moment = Moment(
            now,
            logs,
            things,
            shade,
            blobs.hands,
            bool(cv2.countNonZero(blobs.hands)),
            self._moved_at == now,
        )
        self._moments.append(moment)
        self._note_hands(moment)
        settled = self._settled_since(now)
        still = self._moved_at <= settled

        was_read = self._wants_reading(blobs, moment, settled)
        if was_read:
            self._read(frame, view, moment, settled)
            blobs = self._sort(things)
        all_read = not self._movement.unread[self._viewport.floor()].any()
        if still and all_read and self.scenery.is_due(self._moved_at, now):
            dice = self._mask_of([t for t in self._trails if t.visible])
            self.scenery.take_in(replace(moment, hands=blobs.hands), view, dice, self._moved_at)
        self.idle = still and now - self._moved_at > IDLE_AFTER_S
        return self._news(blobs, now, settled, was_read)

    def _settled_since(self, now: float) -> float:
        if len(self._moments) < SETTLE_FRAMES:
            return float("-inf")
        return min(now - SETTLE_S, self._moments[-SETTLE_FRAMES].time)

    def _mask_of(self, trails: list[Trail]) -> Frame:
        mask = np.zeros(self._viewport.shape, np.uint8)
        for trail in trails:
            mask[self._viewport.window(trail.die.box, 0.12)] = 1
        return mask

    def _sort(self, things: Frame) -> Blobs:
        unknown = things.copy()
        for trail in self._trails:
            if trail.visible:
                unknown[self._viewport.window(trail.die.box, 0.08)] = 0
        before = None
        if self._moments and self._moments[-1].has_hand:
            moving = self._movement.since(self._moments[-1].time - 0.3)
            before = self._moments[-1].hands & cv2.dilate(moving, np.ones((7, 7), np.uint8))
        return sort_blobs(unknown, self._viewport, before)

    def _note_hands(self, moment: Moment) -> None:
        if moment.has_hand:
            moving = np.count_nonzero(moment.hands & self._movement.latest)
            if moving > QUIET_HAND_SHARE * cv2.countNonZero(moment.hands):
                self._hand_moved_at = moment.time
        for trail in self._trails:
            if not trail.visible:
                trail.note_absence(moment)
        self._let_go()

    def _let_go(self) -> None:
        for trail in self._trails:
            if trail.gone and trail.history:
                self._arrivals.note_departure(trail)
        self._trails = [trail for trail in self._trails if not (trail.gone and trail.history)]

    def _wants_reading(self, blobs: Blobs, moment: Moment, settled: float) -> bool:
        movement, now = self._movement, moment.time
        last_moves = [movement.last_in(each) for each in blobs.loose if movement.unread[each].any()]
        if last_moves and (max(last_moves) <= settled or min(last_moves) <= now - STRAGGLER_S):
            return max(last_moves) <= settled or now - self._read_at >= STRAGGLER_S
        floor = self._viewport.floor()
        unread = movement.unread & (1 - movement.since(settled))
        if moment.has_hand and now - max(self._hand_moved_at, self._read_at) < STRAGGLER_S:
            return False
        if moment.has_hand and self._moved_at > settled:
            beside = cv2.countNonZero((unread & moment.hands)[floor])
            return beside > 0.3 * self._viewport.die_side**2
        return self._moved_at <= settled and (not self._surveyed or bool(unread[floor].any()))

    def _read(self, frame: Frame, view: Frame, moment: Moment, settled: float) -> None:
        self._read_at, things = moment.time, moment.things
        clear = not moment.has_hand and self._moved_at <= settled
        dice: tuple[Die, ...] = ()
        if self._reader and (
            not self._surveyed or cv2.countNonZero(things[self._viewport.floor()])
        ):
            dice = self._reader.read(frame, thoroughly=clear).dice
        before = next(each for each in reversed(self._moments) if each.time <= settled)
        if sure := [side_of(die.box) for die in dice if not die.doubt]:
            self._viewport.learn_die_size(median(sure))
        seen = [Trail(die, self._viewport, moment) for die in dice]
        lying = [trail for trail in seen if trail.likeness(before.logs) >= UNCHANGED]
        others = things & (1 - self._mask_of(seen))
        hands = self.scenery.real(
            sort_blobs(others, self._viewport).hands, view, self._mask_of(seen)
        )
        hindsight = Hindsight(self._moments, self._viewport, things & (1 - hands))
        for trail in lying:
            near = share(hands, self._viewport.window(trail.die.box, 0.5))
            if near < (0.03 if trail.die.doubt else HELD_SHARE):
                self._take(trail, moment, hindsight, clear=near < 0.03)
        self._movement.mark_read(settled)
        for trail in seen:
            if trail not in lying:
                self._movement.note(trail.box, moment.time)
                self._moved_at = moment.time
        for trail in self._trails:
            in_sight = not trail.is_at_hand(moment) and self._movement.last_in(trail.box) <= settled
            if in_sight and not trail.visible:
                trail.give_up(moment.time)
        self._let_go()
        self._surveyed |= self._moved_at <= settled

    def _take(self, new: Trail, moment: Moment, hindsight: Hindsight, *, clear: bool) -> None:
        for old in self._trails:
            if dice_apart(old.die.box, new.die.box) > SAME_PLACE_DICE:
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

    def _news(self, blobs: Blobs, now: float, settled: float, was_read: bool) -> list[Trail] | None:
        movement = self._movement
        rolling = any(movement.unread[each].any() for each in blobs.loose)
        if not rolling:
            self._calm_at = now
        new = [trail for trail in self._trails if trail.history is None]
        was = self.motion
        if rolling and now - self._calm_at < LONGEST_ROLL_S:
            self.motion = "moving"
            return None
        reaches_in = blobs.hands[self._viewport.floor(REACH_DICE)].any()
        hides = any(not trail.visible for trail in self._trails)
        unread = movement.unread[self._viewport.floor()].any()
        if reaches_in or (hides and blobs.hands.any()):
            self.motion = "covered"
        elif not self._surveyed or hides or (unread and not blobs.hands.any()):
            self.motion = "covered" if was == "covered" else "moving"
        else:
            self.motion = "rest"
        if new:
            hidden = [trail for trail in self._trails if trail.history and not trail.visible]
            self._arrivals.explain(new, hidden)
        trails = [trail for trail in self._trails if trail.visible or trail in new]
        self._trails = [trail for trail in self._trails if not trail.gone]
        if new or (self.motion == "rest" and (was != "rest" or was_read)):
            return trails
        return None
