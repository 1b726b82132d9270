"""The application's one door: commands and camera events go in, and a view comes out."""

from collections.abc import Callable
from typing import TypeVar, cast

from msgspec.structs import asdict

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraEvent, CameraStatus, Preview, Taught
from dicetable.errors import DicetableError
from dicetable.model.replay import refusing
from dicetable.model.view import Change, View
from dicetable.referee import commands, verbs
from dicetable.referee.calibration import Calibration
from dicetable.referee.commands import Command, Switch
from dicetable.referee.counter import ThrowCounter
from dicetable.referee.teaching import Teacher
from dicetable.referee.typed_moves import parse_line, parse_own_move
from dicetable.referee.view import TableView
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_vision.reading import VisionError

R = TypeVar("R")

_NAMING_DICE = (commands.CheckPlan, commands.StartGame, commands.PlayAgain)
"""These may name a set that `dicetable teach` stored while the table ran."""


class Referee:
    """For one thread at a time. Other threads reach it through a `Remote`."""

    view: TableView

    def __init__(
        self, keeper: Scorekeeper, camera: CameraClient, clock: Callable[[], float]
    ) -> None:
        self._keeper = keeper
        self._counter = ThrowCounter(keeper, clock)
        self._calibration = Calibration(camera, keeper, keeper.data)
        self._teacher = Teacher(camera, self._calibration)
        self._change: tuple[Change, View] | None = None
        """The last undo or correction, and the view that it led to."""
        self._refresh()

    @property
    def last_commit_ms(self) -> float:
        """How long the last change took to store, nearly all of it the disk's sync."""
        return self._keeper.store.last_commit_ms

    def send(self, command: Command[R]) -> R:
        """Carries out the command and returns its result, or raises a `DicetableError`."""
        try:
            with refusing():
                return cast(R, self._perform(command))
        except VisionError as error:
            raise DicetableError(str(error)) from error
        finally:
            self._refresh()

    def hear(self, event: CameraEvent) -> None:
        """Takes in what the camera reports. That may count a throw, and so may be refused."""
        try:
            match event:
                case CameraStatus():
                    self._see(event)
                case Preview():
                    self._calibration.hear(event)
                case Taught():
                    self._teacher.hear(event)
                    if event.done:
                        self._keeper.store.back_up()  # Until then the set has only one copy.
        finally:
            self._refresh()

    def tick(self) -> None:
        """Lets time pass for a press that waits for the dice."""
        if self._counter.question:
            try:
                self._counter.tick()
            finally:
                self._refresh()

    def _perform(self, command: Command[object]) -> object:
        match command:
            case commands.TypeLine(text):
                return self._score(parse_line(text, self.view))
            case commands.TypeOwnMove(person, text):
                return self._score(parse_own_move(text, person, self.view))
            case commands.ScoringCommand():
                return self._score(command)
            case commands.ThrowCommand():
                return self._counter.perform(command)
            case commands.ShowPicture() | commands.ArrangeTray():
                self._calibration.perform(command)
                # The camera says so too, but a press that is already queued must not come first.
                self._see(CameraStatus("moving"))
            case commands.CameraCommand():
                self._calibration.perform(command)
                if self.view.aiming and not self._calibration.aiming:
                    self._counter.settle_tray()
            case commands.TeachingCommand():
                self._teacher.perform(command)
                self._counter.settle_tray()
        return None

    def _score(self, command: commands.ScoringCommand[object]) -> object:
        before = self._keeper.view
        if isinstance(command, _NAMING_DICE):
            self._calibration.reload_dice()
        result = verbs.perform(command, self._keeper, self._calibration.taught_sets)
        after = self._keeper.view
        if isinstance(command, commands.Restore):
            for replaced in command.backup.preview.dice_replaced or [None]:
                self._calibration.reload_dice(replaced)
        if isinstance(result, Change):
            self._change = result, after
            undone = result.entry if isinstance(command, commands.Undo) else None
            self._counter.game_revised(undone)
        elif isinstance(command, commands.StartGame | commands.PlayAgain):
            laid = isinstance(command, commands.StartGame) and command.tray_counts
            self._counter.game_started(tray_counts=laid)
        elif not isinstance(command, commands.CallTime) and _moved_on(before, after):
            self._counter.game_moved_on(before)
        elif after.paused != before.paused:
            self._counter.close_question()
        return result

    def _see(self, status: CameraStatus) -> None:
        view, game = self.view, self.view.game
        automatic = Switch.HANDS_FREE in view.switches and game and game.about.hands_free
        self._counter.see(
            status,
            in_play=not (view.paused or view.aiming or view.lesson),
            hands_free=bool(automatic and game and game.waiting.dice),
        )

    def _refresh(self) -> None:
        keeper, counter, calibration = self._keeper, self._counter, self._calibration
        calibration.follow_game()
        if self._change and _moved_on(self._change[1], keeper.view):
            self._change = None
        self.view = TableView(
            **asdict(keeper.view),
            question=counter.question,
            change=self._change[0] if self._change else None,
            can_redo=counter.can_redo,
            has_backlog=counter.has_backlog,
            landings=counter.landings,
            camera=counter.camera,
            aimed=calibration.tray is not None,
            aiming=calibration.aiming,
            preview=calibration.preview,
            lesson=self._teacher.lesson,
            taught=self._teacher.taught,
            taught_sets=calibration.taught_sets,
            chosen_dice=calibration.chosen_dice,
            switches=frozenset(switch for switch in Switch if keeper.preference(switch)),
            notice=keeper.notice,
        )


def _moved_on(before: View, after: View) -> bool:
    return after.game != before.game or after.history[-1:] != before.history[-1:]
