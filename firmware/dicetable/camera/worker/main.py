"""The camera's child process: `python -m dicetable.camera.worker.main SOCKET`."""

import ctypes
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from dicetable.camera.protocol import VIRTUAL, Request

_PR_SET_PDEATHSIG = 1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # This works even while a camera driver holds the interpreter.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    link = Connection(int(sys.argv[1]))
    with suppress(EOFError, ConnectionError, SystemExit):
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinding closes the camera.
        _serve(link)
    os._exit(0)  # picamera2's exit hook would try to close the camera, which may hang


def _serve(link: Connection) -> None:
    setup = link.recv()
    requests: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_take_requests, args=(link, requests), daemon=True).start()

    # Slow to load, and the child must be able to die with its parent meanwhile.
    import cv2

    from dicetable.camera.worker.loops import watch_camera, watch_virtual
    from dicetable.camera.worker.pipeline import Pipeline

    cv2.setNumThreads(1)
    watch = watch_virtual if setup.source == VIRTUAL else watch_camera
    watch(Pipeline(setup, link.send), setup, requests)


def _take_requests(link: Connection, requests: SimpleQueue[Request]) -> None:
    try:
        while True:
            requests.put(link.recv())
    except (EOFError, OSError):
        os._exit(0)  # the parent has gone; closing the camera politely might hang


if __name__ == "__main__":
    main()
