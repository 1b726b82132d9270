"""Takes down what the camera saw and what the referee was told, as it happens."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Self

from dicetable.camera.footage import Footage
from dicetable.camera.shots import Shot
from dicetable.model.view import Entry
from dicetable.recording import records
from dicetable.recording.commands import write_command
from dicetable.recording.destination import Destination
from dicetable.recording.files import Json, Record
from dicetable.recording.folder import FolderWriter
from dicetable.recording.last_minute import LastMinute
from dicetable.recording.outcomes import PHONE, Outcome, OutcomeListener
from dicetable.recording.records import Opening
from dicetable.recording.sightings import Sightings
from dicetable.referee import commands
from dicetable.referee.commands import Command, SavedMinute
from dicetable.referee.referee import Listener, Referee


class Recorder(Listener):
    """Puts the camera's records and the referee's in one order. No method waits for a disk."""

    _referee: Referee
    _outcomes: OutcomeListener
    _table: Opening
    """The table as the records so far have left it."""

    def __init__(
        self, data: Path, clock: Callable[[], float], destination: Destination | None = None
    ) -> None:
        self._clock = clock
        self._folder = FolderWriter(destination, data) if destination else None
        self._minute = LastMinute(data)
        self._sightings = Sightings()
        self._in_order = RLock()
        """The lock held while a command runs, so that no picture of its effect is recorded before
        it."""
        self._secret = False
        """Whether the dice are secret, so that no picture may be kept."""
        self._needs_whole = True
        self._presses = count(1)
        self._pending: list[Record] = []
        self._sent: list[Json] | None = None
        """The commands of the press that is being dealt with."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._minute.close()
        if self._folder:
            self._folder.close()

    def listen_to(self, referee: Referee) -> None:
        """Starts recording. Call it before the camera opens."""
        self._referee, referee.listener = referee, self
        self._outcomes = OutcomeListener(referee, self._clock, self._note_outcome)
        self._begin_part()

    def add_shot(self, shot: Shot, behind: Callable[[], int]) -> None:
        """Records a picture. The camera's thread calls this."""
        with self._in_order:
            self._needs_whole = self._secret or (self._needs_whole and not shot.whole)
            if not self._needs_whole:
                self._keep(records.write_shot(self._clock(), shot, behind()), whole=shot.whole)

    @contextmanager
    def pressing(self, button: str, *, hold: bool = False) -> Iterator[None]:
        self._outcomes.stop_waiting()
        number, name, self._sent = next(self._presses), f"hold {button}" if hold else button, []
        fields = {"number": number, "button": name, "commands": self._sent}
        self._pending.append(Record(self._clock(), records.PRESS, fields))
        with self._in_order:
            try:
                with self._outcomes.during_press(number, name):
                    yield
            finally:
                self._sent = None
                self._keep_pending()

    @contextmanager
    def running(self, command: Command[object]) -> Iterator[None]:
        is_press = isinstance(command, commands.PressOk | commands.AnswerQuestion)
        from_phone = is_press and self._sent is None
        with self._in_order, self.pressing(PHONE) if from_phone else nullcontext():
            before, at, place = self._referee.view, self._clock(), len(self._pending)
            with self._outcomes.running(command):
                yield
            if isinstance(command, commands.Restore | commands.ReopenNight):
                self._begin_part()  # Each brings in games that a replay would not have.
            elif stored := write_command(command, before, self._referee.view):
                if self._sent is None:
                    self._pending.insert(place, Record(at, records.COMMAND, stored))
                else:
                    self._sent.append(stored)
            self._keep_pending()

    @contextmanager
    def watching(self) -> Iterator[None]:
        known = self._referee.view.camera.fault
        with self._outcomes.watching():
            yield
        if (fault := self._referee.view.camera.fault) not in (None, known):
            self._pending.append(Record(self._clock(), records.BLIND, {"fault": fault}))
        self._keep_pending()

    def save_last_minute(self) -> Future[SavedMinute]:
        with self._in_order:
            return self._minute.save(self._clock())

    def last_saved_minute(self) -> Path | None:
        return self._minute.newest()

    def footage(self, entry: Entry) -> Footage | None:
        with self._in_order:
            if (seen := self._sightings.of(entry.id, entry.faces)) is None:
                return None
            shots = seen.shots_among(self._minute.newest_first())
            tray = self._referee.calibration.tray
            return Footage(shots, seen.boxes, tray, self._sightings.boxes) if shots else None

    def _begin_part(self) -> None:
        """Starts afresh, since nothing recorded so far leads to the table as it is now."""
        with self._in_order:
            self._note_table()
            self._needs_whole = True
            self._minute.forget()
            if self._folder:
                self._folder.begin_part(self._table)

    def _note_outcome(self, outcome: Outcome) -> None:
        self._pending.append(records.write_outcome(outcome))

    def _keep_pending(self) -> None:
        """Stores the referee's records, unless a press may still add commands to its own."""
        if self._sent is None:
            with self._in_order:
                pending, self._pending = self._pending, []
                for record in pending:
                    self._keep(record, whole=False)
                self._note_table()
                self._sightings.follow(self._referee.view, self._clock())

    def _note_table(self) -> None:
        view, state = self._referee.view, self._referee.keeper.now()
        self._table = Opening(self._clock(), state, view.aiming, view.camera.fault)
        self._secret = view.game is not None and view.game.hidden

    def _keep(self, record: Record, *, whole: bool) -> None:
        self._minute.add(record, self._table, whole=whole)
        if self._folder:
            self._folder.add(record, whole=whole)
