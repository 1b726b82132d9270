"""The one loop that owns the state. Other threads only put events on its queue."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from msgspec import Struct, field

from dicetable.camera.events import CameraEvent
from dicetable.errors import DicetableError, StaleError
from dicetable.panel.controller import PanelController
from dicetable.panel.repeat_filter import Source
from dicetable.referee.commands import ArrangeTray, CallTime, Command, GetTimeLeft, ThrowCommand
from dicetable.referee.port import Reply, Snapshot
from dicetable.referee.questions import Topic
from dicetable.referee.referee import Referee
from dicetable.referee.view import TableView
from dicetable_hardware.buttons import Press

R = TypeVar("R")

TICK_S = 0.5
"""The longest that the loop sleeps: it also keeps the time cap and the display's idle time."""
RETRY_TIME_UP_S = 30.0
"""The wait before trying again, after the disk has refused to record that time is up."""


class RemotePress(Struct, frozen=True):
    button: str
    hold: bool
    source: Source


class Request(Struct, frozen=True):
    """What another thread asks for, and where its answer goes."""

    asked: Command[object] | RemotePress
    if_revision: int | None
    answer: Future[Reply[Any]] = field(default_factory=Future)


Event = Press | CameraEvent | Request | None
"""Anything that the loop can take from its queue. None asks only for a new frame."""


class Table:
    """The running table. Its own thread calls `step`, and other threads use it as a `Remote`."""

    def __init__(
        self,
        referee: Referee,
        controller: PanelController,
        events: SimpleQueue[Event],
        clock: Callable[[], float],
    ) -> None:
        self.referee, self.controller = referee, controller
        self._events, self._clock = events, clock
        self._listeners: list[Callable[[Snapshot], None]] = []
        self._unanswered: list[tuple[Request, object]] = []
        """Requests that have been carried out, with their results."""
        self._time_up_refused_at = float("-inf")
        self.snapshot = self._look()

    def step(self, wait: float = TICK_S) -> None:
        """Deals with the next event, if one comes in time, and shows the outcome."""
        try:
            event = self._events.get(timeout=wait)
        except Empty:
            event = None
        with self.controller.panel.guard():
            self._handle(event)
        with self.controller.panel.guard():
            self._keep_time()
        self._publish()

    @property
    def idle(self) -> bool:
        return self._events.empty()

    def close(self) -> None:
        """Answers whoever is still waiting."""
        stopped = DicetableError("The table has stopped.")
        while not self.idle:
            event = self._events.get()
            if isinstance(event, Request) and event.answer.set_running_or_notify_cancel():
                event.answer.set_exception(stopped)
        while self._unanswered:
            self._unanswered.pop()[0].answer.set_exception(stopped)

    def _handle(self, event: Event) -> None:
        if isinstance(event, Press):
            self._press(event.button, event.hold, "person")
        elif isinstance(event, Request):
            self._serve(event)
        elif event is not None:
            self.referee.hear(event)

    def _press(self, button: str, hold: bool, source: Source) -> None:
        with self.referee.listener.pressing(button, hold=hold):
            self.controller.press(button, hold=hold, source=source)

    def _serve(self, request: Request) -> None:
        if not request.answer.set_running_or_notify_cancel():
            return
        asked, result = request.asked, None
        try:
            if request.if_revision not in (None, self.referee.view.revision):
                raise StaleError("The table has moved on. Look, and try again.")
            if isinstance(asked, RemotePress):
                self._press(asked.button, asked.hold, asked.source)
            else:
                result = self.referee.send(asked)
            if isinstance(asked, ArrangeTray):
                self.controller.virtual_dice_handled()
        except Exception as error:
            request.answer.set_exception(error)
            if not isinstance(error, DicetableError):
                raise
        else:
            self._unanswered.append((request, result))

    def _keep_time(self) -> None:
        self.referee.tick()
        game, now = self.referee.view.game, self._clock()
        timed = game is not None and game.time_cap is not None
        due = timed and self.referee.send(GetTimeLeft()) == 0
        if due and now - self._time_up_refused_at > RETRY_TIME_UP_S:
            self._time_up_refused_at = now
            self.referee.send(CallTime())
            self._time_up_refused_at = float("-inf")

    def _publish(self) -> None:
        before, self.snapshot = self.snapshot, self._look()
        done, self._unanswered = self._unanswered, []
        for request, result in done:
            if _awaits_camera(request, self.snapshot.view):
                self._unanswered.append((request, result))
            else:
                request.answer.set_result(Reply(result, self.snapshot))
        # Last, so that a room full of phones holds up nobody's press.
        if self.snapshot != before:
            for listener in self._listeners:
                listener(self.snapshot)

    def _look(self) -> Snapshot:
        canvas = self.controller.frame()
        return Snapshot(self.referee.view, tuple(canvas.words), canvas.image, canvas.secret)

    # What other threads may call

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        self._listeners = [*self._listeners, listener]

    def send(self, command: Command[R], *, if_revision: int | None = None) -> Future[Reply[R]]:
        return self._ask(Request(command, if_revision))

    def press(
        self,
        button: str,
        *,
        hold: bool = False,
        by_hand: bool = False,
        if_revision: int | None = None,
    ) -> Future[Reply[None]]:
        press = RemotePress(button, hold, "person" if by_hand else "script")
        return self._ask(Request(press, if_revision))

    def _ask(self, request: Request) -> Future[Reply[Any]]:
        self._events.put(request)
        return request.answer


def _awaits_camera(request: Request, view: TableView) -> bool:
    """Whether a request that has been carried out is not to be answered yet."""
    if isinstance(request.asked, ArrangeTray):
        if view.aiming and view.preview is None:  # The OK that follows needs an aim to keep.
            return view.camera.state != "blind"
        return request.asked.until_seen and view.camera.state == "moving"
    dice_awaited = view.question is not None and view.question.topic is Topic.WAITING
    return dice_awaited and isinstance(request.asked, RemotePress | ThrowCommand)
