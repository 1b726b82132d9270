"""A video file that plays as if it were happening in front of a camera."""

import time
from pathlib import Path
from typing import cast

import cv2

from dicetable_hardware.cameras.base import Camera, Frame
from dicetable_hardware.errors import HardwareError

# For files that do not say how fast they run.
USUAL_FPS = 30.0


class ClipCamera(Camera):
    """Starts at the first call of `frame`, keeps the clip's pace, then holds its last picture."""

    def __init__(self, path: Path) -> None:
        try:
            # Not by name: OpenCV takes "%d" for a pattern, and crashes on one that is not UTF-8.
            with path.open("rb") as file:
                self._capture = cv2.VideoCapture(f"/dev/fd/{file.fileno()}")
        except OSError as error:
            raise HardwareError(f"{path} cannot be played: {error.strerror}.") from error
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        found, frame = self._capture.read()
        if not found:
            self._capture.release()
            raise HardwareError(f"{path} cannot be played. Give a video file, such as an MP4.")
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._fps = fps if fps > 0 else USUAL_FPS
        self._frame = frame
        self._position, self._last = 0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        self._started: float | None = None

    def frame(self) -> Frame:
        if self._started is None:
            self._started = time.monotonic()
        due = int((time.monotonic() - self._started) * self._fps)
        while self._position < due and self._capture.isOpened():
            self._position += 1
            # Turning a frame into colours takes time, so it is spared those that nobody will see.
            unseen = self._position < min(due, self._last)
            found, frame = (self._capture.grab(), self._frame) if unseen else self._capture.read()
            if found:
                self._frame = frame
            else:
                self._capture.release()
        self._frame.flags.writeable = False  # It may be given out again.
        return cast(Frame, self._frame)

    def close(self) -> None:
        self._capture.release()
