"""A video file that plays as if it were happening in front of a camera."""

import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from dicetable_hardware.cameras.base import SAMPLE_STEP, Camera, Frame
from dicetable_hardware.errors import HardwareError

# For files that do not say how fast they run.
USUAL_FPS = 30.0
CAMCORDER_SUFFIXES = (".mts", ".m2ts", ".ts", ".mpg", ".mod", ".dv")

Frames = Generator[Callable[[], Frame], None, None]
"""Each frame is a function that gives its colours, so that a frame nobody sees costs less."""


class ClipCamera(Camera):
    """Starts at the first call of `frame`, keeps the clip's pace, then holds its last picture."""

    def __init__(self, path: Path) -> None:
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise HardwareError(f"{path} cannot be played: {error.strerror}.") from error
        # Not by name: FFmpeg takes "%d" for a pattern, and OpenCV crashes on one that is not UTF-8.
        source = f"/dev/fd/{self._file.fileno()}"
        capture = cv2.VideoCapture(source)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        found, first = capture.read()
        if not found:
            capture.release()
            self._file.close()
            raise HardwareError(f"{path} cannot be played. Give a video file, such as an MP4.")
        fps = capture.get(cv2.CAP_PROP_FPS)
        self._fps = fps if fps > 0 else USUAL_FPS
        self._last = capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        self._frame = cast(Frame, first)
        # OpenCV leaves interlaced frames unwritten, which is most often black. PyAV plays them,
        # but takes 10 MB more memory.
        is_black = np.median(first[::SAMPLE_STEP, ::SAMPLE_STEP]) == 0
        if not (is_black or path.suffix.lower() in CAMCORDER_SUFFIXES):
            self._frames = _opencv_frames(capture)
        else:
            capture.release()
            self._file.seek(0)
            self._frames = _pyav_frames(source)
            self._frame = next(self._frames, lambda: self._frame)()
        self._position = 0
        self._started: float | None = None

    def frame(self) -> Frame:
        if self._started is None:
            self._started = time.monotonic()
        due = int((time.monotonic() - self._started) * self._fps)
        while self._position < due and (colours := next(self._frames, None)):
            self._position += 1
            if self._position >= min(due, self._last):
                self._frame = colours()
        self._frame.flags.writeable = False  # It may be given out again.
        return self._frame

    def close(self) -> None:
        self._frames.close()
        self._file.close()


def _opencv_frames(capture: cv2.VideoCapture) -> Frames:
    try:
        while capture.grab():
            yield lambda: cast(Frame, capture.retrieve()[1])
    finally:
        capture.release()


def _pyav_frames(source: str) -> Frames:
    import av

    def colours(frame: av.VideoFrame) -> Frame:
        upright = np.rot90(frame.to_ndarray(format="bgr24"), round(frame.rotation / 90))
        return cast(Frame, np.ascontiguousarray(upright))

    with suppress(av.FFmpegError), closing(av.open(source, metadata_errors="ignore")) as container:
        for frame in container.decode(video=0):
            yield partial(colours, frame)
