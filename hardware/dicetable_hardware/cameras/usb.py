"""Webcams, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar, cast

import cv2

from dicetable_hardware.cameras import base
from dicetable_hardware.cameras.base import Camera, Frame, FreezeCheck
from dicetable_hardware.errors import HardwareError

T = TypeVar("T")

# A die is some 50 pixels wide at this size, and a frame is still quick to decode.
USUAL_SIZE = (1280, 720)
# Webcams do not say when they have focused; they manage it in this time.
FOCUS_S = 2.5
# One garbled JPEG is common on USB, above all as a camera starts; several are a fault.
DECODE_TRIES = 4
STDERR = 2


class UsbCamera(Camera):
    """One thread owns the device and takes every frame off it, so none waits in a buffer.

    Taking a frame is nearly free. Only those that are asked for are decoded.
    """

    def __init__(
        self, device: int | str, *, size: tuple[int, int] | None, focus: float | None
    ) -> None:
        self._device = device
        self._jobs: SimpleQueue[tuple[Callable[[cv2.VideoCapture], Any], Future[Any]]]
        self._jobs = SimpleQueue()
        self._closing = Event()
        self._ended: Future[Any] = Future()
        self._freeze = FreezeCheck()
        self._lens_is_fixed = focus is not None
        self._thread = Thread(
            target=self._serve, args=(size or USUAL_SIZE, focus), name="camera", daemon=True
        )
        self._thread.start()
        try:
            self._ask(self._decode, base.FIRST_FRAME_TIMEOUT_S)
        except HardwareError:
            self.close()
            raise

    def frame(self) -> Frame:
        return self._freeze.passed(self._ask(self._decode, base.FRAME_TIMEOUT_S))

    def focus(self) -> float | None:
        if not self._ask(_start_focusing, base.FRAME_TIMEOUT_S):
            return None
        self._lens_is_fixed = True
        time.sleep(FOCUS_S)
        return self._ask(_fix_lens_where_it_is, base.FRAME_TIMEOUT_S)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(base.FRAME_TIMEOUT_S)

    def _ask(self, job: Callable[[cv2.VideoCapture], T], timeout: float) -> T:
        """Has the camera's thread do `job` once the next frame has arrived."""
        answer: Future[T] = Future()
        self._jobs.put((job, answer))
        done, _ = wait([answer, self._ended], timeout, FIRST_COMPLETED)
        if answer in done:
            return answer.result()
        if self._ended in done:
            self._ended.result()
        raise HardwareError(f"Camera {self._device} sends no pictures. Plug it in again.")

    def _serve(self, size: tuple[int, int], focus: float | None) -> None:
        # Elsewhere OpenCV's own choice is right; on Linux it may try GStreamer first.
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        camera = cv2.VideoCapture(self._device, backend)
        try:
            self._set_up(camera, size, focus)
            while not self._closing.is_set():
                if not camera.grab():
                    raise HardwareError(f"Camera {self._device} is gone. Plug it in again.")
                while not self._jobs.empty():
                    job, answer = self._jobs.get()
                    answer.set_result(job(camera))
            self._ended.set_result(None)
        except HardwareError as error:
            self._ended.set_exception(error)
        except cv2.error as error:
            self._ended.set_exception(HardwareError(f"Camera {self._device} failed: {error}"))
        finally:
            # V4L2 keeps a control after the program ends, which would blur the next video call.
            if self._lens_is_fixed:
                with suppress(cv2.error):
                    _start_focusing(camera)
            camera.release()

    def _set_up(self, camera: cv2.VideoCapture, size: tuple[int, int], focus: float | None) -> None:
        if not camera.isOpened():
            permission = (
                "your terminal may use it (System Settings > Privacy & Security > Camera)"
                if sys.platform == "darwin"
                else "this user may use cameras (the group video)"
            )
            raise HardwareError(
                f"Camera {self._device} cannot be opened. Check that it is plugged in, that no "
                f"other program has it, and that {permission}."
            )
        # Before the size: uncompressed frames of that size crawl over USB 2.
        camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        camera.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        camera.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        if focus is not None:
            _fix_lens(camera, focus)

    def _decode(self, camera: cv2.VideoCapture) -> Frame:
        for _ in range(DECODE_TRIES):
            with _decoder_silenced():
                found, frame = camera.retrieve()
            if found:
                return cast(Frame, frame)
            camera.grab()
        raise HardwareError(f"Camera {self._device} sends broken pictures. Try another cable.")


@contextmanager
def _decoder_silenced() -> Iterator[None]:
    """Keeps libjpeg from logging "Corrupt JPEG data" for each frame of a webcam that pads them.

    It writes straight to standard error, and OpenCV has no switch for that. The rest of the
    process is waiting for this frame, so nothing else is lost.
    """
    log, nowhere = os.dup(STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, STDERR)
    try:
        yield
    finally:
        os.dup2(log, STDERR)
        os.close(log)
        os.close(nowhere)


def _start_focusing(camera: cv2.VideoCapture) -> bool:
    return camera.set(cv2.CAP_PROP_AUTOFOCUS, 1)


def _fix_lens(camera: cv2.VideoCapture, position: float) -> None:
    camera.set(cv2.CAP_PROP_AUTOFOCUS, 0)
    camera.set(cv2.CAP_PROP_FOCUS, position)


def _fix_lens_where_it_is(camera: cv2.VideoCapture) -> float | None:
    position = camera.get(cv2.CAP_PROP_FOCUS)
    if position < 0:
        camera.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        return None
    _fix_lens(camera, position)
    return position
