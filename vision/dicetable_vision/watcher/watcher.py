"""Follows dice through a camera's frames, and reads each as soon as it lies still.

`history` tells hands, cups and dice apart while anything moves. When a die has stopped where none
is known, the reader is run. `evidence` then says how the die came there, and from then on it is
one of the `tracks`.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from statistics import median

import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reader import MOST_DICE, Reader, picture_doubt
from dicetable_vision.reading import NOT_A_DIE, Die, Motion, Reading, SettledTray, Tray
from dicetable_vision.watcher.evidence import PICK_UP_S, explain
from dicetable_vision.watcher.history import MOSTLY, PARTLY, FrameHistory, FrameRecord, near
from dicetable_vision.watcher.landmarks import KnockDetector
from dicetable_vision.watcher.level import Level
from dicetable_vision.watcher.sizing import TrayReader
from dicetable_vision.watcher.tracks import Track
from dicetable_vision.watcher.viewport import Viewport, dice_apart, share, side_of

BUSY_S = 0.05
"""The pause between frames while dice may be thrown. They roll for about a third of a second."""
IDLE_S = 0.15
"""The pause at other times. A hand takes longer than this to reach a die, or to let one go."""
SETTLE_S = 0.09
"""A die is read once it has been seen lying for this long, which is longer than it teeters."""
STRAGGLER_S = 0.45
"""A die at rest waits this long for others that still roll, so that one reading does for all."""
QUIET_S = 0.4
"""A changed tray that is still for this long is read whatever the segmenter says."""
LONGEST_ROLL_S = 3.0
"""What seems to roll for longer than this is no die, and holds nothing up."""

# These amounts are in dice, and these distances in sides of a die.
ROLLING_DICE = 0.15
"""With more than this rolling, the dice have not settled."""
UNREAD_DICE = 0.35
"""With more than this lying where no die is known, the reader is wanted."""
COVERING_DICE = 0.5
"""With more hand than this inside the rim, the tray is covered."""
RIM_DICE = 1.25
"""The tray's area reaches this far beyond where the middle of a die can lie."""
SAME_PLACE_DICE = 0.25
"""The reader's box wanders by less than this on a die that lies still."""
OVERLAP_DICE = 0.6
"""No two dice can lie closer than this."""
FINGER_SHARE = 0.12
"""With more than this share of its box under a hand, a die may have a pip hidden."""
UNROCKED = 0.93
"""A die has stopped rocking if it correlates this well with how it lay `SETTLE_S` before."""


class Watcher:
    """Give it each frame with `watch`. It reads no clock, so the same frames give the same result.

    Identities are taken from `numbers`. With no reader, it only tells moving from still.
    """

    def __init__(
        self,
        reader: Reader | None,
        tray: Tray | None = None,
        *,
        numbers: Iterator[int] | None = None,
        expect: int | None = None,
    ) -> None:
        self.frame: Frame | None = None
        """The picture of the latest `SettledTray`."""
        self._numbers = numbers or count()
        self._run: _UnbrokenRun | None = None
        self._told: tuple[object, ...] = ()
        """The dice of the last report, and whether the camera had been knocked."""
        self._told_all = True
        """The last report was complete."""
        self._expect = expect
        self._tray = Tray()
        self._aim = KnockDetector(self._tray.area)
        self.use(reader, tray)

    @property
    def motion(self) -> Motion:
        return self._run.motion if self._run else "moving"

    @property
    def knocked(self) -> bool:
        """Says whether the view has shifted since it was aimed, or first seen."""
        return self._aim.knocked

    @property
    def is_unchanged(self) -> bool:
        """Says whether the tray looked the same in the last frame as in the one before."""
        return self._run is not None and self._run.is_unchanged

    @property
    def pause(self) -> float:
        """Returns the seconds from the last frame until the next is wanted."""
        return BUSY_S if self._run is None or self._run.is_busy else IDLE_S

    def use(self, reader: Reader | None, tray: Tray | None) -> None:
        """Reads with these from now on, and starts again."""
        if (tray := tray or Tray()) != self._tray:
            self._tray, self._aim = tray, KnockDetector(tray.area)
        self._reader = TrayReader(reader, tray) if reader else None
        self.start_again()

    def take_aim(self) -> None:
        """Takes the camera to be pointing where it should."""
        self._aim = KnockDetector(self._tray.area)
        self.start_again()

    def start_again(self) -> None:
        """Forgets the past, as when the camera has failed. What lies there next was not thrown."""
        self._run, self._told = None, ()

    def watch(self, frame: Frame, now: float) -> SettledTray | None:
        """Takes the next frame, and returns the dice if there is news of them. `now` is in seconds.

        There is news when dice have landed and none still rolls, and when the tray comes to rest.
        """
        if self._run is None or self._run.viewport.frame_shape != frame.shape:
            viewport = Viewport(frame, self._tray)
            self._run = _UnbrokenRun(viewport, now, self._reader, self._numbers, self._aim)
        run, was = self._run, self.motion
        run.add(frame, now)
        if run.motion == "moving":
            return None
        tracks = sorted(run.lying, key=lambda track: track.die.box)
        dice = {(track.arrival.identity, track.die.face, track.die.doubt) for track in tracks}
        if run.motion == "covered":
            # Dice that leave one by one are no news until the hand has gone.
            is_news = run.has_news or (not self._told_all and run.is_complete)
        else:
            is_news = was != "rest" or run.has_news or (dice, self.knocked) != self._told
        if not is_news:
            return None
        self._told, run.has_news = (dice, self.knocked), False
        self._told_all = run.is_complete
        self.frame = frame if run.motion == "rest" else run.read_frame
        seen = tuple(track.die for track in tracks)
        reading = Reading(seen, picture_doubt(frame, seen, self._expect))
        return SettledTray(reading, tuple(track.arrival for track in tracks), run.is_complete)


class _UnbrokenRun:
    """What is known of the tray from frames that follow one another. Times are in seconds."""

    def __init__(
        self,
        viewport: Viewport,
        now: float,
        reader: TrayReader | None,
        numbers: Iterator[int],
        aim: KnockDetector,
    ) -> None:
        self.viewport = viewport
        self.motion: Motion = "moving"
        self.is_unchanged = False
        self.is_quiet = False
        """The tray has been still for `QUIET_S`, and has been read since."""
        self.has_news = False
        """A die has been read anew since this was cleared."""
        self.read_frame: Frame | None = None
        self._read_record: FrameRecord | None = None
        self._reader, self._numbers, self._aim = reader, numbers, aim
        self._history, self._level = FrameHistory(viewport, now), Level()
        self._tracks: list[Track] = []
        self._departed: list[Track] = []
        self._rolled_at = self._calm_at = self._read_at = now
        self._rocking_since = now
        """Since when a die that the reader sees has not lain still, or infinity."""
        self._lying_since: Frame = np.full(viewport.map_shape, np.inf)
        self._read: Frame = np.zeros(viewport.map_shape, bool)
        """These cells seem to show a die, but the reader has already had its say about them."""
        self._unseen: Frame = np.ones(viewport.map_shape, bool)

    @property
    def lying(self) -> list[Track]:
        """Returns the dice in view, and the hidden ones that have been seen since any rolled."""
        return [each for each in self._tracks if each.visible or each.seen_at > self._rolled_at]

    @property
    def is_busy(self) -> bool:
        """Says whether dice are moving, or a hand is that may be holding some."""
        if self.motion != "covered" or self.is_quiet:
            return self.motion == "moving"
        # No die can be thrown until one has been picked up.
        since = self._history.latest.time - PICK_UP_S
        return not self._tracks or any(t.seen_at < since for t in (*self._tracks, *self._departed))

    @property
    def is_complete(self) -> bool:
        """Says whether every cell has been seen since dice last rolled, and shows no unread die."""
        known = self._history.free_cells(track.die.box for track in self._tracks) == 0
        puzzling = (self._history.latest.lying > MOSTLY) & ~near(known)
        return self._dice_worth(self._unseen | puzzling) < COVERING_DICE

    def add(self, frame: Frame, now: float) -> None:
        self.is_unchanged = not self._history.add(frame, now)
        if not self.is_unchanged:
            self._follow(self._history.latest)
        for track in self._tracks:
            if track.visible:
                track.seen_at = now
        if self.is_quiet and self.is_unchanged:
            return
        record = self._history.latest
        rolling = self._rolled_at == record.time
        was_quiet, self.is_quiet = self.is_quiet, now - self._history.moved_at >= QUIET_S
        first, last = self._unread_since(record)
        has_settled = now - max(last, self._rolled_at, self._read_at) >= SETTLE_S
        if self.is_quiet and not was_quiet:
            # The quick way of reading may take two dice that touch for one.
            in_doubt = not self.is_complete or any(track.die.doubt for track in self._tracks)
            is_stale = first < np.inf or self._history.has_changed_since(self._read_record)
            if in_doubt or is_stale:
                self._read_dice(frame, now, thoroughly=in_doubt)
            if not self._is_covered(record):
                self._aim.check(frame, (track.die.box for track in self._tracks))
        elif has_settled or now - max(first, self._read_at) >= STRAGGLER_S:
            self._read_dice(frame, now, thoroughly=False)
            first = self._unread_since(record)[0]
        if (rolling or first < np.inf) and not self.is_quiet:
            self.motion = "moving"
        elif self._is_covered(record) or not all(track.visible for track in self._tracks):
            self.motion = "covered"
        else:
            self.motion = "rest"
            for track in self._departed:
                track.left_the_tray = True

    def _follow(self, record: FrameRecord) -> None:
        now = record.time
        free = self._history.free_cells(track.die.box for track in self._tracks)
        if self._history.rolling_dice(record, free) <= ROLLING_DICE:
            self._calm_at = now
        elif now - self._calm_at < LONGEST_ROLL_S:
            self._rolled_at, self._unseen[:] = now, True
        lying = record.lying > PARTLY
        self._lying_since = np.where(lying, np.minimum(self._lying_since, now), np.inf)
        self._read &= record.lying > PARTLY / 2
        for track in self._tracks:
            was_missed = track.missed_at is not None
            track.look_for(record)
            if track.missed_at is not None and not was_missed:
                self._read[track.surroundings] = False
                self._lying_since[track.cells] = np.where(lying[track.cells], now, np.inf)
        self._let_go(
            [
                track
                for track in self._tracks
                if not (track.visible or track.has_hand_in(record)) and track.is_bare_in(record)
            ]
        )
        self._departed = [track for track in self._departed if track.forget_at > now]
        self._unseen &= record.cover > MOSTLY
        self._unseen |= record.cup > MOSTLY

    def _let_go(self, tracks: list[Track]) -> None:
        for track in tracks:
            track.note_gone(self._history.latest.time)
        self._tracks = [track for track in self._tracks if track not in tracks]
        self._departed = [*self._departed, *tracks][-MOST_DICE:]

    def _unread(self, record: FrameRecord) -> Frame:
        """Returns the cells in which a die seems to lie, clear of any hand, that is not known."""
        free = self._history.free_cells(each.die.box for each in self._tracks if each.visible)
        unread: Frame = (self._lying_since < np.inf) & ~self._read & free.view(bool)
        if unread.any():
            unread &= ~near(record.cover > MOSTLY)
        return unread

    def _unread_since(self, record: FrameRecord) -> tuple[float, float]:
        """Returns since when the first and the last unread die have been lying, or infinity."""
        if self._rocking_since <= record.until < self._rocking_since + LONGEST_ROLL_S:
            return self._rocking_since, self._rocking_since
        since = np.sort(self._lying_since[self._unread(record)])
        enough = int(UNREAD_DICE * self.viewport.die_cells)
        return (since[enough], since[-1 - enough]) if len(since) > enough else (np.inf, np.inf)

    def _dice_worth(self, cells: Frame) -> float:
        """Returns how many dice would cover as much as these cells do inside the rim."""
        inside = cells[self.viewport.in_map(self.viewport.floor, -RIM_DICE)]
        return int(np.count_nonzero(inside)) / self.viewport.die_cells

    def _is_covered(self, record: FrameRecord) -> bool:
        return self._dice_worth(record.cover > MOSTLY) >= COVERING_DICE

    def _read_dice(self, frame: Frame, now: float, *, thoroughly: bool) -> None:
        record, earlier = self._history.latest, self._history.at(now - SETTLE_S)
        dice = self._dice_in(frame, thoroughly=thoroughly and not self._is_covered(record))
        self.read_frame, self._read_record, self._read_at = frame, record, now
        if sides := [side_of(die.box) for die in dice if not die.doubt]:
            size = median(sides)
            if abs(size / self.viewport.die_side - 1) > 0.25:
                self.viewport.die_side = size
        settled = self._lying_since <= now - SETTLE_S
        self._read |= settled & (~near(record.cover > MOSTLY))
        tracks = [Track(die, record, self.viewport) for die in dice]
        half_hidden = [track for track in tracks if self._may_be_half_hidden(track, record)]
        clear = [
            track
            for track in tracks
            if track not in half_hidden
            and not (track.die.doubt == NOT_A_DIE and track.is_bare_in(record))
        ]
        still = [track for track in clear if track.likeness(earlier) >= UNROCKED]
        # The dice of a throw vouch for each other, so they are best explained together, and all the
        # more if any of them may be an old die that was knocked.
        knocked = any(
            not old.left_the_tray and now - old.seen_at < LONGEST_ROLL_S
            for old in (*self._departed, *self._tracks)
            if old.missed_at is not None
        )
        unsettled = still != clear or (knocked and self._rolled_at == record.time)
        self._rocking_since = min(self._rocking_since, now) if unsettled else np.inf
        if not 0 <= now - self._rocking_since < STRAGGLER_S * (1 + 2 * knocked):
            checked = self._level.checked(frame, [track.die for track in still])
            for track, die in zip(still, checked, strict=True):
                track.die = die
            self._take_in(still, half_hidden, now)

    def _take_in(self, read: list[Track], half_hidden: list[Track], now: float) -> None:
        record, new = self._history.latest, []
        for track in read:
            known = self._known_as(track)
            if known is None:
                new.append(track)
            elif not (track.die.doubt and known.visible):
                self.has_news |= known.die.face != track.die.face or known.die.doubt is not None
                known.take_reading(track.die, record)
        again = [track for track in read if track not in new]
        self._let_go(
            [
                old
                for old in self._tracks
                if (_overlaps(old, new) and not _overlaps(old, again))
                or not (old.visible or old.has_hand_in(record) or _overlaps(old, half_hidden))
            ]
        )
        if new:
            self._explain(new, now)
            self.has_news = True

    def _explain(self, new: list[Track], now: float) -> None:
        departed = self._departed
        turned_up = explain(new, [*departed, *self._tracks], self._history, self._numbers)
        self._tracks = [track for track in self._tracks if track not in turned_up] + new
        self._departed = [track for track in departed if track not in turned_up]
        # Any other new die is one that was picked up, and most likely the last.
        away = [track for track in self._departed if track.forget_at > now + LONGEST_ROLL_S]
        for track in away[::-1][: len(new) - len(turned_up)]:
            track.forget_at = track.seen_at + LONGEST_ROLL_S

    def _dice_in(self, frame: Frame, *, thoroughly: bool) -> tuple[Die, ...]:
        if self._reader is None:
            return ()
        if thoroughly:
            return self._reader.read_any_size(frame).dice
        return self._reader.read(frame, thoroughly=False).dice

    def _may_be_half_hidden(self, track: Track, record: FrameRecord) -> bool:
        """Says whether a die is better read again once a hand, seen or not, is clear of it."""
        over_another = _overlaps(track, (old for old in self._tracks if not old.visible))
        if track.has_hand_in(record):
            fingered = share(record.cover, track.cells) > FINGER_SHARE
            return fingered or over_another or track.die.doubt is not None
        return over_another and track.die.doubt is not None and not self.is_quiet

    def _known_as(self, track: Track) -> Track | None:
        for old in self._tracks:
            there = dice_apart(old.die.box, track.die.box) <= SAME_PLACE_DICE
            if there and (
                old.die.face == track.die.face
                or (old.visible and (old.die.doubt or track.die.doubt))
            ):
                return old
        return None


def _overlaps(track: Track, others: Iterable[Track]) -> bool:
    return any(dice_apart(track.die.box, other.die.box) < OVERLAP_DICE for other in others)
