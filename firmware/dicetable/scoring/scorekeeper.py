"""Holds the committed state and its view. Nothing is shown before it is on the disk."""

import json
import random
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from dicetable.model.arrangements import last_arrangement, without_stale
from dicetable.model.dates import Calendar, SystemClock
from dicetable.model.errors import RefusedError
from dicetable.model.events import Event, GameRecord, Night
from dicetable.model.people import People
from dicetable.model.plans import remembered, remembering
from dicetable.model.replay import Position, replay, seating
from dicetable.model.state import LOSS, State
from dicetable.model.view import View
from dicetable.scoring.system_clock import read_system_clock
from dicetable.storage.errors import DamagedError, NotSavedError
from dicetable.storage.pictures import Pictures
from dicetable.storage.restore import Staged
from dicetable.storage.store import Store
from dicetable.structs import replace

OWN_PREFERENCES = ("tray", "focus")
"""These preferences describe this box's camera, so a restore leaves them as they are."""


class Scorekeeper:
    """The one writer of a data folder, for one thread at a time.

    The verbs are functions in the modules beside this one. Each works out the next state and hands
    it to `commit`; one that raises a `DicetableError` has changed nothing.
    """

    state: State
    """The state as it was last committed."""
    position: Position | None
    """The game on the table, finished or not."""
    view: View

    def __init__(
        self,
        data: Path,
        *,
        clock: Callable[[], float] = time.monotonic,
        chance: random.Random | None = None,
        system_clock: Callable[[], SystemClock] = read_system_clock,
        store: Store | None = None,
    ) -> None:
        self.data = data
        self.chance = chance or random.SystemRandom()
        self.store = store or Store(data)
        self.pictures = Pictures(data)
        self._clock = clock
        self._system_clock = system_clock
        self.position = None
        self._set_aside: deque[Position] = deque(maxlen=2)
        """The last games to leave the table, so that undo need not replay them."""
        try:
            self._show(self.store.load())
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.pictures.close()
        self.store.close()

    def flush(self) -> None:
        """Waits for the pictures and the backup that are being written behind the play."""
        self.pictures.wait()
        self.store.wait()

    @property
    def notice(self) -> str | None:
        """Tells of damaged or missing data, or that the rules have changed under a game."""
        told = [self.state.loss, self.store.notice]
        if self.state.night and self.state.night.in_play and self.position is None:
            told += ["The unfinished game began under another release's rules, and does not count."]
        return " ".join(filter(None, told)) or None

    def acknowledge_loss(self) -> None:
        """Stops telling of a loss. It does nothing if somebody else was first."""
        if self.state.loss:
            self.commit(self.now().remembering({LOSS: None}))

    def now(self) -> State:
        """Returns the state, with the playing time brought up to this moment."""
        if self.state.paused or not self.view.in_play:
            return self.state
        elapsed = max(0.0, self._clock() - self._shown_at)
        return replace(self.state, seconds=self.state.seconds + elapsed)

    def current_game(self) -> tuple[GameRecord, Position]:
        """Returns the game on the table, or refuses if there is none."""
        if self.state.current is None or self.position is None:
            raise RefusedError("No game is under way. Start one, or play the last one again.")
        return self.state.current, self.position

    def position_of(self, record: GameRecord | None, people: People) -> Position | None:
        return replay(record, people, (self.position, *self._set_aside))

    def calendar(self, state: State) -> Calendar:
        return Calendar(self._system_clock(), state.phone_time)

    def dated(self, state: State) -> State:
        """Returns the state with the latest night's date put right, if the box now knows it."""
        if state.latest is None or state.latest.opening is None:
            return state
        night = self.calendar(state).dated(state.latest, is_open=self.state.night is not None)
        return state if night is state.latest else replace(state, latest=night)

    def commit(
        self,
        state: State,
        event: Event | None = None,
        position: Position | None = None,
        *,
        picture: bytes | None = None,
        earlier: Night | None = None,
    ) -> None:
        """Stores `state` as the next revision, and shows it. `position` saves a replay.

        `earlier` is a night before the latest, whose heading has changed.
        """
        state = without_stale(self.dated(replace(state, revision=state.revision + 1)))
        position = replay(state.current, state.people, (position, self.position, *self._set_aside))
        if state.current and position:
            state = remembering(state, state.current.start, seating(state.current, position))
        if position is None or position.game.result is not None:
            state = replace(state, paused=False)
        self._save(state, event, earlier)
        if picture is not None:
            self.pictures.keep(state.revision, picture)
        self._show(state, position)

    def preference(self, key: str, default: Any = None) -> Any:
        """Returns a stored JSON value, which the caller must not change."""
        stored = self.state.settings.get(f"preference.{key}")
        return default if stored is None else stored

    def remember(self, key: str, value: object) -> None:
        """Stores a JSON value. It is no part of the view, so the revision stays."""
        value = json.loads(json.dumps(value))
        if value != self.preference(key):
            self.save_unseen(self.now().remembering({f"preference.{key}": value}))

    def save_unseen(self, state: State) -> None:
        """Stores a state that differs in nothing that is shown, so the revision stays."""
        self._save(state, None)
        self._show(state, self.position)

    def restore(self, backup: Staged) -> None:
        """Switches to what `Archive.staged` made ready, keeping a copy of what was here."""
        state = self.store.restore(backup, [f"preference.{key}" for key in OWN_PREFERENCES])
        self.pictures.clear()
        self._show(state)

    def _save(self, state: State, event: Event | None, earlier: Night | None = None) -> None:
        try:
            self.store.commit(self.state, state, event, earlier)
        except DamagedError as error:
            mended = self.store.recover()
            if mended.revision != self.state.revision:
                self._show(mended)
            elif self.store.writable:
                self.store.commit(self.state, state, event, earlier)
                return
            raise NotSavedError(f"Not saved. {self.notice}") from error

    def _show(self, state: State, position: Position | None = None) -> None:
        position = position or replay(state.current, state.people)
        self.state, self._shown_at = state, self._clock()
        if self.position and not (position and position.start is self.position.start):
            self._set_aside.appendleft(self.position)
        self.position = position and position.with_pictures(self.pictures.kept)
        self.view = _view_of(state, self.position)


def _view_of(state: State, position: Position | None) -> View:
    people = state.people
    seats = state.current.people if state.current and position else ()
    arranged = last_arrangement(state) is not None
    return View(
        revision=state.revision,
        night=state.night.id if state.night else None,
        currency=state.currency,
        game=position.game if position else None,
        plan=remembered(state, state.settings.get("game")),
        roster=state.people.roster,
        merged=state.people.merged,
        seats=tuple(state.people[person] for person in seats),
        history=position.history if position else (),
        paused=state.paused,
        can_undo=arranged or _can_undo(state, position),
        undo_question=None if arranged else _undo_question(state, position),
        banker=state.latest.banker_present(state.people) if state.latest else None,
        cashed_out=state.night.cashed_out(state.people) if state.night else frozenset(),
        date=state.latest.opened if state.latest else None,
        loss=state.loss,
        payers={who: people[payer] for who, payer in people.payers(people.paid_by.items()).items()},
    )


def _undo_question(state: State, position: Position | None) -> str | None:
    """Returns the question to ask if an undo would make a finished game unfinished."""
    record = state.current
    if not (record and position and record.result) or record.undone().result:
        return None
    if last_arrangement(state):
        return None  # An undo takes that back first.
    winners = [position.game.setup.players[seat] for seat in record.result.winners]
    if len(winners) == 1:
        return f"Take back {winners[0]}'s win?"
    return "Take back the end of the game?"


def _can_undo(state: State, position: Position | None) -> bool:
    """Says whether there is a step to undo. The night's first start is not one."""
    if state.night is None or (state.current and position is None):
        return False
    return len(state.night.records) > 1 or bool(state.night.records[0].steps)
