"""The one loop that owns the state. Other threads only put events on its queue."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from dicetable.errors import DicetableError
from dicetable.eye.messages import EyeEvent, Preview, Sight, Taught
from dicetable.night.scorekeeper import Scorekeeper
from dicetable.panel.box import MUTED, Box
from dicetable.panel.fitting import Aiming
from dicetable.panel.menu import MainMenu, home
from dicetable.panel.playing import spell_out_change
from dicetable.panel.stack import Panel
from dicetable.table.remote import Snapshot, StaleError
from dicetable.table.screensaver import Screensaver
from dicetable_hardware.buttons import Press
from dicetable_vision.reading import VisionError

TICK_S = 0.5
"""The longest that the loop sleeps: it also keeps the time cap and the display's idle time."""
SAME_UNDO_S = 1.0
"""Back, this soon after a phone's undo, is somebody undoing the same mistake."""
RETRY_TIME_UP_S = 30.0
"""After the disk has refused to record that time is up."""


@dataclass(frozen=True)
class Request:
    work: Callable[[], object]
    if_revision: int | None = None
    answer: Future[Snapshot] = field(default_factory=Future)


Event = Press | EyeEvent | Request | None
"""None asks only for a new frame."""


class Table:
    """A `Remote`, for other threads; `step` is for the thread that owns it."""

    def __init__(self, box: Box, events: SimpleQueue[Event]) -> None:
        self.box = box
        self.panel = Panel(box, home=home, menu=MainMenu)
        self._events = events
        self._screensaver = Screensaver(box.devices.display, box.clock)
        self._listeners: list[Callable[[Snapshot], None]] = []
        self._unanswered: list[Future[Snapshot]] = []
        self._waiting_for_dice: list[Future[Snapshot]] = []
        self._undone_remotely_at = self._time_up_refused_at = float("-inf")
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

    def publish(self) -> None:
        self.box.camera.follow()
        self.box.devices.signals.muted = bool(self.box.keeper.preference(MUTED))
        snapshot = self._look()
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            for listener in self._listeners:
                listener(snapshot)
        if not self.panel.top.busy:
            self._unanswered += self._waiting_for_dice
            self._waiting_for_dice.clear()
        while self._unanswered:
            self._unanswered.pop(0).set_result(self.snapshot)

    def _look(self) -> Snapshot:
        canvas, box = self.panel.frame(), self.box
        box.devices.display.show(canvas.image)
        return Snapshot(
            view=box.view,
            screen=tuple(canvas.words),
            image=canvas.image,
            sight=box.lookout.sight,
            preview=box.camera.preview,
            taught=box.camera.taught,
            secret=canvas.secret,
        )

    def _handle(self, event: Event) -> None:
        match event:
            case Press():
                if not self._is_echo(event):
                    self._press(event.button, event.hold)
            case Sight():
                self._see(event)
            case Preview():
                self.box.camera.preview = event
            case Taught():
                self.box.camera.hear(event)
            case Request():
                self._serve(event)

    def _is_echo(self, press: Press) -> bool:
        """Whether a finger has come down again, or too, before its owner could see the outcome."""
        now = self.box.clock()
        if press.button == "back":
            return now - self._undone_remotely_at < SAME_UNDO_S
        return press.button == "ok" and not press.hold and now < self.panel.deaf_until

    def _press(self, button: str, hold: bool) -> None:
        if not self._screensaver.wake():
            self.panel.deaf_until = float("-inf")
            self.panel.top.press(button, hold)

    def _see(self, sight: Sight) -> None:
        lookout, game = self.box.lookout, self.box.view.game
        if not lookout.see(sight):
            return
        self._screensaver.wake()
        if game is None or game.result or self.box.view.paused:
            lookout.forget()
        self.box.croupier.undone = []
        self.panel.top.dice_landed()

    def _serve(self, request: Request) -> None:
        if not request.answer.set_running_or_notify_cancel():
            return
        try:
            if request.if_revision not in (None, self.box.view.revision):
                raise StaleError("The table has moved on. Look, and try again.")
            waits = request.work() is True
        except VisionError as refusal:
            request.answer.set_exception(DicetableError(str(refusal)))
        except Exception as error:
            request.answer.set_exception(error)
            if not isinstance(error, DicetableError):
                raise
        else:
            (self._waiting_for_dice if waits else self._unanswered).append(request.answer)

    def _keep_time(self) -> None:
        self._screensaver.tick()
        now = self.box.clock()
        if self.box.keeper.time_left == 0 and now - self._time_up_refused_at > RETRY_TIME_UP_S:
            self._time_up_refused_at = now
            self.box.croupier.do(Scorekeeper.tick)
            self._time_up_refused_at = float("-inf")

    # What other threads may call

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        self._listeners = [*self._listeners, listener]

    def change(
        self, work: Callable[[Scorekeeper], object], *, if_revision: int | None = None
    ) -> Future[Snapshot]:
        return self._ask(lambda: self._change(work), if_revision)

    def press(
        self, button: str, *, hold: bool = False, if_revision: int | None = None
    ) -> Future[Snapshot]:
        def press() -> bool:
            with self.panel.guard():
                self._press(button, hold)
            return True

        return self._ask(press, if_revision)

    def show(self, picture: bytes, *, if_revision: int | None = None) -> Future[Snapshot]:
        def show() -> None:
            self.box.camera.eye.show(picture)
            # The eye says so too, but a press that is already queued must not get there first.
            self.box.lookout.see(Sight("moving"))

        return self._ask(show, if_revision)

    def learn(self, face: str) -> Future[Snapshot]:
        return self._ask(lambda: self.box.camera.learn(face))

    def finish_teaching(self, name: str, like: str) -> Future[Snapshot]:
        return self._ask(lambda: self.box.camera.finish_teaching(name, like))

    def cancel_teaching(self) -> Future[Snapshot]:
        return self._ask(self.box.camera.cancel_teaching)

    def aim(self, on: bool) -> Future[Snapshot]:
        def aim() -> None:
            self._screensaver.wake()
            if on != isinstance(self.panel.top, Aiming):
                self.panel.open(Aiming(self.panel)) if on else self.panel.close()

        return self._ask(aim)

    def _ask(self, work: Callable[[], object], if_revision: int | None = None) -> Future[Snapshot]:
        request = Request(work, if_revision)
        self._events.put(request)
        return request.answer

    def _change(self, work: Callable[[Scorekeeper], object]) -> None:
        before, told = self.box.view, self.box.croupier.change
        self.box.croupier.do(work)
        view = self.box.view
        self._screensaver.wake()
        # A newcomer from a phone need not throw whoever is at the buttons out of their menu.
        if view.revision != before.revision and (
            view.game != before.game or view.roster == before.roster
        ):
            self.panel.home()
        if view.game and self.box.croupier.change not in (None, told):
            self._undone_remotely_at = self.box.clock()
            spell_out_change(self.panel, view.game)
