"""Takes down what the camera saw and what the referee was told, as it happens."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Self, TypeVar, cast

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraEvent
from dicetable.camera.shots import Shot
from dicetable.recording import records
from dicetable.recording.commands import write_command
from dicetable.recording.destination import Destination
from dicetable.recording.files import Json, Record
from dicetable.recording.folder import FolderWriter
from dicetable.recording.last_minute import LastMinute
from dicetable.recording.outcomes import PHONE, ObservedReferee, Outcome
from dicetable.recording.records import Opening
from dicetable.referee import commands
from dicetable.referee.commands import Command, SavedMinute
from dicetable.scoring.scorekeeper import Scorekeeper

R = TypeVar("R")


class Recorder:
    """Puts the camera's records and the loop's in one order. No method waits for a disk."""

    def __init__(
        self, data: Path, clock: Callable[[], float], destination: Destination | None = None
    ) -> None:
        self._clock = clock
        self._folder = FolderWriter(destination, data) if destination else None
        self._minute = LastMinute(data)
        self.in_order = RLock()
        """Held while a command is carried out, so that no picture of its effect comes before it."""
        self._table: Opening | None = None
        """As the records so far have left it."""
        self._secret = False
        self._needs_whole = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._minute.close()
        if self._folder:
            self._folder.close()

    def begin_part(self, table: Opening, *, secret: bool) -> None:
        """Nothing before this leads to the table as it is now."""
        with self.in_order:
            self._table, self._secret, self._needs_whole = table, secret, True
            self._minute.forget()
            if self._folder:
                self._folder.begin_part(table)

    def add(self, news: list[Record], table: Opening, *, secret: bool) -> None:
        """`table` is how these leave things. While its dice are `secret`, no picture is kept."""
        with self.in_order:
            for record in news:
                self._keep(record, whole=False)
            self._table, self._secret = table, secret

    def add_shot(self, shot: Shot, behind: Callable[[], int]) -> None:
        with self.in_order:
            self._needs_whole = self._secret or (self._needs_whole and not shot.whole)
            if not self._needs_whole:
                self._keep(records.write_shot(self._clock(), shot, behind()), whole=shot.whole)

    def save_last_minute(self) -> Future[SavedMinute]:
        with self.in_order:
            return self._minute.save(self._clock())

    def last_saved_minute(self) -> Path | None:
        return self._minute.newest()

    def _keep(self, record: Record, *, whole: bool) -> None:
        assert self._table is not None
        self._minute.add(record, self._table, whole=whole)
        if self._folder:
            self._folder.add(record, whole=whole)


class RecordedReferee(ObservedReferee):
    """A referee that hands all that it is told to a recorder."""

    def __init__(
        self,
        keeper: Scorekeeper,
        camera: CameraClient,
        clock: Callable[[], float],
        recorder: Recorder,
    ) -> None:
        super().__init__(keeper, camera, clock, self._note_outcome)
        self._recorder = recorder
        self._presses = count(1)
        self._news: list[Record] = []
        self._sent: list[Json] | None = None
        """The commands of the press that is being dealt with."""
        recorder.begin_part(self._table(), secret=self._is_secret())

    @contextmanager
    def pressing(self, button: str, *, hold: bool = False) -> Iterator[None]:
        """Records a press, with the commands that the panel makes of it meanwhile."""
        self.stop_waiting()
        number, name, self._sent = next(self._presses), f"hold {button}" if hold else button, []
        fields = {"number": number, "button": name, "commands": self._sent}
        self._news.append(Record(self._now(), records.PRESS, fields))
        with self._recorder.in_order:
            try:
                with self.observing(number, name):
                    yield
            finally:
                self._sent = None
                self._hand_over()

    def send(self, command: Command[R]) -> R:
        match command:
            case commands.SaveLastMinute():
                return cast(R, self._recorder.save_last_minute())
            case commands.GetLastMinute():
                return cast(R, self._recorder.last_saved_minute())
            case commands.PressOk() | commands.AnswerQuestion() if self._sent is None:
                with self.pressing(PHONE):
                    return cast(R, self.send(command))
        with self._recorder.in_order:
            return self._record(command)

    def _record(self, command: Command[R]) -> R:
        before, at, place = self.view, self._now(), len(self._news)
        result = super().send(command)
        if isinstance(command, commands.Restore):
            self._recorder.begin_part(self._table(), secret=self._is_secret())
        elif stored := write_command(command, before, self.view):
            if self._sent is None:
                self._news.insert(place, Record(at, records.COMMAND, stored))
            else:
                self._sent.append(stored)
        self._hand_over()
        return result

    def hear(self, event: CameraEvent) -> None:
        known = self.view.camera.fault
        super().hear(event)
        if (fault := self.view.camera.fault) not in (None, known):
            self._news.append(Record(self._now(), records.BLIND, {"fault": fault}))
        self._hand_over()

    def tick(self) -> None:
        super().tick()
        self._hand_over()

    def _note_outcome(self, outcome: Outcome) -> None:
        self._news.append(records.write_outcome(outcome))

    def _hand_over(self) -> None:
        if self._sent is None:
            news, self._news = self._news, []
            self._recorder.add(news, self._table(), secret=self._is_secret())

    def _table(self) -> Opening:
        view = self.view
        state = self._keeper.now()
        return Opening(self._now(), state, view.aiming, view.camera.fault)

    def _is_secret(self) -> bool:
        return self.view.game is not None and self.view.game.hidden
