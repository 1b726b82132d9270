"""A camera that is a recording: the real client and pipeline, in one thread and with no clock."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from dicetable.camera import protocol
from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraEvent
from dicetable.camera.shots import Shot
from dicetable.camera.worker.patches import FrameAssembler
from dicetable.camera.worker.pipeline import Pipeline
from dicetable_vision.media.frames import Frame


class Playback(CameraClient):
    """A camera client for replays.

    It is never started: call `take_request` whenever the referee may have made one.
    """

    def __init__(
        self, on_event: Callable[[CameraEvent], None], *, data: Path, recorded: bool = False
    ) -> None:
        super().__init__(on_event, source=protocol.VIRTUAL, data=data)
        setup = self._outbox.get()
        assert isinstance(setup, protocol.CameraSetup)
        self._pipeline = Pipeline(setup, self._pass_on, recorded=recorded)
        self._canvas = FrameAssembler()
        self._requests: deque[protocol.Request] = deque()

    def take_request(self, *, leaving: int | None = None) -> bool:
        """Takes up the next request unless only `leaving` remain, and says whether it did.

        Without `leaving`, one that bears on what the watcher sees waits for the next picture, which
        tells whether the table's own camera had come to it.
        """
        while not self._outbox.empty():
            request = self._outbox.get()
            assert isinstance(request, protocol.Request)
            self._requests.append(request)
        if len(self._requests) <= (leaving or 0):
            return False
        if leaving is None and isinstance(self._requests[0], protocol.Looking):
            return False
        self._pipeline.handle(self._requests.popleft())
        return True

    def play(self, shot: Shot) -> None:
        if (frame := self._canvas.add(shot)) is not None:
            self._pipeline.take(shot.kind, frame, shot.taken)

    def watch(self, frame: Frame, now: float) -> float:
        """Takes a camera's frame, and returns the seconds until the next is wanted."""
        self._pipeline.watch(frame, now)
        self._pipeline.preview_if_due(frame, now, None)
        return self._pipeline.pause

    def go_blind(self, fault: str) -> None:
        self._pipeline.go_blind(fault)
