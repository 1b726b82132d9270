"""Runs the throw flow against the scorekeeper. Nothing else changes the tracker."""

import itertools
import time
from collections.abc import Callable

from dicetable.camera.events import CameraStatus
from dicetable.errors import StaleError
from dicetable.games.game import Game
from dicetable.games.values import RECOUNTS, THROW, Move, Offer
from dicetable.games.words import counted, listed
from dicetable.model.errors import RefusedError
from dicetable.model.view import Entry, View
from dicetable.referee import commands, throw_flow
from dicetable.referee.arms import compare_arms
from dicetable.referee.flow_values import (
    IDLE,
    Candidate,
    Drop,
    Effect,
    Flow,
    NoteMisread,
    Play,
    Redo,
    Settle,
    Situation,
    Trigger,
)
from dicetable.referee.questions import Action, Question, Topic
from dicetable.referee.throws import Arrived, Faces, Throw, Unmoved
from dicetable.referee.tracker import Seen, Tracker
from dicetable.scoring.correction import note_misread
from dicetable.scoring.moves import play_move, resume
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace

Moves = tuple[Entry, ...]

NEXT_DIE_S = 2.5
"""Hands-free play waits this long for the rest of a throw before it says that dice are missing."""


class ThrowCounter:
    """Keeps the tray, the open question and the game in step."""

    def __init__(self, keeper: Scorekeeper, clock: Callable[[], float]) -> None:
        self._keeper, self._clock = keeper, clock
        self._tracker = Tracker()
        self._this_turn: list[Arrived] = []
        """The dice that the camera has counted since the turn began."""
        self._flow = IDLE
        self._known = keeper.view
        """The score as the counter last knew it. `catch_up` deals with any change since."""
        # From the time, so that a page left open across a restart names no question of this run.
        self._question_ids = itertools.count(time.time_ns() // 1_000_000)
        self._moved_at = float("-inf")
        self._undone: list[Entry] = []
        """Throws that can be made again, the next one last."""
        self._landed_at: float | None = None
        """When dice landed that hands-free play has yet to count or ask about."""
        self._just_counted = False
        self._was_secret = False
        """The last tray was reported while the dice were secret, and so was not read."""
        self.hands_free = False
        self.question: Question | None = None
        self.landings = 0
        """How often new dice have come to rest."""

    @property
    def camera(self) -> CameraStatus:
        return self._tracker.status

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def has_backlog(self) -> bool:
        """The throw just counted had been missed, and another is still to come."""
        game = self._keeper.view.game
        return bool(self._just_counted and game and self._throws(game))

    def press(self) -> Moves:
        """Counts the throw in the tray, or asks about it. A paused game only resumes."""
        self._check_in_play()
        if self._keeper.view.paused:
            resume(self._keeper)
            return ()
        return self._press()

    def _press(self) -> Moves:
        self._note_press()
        return self._advance(Trigger.PRESS)

    def _note_press(self) -> None:
        game = self._keeper.view.game
        if game and game.waiting.dice and not self._undone:
            self._tracker.note_press(game)

    def enter(self) -> Moves:
        self._check_in_play()
        return self._advance(Trigger.ENTER)

    def take_offer(self, offer: Offer) -> Moves:
        self._check_in_play()
        return self._go_to(throw_flow.begin_offer(offer))

    def dismiss(self, question: int) -> Moves:
        still_open = self.question and self.question.id == question
        return self._advance(Trigger.DISMISS) if still_open else ()

    def _check_in_play(self) -> None:
        if not self._keeper.view.in_play:
            raise RefusedError("No game is under way, so there is no throw to count.")

    def see(self, status: CameraStatus, *, in_play: bool) -> None:
        """Takes the camera's report. Dice that land while nobody is `in_play` are no throw."""
        if self._tracker.see(status):
            self.landings += 1
            self._undone, self._just_counted = [], False
            if not in_play:
                self._tracker.count_all()
            elif self._was_secret or not self._keeper.view.in_play:
                self._tracker.forget()
            self._advance(Trigger.DICE_LANDED)
            self._landed_at = self._clock() if in_play and self.hands_free else None
        if status.rest:
            game = self._keeper.view.game
            self._was_secret = game is not None and game.hidden
        if self.question and self.question.topic is Topic.WAITING:
            self._note_press()
        self.tick()

    @property
    def wants_time(self) -> bool:
        """Says whether `tick` may have something to do."""
        return self.question is not None or self._landed_at is not None

    def tick(self) -> None:
        if self.question:
            self._advance(Trigger.TICK)
        if self._landed_at is not None:
            self._count_unasked(self._landed_at)

    def _count_unasked(self, landed_at: float) -> None:
        """Hands-free play presses once for each landing, as soon as the press need not wait."""
        game = self._keeper.view.game
        if game is None or self.question or not self.hands_free:
            self._landed_at = None
            return
        at = self._situation(game, pressed=False)
        is_early = throw_flow.lacks_dice(at) and at.now - landed_at < NEXT_DIE_S
        if throw_flow.must_wait(at) or is_early:
            return
        self._landed_at = None
        if at.pending and not isinstance(at.pending.verdict, Unmoved):
            if isinstance(at.pending.verdict, Throw):
                self._note_press()  # If nobody answers, the next throw must not take its place.
            self._go_to(throw_flow.advance(self._flow, Trigger.LOOK, at))

    def settle_tray(self) -> None:
        """Whatever lies in the tray now is nobody's throw."""
        self._tracker.count_all()

    def catch_up(self) -> None:
        """Takes account of whatever has changed the score without the counter's knowledge."""
        before, now = self._known, self._keeper.view
        if before is not now and moved_on(before, now):
            self._game_moved_on(before)
        elif now.paused != before.paused:
            self._open(IDLE)
        self._known = now

    def carry_on(self) -> None:
        """Accepts the score as it is now, and leaves the tray and the open question alone."""
        self._known = self._keeper.view

    def game_started(self, *, tray_counts: bool) -> None:
        self.game_revised()
        (self._tracker.forget if tray_counts else self._tracker.count_all)()

    def game_revised(self, undone: Entry | None = None) -> None:
        """The game is no longer as the flow knew it. `undone` was just taken back."""
        self.carry_on()
        self._open(IDLE)
        self._this_turn = []
        if undone:
            self._tracker.set_aside()
        self._undone = [*self._undone, undone] if undone and undone.faces else []

    def _game_moved_on(self, before: View) -> None:
        """Catches up with a change that the camera had no part in."""
        self.game_revised()
        history = self._keeper.view.history
        if before.game and len(history) > len(before.history):
            self._account_for(history[-1], before.game)

    def _account_for(self, entry: Entry, game: Game) -> None:
        """A move was made without the camera, so the dice that it stands for must not count too."""
        self._moved_at = self._clock()
        if entry.faces:
            self._tracker.count_entered(entry.faces, game)
        elif entry.move.verb in RECOUNTS:
            # The chips on the table already show whatever the dice in the tray did.
            self._tracker.count_all()

    def answer(self, answer: commands.AnswerQuestion) -> Moves:
        question, game = self.question, self._keeper.view.game
        if question is None or game is None or question.id != answer.question:
            raise StaleError("That question has been dealt with. Look, and try again.")
        choice = question.default if answer.choice is None else answer.choice
        if not 0 <= choice < len(question.choices):
            raise RefusedError(f"The choices are numbered 0 to {len(question.choices) - 1}.")
        action = question.choices[choice].action
        faces = question.faces if answer.faces is None else answer.faces
        if action is Action.ACCEPT and (
            len(faces) != len(question.faces) or not set(faces) <= set(game.faces)
        ):
            needed = counted(len(question.faces), "face")
            raise RefusedError(f"Give {needed}, each {listed(game.faces)}.")
        is_plain_ok = choice == question.default and faces == question.faces
        if is_plain_ok and question.is_about_lying_dice and self.camera.state == "moving":
            return self._press()  # It is meant for the dice that are rolling.
        if action is Action.RETRY:
            self._note_press()
        return self._advance(action, choice, faces, by_meaning=answer.by_meaning)

    def _advance(
        self,
        event: Trigger | Action,
        choice: int = 0,
        faces: Faces = (),
        *,
        by_meaning: bool = False,
    ) -> Moves:
        game = self._keeper.view.game
        if game is None or game.result:
            return self._go_to(IDLE)
        situation = replace(
            self._situation(game), choice=choice, faces=faces, by_meaning=by_meaning
        )
        return self._go_to(throw_flow.advance(self._flow, event, situation))

    def _throws(self, game: Game) -> list[Seen]:
        return self._tracker.throws(game, hands_free=self.hands_free)

    def _situation(self, game: Game, *, pressed: bool = True) -> Situation:
        tracker, throws = self._tracker, self._throws(game)

        def candidate(seen: Seen | None) -> Candidate | None:
            return Candidate(seen, tracker.judge(seen, game, pressed=pressed)) if seen else None

        return Situation(
            game=game,
            camera=tracker.status.state,
            present=candidate(tracker.present),
            pending=candidate(throws[0] if throws else None),
            in_hand=tracker.dice_are_in_hand,
            arm=compare_arms(self._this_turn, tracker.thrown(throws[0]) if throws else ()),
            missed=len(throws) > 1,
            undone=self._undone[-1].faces if self._undone else (),
            now=self._clock(),
            moved_at=self._moved_at,
            hands_free=self.hands_free,
        )

    def _go_to(self, flow: Flow) -> Moves:
        if self.question and self.question.topic is Topic.WAITING and flow.effects:
            self._open(IDLE)  # If the disk refuses the move, the next tick must not try again.
        moves = tuple(move for effect in flow.effects for move in self._apply(effect))
        self._open(flow)
        if any(isinstance(each, Settle) and each.then_press for each in flow.effects):
            return self._advance(Trigger.PRESS)
        game = self._keeper.view.game
        if moves and game and game.waiting.ask_at_once and game.waiting.offer:
            self._open(throw_flow.begin_offer(game.waiting.offer))
        return moves

    def _open(self, flow: Flow) -> None:
        if flow.question != self._flow.question or flow.about != self._flow.about:
            self.question = flow.question and replace(flow.question, id=next(self._question_ids))
        self._flow = flow

    def _apply(self, effect: Effect) -> Moves:
        match effect:
            case Play():
                return (self._play(effect),)
            case Redo(faces):
                by_meaning = not self._undone[-1].effect.thrown
                entry = play_move(self._keeper, Move(THROW, faces, by_meaning=by_meaning))
                self.carry_on()
                self._undone.pop()
                if not self._undone:
                    self._tracker.take_up()
                self._moved_at = self._clock()
                return (entry,)
            case Settle(seen):
                self._tracker.count(seen)
            case Drop(seen):
                self._tracker.drop(seen)
            case NoteMisread(picture, read, right):
                note_misread(self._keeper, picture, read, right)
        return ()

    def _play(self, play: Play) -> Entry:
        before, seen = self._keeper.view, play.seen
        if seen is None:
            entry = play_move(self._keeper, play.move)
            self._game_moved_on(before)
            return entry
        entry = play_move(self._keeper, play.move, thrown=play.thrown, picture=seen.picture)
        self.carry_on()
        earlier = self._this_turn if before.game and before.game.waiting.kept else []
        self._this_turn = earlier + self._tracker.thrown(seen)
        self._tracker.count(seen)
        self._just_counted = True
        self._undone, self._moved_at = [], self._clock()
        return entry


def moved_on(before: View, after: View) -> bool:
    """Whether the game on the table differs between the two views."""
    return after.game != before.game or after.history[-1:] != before.history[-1:]
