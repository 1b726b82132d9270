"""Stand-ins for picamera2 and a V4L2 webcam, each with the traps of the real one."""

import sys
import time
from collections import deque
from threading import Event
from types import SimpleNamespace

import cv2
import numpy as np

from support.eventually import eventually

RED = (0, 0, 200)


def mode(size, crop, bits=10):
    return {"size": size, "crop_limits": crop, "bit_depth": bits}


MODULE_2 = [
    mode((640, 480), (1000, 752, 1280, 960)),
    mode((1640, 1232), (0, 0, 3280, 2464), bits=8),
    mode((1640, 1232), (0, 0, 3280, 2464)),
    mode((1920, 1080), (680, 692, 1920, 1080)),
    mode((3280, 2464), (0, 0, 3280, 2464)),
]
MODULE_3 = [
    mode((1536, 864), (768, 432, 3072, 1728)),
    mode((2304, 1296), (0, 0, 4608, 2592)),
    mode((4608, 2592), (0, 0, 4608, 2592)),
]


class FakePicamera2:
    """Looks at a grey table with a red rim, which any crop loses. Serves as its own class.

    Like the real one, it takes the camera before it opens the DMA heap, and lets go of it only
    when `close` finishes.
    """

    def __init__(self, monkeypatch, modes=MODULE_3, model=None):
        self._modes = modes
        self.camera_properties = {"Model": model or ("imx708" if modes is MODULE_3 else "imx219")}
        self.camera_controls = {"AfMode": (), "LensPosition": ()} if modes is MODULE_3 else {}
        self.cameras = [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]
        self.controls = {"LensPosition": 1.0}
        self.grey = self._queued_grey = 100
        self.sharp_at = 4.2
        self.scan_s = 7.6
        self.busy = self.hung = self.closed = self.heap_forbidden = self.modes_tried = False
        self.jobs = self.frames = 0
        self.let_go = Event()
        monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=self))

    def __call__(self, camera_num=0):
        if self.busy or camera_num >= len(self.cameras):
            cause = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from cause
        self.busy = True
        if self.heap_forbidden:
            raise RuntimeError("Could not open any dmaHeap device")
        return self

    @property
    def sensor_modes(self):
        """The real one allocates four buffers for each mode in turn."""
        self.modes_tried = True
        return self._modes

    def global_camera_info(self):
        return self.cameras

    def create_video_configuration(self, main, controls, buffer_count=6, queue=True, sensor=None):
        return {"main": main, "controls": controls, "queue": queue, "sensor": sensor}

    def configure(self, camera_config):
        self.config = camera_config
        self.set_controls(camera_config["controls"])

    def start(self):
        self.closed = False

    def set_controls(self, controls):
        if unknown := controls.keys() - {"FrameDurationLimits", *self.camera_controls}:
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.controls |= controls

    def capture_metadata(self, wait=None):
        self._wait(wait)
        return dict(self.controls)

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": 1, "LensPosition": self.sharp_at or 12.0})
        self._wait(wait)
        if self.scan_s > wait:
            self.jobs += 1
            raise TimeoutError
        return self.sharp_at is not None

    def capture_array(self, name="main", wait=None):
        self._wait(wait)
        self.frames += 1
        stream = self.config[name]
        width, height = stream["size"]
        grey = self._queued_grey if self.config["queue"] else self.grey
        self._queued_grey = self.grey
        picture = np.full((height, width, 3), grey, np.uint8)
        if self._sees_everything(width, height):
            picture[:2] = picture[:, :2] = RED
        return picture if stream["format"] == "RGB888" else picture[..., ::-1]

    def _sees_everything(self, width, height):
        fitting = (each for each in self._modes if each["size"][1] >= height)
        size = (self.config["sensor"] or {}).get("output_size") or next(fitting)["size"]
        left, top, *_ = next(m["crop_limits"] for m in self._modes if m["size"] == size)
        return (left, top) == (0, 0) and abs(width / height - size[0] / size[1]) < 0.01

    def _wait(self, wait):
        assert not self.jobs, "This would queue behind a job that timed out"
        if self.hung:
            assert wait not in (None, True), "This would wait for ever"
            self.jobs += 1
            raise TimeoutError

    def cancel_all_and_flush(self):
        self.jobs = 0

    def close(self):
        if self.hung:
            self.let_go.wait()
        self.closed, self.busy = True, False


class FakeWebcam:
    """Replaces cv2.VideoCapture. Like V4L2, it holds four frames for whoever is slow to ask."""

    def __init__(self, monkeypatch, *, motor=True):
        self.grey = 100
        self.plugged = True
        self.released = self.frozen = self.stalled = False
        self.garbled = self.decoded = 0
        self.flowing = Event()
        self.flowing.set()
        self.properties = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 0} if motor else {}
        self._motor = motor
        self._buffers = deque()
        monkeypatch.setattr(cv2, "VideoCapture", self._open)

    def _open(self, device, _backend):
        self.device = device
        return self

    def show(self, grey):
        """Changes the scene, and returns once the driver's old frames have been taken off it."""
        self._buffers.extend([self.grey] * 4)
        self.grey = grey
        eventually(lambda: not self._buffers and self._held == grey)

    def isOpened(self):  # noqa: N802
        return self.plugged

    def set(self, name, value):
        if name in (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS) and not self._motor:
            return False
        if name == cv2.CAP_PROP_AUTOFOCUS and value:
            self.properties[cv2.CAP_PROP_FOCUS] = 35
        self.properties[name] = value
        return True

    def get(self, name):
        return self.properties.get(name, -1)

    def grab(self):
        self.stalled = not self.flowing.is_set()
        self.flowing.wait()
        time.sleep(0.002)
        self._held = self._buffers.popleft() if self._buffers else self.grey
        return self.plugged

    def retrieve(self):
        if self.garbled:
            self.garbled -= 1
            return False, None
        self.decoded += 1
        picture = np.full((48, 64, 3), self._held, np.uint8)
        if self._held:
            picture[0, 0] = 0 if self.frozen else self.decoded
        return True, picture

    def release(self):
        self.released = True
