"""Reads the dice once, as they settle."""

from dataclasses import replace

from dicetable_vision.media.frames import Frame
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Motion, Reading, SettledTray, Tray
from dicetable_vision.watcher.backdrop import Backdrop, Change
from dicetable_vision.watcher.identities import new_number
from dicetable_vision.watcher.landmarks import Landmarks
from dicetable_vision.watcher.motion import Stillness
from dicetable_vision.watcher.scene import Look, Scene
from dicetable_vision.watcher.sizing import TrayReader
from dicetable_vision.watcher.view import WHOLE, view_of, window

SETTLE_SECONDS = 0.25
"""Longer than a die teeters on an edge, and shorter than a hand takes to reach the button."""
SETTLE_VIEWS = 3
"""Cameras repeat frames, so two alike prove nothing."""
WAIT_SECONDS = {Change.NONE: 0.0, Change.PLACE: 0.0, Change.THING: 4.0, Change.HAND: 30.0}
"""How long something must lie quite still in the tray to become part of the scenery."""
SURVEY_SECONDS = 2.0
"""How often a still tray's surroundings are checked: the box may slide without a die moving."""


def empty_rest() -> SettledTray:
    """A rest with no dice, which no other can be compared with."""
    return SettledTray(Reading(()), (), new_number(), thrown=False)


class Watcher:
    """Give it each frame with `watch`, or stills with `show`.

    Either returns a `SettledTray` when the tray has just settled. With no reader, it still tells
    moving from still, but every rest is empty.
    """

    def __init__(
        self, reader: Reader | None, tray: Tray | None = None, *, expect: int | None = None
    ) -> None:
        self.motion: Motion = "moving"
        self.frame: Frame | None = None
        """The picture of the latest rest."""
        self.knocked = False
        """The view has shifted since the first rest, or since `take_aim`."""
        self._expect = expect
        self._aim: Landmarks | None = None
        self._scene: Scene | None = None
        self._stillness: Stillness | None = None
        self._look: Look | None = None
        """The reading of the present still spell."""
        self._change = Change.NONE
        self._surveyed = 0.0
        self._rereading = self._was_blind = False
        self._covered: Scene | None = None
        """The last still, if it was taken for a hand."""
        self.use(reader, tray)

    def use(self, reader: Reader | None, tray: Tray | None) -> None:
        """Read with these from now on. Dice that lie still are read again, but not as a throw."""
        self._reader = TrayReader(reader, tray, self._expect) if reader else None
        self._area = tray.area if tray else WHOLE
        self._reread()

    def take_aim(self) -> None:
        """The camera now points where it should."""
        self._aim = None
        self.knocked = False
        self._reread()

    def lose_sight(self) -> None:
        """The camera has failed. What lands meanwhile is entered by hand: it is no throw here."""
        self._stillness = None
        self._was_blind = True
        self._look_again()

    def watch(self, frame: Frame, now: float) -> SettledTray | None:
        """Take the next frame of a camera or clip. `now` is in seconds."""
        view = view_of(frame)
        tray = view[window(self._area, view)]
        if self._stillness is None or not self._stillness.holds(tray):
            self._rereading = False
            self._stillness = Stillness(tray, now)
            self._look_again()
            return None
        still_for = now - self._stillness.since
        if still_for < SETTLE_SECONDS or self._stillness.views < SETTLE_VIEWS:
            return None
        if self.motion == "rest":
            if self._is_outdated(frame, view, now):
                self._look_again()
            return None
        if self._look is None:
            self._look = self._read(frame, view, live=True)
            self._change = self._compare(self._look)
        if still_for < WAIT_SECONDS[self._change]:
            self.motion = "covered"
            return None
        self._surveyed = now
        return self._come_to_rest(self._look, self._change)

    def show(self, frame: Frame) -> SettledTray | None:
        """Take a still as the settled view."""
        look = self._read(frame, view_of(frame), live=False)
        change = self._compare(look)
        self._rereading &= frame is self.frame
        if change is Change.HAND and not self._is_furniture(look):
            self._covered = Scene(look)
            self._covered.settle(look, self._covered.match(look))
            self.motion = "covered"
            return None
        self._covered = None
        return self._come_to_rest(look, change)

    def _is_furniture(self, look: Look) -> bool:
        """Stills have no clock. What stays put while a whole throw lands beside it is no hand."""
        if self._covered is None:
            return False
        matching = self._covered.match(look)
        unchanged = self._covered.backdrop.compare(look.view, look.dice, self._area) is Change.NONE
        return unchanged and matching.landed and not matching.kept

    def _reread(self) -> None:
        self._rereading |= self.motion == "rest"
        self._look_again()

    def _look_again(self) -> None:
        self.motion = "moving"
        self._look = None

    def _read(self, frame: Frame, view: Frame, *, live: bool) -> Look:
        return Look(frame, view, self._reader.read(frame) if self._reader else Reading(()), live)

    def _compare(self, look: Look) -> Change:
        if self._scene is None or self._reader is None:
            return Change.NONE
        backdrop = self._scene.backdrop
        change = backdrop.compare(look.view, look.dice, self._area)
        if change is Change.PLACE and look.live and backdrop.is_smothered(look.view, self._area):
            return Change.HAND
        return change

    def _come_to_rest(self, look: Look, change: Change) -> SettledTray:
        self.motion = "rest"
        self.frame = look.frame
        if self._reader is None:
            self._was_blind = True  # dice that land unread are no throw when reading starts
            return empty_rest()
        self._aim = self._aim or Landmarks(look.view, look.dice)
        self.knocked = self._aim.shifted(look.view, look.dice, self._area)
        rest = self._remember(look, change)
        # What was waited out may yet be a hand, so nothing is counted unasked.
        if self._rereading or self._was_blind or change is Change.HAND:
            rest = replace(rest, thrown=False)
        self._rereading = self._was_blind = False
        return rest

    def _remember(self, look: Look, change: Change) -> SettledTray:
        if self._scene is not None:
            matching = self._scene.match(look)
            if change is not Change.PLACE and not matching.slid:
                self._scene.backdrop.update(look.view, look.dice)
                return self._scene.settle(look, matching)
            if matching.kept == len(matching.dice) and (matching.kept or look.live):
                # The light or the surroundings changed, or a lid is on, but no die is new.
                self._scene.backdrop = Backdrop(look.view, look.dice)
                return self._scene.settle(look, matching)
        if self._reader is not None:
            self._reader.distrust()
        if self._scene is not None and (carried := self._scene.carried_to(look)):
            self._scene.backdrop = Backdrop(look.view, look.dice)
            return self._scene.settle(look, carried)
        self._scene = Scene(look)
        return self._scene.settle(look, self._scene.match(look))

    def _is_outdated(self, frame: Frame, view: Frame, now: float) -> bool:
        """Nothing in the tray has moved, but it is worth reading again."""
        if self._look is None or self._scene is None or self._reader is None:
            return False
        if self._look.may_be_bettered_by(frame):
            return True
        if now - self._surveyed < SURVEY_SECONDS:
            return False
        self._surveyed = now
        return self._scene.backdrop.compare(view, self._look.dice, self._area) is Change.PLACE
