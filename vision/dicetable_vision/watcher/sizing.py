"""Reads the quick way only while the dice are the size that the set-up says."""

from statistics import median

from dicetable_vision.media.frames import Frame
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Reading, Tray

SIZE_RATIO = 1.3
"""A turned die's box is up to a fifth larger or smaller than the mean. Beyond this it is stale."""


def die_size(reading: Reading, frame: Frame) -> float | None:
    """The typical side of a die's box over the picture's width."""
    boxes = [die.box for die in reading.dice]
    if not boxes:
        return None
    sides = [(right - left + bottom - top) / 2 for left, top, right, bottom in boxes]
    return median(sides) / int(frame.shape[1])


class TrayReader:
    """Reads the tray, and checks the die size, which other dice or a raised camera make wrong."""

    def __init__(self, reader: Reader, tray: Tray | None) -> None:
        self._reader = reader
        self._tray = tray
        self._trusted = False

    def read(self, frame: Frame, *, thoroughly: bool = True) -> Reading:
        """Reads a frame. If that leaves a doubt, `thoroughly` also looks for other sizes."""
        if self._trusted:
            reading = self._reader.read(frame, tray=self._tray)
            if not thoroughly or (reading.sure and self._fits(reading, frame)):
                return reading
        return self.read_any_size(frame)

    def read_any_size(self, frame: Frame) -> Reading:
        """Reads dice of any size. It takes twice as long, and better parts dice that touch."""
        reading = self._reader.read(frame, tray=self._tray, any_size=True)
        if reading.dice:
            self._trusted = self._fits(reading, frame)
        return reading

    def distrust(self) -> None:
        self._trusted = False

    def _fits(self, reading: Reading, frame: Frame) -> bool:
        seen = die_size(reading, frame)
        if seen is None or self._tray is None or not self._tray.die_size:
            return False
        return 1 / SIZE_RATIO <= seen / self._tray.die_size <= SIZE_RATIO
