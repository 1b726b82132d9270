"""The one loop that owns the state. Other threads only put events on its queue."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue

from dicetable.app.echoes import Echoes, Source
from dicetable.camera.events import CameraEvent, CameraStatus, Preview, Taught
from dicetable.errors import DicetableError
from dicetable.panel.screens.device_setup import Aiming
from dicetable.panel.screens.menu import MainMenu, home
from dicetable.panel.screens.playing import spell_out_change
from dicetable.panel.screens.throw_prompts import count_unasked
from dicetable.panel.screensaver import Screensaver
from dicetable.panel.toolkit.context import MUTED, ScreenContext
from dicetable.panel.toolkit.navigation import Panel
from dicetable.referee.port import Snapshot, StaleError
from dicetable.scoring.moves import call_time, time_left
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_hardware.buttons import Press
from dicetable_vision.reading import VisionError

TICK_S = 0.5
"""The longest that the loop sleeps: it also keeps the time cap and the display's idle time."""
RETRY_TIME_UP_S = 30.0
"""After the disk has refused to record that time is up."""


@dataclass(frozen=True)
class Request:
    work: Callable[[], object]
    if_revision: int | None = None
    may_wait_for_dice: bool = False
    answer: Future[Snapshot] = field(default_factory=Future)


Event = Press | CameraEvent | Request | None
"""None asks only for a new frame."""


class Table:
    """A `Remote`, for other threads; `step` is for the thread that owns it."""

    def __init__(self, box: ScreenContext, events: SimpleQueue[Event]) -> None:
        self.box = box
        self.panel = Panel(box, home=home, menu=MainMenu)
        self._events = events
        self._screensaver = Screensaver(box.devices.display, box.clock)
        self._listeners: list[Callable[[Snapshot], None]] = []
        self._unanswered: list[Future[Snapshot]] = []
        self._waiting_for_dice: list[Future[Snapshot]] = []
        self._echoes = Echoes(box.clock)
        self._time_up_refused_at = float("-inf")
        self.snapshot = self._look()

    def step(self, wait: float = TICK_S) -> None:
        """Deals with the next event, if one comes in time, and shows the outcome."""
        try:
            event = self._events.get(timeout=wait)
        except Empty:
            event = None
        with self.panel.guard():
            self._handle(event)
        with self.panel.guard():
            self._keep_time()
        self.publish()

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
        while self._waiting_for_dice:
            self._waiting_for_dice.pop().set_exception(stopped)

    def publish(self) -> None:
        with self.panel.guard():
            self.box.camera.follow()
        self.box.devices.signals.muted = bool(self.box.keeper.preference(MUTED))
        before, self.snapshot = self.snapshot, self._look()
        if not self.panel.top.busy:
            self._unanswered += self._waiting_for_dice
            self._waiting_for_dice.clear()
        while self._unanswered:
            self._unanswered.pop(0).set_result(self.snapshot)
        # Last, so that a room full of phones holds up nobody's press.
        if self.snapshot != before:
            for listener in self._listeners:
                listener(self.snapshot)

    def _look(self) -> Snapshot:
        waiting = self.panel.top.busy
        canvas, box = self.panel.frame(), self.box
        if waiting and not self.panel.top.busy:
            self._echoes.screen_changed(by=None)
        box.devices.display.show(canvas.image)
        return Snapshot(
            view=box.view,
            screen=tuple(canvas.words),
            image=canvas.image,
            sight=box.tracker.sight,
            preview=box.camera.preview,
            taught=box.camera.taught,
            secret=canvas.secret,
            change=box.referee.change,
        )

    def _handle(self, event: Event) -> None:
        match event:
            case Press():
                self._press("buttons", event.button, event.hold)
            case CameraStatus():
                self._see(event)
            case Preview():
                self.box.camera.preview = event
            case Taught():
                self.box.camera.hear(event)
            case Request():
                self._serve(event)

    def _press(self, source: Source, button: str, hold: bool) -> None:
        if self._echoes.is_echo(source, button, hold) or self._screensaver.wake():
            return
        screen, told = self.panel.top, self.box.referee.change
        with self.panel.guard():
            screen.press(button, hold)
        if button == "ok" and not hold and self.panel.top is not screen:
            self._echoes.screen_changed(by=source)
        if self.box.referee.change not in (None, told):
            self._echoes.undone(by=source)

    def _see(self, sight: CameraStatus) -> None:
        tracker, game = self.box.tracker, self.box.view.game
        if not tracker.see(sight):
            return
        self._screensaver.wake()
        if self.box.view.paused:
            tracker.count_all()
        elif game is None or game.result:
            tracker.forget()
        self.box.referee.undone = []
        self.panel.top.dice_landed()
        if count_unasked(self.panel):
            self._echoes.screen_changed(by=None)

    def _serve(self, request: Request) -> None:
        if not request.answer.set_running_or_notify_cancel():
            return
        try:
            if request.if_revision not in (None, self.box.view.revision):
                raise StaleError("The table has moved on. Look, and try again.")
            request.work()
        except VisionError as refusal:
            request.answer.set_exception(DicetableError(str(refusal)))
        except Exception as error:
            request.answer.set_exception(error)
            if not isinstance(error, DicetableError):
                raise
        else:
            queue = self._waiting_for_dice if request.may_wait_for_dice else self._unanswered
            queue.append(request.answer)

    def _keep_time(self) -> None:
        self._screensaver.tick()
        now = self.box.clock()
        if time_left(self.box.keeper) == 0 and now - self._time_up_refused_at > RETRY_TIME_UP_S:
            self._time_up_refused_at = now
            self.box.referee.do(call_time)
            self._time_up_refused_at = float("-inf")

    # What other threads may call

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        self._listeners = [*self._listeners, listener]

    def change(
        self, work: Callable[[Scorekeeper], object], *, if_revision: int | None = None
    ) -> Future[Snapshot]:
        return self._ask(Request(lambda: self._change(work), if_revision))

    def press(
        self, button: str, *, hold: bool = False, if_revision: int | None = None
    ) -> Future[Snapshot]:
        press = partial(self._press, "remote", button, hold)
        return self._ask(Request(press, if_revision, may_wait_for_dice=True))

    def show(self, picture: bytes, *, if_revision: int | None = None) -> Future[Snapshot]:
        def show() -> None:
            self.box.camera.eye.show(picture)
            # The eye says so too, but a press that is already queued must not get there first.
            self.box.tracker.see(CameraStatus("moving"))

        return self._ask(Request(show, if_revision))

    def learn(self, face: str) -> Future[Snapshot]:
        return self._teach(partial(self.box.camera.learn, face))

    def finish_teaching(self, name: str, like: str) -> Future[Snapshot]:
        return self._teach(partial(self.box.camera.finish_teaching, name, like))

    def cancel_teaching(self) -> Future[Snapshot]:
        return self._teach(self.box.camera.cancel_teaching)

    def aim(self, on: bool) -> Future[Snapshot]:
        def aim() -> None:
            self._screensaver.wake()
            if on != isinstance(self.panel.top, Aiming):
                self.panel.open(Aiming(self.panel)) if on else self.panel.close()

        return self._ask(Request(aim))

    def _teach(self, step: Callable[[], None]) -> Future[Snapshot]:
        def teach() -> None:
            step()
            self.box.tracker.count_all()  # Dice that were laid out to be learnt are no throw.

        return self._ask(Request(teach))

    def _ask(self, request: Request) -> Future[Snapshot]:
        self._events.put(request)
        return request.answer

    def _change(self, work: Callable[[Scorekeeper], object]) -> None:
        before, told = self.box.view, self.box.referee.change
        self.box.referee.do(work)
        view = self.box.view
        self._screensaver.wake()
        # A newcomer from a phone need not throw whoever is at the buttons out of their menu.
        if view.revision != before.revision and (
            view.game != before.game or view.roster == before.roster
        ):
            self.panel.home()
        if view.game and self.box.referee.change not in (None, told):
            self._echoes.undone(by="remote")
            spell_out_change(self.panel, view.game)
