"""The child's main loops: one for a camera, and one for stills."""

import time
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn

import numpy as np

from dicetable.camera.protocol import Aim, Order, SetTray, Setup, Show, Use
from dicetable.camera.worker.reporter import Reporter
from dicetable_hardware.cameras import Camera, RestartNeededError, open_camera
from dicetable_hardware.errors import HardwareError
from dicetable_vision.drawing import draw_tray
from dicetable_vision.media.frames import Frame, as_frame
from dicetable_vision.media.pictures import open_picture

STILL_SECONDS = 0.25
"""Between frames of a still tray. A throw takes far longer, and each frame costs processor time."""
MOVING_SECONDS = 0.05
PREVIEW_SECONDS = 0.5
REOPEN_SECONDS = (0.5, 1.0, 2.0, 4.0)
"""The pause after each failure in a row: short, since somebody is pushing the plug back in."""
MOST_FAILURES = 18
"""About a minute's worth. libcamera lists cameras once a process, so one that was forbidden or
missing at that moment is found only by the next."""

_SAMPLE_STEP = 8
"""Every eighth row and column is enough to see a sensor's noise."""


def watch_stills(reporter: Reporter, setup: Setup, orders: SimpleQueue[Order]) -> NoReturn:
    frame = None if setup.picture is None else open_picture(setup.picture).bgr()
    reporter.show(frame)
    while True:
        if reporter.aiming:
            reporter.preview(_empty_tray() if frame is None else frame, None)
        reporter.report(idle=not reporter.aiming)
        order = _next_order(orders, PREVIEW_SECONDS if reporter.aiming else None)
        if order is None:
            continue
        reporter.obey(order)
        if isinstance(order, Show):
            frame = open_picture(order.picture).bgr()
        if isinstance(order, Show | Use | SetTray | Aim):
            reporter.show(frame)


def watch_camera(reporter: Reporter, setup: Setup, orders: SimpleQueue[Order]) -> None:
    """Returns when only a new process can get the camera back."""
    _CameraLoop(reporter, setup, orders).run()
    reporter.leave()


class _CameraLoop:
    def __init__(self, reporter: Reporter, setup: Setup, orders: SimpleQueue[Order]) -> None:
        self._reporter = reporter
        self._setup = setup
        self._orders = orders
        self._focus = setup.focus
        self._must_focus = setup.aiming
        self._next_preview = 0.0
        self._failures = 0
        self._has_sensor = not Path(setup.source).expanduser().is_file()
        self._sample: Frame = np.empty(0)

    def run(self) -> None:
        while self._failures < MOST_FAILURES:
            self._reporter.report(slow=True)
            with ExitStack() as closing:  # closing may be slow, so the fault is reported first
                try:
                    self._watch_until_it_fails(closing.enter_context(self._open()))
                except HardwareError as error:
                    self._reporter.go_blind(str(error))
                    if isinstance(error, RestartNeededError):
                        return
            pause = REOPEN_SECONDS[min(self._failures, len(REOPEN_SECONDS) - 1)]
            self._failures += 1
            self._obey_until(time.monotonic() + pause)

    def _open(self) -> Camera:
        return open_camera(self._setup.source, size=self._setup.size, focus=self._focus)

    def _watch_until_it_fails(self, camera: Camera) -> NoReturn:
        while True:
            started = time.monotonic()
            self._take_frame(camera)
            self._reporter.report()
            pause = STILL_SECONDS if self._reporter.at_rest else MOVING_SECONDS
            self._obey_until(started + pause)

    def _take_frame(self, camera: Camera) -> None:
        if self._must_focus:
            self._reporter.report(slow=True)
            self._must_focus = False
            self._focus = camera.focus()
        frame = camera.frame()
        now = time.monotonic()
        # A camera that sticks in mid-roll must not pass for dice at rest.
        if not (self._has_sensor and self._is_repeat(frame)):
            self._failures = 0
            self._reporter.watch(frame, now)
        if self._reporter.aiming and now >= self._next_preview:
            self._next_preview = now + PREVIEW_SECONDS
            self._reporter.preview(frame, self._focus)

    def _is_repeat(self, frame: Frame) -> bool:
        before, self._sample = self._sample, frame[::_SAMPLE_STEP, ::_SAMPLE_STEP].copy()
        return np.array_equal(before, self._sample)

    def _obey_until(self, deadline: float) -> None:
        """Wait for the deadline, or for the next orders if they come sooner."""
        order = _next_order(self._orders, max(0.0, deadline - time.monotonic()))
        while order is not None:
            self._reporter.obey(order)
            if isinstance(order, Aim):
                self._must_focus = order.on
            order = _next_order(self._orders, 0.0)


def _next_order(orders: SimpleQueue[Order], timeout: float | None) -> Order | None:
    with suppress(Empty):
        return orders.get(timeout=timeout)
    return None


def _empty_tray() -> Frame:
    return as_frame(draw_tray([], "pips"))
