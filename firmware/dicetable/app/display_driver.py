"""Cures a display that shows noise with the buttons alone, and remembers the cure.

Sellers mix up two controllers, and nobody can read a menu through the wrong one's driver. The
choice is kept with the nights, since the running table may not write its settings file.
"""

import logging
from collections import deque
from pathlib import Path

from dicetable.files import write_atomically
from dicetable_hardware.buttons import Press
from dicetable_hardware.display import Driver

log = logging.getLogger(__name__)

# Holds the driver that the buttons found wrong, so that another in the settings starts afresh.
FILE = "wrong-display-driver"

# Each hold takes back the one before, so the gesture has no use in play and leaves no trace.
GESTURE = ("left", "right") * 3
GESTURE_IN_WORDS = "hold Left, then hold Right, three times over"
# From one hold to the next: the longest hold that the settings allow, and time to move a finger.
LONGEST_GAP_S = 6.0


class Gesture:
    """Watches the presses for the holds of GESTURE, with no other press or pause among them."""

    def __init__(self) -> None:
        self._holds: deque[Press] = deque(maxlen=len(GESTURE))

    def is_completed_by(self, press: Press) -> bool:
        if not press.hold or (self._holds and press.at - self._holds[-1].at > LONGEST_GAP_S):
            self._holds.clear()
        if press.hold:
            self._holds.append(press)
        completed = tuple(each.button for each in self._holds) == GESTURE
        if completed:
            self._holds.clear()
        return completed


class DriverChoice:
    """Gives the driver in the settings, unless the buttons have chosen the other one."""

    def __init__(self, configured: Driver, data: Path | None) -> None:
        self._configured = configured
        self._file = data / FILE if data else None
        self._swapped = self._was_found_wrong()

    @property
    def driver(self) -> Driver:
        if not self._swapped:
            return self._configured
        return "ssd1306" if self._configured == "sh1106" else "sh1106"  # An SSD1309 is an SSD1306.

    def swap(self) -> None:
        """Changes to the other controller's driver, now and after a restart."""
        self._swapped = not self._swapped
        log.warning("The buttons changed the display's driver to %s.", self.driver)
        try:
            if self._file is not None:
                write_atomically(self._file, self._configured.encode() if self._swapped else b"")
        except OSError as error:
            log.warning("That lasts only until a restart: %s", error)

    def _was_found_wrong(self) -> bool:
        try:
            return self._file is not None and self._file.read_bytes() == self._configured.encode()
        except OSError:
            return False
