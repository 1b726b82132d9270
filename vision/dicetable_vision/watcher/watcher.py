"""Follows dice through a camera's frames, and reads each as soon as it lies still."""

from collections.abc import Iterator
from itertools import count

from dicetable_vision.media.frames import Frame
from dicetable_vision.reader import Reader, picture_doubt
from dicetable_vision.reading import Motion, Reading, SettledTray, Tray
from dicetable_vision.watcher.follower import Follower
from dicetable_vision.watcher.landmarks import Aim
from dicetable_vision.watcher.sizing import TrayReader

BUSY_S = 0.05
"""Between frames while anything moves. A die rolls for about a third of a second."""
IDLE_S = 0.125
"""Between frames of a still tray. A hand takes longer than this to reach a die."""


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
        self._follower: Follower | None = None
        self._told: SettledTray | None = None
        self._expect = expect
        self._tray = Tray()
        self._aim = Aim(self._tray.area)
        self.use(reader, tray)

    @property
    def motion(self) -> Motion:
        return self._follower.motion if self._follower else "moving"

    @property
    def knocked(self) -> bool:
        """Whether the view has shifted since it was aimed, or first seen."""
        return self._aim.knocked

    @property
    def pause(self) -> float:
        """Seconds from the last frame until the next is wanted."""
        return IDLE_S if self._follower and self._follower.idle else BUSY_S

    def use(self, reader: Reader | None, tray: Tray | None) -> None:
        """Reads with these from now on, and starts again."""
        if (tray := tray or Tray()) != self._tray:
            self._tray, self._aim = tray, Aim(tray.area)
        self._reader = TrayReader(reader, tray) if reader else None
        self.start_again()

    def take_aim(self) -> None:
        """The camera now points where it should."""
        self._aim = Aim(self._tray.area)
        self.start_again()

    def start_again(self) -> None:
        """Forgets the past, as when the camera has failed. What lies there next was not thrown."""
        self._follower = self._told = None

    def watch(self, frame: Frame, now: float) -> SettledTray | None:
        """Takes the next frame, and returns the dice if there is news of them. `now` is in seconds.

        There is news when dice have landed and none still rolls, and when the tray comes to rest.
        """
        if self._follower is None or not self._follower.fits(frame):
            self._follower = Follower(
                frame, now, self._reader, self._tray, self._numbers, self._aim
            )
        was_at_rest, was_knocked = self.motion == "rest", self.knocked
        trails = self._follower.add(frame, now)
        if trails is None:
            return None
        trails.sort(key=lambda trail: trail.die.box)
        dice = tuple(trail.die for trail in trails)
        doubt = picture_doubt(frame, dice, self._expect)
        self.frame = frame
        tray = SettledTray(
            Reading(dice, doubt), tuple(trail.history for trail in trails if trail.history)
        )
        if was_at_rest and tray == self._told and self.knocked == was_knocked:
            return None
        self._told = tray
        return tray
