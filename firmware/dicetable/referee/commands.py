"""Everything that a person can ask of the table. The panel, routes and terminal all send these.

A command is declared once, with its fields, its `run`, and the `tag` under which a recording stores
it. Tags and the field names of tagged commands are a stored format, so they never change. A command
has no tag if a replay can do without it.
"""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Future
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct, field

from dicetable.camera.footage import Footage
from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games import GAMES
from dicetable.games.values import SEATS, Move, Offer
from dicetable.model.names import read_names
from dicetable.model.people import Person
from dicetable.model.view import Added, CashOutResult, Change, Entry, FinishedGame, Plan
from dicetable.scoring import (
    arranging,
    cash_out,
    correction,
    moves,
    new_game,
    night,
    roster,
    undo,
    winners,
)
from dicetable.storage.restore import Staged

if TYPE_CHECKING:
    from dicetable.referee.referee import Referee

R_co = TypeVar("R_co", covariant=True)


class Command(Struct, Generic[R_co], frozen=True):
    """A `Command[R]` gives an `R`, or is refused with a `DicetableError` and changes nothing."""

    def run(self, referee: Referee) -> R_co:
        """Carries the command out. Only `Referee.send` calls this."""
        raise NotImplementedError


# Counting throws


class ThrowCommand(Command[tuple[Entry, ...]], frozen=True):
    """Drives the throw flow, and gives the moves that it made. It may wait for the dice."""


class PressOk(ThrowCommand, frozen=True, tag="count"):
    """Does what OK does in a game: counts the throw in the tray, or asks what it must know."""

    def run(self, referee: Referee) -> tuple[Entry, ...]:
        return referee.counter.press()


class EnterThrow(ThrowCommand, frozen=True, tag="enter"):
    """Asks for the faces of a throw that the camera is not to read."""

    def run(self, referee: Referee) -> tuple[Entry, ...]:
        return referee.counter.enter()


class TakeOffer(ThrowCommand, frozen=True, tag="offer"):
    """Makes a move that the game offers, after asking each of its questions."""

    offer: Offer

    def run(self, referee: Referee) -> tuple[Entry, ...]:
        return referee.counter.take_offer(self.offer)


class AnswerQuestion(ThrowCommand, frozen=True, tag="answer"):
    """Answers the open question. It is refused with `StaleError` unless `question` is its id."""

    question: int
    choice: int | None = None
    """A place in the question's choices; None is its default."""
    faces: tuple[str, ...] | None = None
    """The faces to use in place of the question's own, if it is about faces."""
    by_meaning: bool = False
    """Whether `faces` were entered by meaning ("left" for a pip die), hiding the real faces."""

    def run(self, referee: Referee) -> tuple[Entry, ...]:
        return referee.counter.answer(self)


class DismissQuestion(ThrowCommand, frozen=True, tag="dismiss"):
    """Leaves a question unanswered, if it is still open."""

    question: int

    def run(self, referee: Referee) -> tuple[Entry, ...]:
        return referee.counter.dismiss(self.question)


# Moves


class PlayMove(Command[Entry], frozen=True, tag="move"):
    move: Move

    def run(self, referee: Referee) -> Entry:
        return moves.play_move(referee.keeper, self.move)


class Join(Command[Entry], frozen=True, tag="join"):
    """Seats a latecomer in the game under way."""

    name: str | None = None
    """The latecomer's name, or None for a stand-in."""
    right_of: int | None = None
    """The seat on whose right they sit, from `Game.join_seats`; None is whoever is to play."""

    def run(self, referee: Referee) -> Entry:
        return moves.join(referee.keeper, self.name, self.right_of)


class Holding(Command[Entry], frozen=True, tag="holding"):
    """Says who still has chips. Everybody else has none, and the rest are in the pot."""

    holders: tuple[tuple[int, int], ...]
    """Each holder's seat and chips. The first of them throws next."""

    def run(self, referee: Referee) -> Entry:
        game = referee.keeper.current_game()[1].game
        return moves.play_move(referee.keeper, game.holding(self.holders))


class Reseat(Command[Entry], frozen=True, tag="seats"):
    """Puts the seats of the game under way in another order."""

    order: tuple[int, ...]
    """The seats that are in the game, clockwise."""

    def run(self, referee: Referee) -> Entry:
        return moves.play_move(referee.keeper, Move(SEATS, numbers=self.order))


class Undo(Command[Change], frozen=True, tag="undo"):
    def run(self, referee: Referee) -> Change:
        change = undo.undo(referee.keeper)
        return referee.announce(change, undone=change.entry)


class Correct(Command[Change], frozen=True, tag="correct"):
    """Gives an earlier throw of this game its right faces."""

    entry: int
    faces: tuple[str, ...]

    def run(self, referee: Referee) -> Change:
        return referee.announce(correction.correct(referee.keeper, self.entry, self.faces))


class GetFinishedGames(Command[tuple[FinishedGame, ...]], frozen=True):
    """Gives tonight's finished games, the latest first."""

    def run(self, referee: Referee) -> tuple[FinishedGame, ...]:
        return winners.finished_games(referee.keeper)


class CorrectWinner(Command[Change], frozen=True, tag="winner"):
    """Gives one of tonight's finished games to somebody else."""

    person: int
    game: int | None = None
    """The game's number from `GetFinishedGames`; None is the latest."""
    lost: bool = False
    """Says that `person` is the game's one loser."""

    def run(self, referee: Referee) -> Change:
        change = winners.correct_winner(referee.keeper, self.person, self.game, lost=self.lost)
        return referee.announce(change)


class Pause(Command[None], frozen=True, tag="pause"):
    on: bool

    def run(self, referee: Referee) -> None:
        (moves.pause if self.on else moves.resume)(referee.keeper)


class CallTime(Command[Entry | None], frozen=True, tag="time-up"):
    """Tells the game that its time is up, if it is."""

    def run(self, referee: Referee) -> Entry | None:
        entry = moves.call_time(referee.keeper)
        referee.counter.carry_on()  # The throw that is due is still the same one.
        return entry


class GetTimeLeft(Command[float | None], frozen=True):
    """Gives the seconds that remain under a time cap."""

    def run(self, referee: Referee) -> float | None:
        return moves.time_left(referee.keeper)


# Games and nights


class CheckPlan(Command[Plan], frozen=True):
    """Refuses a plan that makes no game. Gives it back with `stake`, as typed, worked in."""

    plan: Plan
    stake: str | None = None

    def run(self, referee: Referee) -> Plan:
        plan = new_game.priced(referee.keeper, self.plan, self.stake)
        new_game.check_plan(referee.keeper, plan, taught=_taught_sets(referee))
        return plan


class StartGame(Command[None], frozen=True, tag="start"):
    plan: Plan
    stake: str | None = None
    """The stake as typed, which replaces the plan's."""
    abandon: bool = False
    """Gives up an unfinished game first."""
    tray_counts: bool = False
    """The dice in the tray were laid there as the first throw, as a script may do."""

    def run(self, referee: Referee) -> None:
        keeper, taught = referee.keeper, _taught_sets(referee)
        plan = new_game.priced(keeper, self.plan, self.stake)
        if self.abandon and keeper.view.in_play and keeper.view.history:
            new_game.check_plan(keeper, plan, taught=taught)
            new_game.abandon(keeper)
        new_game.start_game(keeper, plan, taught=taught)
        referee.calibration.aim(False)
        referee.counter.game_started(tray_counts=self.tray_counts)


class PlayAgain(Command[None], frozen=True, tag="start"):
    def run(self, referee: Referee) -> None:
        taught, renamed = _taught_sets(referee), referee.calibration.with_renamed_dice
        new_game.play_again(referee.keeper, taught=taught, update=renamed)
        referee.counter.game_started(tray_counts=False)


def _taught_sets(referee: Referee) -> Mapping[str, str]:
    """Reads the list afresh, since `dicetable teach` may have stored a set while the table ran."""
    referee.calibration.reload_dice()
    return referee.calibration.taught_sets


class Abandon(Command[None], frozen=True, tag="abandon"):
    def run(self, referee: Referee) -> None:
        new_game.abandon(referee.keeper)


class EndNight(Command[None], frozen=True, tag="end-night"):
    def run(self, referee: Referee) -> None:
        night.end_night(referee.keeper)
        referee.night_ended = True


class ReopenNight(Command[None], frozen=True):
    """Takes back the end of the last night. A recording goes on from it in a new part."""

    def run(self, referee: Referee) -> None:
        night.reopen_night(referee.keeper)


class Plans(Struct, frozen=True):
    by_game: Mapping[str, Plan]
    """How each game was last set up."""
    still_here: tuple[str, ...]
    """The last game's players, less those who have gone."""


class GetPlans(Command[Plans], frozen=True):
    def run(self, referee: Referee) -> Plans:
        keeper, renamed = referee.keeper, referee.calibration.with_renamed_dice
        last = filter(None, (new_game.last_plan(keeper, game) for game in GAMES))
        plans = {plan.game: renamed(plan) for plan in last}
        return Plans(plans, keeper.view.plan.players if keeper.view.plan else ())


# People and money


class AddPerson(Command[Added], frozen=True, tag="add-person"):
    name: str | None = None
    """The person's name, or None for a stand-in."""

    def run(self, referee: Referee) -> Added:
        return roster.add_person(referee.keeper, self.name)


class AddPeople(Command[tuple[Added, ...]], frozen=True, tag="add-people"):
    """Puts everybody in a pasted list on the roster, and gives them in its order."""

    text: str = field(name="list")

    def run(self, referee: Referee) -> tuple[Added, ...]:
        return roster.add_people(referee.keeper, read_names(self.text))


class RenamePerson(Command[Person], frozen=True, tag="rename"):
    """Gives who they now are. A taken name raises `NameTakenError`, which may suggest a merge."""

    person: int
    name: str

    def run(self, referee: Referee) -> Person:
        return roster.rename_person(referee.keeper, self.person, self.name)


class MergePeople(Command[Person], frozen=True, tag="merge"):
    """Makes `person` one with `into` in every night. It cannot be undone, so ask first."""

    person: int
    into: int

    def run(self, referee: Referee) -> Person:
        return roster.merge_people(referee.keeper, self.person, self.into)


class ForgetPerson(Command[None], frozen=True, tag="forget"):
    person: int

    def run(self, referee: Referee) -> None:
        roster.forget_person(referee.keeper, self.person)


class CashOut(Command[CashOutResult], frozen=True, tag="cash-out"):
    name: str
    preview: bool = False
    """Gives the same result, and changes nothing."""

    def run(self, referee: Referee) -> CashOutResult:
        settle = cash_out.preview_cash_out if self.preview else cash_out.cash_out
        return settle(referee.keeper, self.name)


class SetCurrency(Command[None], frozen=True, tag="currency"):
    code: str

    def run(self, referee: Referee) -> None:
        night.set_currency(referee.keeper, self.code)


class SetBanker(Command[None], frozen=True, tag="banker"):
    person: int | None
    """The banker, or None if people pay each other directly."""
    night: int | None = None
    """None is the open night, or else the last."""

    def run(self, referee: Referee) -> None:
        night.set_banker(referee.keeper, self.person, self.night)


class SetPayer(Command[str], frozen=True, tag="household"):
    """Has one person pay for the members of a household. With no payer, they pay alone."""

    members: tuple[int, ...]
    payer: int | None

    def run(self, referee: Referee) -> str:
        return arranging.set_payer(referee.keeper, self.members, self.payer)


class TickPayment(Command[str], frozen=True, tag="tick"):
    """Ticks a payment of the tally as made, or takes its tick off."""

    payer: str
    payee: str
    amount: str | None = None
    """The amount as it was shown or typed. The tick is refused if the payment is now another."""
    made: bool = True
    night: int | None = None

    def run(self, referee: Referee) -> str:
        who = self.payer, self.payee, self.amount
        return arranging.tick_payment(referee.keeper, *who, made=self.made, night=self.night)


class SetGroup(Command[str], frozen=True, tag="group"):
    """Files a night, by default the latest, under a group or under none."""

    name: str | None
    night: int | None = None

    def run(self, referee: Referee) -> str:
        return arranging.set_group(referee.keeper, self.name, self.night)


class SetDate(Command[None], frozen=True):
    day: date
    night: int | None = None
    """None is the open night, or else the last."""

    def run(self, referee: Referee) -> None:
        night.set_date(referee.keeper, self.day, self.night)


class GiveTime(Command[None], frozen=True):
    """Takes the time from the host's phone. The revision rises only if a night's date changes."""

    now: float
    """The time, in seconds since 1970."""
    minutes_east: int
    """The phone's offset from UTC."""

    def run(self, referee: Referee) -> None:
        night.give_time(referee.keeper, self.now, self.minutes_east)


# The data folder


class Switch(StrEnum):
    """A preference that is on or off. The values are stored."""

    MUTED = "muted"
    HANDS_FREE = "hands-free"
    GUESTS = "guests"
    """Guests may enter their own throws."""
    NO_CHANCES = "no-chances"
    """The television does not show each player's chance of winning."""
    WALKED_THROUGH = "walked-through"


class SetSwitch(Command[None], frozen=True, tag="switch"):
    switch: Switch = field(name="name")
    on: bool

    def run(self, referee: Referee) -> None:
        referee.keeper.remember(self.switch, self.on)


class Restore(Command[None], frozen=True):
    """Does the quick half of a restore. `Archive.staged` is the slow half, for another thread."""

    backup: Staged

    def run(self, referee: Referee) -> None:
        referee.keeper.restore(self.backup)
        referee.night_ended = False
        for replaced in self.backup.preview.dice_replaced or [None]:
            referee.calibration.reload_dice(replaced)


class AcknowledgeLoss(Command[None], frozen=True):
    """Says that people know of the moves that a damaged card lost, so the box stops telling."""

    def run(self, referee: Referee) -> None:
        referee.keeper.acknowledge_loss()


class FinishWriting(Command[None], frozen=True):
    """Waits for whatever is being written behind the play, before the power goes."""

    def run(self, referee: Referee) -> None:
        referee.keeper.flush()


class SavedMinute(Struct, frozen=True):
    path: Path
    seconds: float
    size: int
    """The file's size in bytes."""


class SaveLastMinute(Command[Future[SavedMinute]], frozen=True):
    """Keeps what the camera has just seen and what was pressed, to be replayed after a miscount.

    It is written on another thread. If that fails, the future's exception is a `DicetableError`.
    """

    def run(self, referee: Referee) -> Future[SavedMinute]:
        return referee.listener.save_last_minute()


class GetLastMinute(Command[Path | None], frozen=True):
    """Gives the zip file that was saved last."""

    def run(self, referee: Referee) -> Path | None:
        return referee.listener.last_saved_minute()


class GetFootage(Command[Footage | None], frozen=True):
    """Gives the pictures of a throw of this game, while the last minute holds them."""

    entry_id: int

    def run(self, referee: Referee) -> Footage | None:
        view = referee.view
        entry = next((one for one in reversed(view.history) if one.id == self.entry_id), None)
        if entry is None or view.game is None or view.game.about.secret:
            return None
        return referee.listener.footage(entry)


# The camera


class Mode(StrEnum):
    """Names what the camera is doing instead of following play."""

    AIMING = "aiming"
    LESSON = "lesson"
    SCANNING = "scanning"

    @property
    def text(self) -> str:
        return {
            Mode.AIMING: "Play waits while the camera is being aimed.",
            Mode.LESSON: "Play waits while the box is being taught dice.",
            Mode.SCANNING: "Play waits while the box looks for a Wi-Fi code.",
        }[self]


class Aim(Command[None], frozen=True, tag="aim"):
    """Starts aiming, or stops without keeping the aim."""

    on: bool

    def run(self, referee: Referee) -> None:
        if self.on:
            referee.require_camera(Mode.AIMING)
        referee.calibration.aim(self.on)


class ScanWifiCode(Command[None], frozen=True):
    """Starts or stops looking for a Wi-Fi network's QR code. The view shows what is found."""

    on: bool

    def run(self, referee: Referee) -> None:
        if self.on:
            referee.require_camera(Mode.SCANNING)
        referee.calibration.scan(self.on)


class KeepAim(Command[None], frozen=True, tag="keep-aim"):
    """Stores the tray and focus of the latest preview, and stops aiming."""

    def run(self, referee: Referee) -> None:
        referee.calibration.keep_aim()


class ChooseDice(Command[None], frozen=True, tag="choose-dice"):
    """Has dice of this kind read as a taught set, or with the kind's own name, as they come."""

    kind: str
    name: str

    def run(self, referee: Referee) -> None:
        referee.calibration.choose_dice(self.kind, self.name)


class RenameDice(Command[None], frozen=True, tag="rename-dice"):
    """Renames a taught set."""

    name: str
    new_name: str = field(name="to")

    def run(self, referee: Referee) -> None:
        referee.calibration.rename_dice(self.name, self.new_name)


class RemoveDice(Command[None], frozen=True, tag="remove-dice"):
    """Forgets a taught set."""

    name: str

    def run(self, referee: Referee) -> None:
        referee.calibration.remove_dice(self.name)


class ShowPicture(Command[None], frozen=True, tag="change-tray"):
    """Puts a picture under the virtual camera. Check it first with `uploads.small_jpeg`."""

    picture: bytes

    def run(self, referee: Referee) -> None:
        referee.show_tray(VirtualTray(photo=self.picture))


class ArrangeTray(Command[None], frozen=True, tag="change-tray"):
    """Has the virtual camera see its tray become this one, by throws, slides and lifts."""

    tray: VirtualTray
    until_seen: bool = False
    """A `Remote` answers only once the camera has seen it, so the next change cannot hide it."""

    def run(self, referee: Referee) -> None:
        referee.show_tray(self.tray)


# Teaching the reader a set of dice. The outcome shows in the view, and the dice shown are no throw.


class StartLesson(Command[None], frozen=True, tag="lesson"):
    """Starts a lesson that asks for each face of this kind of dice in turn."""

    kind: str
    optional_faces: bool = True
    """Whether to ask also for the faces that only some sets have, such as the wild one."""

    def run(self, referee: Referee) -> None:
        referee.require_camera(Mode.LESSON)
        referee.teacher.start(self.kind, optional_faces=self.optional_faces)


class LearnFace(Command[None], frozen=True, tag="learn"):
    """Takes the dice in the tray as examples of a face, by default the one asked for."""

    face: str | None = None

    def run(self, referee: Referee) -> None:
        referee.require_camera(Mode.LESSON)
        referee.teacher.learn(self.face)


class SkipFace(Command[None], frozen=True, tag="skip-face"):
    """Says that these dice do not have the face that is asked for."""

    def run(self, referee: Referee) -> None:
        referee.teacher.skip_face()


class FinishLesson(Command[None], frozen=True, tag="finish-lesson"):
    """Stores what was learnt, and reads that kind of dice with it from now on."""

    name: str
    like: str
    replace: bool | None = None
    """If the name is taken: True discards that set, False refuses, None keeps it as "NAME old"."""

    def run(self, referee: Referee) -> None:
        referee.teacher.finish(self.name, self.like, overwrite=self.replace)


class CancelLesson(Command[None], frozen=True, tag="cancel-lesson"):
    def run(self, referee: Referee) -> None:
        referee.teacher.cancel()
