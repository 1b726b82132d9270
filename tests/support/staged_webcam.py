"""A webcam for the camera's child process, which a test stages through files.

The child loads this as it starts, and it replaces cv2.VideoCapture there: all above is real.
"""

import ctypes
import os
import time
from pathlib import Path

import cv2
import numpy as np

SHARP_AT = 35.0


class Stage:
    """The test's side."""

    def __init__(self, folder, monkeypatch):
        self._folder = folder
        folder.mkdir()
        hook = f"from support.staged_webcam import install\ninstall({str(folder)!r})\n"
        (folder / "sitecustomize.py").write_text(hook)
        paths = [str(folder), str(Path(__file__).parents[1])]
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))
        self.becomes("working")

    @property
    def child(self):
        return int((self._folder / "pid").read_text())

    @property
    def lens(self):
        return float((self._folder / "lens").read_text())

    @property
    def autofocus(self):
        return (self._folder / "autofocus").read_text() == "1"

    def becomes(self, state):
        """One of working, unplugged, frozen, silent, hung, and slow to process."""
        _publish(self._folder / "state", state.encode())

    def sees(self, picture):
        _publish(self._folder / "picture", cv2.imencode(".bmp", picture)[1].tobytes())


def _publish(path, content):
    path.with_suffix(".new").write_bytes(content)
    path.with_suffix(".new").replace(path)


class _Capture:
    def __init__(self, folder):
        self._folder = folder
        self._frames = 0
        self._lens = 0.0
        self._picture = None

    def _state(self):
        return (self._folder / "state").read_text()

    def isOpened(self):  # noqa: N802
        return self._state() != "unplugged"

    def set(self, name, value):
        if name == cv2.CAP_PROP_AUTOFOCUS and value:
            self._lens = SHARP_AT
        if name == cv2.CAP_PROP_AUTOFOCUS:
            _publish(self._folder / "autofocus", str(value).encode())
        if name == cv2.CAP_PROP_FOCUS:
            _publish(self._folder / "lens", str(value).encode())
        return True

    def get(self, _name):
        return self._lens

    def grab(self):
        time.sleep(0.02)
        while self._state() == "silent":
            time.sleep(0.02)
        if self._state() == "hung":
            ctypes.PyDLL(None).sleep(600)  # holds the interpreter, as a driver can
        return self.isOpened()

    def retrieve(self):
        if self._state() != "frozen" or self._picture is None:
            self._frames += self._state() != "frozen"
            self._picture = cv2.imdecode(np.fromfile(self._folder / "picture", np.uint8), 1)
            self._picture[0, 0] = self._frames % 256  # a sensor's noise
        return True, self._picture.copy()

    def release(self):
        pass


def _slowed(work, state):
    def slowed(*arguments, **options):
        if state.read_text() == "slow":
            time.sleep(1.5)
            _publish(state, b"working")
        return work(*arguments, **options)

    return slowed


def install(folder):
    from dicetable_hardware.cameras import base, usb

    _publish(Path(folder) / "pid", str(os.getpid()).encode())
    cv2.VideoCapture = lambda *_: _Capture(Path(folder))
    # Only the reader calls this.
    cv2.meanStdDev = _slowed(cv2.meanStdDev, Path(folder) / "state")
    base.FROZEN_S, base.FRAME_TIMEOUT_S, usb.FOCUS_S = 0.7, 1.0, 0.5
