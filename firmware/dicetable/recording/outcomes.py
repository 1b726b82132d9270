"""What each press did. The table and a replay of it tell that in the same way."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec import Struct

from dicetable.games.values import Move
from dicetable.referee.commands import Command, ThrowCommand
from dicetable.referee.questions import Topic
from dicetable.referee.referee import Listener, Referee
from dicetable.structs import replace

PHONE, HANDS_FREE = "phone", "hands-free"
"""These stand in for a button: a count or an answer from a page, and what hands-free play did."""


class Outcome(Struct, frozen=True):
    at: float
    press: int | None
    """The press's number; None for a hands-free count."""
    button: str
    moves: tuple[Move, ...] = ()
    """The moves that the throw flow made."""
    asked: str | None = None
    """The title of the question that was open afterwards."""

    @property
    def counted(self) -> tuple[str, ...]:
        return tuple(face for move in self.moves for face in move.faces)


class OutcomeListener(Listener):
    """Tells `on_outcome` what each press did, once it no longer waits for the dice."""

    def __init__(
        self, referee: Referee, clock: Callable[[], float], on_outcome: Callable[[Outcome], None]
    ) -> None:
        self._referee, self._clock, self._on_outcome = referee, clock, on_outcome
        self._open: Outcome | None = None
        self._in_press = False

    @contextmanager
    def during_press(self, number: int, button: str) -> Iterator[None]:
        """Credits whatever is counted meanwhile to this press."""
        self.stop_waiting()
        self._open, self._in_press = Outcome(self._clock(), number, button), True
        try:
            yield
        finally:
            self._in_press = False
            self._conclude()

    def stop_waiting(self) -> None:
        """Reports the last press as it stands."""
        outcome, self._open, question = self._open, None, self._referee.view.question
        if outcome:
            self._on_outcome(replace(outcome, asked=question.title if question else None))

    def running(self, command: Command[object]) -> AbstractContextManager[None]:
        return self._noting_moves(counted=isinstance(command, ThrowCommand))

    def watching(self) -> AbstractContextManager[None]:
        return self._noting_moves(counted=True)

    @contextmanager
    def _noting_moves(self, *, counted: bool) -> Iterator[None]:
        """Adds the moves made meanwhile to the outcome, if the throw flow `counted` them."""
        known, asked = len(self._referee.view.history), self._referee.view.question
        try:
            yield
        finally:
            view = self._referee.view
            new = view.history[known:]
            asks_unbidden = view.hands_free and view.question not in (None, asked)
            if counted and (new or asks_unbidden):
                outcome = self._open or Outcome(self._clock(), None, HANDS_FREE)
                self._open = replace(outcome, moves=outcome.moves + tuple(one.move for one in new))
            self._conclude()

    def _conclude(self) -> None:
        question = self._referee.view.question
        if not (self._in_press or (question and question.topic is Topic.WAITING)):
            self.stop_waiting()
