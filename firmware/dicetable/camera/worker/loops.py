"""The child's main loops: one for a camera, and one for the virtual tray."""

import time
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn

import numpy as np

from dicetable.camera.protocol import CameraSetup, Request, SetAiming, SetTray, Show, Use
from dicetable.camera.worker.memory import give_back_memory
from dicetable.camera.worker.pipeline import PREVIEW_SECONDS, Pipeline
from dicetable.camera.worker.virtual import VirtualCamera
from dicetable_hardware.cameras import Camera, RestartNeededError, open_camera
from dicetable_hardware.errors import HardwareError
from dicetable_vision.media.frames import Frame

QUIET_SECONDS = 0.2
"""The wait before tidying up, which would otherwise compete with showing what was read."""
TIDY_SECONDS = 3.0
"""Memory is given back as the tray goes quiet, but no more often than this."""
REOPEN_SECONDS = (0.5, 1.0, 2.0, 4.0)
"""The pause after each failure in a row: short, since somebody is pushing the plug back in."""
MOST_FAILURES = 18
"""The failures, about a minute's worth, before a new process takes over. libcamera lists cameras
once a process, so only the next finds one that was missing at that moment."""

_SAMPLE_STEP = 8
"""Every eighth row and column is enough to see a sensor's noise."""


def watch_virtual(
    pipeline: Pipeline, setup: CameraSetup, requests: SimpleQueue[Request]
) -> NoReturn:
    camera = VirtualCamera(pipeline, setup.virtual_tray)
    camera.look_again()
    while True:
        if pipeline.aiming:
            pipeline.preview(camera.frame, None)
        pipeline.report(idle=not pipeline.aiming)
        request = _next_request(requests, PREVIEW_SECONDS) if pipeline.aiming else _idle(requests)
        if request is None:
            continue
        pipeline.handle(request)
        if isinstance(request, Show):
            camera.change(request.tray)
        elif isinstance(request, Use | SetTray | SetAiming):
            camera.look_again()


def watch_camera(pipeline: Pipeline, setup: CameraSetup, requests: SimpleQueue[Request]) -> None:
    """Returns when only a new process can get the camera back."""
    _CameraLoop(pipeline, setup, requests).run()
    pipeline.leave()


class _CameraLoop:
    def __init__(
        self, pipeline: Pipeline, setup: CameraSetup, requests: SimpleQueue[Request]
    ) -> None:
        self._pipeline = pipeline
        self._setup = setup
        self._requests = requests
        self._focus = setup.focus
        self._must_focus = setup.aiming
        self._failures = 0
        self._has_sensor = not Path(setup.source).expanduser().is_file()
        self._sample: Frame = np.empty(0)

    def run(self) -> None:
        while self._failures < MOST_FAILURES:
            self._pipeline.report(slow=True)
            with ExitStack() as closing:  # closing may be slow, so the fault is reported first
                try:
                    self._watch_until_it_fails(closing.enter_context(self._open()))
                except HardwareError as error:
                    self._pipeline.go_blind(str(error))
                    if isinstance(error, RestartNeededError):
                        return
            pause = REOPEN_SECONDS[min(self._failures, len(REOPEN_SECONDS) - 1)]
            self._failures += 1
            self._serve_until(time.monotonic() + pause)

    def _open(self) -> Camera:
        return open_camera(self._setup.source, size=self._setup.size, focus=self._focus)

    def _watch_until_it_fails(self, camera: Camera) -> NoReturn:
        tidied = 0.0
        while True:
            started, pause = time.monotonic(), self._pipeline.pause
            self._take_frame(camera)
            if self._pipeline.pause > pause and started > tidied + TIDY_SECONDS:
                tidied = started
                give_back_memory()
            self._pipeline.report_alive()
            self._serve_until(started + self._pipeline.pause)

    def _take_frame(self, camera: Camera) -> None:
        if self._must_focus:
            self._pipeline.report(slow=True)
            self._must_focus = False
            self._focus = camera.focus()
        frame = camera.frame()
        now = time.monotonic()
        # A camera that sticks in mid-roll must not pass for dice at rest.
        if not (self._has_sensor and self._is_repeat(frame)):
            self._failures = 0
            self._pipeline.watch(frame, now)
        self._pipeline.preview_if_due(frame, now, self._focus)

    def _is_repeat(self, frame: Frame) -> bool:
        before, self._sample = self._sample, frame[::_SAMPLE_STEP, ::_SAMPLE_STEP].copy()
        return np.array_equal(before, self._sample)

    def _serve_until(self, deadline: float) -> None:
        """Wait for the deadline, or for the next requests if they come sooner."""
        request = _next_request(self._requests, max(0.0, deadline - time.monotonic()))
        while request is not None:
            self._pipeline.handle(request)
            if isinstance(request, SetAiming):
                self._must_focus = request.on
            request = _next_request(self._requests, 0.0)


def _next_request(requests: SimpleQueue[Request], timeout: float) -> Request | None:
    with suppress(Empty):
        return requests.get(timeout=timeout)
    return None


def _idle(requests: SimpleQueue[Request]) -> Request:
    """Waits for the next request, and tidies up if it is not soon."""
    if (request := _next_request(requests, QUIET_SECONDS)) is not None:
        return request
    give_back_memory()
    return requests.get()
