"""The referee: commands and camera events go in, and a view comes out."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

from msgspec.structs import asdict

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraEvent, CameraStatus, Preview, Taught, WifiCode
from dicetable.camera.footage import Footage
from dicetable.camera.virtual_tray import VirtualTray
from dicetable.errors import DicetableError
from dicetable.model.errors import RefusedError
from dicetable.model.replay import refusing
from dicetable.model.view import Change, Entry, View
from dicetable.referee.calibration import Calibration
from dicetable.referee.commands import Command, Mode, SavedMinute, Switch
from dicetable.referee.counter import ThrowCounter, moved_on
from dicetable.referee.teaching import Teacher
from dicetable.referee.view import TableView
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_vision.reading import VisionError

R = TypeVar("R")


class Listener:
    """Hears everything that reaches the referee. This one ignores it; `recording` keeps it.

    Each context manager encloses the referee's work, so it can read the view before and after.
    """

    def pressing(self, button: str, *, hold: bool = False) -> AbstractContextManager[None]:
        """Encloses a press of a button, and so the commands that the panel makes of it."""
        return nullcontext()

    def running(self, command: Command[object]) -> AbstractContextManager[None]:
        """Encloses a command."""
        return nullcontext()

    def watching(self) -> AbstractContextManager[None]:
        """Encloses a report from the camera, or a tick of the clock."""
        return nullcontext()

    def save_last_minute(self) -> Future[SavedMinute]:
        raise RefusedError("Nothing is being recorded here.")

    def last_saved_minute(self) -> Path | None:
        return None

    def footage(self, entry: Entry) -> Footage | None:
        return None


class Referee:
    """Runs commands, for one thread at a time. Other threads reach it through a `Remote`.

    Its parts are public for the commands' sake. Front ends see it only as a `Port`.
    """

    view: TableView

    def __init__(
        self, keeper: Scorekeeper, camera: CameraClient, clock: Callable[[], float]
    ) -> None:
        self.keeper = keeper
        self.counter = ThrowCounter(keeper, clock)
        self.calibration = Calibration(camera, keeper, keeper.data)
        self.teacher = Teacher(camera, self.calibration)
        self.listener = Listener()
        self.night_ended = False
        self._change: tuple[Change, View] | None = None
        """The last undo or correction, and the view that it led to."""
        self._refresh()

    @property
    def last_commit_ms(self) -> float:
        """How long the last change took to store, nearly all of it the disk's sync."""
        return self.keeper.store.last_commit_ms

    def send(self, command: Command[R]) -> R:
        """Carries out the command and returns its result, or raises a `DicetableError`."""
        try:
            with self._updating(self.listener.running(command)), refusing():
                return command.run(self)
        except VisionError as error:
            raise DicetableError(str(error)) from error

    def hear(self, event: CameraEvent) -> None:
        """Takes in what the camera reports. That may count a throw, and so may be refused."""
        with self._updating(self.listener.watching()):
            match event:
                case CameraStatus():
                    self._see(event)
                case Preview() | WifiCode():
                    self.calibration.hear(event)
                case Taught():
                    self.teacher.hear(event)
                    if event.done:
                        self.keeper.store.back_up()  # Until then the set has only one copy.

    def tick(self) -> None:
        """Lets time pass for a press that waits for the dice."""
        if self.counter.wants_time:
            with self._updating(self.listener.watching()):
                self.counter.tick()

    def announce(self, change: Change, *, undone: Entry | None = None) -> Change:
        """Shows an undo or a correction in the view, until the game moves on."""
        self._change = change, self.keeper.view
        self.counter.game_revised(undone)
        return change

    def require_camera(self, mode: Mode) -> None:
        """Refuses a mode that would show secret dice, or spoil one that somebody has begun."""
        view = self.view
        if view.mode not in (None, mode):
            raise RefusedError(f"{view.mode.text} Stop that first.")
        if mode is not Mode.SCANNING and view.game and view.game.hidden:
            raise RefusedError("The dice are secret. Do this after a call, or between games.")

    def show_tray(self, tray: VirtualTray) -> None:
        """Changes what lies under the virtual camera."""
        self.calibration.show(tray)
        # The camera says so too, but a press that is already queued must not come first.
        self._see(CameraStatus("moving"))

    @contextmanager
    def _updating(self, listening: AbstractContextManager[None]) -> Iterator[None]:
        """Makes a new view after the enclosed work, even if it fails, and before the listener."""
        mode = self.view.mode
        with listening:
            try:
                yield
            finally:
                self.counter.catch_up()
                self._refresh()
                if self.view.mode != mode:
                    self.counter.settle_tray()
                    self._refresh()

    def _see(self, status: CameraStatus) -> None:
        view = self.view
        self.counter.see(status, in_play=not (view.paused or view.mode))

    def _refresh(self) -> None:
        keeper, counter, calibration = self.keeper, self.counter, self.calibration
        calibration.follow_game()
        game, chosen = keeper.view.game, keeper.preference(Switch.HANDS_FREE)
        counter.hands_free = bool(chosen and game and game.about.hands_free and game.waiting.dice)
        if self._change and moved_on(self._change[1], keeper.view):
            self._change = None
        self.view = TableView(
            **asdict(keeper.view),
            question=counter.question,
            change=self._change[0] if self._change else None,
            can_redo=counter.can_redo,
            has_backlog=counter.has_backlog,
            hands_free=counter.hands_free,
            landings=counter.landings,
            camera=counter.camera,
            area=tray.area if (tray := calibration.tray) else None,
            scanning=calibration.scanning,
            wifi_code=calibration.wifi_code,
            aiming=calibration.aiming,
            preview=calibration.preview,
            lesson=self.teacher.lesson,
            taught=self.teacher.taught,
            taught_sets=calibration.taught_sets,
            chosen_dice=calibration.chosen_dice,
            switches=frozenset(switch for switch in Switch if keeper.preference(switch)),
            notice=keeper.notice,
            night_ended=self.night_ended and keeper.view.night is None,
        )
