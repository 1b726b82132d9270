"""What each press did. The table and a replay of it tell that in the same way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec import Struct

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraEvent
from dicetable.games.values import Move
from dicetable.referee.commands import Command, ThrowCommand
from dicetable.referee.questions import Topic
from dicetable.referee.referee import Referee
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace

R = TypeVar("R")

PHONE, HANDS_FREE = "phone", "hands-free"
"""These stand in for a button: a count or an answer from a page, and a count that needed none."""


class Outcome(Struct, frozen=True):
    at: float
    press: int | None
    """The press's number; None for a hands-free count."""
    button: str
    moves: tuple[Move, ...] = ()
    """Those that the throw flow made."""
    asked: str | None = None
    """The title of the question that was open afterwards."""

    @property
    def counted(self) -> tuple[str, ...]:
        return tuple(face for move in self.moves for face in move.faces)


class ObservedReferee(Referee):
    """Tells `on_outcome` of each press, once it no longer waits for the dice."""

    def __init__(
        self,
        keeper: Scorekeeper,
        camera: CameraClient,
        clock: Callable[[], float],
        on_outcome: Callable[[Outcome], None],
    ) -> None:
        super().__init__(keeper, camera, clock)
        self._now, self._on_outcome = clock, on_outcome
        self._open: Outcome | None = None
        self._in_press = False

    @contextmanager
    def observing(self, press: int, button: str) -> Iterator[None]:
        """The commands sent meanwhile are all that one press's."""
        self.stop_waiting()
        self._open, self._in_press = Outcome(self._now(), press, button), True
        try:
            yield
        finally:
            self._in_press = False
            self._conclude()

    def stop_waiting(self) -> None:
        """Tells of the last press as it stands."""
        outcome, self._open, question = self._open, None, self.view.question
        if outcome:
            self._on_outcome(replace(outcome, asked=question.title if question else None))

    def send(self, command: Command[R]) -> R:
        with self._counting(isinstance(command, ThrowCommand)):
            return super().send(command)

    def hear(self, event: CameraEvent) -> None:
        with self._counting():
            super().hear(event)

    def tick(self) -> None:
        with self._counting():
            super().tick()

    @contextmanager
    def _counting(self, in_throw_flow: bool = True) -> Iterator[None]:
        known = len(self.view.history)
        try:
            yield
        finally:
            if in_throw_flow and (new := self.view.history[known:]):
                outcome = self._open or Outcome(self._now(), None, HANDS_FREE)
                self._open = replace(outcome, moves=outcome.moves + tuple(one.move for one in new))
            self._conclude()

    def _conclude(self) -> None:
        question = self.view.question
        if not (self._in_press or (question and question.topic is Topic.WAITING)):
            self.stop_waiting()
