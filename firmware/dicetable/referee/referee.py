"""Keeps the scorekeeper and the tracker in step, whoever makes the move."""

from collections.abc import Callable
from typing import TypeVar

from dicetable.games.values import FIX, THROW, Move
from dicetable.model.view import Change, Entry, View
from dicetable.referee.tracker import Seen, Tracker
from dicetable.scoring.moves import play_move
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_hardware.signals import Signals

T = TypeVar("T")


class Referee:
    def __init__(self, keeper: Scorekeeper, signals: Signals, clock: Callable[[], float]) -> None:
        self.keeper = keeper
        last = _last(keeper.view)
        self.tracker = Tracker(last.faces if last else ())
        self._signals = signals
        self._clock = clock
        self.moved_at = float("-inf")
        """When the game last moved on."""
        self.change: Change | None = None
        """The undo or correction that was the last thing to happen."""
        self.undone: list[tuple[str, ...]] = []
        """Throws that can be made again, the next one last."""

    def count(self, faces: tuple[str, ...], seen: Seen, thrown: tuple[str, ...]) -> None:
        """Makes a throw that the camera saw."""
        before = self.keeper.view
        play_move(self.keeper, Move(THROW, faces), thrown=thrown, picture=seen.picture)
        self.tracker.count(seen)
        self._moved(before)

    def redo(self, faces: tuple[str, ...]) -> None:
        """Makes an undone throw again. Dice that have landed since are still to be counted."""
        before, later = self.keeper.view, self.undone[:-1]
        play_move(self.keeper, Move(THROW, faces))
        self._moved(before)
        self.undone = later

    def do(self, work: Callable[[Scorekeeper], T]) -> T:
        """Anything else that the scorekeeper does."""
        before = self.keeper.view
        outcome = work(self.keeper)
        view = self.keeper.view
        if isinstance(outcome, Change):
            self._changed(outcome, before)
        elif view.game != before.game or _last(view) != _last(before):
            self._account_for_the_tray(before)
            self._moved(before)
        return outcome

    def _account_for_the_tray(self, before: View) -> None:
        view = self.keeper.view
        entry = _last(view)
        if entry is None:
            self.tracker.forget()
        elif before.game and len(view.history) > len(before.history):
            if entry.faces:
                self.tracker.count_unseen(entry.faces, before.game)
            elif entry.move.verb == FIX:
                # The chips on the table already show whatever the dice in the tray did.
                self.tracker.count_all()

    def _changed(self, change: Change, before: View) -> None:
        self.change = change
        if change.entry and change.entry.faces and change.entry == _last(before):
            self.undone.append(change.entry.faces)
        else:
            self.undone = []

    def _moved(self, before: View) -> None:
        self.change, self.undone, self.moved_at = None, [], self._clock()
        view = self.keeper.view
        if view.game and len(view.history) > len(before.history):
            self._signals.mark("won" if view.game.result else "counted")


def _last(view: View) -> Entry | None:
    return view.history[-1] if view.history else None
