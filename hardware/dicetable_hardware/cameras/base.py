"""What every camera offers."""

import time
from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dicetable_hardware.errors import HardwareError

Frame = NDArray[np.uint8]

# Dim light stretches a frame to a fifth of a second; ten times that is a dead camera.
FRAME_TIMEOUT_S = 2.0
# Webcams take seconds to send their first frame.
FIRST_FRAME_TIMEOUT_S = 6.0
# A sensor's noise changes every frame, so one picture repeated for this long is a fault.
FROZEN_S = 5.0
# Comparing every eighth row and column is enough to see that noise.
SAMPLE_STEP = 8
# A covered or dazzled lens has no noise either, but also no more than this range of levels.
BLANK_RANGE = 16


class RestartNeededError(HardwareError):
    """The camera failed, and its library may hold it until this process ends."""


class Camera(ABC):
    @abstractmethod
    def frame(self) -> Frame:
        """A BGR picture that arrived after this call began.

        Raises HardwareError if the camera is lost, silent or frozen: close it and open another.
        After a RestartNeededError, do that in a new process.
        """

    def focus(self) -> float | None:
        """Focuses once, fixes the lens there and gives its position. None if it has no motor."""
        return None

    @abstractmethod
    def close(self) -> None:
        """Returns within seconds, even if the camera hangs."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class FreezeCheck:
    """Notices a live camera that keeps sending one picture."""

    def __init__(self) -> None:
        self._sample: Frame = np.empty(0, np.uint8)
        self._since = 0.0

    def passed(self, frame: Frame) -> Frame:
        sample = frame[::SAMPLE_STEP, ::SAMPLE_STEP]
        if not np.array_equal(sample, self._sample):
            self._sample, self._since = sample.copy(), time.monotonic()
        elif time.monotonic() - self._since > FROZEN_S and np.ptp(sample) > BLANK_RANGE:
            raise HardwareError("The camera's picture is frozen. Unplug it and plug it in again.")
        return frame
