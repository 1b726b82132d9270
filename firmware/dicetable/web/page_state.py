"""The table as the pages draw it: every game in the same terms, and names in place of seats.

A field that has the name of an attribute of the view, the game or its board needs only declaring.
"""

from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from msgspec import UNSET, Struct, UnsetType

from dicetable.camera.events import CameraStatus, Taught
from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games.game import Game
from dicetable.games.values import BANK, POT, PublicBid, Round, Transfer
from dicetable.model.money import format_amount, format_number
from dicetable.model.people import Person
from dicetable.model.view import Change, Entry, Plan, View
from dicetable.referee import wording
from dicetable.referee.commands import Mode, Switch
from dicetable.referee.moments import Decider, Fortune, decider, fortunes
from dicetable.referee.port import Phone
from dicetable.referee.questions import Question
from dicetable.referee.view import LOOKS_A_FACE, TableView
from dicetable.web.keys import Role
from dicetable.web.tray import TrayJson, as_watched, tray_json
from dicetable.web.wire import PaymentJson, fill, payments_json

RECENT = 6
"""This many moves travel with each state. The rest are fetched when somebody asks."""


class RegularJson(Struct, frozen=True):
    id: int
    name: str
    stand_in: bool
    cashed_out: bool
    paid_by: Person | None


class SeatJson(Struct, frozen=True):
    id: int
    name: str
    standing: int
    out: bool
    stand_in: bool


class OfferAnswerJson(Struct, frozen=True):
    label: str
    words: str
    then: "tuple[OfferQuestionJson, ...]"
    """The questions that are asked next, before the offer's further ones."""


class OfferQuestionJson(Struct, frozen=True):
    prompt: str
    answers: tuple[OfferAnswerJson, ...]


class OfferJson(Struct, frozen=True):
    """To make the move, type `verb` and the `words` of one answer to each question."""

    label: str
    verb: str
    questions: tuple[OfferQuestionJson, ...]


class ResultJson(Struct, frozen=True):
    winners: tuple[int, ...]
    pot: int
    carry: int


class JoinSeatJson(Struct, frozen=True):
    label: str
    right_of: int


class GameJson(Struct, frozen=True):
    name: str
    title: str
    kind: str
    rules: tuple[str, ...]
    terms: tuple[str, ...]
    faces: tuple[str, ...]
    key: str | None
    meanings: Mapping[str, str]
    timed: bool
    fixable: bool
    antes: bool
    prize_label: str
    prize: int
    prize_text: str
    cash_format: str | None
    """How a number of chips is written where they are dollars, as in "${}"."""
    """The money that is at stake, or was won. It is empty with no stake."""
    unit: str
    numbered: bool
    lines: tuple[str, ...]
    seats: tuple[SeatJson, ...]
    """They are listed by seat number, and `order` has the numbers clockwise."""
    order: tuple[int, ...]
    turn: int | None
    dice: int
    kept: tuple[str, ...]
    stand: str | None
    asks: OfferJson | None
    offers: tuple[OfferJson, ...]
    result: ResultJson | None
    secret: bool
    reviewed: bool
    round: Round | None
    rounds: int | None
    last_round: Round | None
    safe: frozenset[int]
    face_down: tuple[int, ...]
    bid: PublicBid | None
    decider: Decider | None
    fortunes: tuple[Fortune, ...]


class PlanJson(Struct, frozen=True):
    """Holds a plan as `POST /api/game` takes it, and its stake as people read it."""

    game: str
    players: tuple[str, ...]
    dice: str | None
    rules: tuple[str, ...]
    stake: str
    stake_text: str
    lapsed_stake: str | None
    coins: bool


class TransferJson(Struct, frozen=True, rename={"source": "from", "target": "to"}):
    source: str
    target: str
    chips: int


class SeatTransferJson(Struct, frozen=True):
    """Chips pass between seat numbers, where -1 is the pot and -2 the bank."""

    source: int
    target: int
    chips: int


class MoveJson(Struct, frozen=True):
    id: int
    who: str | None
    seat: int | None
    text: str
    faces: tuple[str, ...]
    shown: tuple[str, ...]
    """These are the faces to draw: pip dice that were entered by what they meant have letters."""
    transfers: tuple[TransferJson, ...]
    seat_transfers: tuple[SeatTransferJson, ...]
    handovers: tuple[str, ...]
    """These are the transfers in sentences."""
    news: tuple[str, ...]
    picture: bool


class ChangeJson(Struct, frozen=True):
    kind: str
    text: str
    transfers: tuple[TransferJson, ...]
    seat_transfers: tuple[SeatTransferJson, ...]
    handovers: tuple[str, ...]
    payments: tuple[PaymentJson, ...]


class SightJson(Struct, frozen=True):
    state: str
    fault: str | None
    knocked: bool
    faces: tuple[str, ...] | None
    doubt: str | None
    stamp: int | None
    averted: bool


class AimingJson(Struct, frozen=True):
    advice: str | None
    usable: bool
    stamp: int


class LessonJson(Struct, frozen=True):
    like: str
    faces: tuple[str, ...]
    looks: int
    looks_needed: int
    busy: bool


class GuestsJson(Struct, frozen=True):
    on: bool
    seated: tuple[int, ...]
    """The ids of the people whom a phone throws for."""
    names: tuple[str, ...]
    """Their names, in the order in which their phones came in."""
    stamp: int
    """A value that changes when the guests' code does."""


class YouJson(Struct, frozen=True):
    """Tells a page about its own pass."""

    number: int | None = None
    people: tuple[int, ...] = ()
    """The ids of those whom this phone speaks for."""
    next: bool = False
    """Whether this phone speaks for whoever is next."""
    asking: bool = False
    """Whether this phone's request for seats is waiting for a host."""
    can_undo: bool = False
    note: str | None = None


class SharedState(Struct, frozen=True):
    """Every page is sent these fields."""

    revision: int
    role: str
    night: int | None
    date: str | None
    currency: str
    banker: str | None
    paused: bool
    can_undo: bool
    night_ended: bool
    shows_chances: bool
    hands_free: bool
    """The throw that is due will be counted with no press."""
    hands_free_chosen: bool
    loss: str | None
    """What a damaged card has lost, until a host acknowledges it."""
    undo_question: str | None
    plan: PlanJson | None
    game: GameJson | None
    moves: int
    recent: tuple[MoveJson, ...]
    change: ChangeJson | None
    guests: GuestsJson
    tray: TrayJson | None
    mode: Mode | None
    mode_text: str | None


class PageState(SharedState, frozen=True):
    """Adds what is one page's own, and from `roster` on what only a host is sent."""

    you: YouJson = YouJson()
    screen: tuple[str, ...] | UnsetType = UNSET
    """The display's text. It is left out while that is a secret."""
    frame: int | UnsetType = UNSET
    """A checksum of the display, which makes a change to its picture alone into news."""
    roster: tuple[RegularJson, ...] | UnsetType = UNSET
    phones: tuple[Phone, ...] | UnsetType = UNSET
    join_seats: tuple[JoinSeatJson, ...] | UnsetType = UNSET
    question: Question | UnsetType | None = UNSET
    notice: str | UnsetType | None = UNSET
    sight: SightJson | UnsetType = UNSET
    is_aiming: bool | UnsetType = UNSET
    aiming: AimingJson | UnsetType | None = UNSET
    """The aim being made, or None outside aiming and until the camera has a picture."""
    taught: Taught | UnsetType | None = UNSET
    lesson: LessonJson | UnsetType | None = UNSET
    taught_sets: Mapping[str, str] | UnsetType = UNSET


def page_states(
    view: TableView, guests: GuestsJson, phones: tuple[Phone, ...], tray: VirtualTray | None
) -> dict[Role, PageState]:
    """Gives what each role's pages are told. Most of it is the same, and is made once."""
    shared = fill(
        SharedState,
        view,
        role=Role.WATCH.value,
        banker=view.banker and view.banker.name,
        plan=view.plan and plan_json(view.plan, view.currency),
        game=view.game and _game(view.game, view),
        moves=len(view.history),
        hands_free_chosen=Switch.HANDS_FREE in view.switches,
        shows_chances=Switch.NO_CHANCES not in view.switches,
        recent=history_json(view, view.history[-RECENT:]),
        change=view.change and change_json(view.change, view),
        guests=guests,
        tray=tray and tray_json(as_watched(tray, view)),
        mode_text=view.mode and view.mode.text,
    )
    return {Role.WATCH: fill(PageState, shared), Role.HOST: _for_hosts(shared, view, phones, tray)}


def _for_hosts(
    shared: SharedState, view: TableView, phones: tuple[Phone, ...], tray: VirtualTray | None
) -> PageState:
    where = view.game.join_seats if view.game else None
    preview, lesson = view.preview, view.lesson
    return fill(
        PageState,
        shared,
        view,
        role=Role.HOST.value,
        phones=phones,
        tray=tray and tray_json(tray),
        roster=[
            fill(
                RegularJson,
                one,
                cashed_out=one.id in view.cashed_out,
                paid_by=view.payers.get(one.id),
            )
            for one in view.roster
        ],
        join_seats=[
            JoinSeatJson(answer.label, answer.seat)
            for answer in (where.answers if where else ())
            if answer.seat is not None
        ],
        sight=_sight(view.camera, averted=bool(view.game and view.game.hidden)),
        is_aiming=view.aiming,
        aiming=preview and fill(AimingJson, preview, stamp=crc32(preview.picture)),
        lesson=lesson and fill(LessonJson, lesson, like=lesson.kind, looks_needed=LOOKS_A_FACE),
    )


def plan_json(plan: Plan, currency: str) -> PlanJson:
    return fill(
        PlanJson,
        plan,
        stake=format_number(plan.stake, currency) if plan.stake else "",
        stake_text=format_amount(plan.stake, currency) if plan.stake else "",
    )


def history_json(view: View, entries: Iterable[Entry]) -> tuple[MoveJson, ...]:
    if (game := view.game) is None:
        return ()
    names = game.setup.players
    return tuple(
        fill(
            MoveJson,
            entry,
            entry.effect,
            who=None if entry.effect.seat is None else names[entry.effect.seat],
            transfers=_between_names(entry.handed_over(game), names),
            seat_transfers=entry.handed_over(game),
            handovers=wording.handovers(view, entry),
        )
        for entry in entries
    )


def change_json(change: Change, view: View) -> ChangeJson:
    return fill(
        ChangeJson,
        change,
        kind=change.kind.value,
        transfers=_between_names(change.transfers, change.names),
        seat_transfers=change.transfers,
        handovers=wording.handovers(view, change),
        payments=payments_json(change.payments, view.currency),
    )


def _game(game: Game, view: View) -> GameJson:
    board, waiting = game.board, game.waiting
    return fill(
        GameJson,
        board,
        waiting,
        game.about,
        game,
        kind=game.setup.dice,
        rules=game.setup.rules,
        timed=game.time_cap is not None,
        prize_text=wording.money_at_stake(view),
        cash_format=view.cash_format,
        numbered=view.numbered,
        seats=[
            fill(SeatJson, person, standing=board.standings[seat], out=seat in board.out)
            for seat, person in enumerate(view.seats)
        ],
        turn=waiting.seat,
        stand=waiting.stand and waiting.stand.verb,
        asks=waiting.offer,
        decider=decider(game),
        fortunes=fortunes(view),
    )


def _between_names(transfers: Iterable[Transfer], names: Sequence[str]) -> list[TransferJson]:
    places = {POT: "the pot", BANK: "the bank", **dict(enumerate(names))}
    return [TransferJson(places[one.source], places[one.target], one.chips) for one in transfers]


def _sight(camera: CameraStatus, *, averted: bool) -> SightJson:
    reading = camera.rest.reading if camera.rest else None
    return fill(
        SightJson,
        camera,
        faces=reading.faces if reading else None,
        doubt=reading.reason if reading else None,
        stamp=crc32(camera.picture) if camera.picture else None,
        averted=averted,
    )
