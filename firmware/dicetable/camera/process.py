"""One life of the camera's child process, seen from the parent."""

import os
import select
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from dicetable.camera.protocol import CameraSetup, Report, Request

Outbox = SimpleQueue[CameraSetup | Request | None]

STOP_SECONDS = 1.0
"""The time that a child gets to hand a webcam's autofocus back."""
REAP_SECONDS = 2.0
"""A child stuck in a camera driver cannot die until the driver lets go; it is not waited for."""

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
"""Idle thread pools cost memory and start-up time."""


class ChildProcess:
    """Starts a child, and sends it whatever is put in `outbox`."""

    def __init__(self, outbox: Outbox) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "dicetable.camera.worker.main", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=os.environ | _ONE_THREAD,
                start_new_session=True,  # out of the terminal's reach: Ctrl-C is the parent's
            )
            self._reports = Connection(os.dup(ours.fileno()))
            requests = Connection(ours.detach())
        self._arrivals = select.poll()  # `Connection.poll` would make one for every report.
        self._arrivals.register(self._reports, select.POLLIN)
        self._outbox = outbox
        # A send blocks while the child is not listening, so it has a thread of its own.
        threading.Thread(
            target=self._send, args=(requests,), name="camera-requests", daemon=True
        ).start()

    def receive(self, timeout: float) -> Report | None:
        """The next report, if one comes in time. Raises EOFError once the child is dead."""
        if not self._arrivals.poll(1000 * timeout):
            return None
        try:
            report: Report = self._reports.recv()
        except OSError as error:
            raise EOFError from error
        return report

    def stop(self) -> None:
        """Gives the child a moment to close the camera, and then kills it."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._outbox.put(None)
        self._reports.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(REAP_SECONDS)

    def _send(self, requests: Connection) -> None:
        with requests, suppress(OSError):
            for request in iter(self._outbox.get, None):
                requests.send(request)
