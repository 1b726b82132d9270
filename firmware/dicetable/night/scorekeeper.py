"""The scorekeeper: move, commit, view. Nothing is shown before it is on the disk."""

import json
import random
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from dicetable.games import GAMES
from dicetable.games.values import TIME_UP, Move
from dicetable.games.words import alone, listed, split_move
from dicetable.night import correction, leaving, planning, undoing
from dicetable.night.errors import DamagedError, NotSavedError, RefusedError
from dicetable.night.ledger import Ledger
from dicetable.night.money import currency_of, parse_amount
from dicetable.night.people import Person
from dicetable.night.pictures import Pictures
from dicetable.night.position import Position, handovers, refusing, replay
from dicetable.night.records import Abandoned, Event, Record
from dicetable.night.state import State
from dicetable.night.store import Store
from dicetable.night.tally import Tally, tally_of
from dicetable.night.view import Change, Entry, Payment, Plan, View


class Scorekeeper:
    """The one writer of a data folder, for one thread at a time.

    Each method commits before it returns. One that raises a `DicetableError` has changed nothing.
    """

    view: View

    def __init__(
        self,
        data: Path,
        *,
        clock: Callable[[], float] = time.monotonic,
        chance: random.Random | None = None,
    ) -> None:
        self._data = data
        self._clock = clock
        self._chance = chance or random.SystemRandom()
        self._store = Store(data)
        self._pictures = Pictures(data)
        try:
            self._show(self._store.load())
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._pictures.close()
        self._store.close()

    def flush(self) -> None:
        """Waits for the pictures and the backup that are being written behind the play."""
        self._pictures.wait()
        self._store.wait()

    @property
    def notice(self) -> str | None:
        """What is missing, after a damaged journal was set aside or the rules changed."""
        if self._state.night and self._state.night.in_play and self._position is None:
            return "The unfinished game began under another release's rules, and does not count."
        return self._store.notice

    @property
    def last_commit_ms(self) -> float:
        """How long the last transaction took, nearly all of it the disk's sync."""
        return self._store.last_commit_ms

    # Starting and ending

    def check(self, plan: Plan) -> None:
        """Refuses a plan that makes no game. Whether a game is under way does not matter."""
        planning.begin(self._state, plan, self._data, random.Random(0))

    def priced(self, plan: Plan, stake: str) -> Plan:
        """The plan with a typed stake. "£1" also chooses pounds, if the night can still do so."""
        currency = plan.currency or currency_of(stake, self._state.currency)
        currency = planning.in_currency(self._state, currency).currency
        return replace(plan, stake=parse_amount(stake, currency), currency=currency)

    def start(self, plan: Plan) -> None:
        state, started = planning.begin(self._now(), plan, self._data, self._chance)
        if self._in_play and self.view.history:
            raise self._unfinished()
        self._commit(state, started)

    def again(self) -> None:
        """The last plan again, less anybody who has cashed out."""
        if self._in_play:
            raise self._unfinished()
        plan, players = self.view.plan, self.still_here()
        if plan is None:
            raise RefusedError("There is no game to play again. Start one.")
        left, about = [name for name in plan.players if name not in players], GAMES[plan.game].about
        if left and len(players) not in about.players:
            raise RefusedError(
                f"Without {listed(left, 'and')}, too few are left for {about.title}. "
                "Start a game with other players, or end the night."
            )
        self.start(replace(plan, players=players))

    def still_here(self) -> tuple[str, ...]:
        """The last plan's players, less those who have cashed out or left the roster."""
        plan, night = self.view.plan, self._state.night
        accounts = Ledger(night).accounts if night else {}
        gone = {self._state.people.names[who] for who, one in accounts.items() if one.gone}
        here = {person.name for person in self.view.roster} - gone
        return tuple(name for name in plan.players if name in here) if plan else ()

    def abandon(self) -> None:
        """Stakes and rebuys go back, and so does the carry that the game started with."""
        if not self._in_play:
            raise RefusedError("No game is under way, so there is none to abandon.")
        self._commit(replace(self._now(), paused=False).after(Abandoned()), Abandoned())

    def end_night(self) -> None:
        """An unfinished game does not count, and a carried pot goes back."""
        if (night := self._state.night) is None:
            raise RefusedError("No night is open, so there is none to end.")
        self._commit(replace(self._state, latest=replace(night, closed=True), paused=False))
        self._store.back_up(self._state.revision, always=True)

    def last_plan(self, game: str) -> Plan | None:
        return planning.remembered(self._state, game)

    def carry(self, game: str) -> int:
        """The chips left in the pot for the next `game`. While there are any, the stake stays."""
        carry = Ledger(self._state.night).carries.get(game) if self._state.night else None
        return carry.chips if carry else 0

    # Moves

    def play(
        self, move: Move, *, thrown: tuple[str, ...] | None = None, picture: bytes | None = None
    ) -> Entry:
        """`thrown` is what the camera saw newly thrown; `picture` is a JPEG of the reading."""
        state = replace(self._now(), paused=False)
        with refusing():
            position, played = self._table()[1].play(state.revision + 1, move, state.seconds)
        if thrown is not None:
            played = replace(played, effect=replace(played.effect, thrown=tuple(thrown)))
        self._commit(state.after(played), played, position, picture=picture)
        if played.result is not None:
            self._store.back_up(played.id)
        return self.view.history[-1]

    def type(self, text: str) -> Entry | Change | None:
        """A move as people type it, be it the game's or the night's."""
        actions: dict[str, Callable[[], Change | None]] = {
            "undo": self.undo,
            "again": self.again,
            "abandon": self.abandon,
            "end": self.end_night,
        }
        with refusing():
            verb, rest = split_move(text)
            if verb not in actions:
                return self.play(self._table()[1].game.parse(text))
            alone(verb, rest)
        return actions[verb]()

    def undo(self) -> Change:
        if not self.view.can_undo:
            closed = self._state.latest is not None and self._state.latest.closed
            raise RefusedError(f"There is nothing to undo{': the night is closed' * closed}.")
        before, was = self._state, self._position
        state, undone = undoing.undo(self._now())
        self._commit(state, undone)
        return undoing.explain(before, undone, was, self._position)

    def correct(self, entry_id: int, faces: Iterable[str]) -> Change:
        """Gives a throw of the current game its right faces. Later throws stand."""
        record, was = self._table()
        state, faces = self._now(), tuple(faces)
        opening = Position.opening(record.start, state.people)
        event, note = correction.correct(opening, record.moves, entry_id, faces, state.revision + 1)
        self._commit(state.after(event), event)
        old = next(entry for entry in was.history if entry.id == entry_id)
        new = next(entry for entry in self.view.history if entry.id == entry_id)
        if old.picture:
            self._keep_misread(entry_id, old.faces, faces)
        text = f"{new.text}, not {' '.join(old.faces)}. {note}".rstrip()
        return Change(new, text, handovers(was.history, self.view.history))

    def note_misread(self, picture: bytes, read: Iterable[str], right: Iterable[str]) -> None:
        """Keeps a reading that was put right before it was played."""
        self._keep_misread(picture, read, right)

    # Playing time

    @property
    def time_left(self) -> float | None:
        """Seconds, while a time cap is running."""
        cap = self.view.game.time_cap if self.view.game and self._in_play else None
        return None if cap is None else max(0.0, cap - self._now().seconds)

    def tick(self) -> Entry | None:
        return self.play(Move(TIME_UP)) if self.time_left == 0 and not self.view.paused else None

    def pause(self) -> None:
        if not self._in_play:
            raise RefusedError("No game is under way, so there is none to pause.")
        if not self._state.paused:
            self._commit(replace(self._now(), paused=True))

    def resume(self) -> None:
        if self._state.paused:
            self._commit(replace(self._now(), paused=False))

    # People and money

    def add_person(self, name: str | None = None) -> Person:
        """A name that the box knows, in any case, is that person."""
        known = self._state.people
        people, person = known.including(known.stand_in() if name is None else name)
        if people != known:
            self._commit(replace(self._now(), people=people))
        return person

    def rename(self, person_id: int, name: str) -> None:
        self._commit(replace(self._now(), people=self._state.people.renamed(person_id, name)))

    def forget(self, person_id: int) -> None:
        """Takes them off the roster. Their nights keep them."""
        self._commit(replace(self._now(), people=self._state.people.without(person_id)))

    def tally(self) -> Tally | None:
        """The open night's, as `Archive.tally` gives it, but without reading the disk."""
        return tally_of(self._state.night, self._state.people) if self._state.night else None

    def cash_out_preview(self, name: str) -> tuple[Payment, ...]:
        return leaving.cash_out(self._now(), self._position, name)[1]

    def cash_out(self, name: str) -> tuple[Payment, ...]:
        """Whom they pay or are paid by now. They leave any game in progress."""
        state = self._now()
        event, payments = leaving.cash_out(state, self._position, name)
        self._commit(state.after(event), event)
        return payments

    def set_currency(self, code: str) -> None:
        self._commit(planning.in_currency(self._now(), code))

    # The box

    def preference(self, key: str, default: Any = None) -> Any:
        stored = self._state.settings.get(f"preference.{key}")
        return default if stored is None else json.loads(json.dumps(stored))

    def remember(self, key: str, value: object) -> None:
        """Keeps a JSON value. It is no part of the view, so the revision stays."""
        value = json.loads(json.dumps(value))
        if value != self.preference(key):
            state = self._now().remembering({f"preference.{key}": value})
            self._save(state, None)
            self._show(state, self._position)

    def restore(self, backup: bytes | Path) -> None:
        """Replaces every night with the backup's, keeping a copy of what was here."""
        state = self._store.restore(backup, self._state.revision)
        self._pictures.clear()
        self._show(state)

    # Commit, then show

    @property
    def _in_play(self) -> bool:
        return self.view.game is not None and self.view.game.result is None

    def _table(self) -> tuple[Record, Position]:
        if self._state.current is None or self._position is None:
            raise RefusedError("No game is under way. Start one, or play the last one again.")
        return self._state.current, self._position

    def _unfinished(self) -> RefusedError:
        title = self._table()[0].start.title
        return RefusedError(f"A game of {title} is unfinished. Finish or abandon it first.")

    def _now(self) -> State:
        """The state, with the playing time brought up to this moment."""
        if self._state.paused or not self._in_play:
            return self._state
        elapsed = max(0.0, self._clock() - self._shown_at)
        return replace(self._state, seconds=self._state.seconds + elapsed)

    def _keep_misread(
        self, picture: bytes | int, read: Iterable[str], right: Iterable[str]
    ) -> None:
        start = self._state.current.start if self._state.current else None
        dice = {"dice": start.dice, "kind": start.kind} if start else {}
        self._pictures.keep_misread(picture, {**dice, "read": list(read), "right": list(right)})

    def _commit(
        self,
        state: State,
        event: Event | None = None,
        position: Position | None = None,
        *,
        picture: bytes | None = None,
    ) -> None:
        state = replace(state, revision=state.revision + 1)
        position = position or replay(state.current, state.people)
        if position is None or position.game.result is not None:
            state = replace(state, paused=False)
        self._save(state, event)
        if picture is not None:
            self._pictures.keep(state.revision, picture)
        self._show(state, position)

    def _save(self, state: State, event: Event | None) -> None:
        try:
            self._store.commit(self._state, state, event)
        except DamagedError as error:
            self._show(self._store.recover(self._state.revision))
            raise NotSavedError(f"Not saved. {self.notice}") from error

    def _show(self, state: State, position: Position | None = None) -> None:
        position = position or replay(state.current, state.people)
        self._state, self._shown_at = state, self._clock()
        self._position = position = position and position.pictured(self._pictures.kept)
        seats = state.current.start.people if state.current and position else ()
        last_game = state.settings.get("game")
        plan = planning.remembered(state, last_game if last_game in GAMES else None)
        if plan and position:
            plan = replace(plan, players=position.game.setup.players)
        self.view = View(
            revision=state.revision,
            night=state.night.id if state.night else None,
            currency=state.currency,
            game=position.game if position else None,
            plan=plan,
            roster=state.people.roster,
            seats=tuple(state.people[person] for person in seats),
            history=position.history if position else (),
            paused=state.paused,
            can_undo=undoing.can_undo(state, position),
        )
