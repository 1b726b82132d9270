"""The state that scripts get, and the fuller one that the pages draw."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, pydantic can check only these.


class Bid(TypedDict):
    count: int
    face: str


class State(TypedDict):
    """What every POST answers with. docs/interfaces.md describes it."""

    game: str | None
    turn: str | None
    dice: int
    waiting: Literal["throw", "choice", "count", "nothing"]
    choices: Sequence[str]
    chips: NotRequired[Mapping[str, int]]
    pot: NotRequired[int]
    round: NotRequired[int]
    score: NotRequired[Mapping[str, int]]
    stage: NotRequired[str]
    hand: NotRequired[str | None]
    throws_left: NotRequired[int]
    dice_left: NotRequired[Mapping[str, int]]
    lives: NotRequired[Mapping[str, int]]
    bid: NotRequired[Bid]
    over: bool
    winners: Sequence[str]
    revision: int
    error: str | None
    screen: Sequence[str]


class Person(TypedDict):
    id: int
    name: str


RefusalCode = Literal["no-longer-fits", "name-taken", "needs-stake", "dice-exist"]


class Refusal(State):
    code: NotRequired[RefusalCode]
    """For the refusals that have a way on, so that no script need read `error`."""
    other: NotRequired[Person]
    """With "name-taken": who has the name, if the two can be merged."""


class Regular(Person):
    stand_in: bool
    cashed_out: bool


class Seat(Person):
    standing: int
    out: bool
    stand_in: bool


class OfferAnswer(TypedDict):
    label: str
    words: str


class OfferQuestion(TypedDict):
    prompt: str
    answers: Sequence[OfferAnswer]


class Offer(TypedDict):
    """To make it, type `verb` and the `words` of one answer to each question."""

    label: str
    verb: str
    questions: Sequence[OfferQuestion]


class Result(TypedDict):
    winners: Sequence[int]
    pot: int
    carry: int


class JoinSeat(TypedDict):
    label: str
    right_of: int


class Game(TypedDict):
    name: str
    title: str
    kind: str
    rules: Sequence[str]
    terms: Sequence[str]
    """`rules` in words."""
    faces: Sequence[str]
    key: str | None
    timed: bool
    fixable: bool
    antes: bool
    prize_label: str
    prize: int
    prize_text: str
    """The money at stake, or that was won; empty with no stake."""
    unit: str
    numbered: bool
    """Some seats have only a number, so hand-overs say left and right."""
    lines: Sequence[str]
    seats: Sequence[Seat]
    """By seat number."""
    order: Sequence[int]
    """The seat numbers, clockwise."""
    turn: int | None
    dice: int
    kept: Sequence[str]
    stand: str | None
    asks: Offer | None
    offers: Sequence[Offer]
    result: Result | None


class Plan(TypedDict):
    """As `POST /api/game` takes it, and the stake as people read it."""

    game: str
    players: Sequence[str]
    dice: str | None
    rules: Sequence[str]
    stake: str
    stake_text: str
    lapsed_stake: str | None
    """The stake before the currency changed: ask for a new one."""
    coins: bool


Transfer = TypedDict("Transfer", {"from": str, "to": str, "chips": int})


class SeatTransfer(TypedDict):
    """A transfer between seat numbers, where -1 is the pot and -2 the bank."""

    source: int
    target: int
    chips: int


Payment = TypedDict("Payment", {"from": str, "to": str, "amount": int, "text": str})


class Move(TypedDict):
    id: int
    who: str | None
    seat: int | None
    text: str
    faces: Sequence[str]
    transfers: Sequence[Transfer]
    seat_transfers: Sequence[SeatTransfer]
    handovers: Sequence[str]
    """`transfers` in sentences."""
    news: Sequence[str]
    picture: bool


class Change(TypedDict):
    kind: str
    text: str
    transfers: Sequence[Transfer]
    seat_transfers: Sequence[SeatTransfer]
    handovers: Sequence[str]
    payments: Sequence[Payment]
    """Cash that changes hands now. `text` names it too."""


class Choice(TypedDict):
    action: str
    label: str
    help: str
    faces: Sequence[str]


class Question(TypedDict):
    id: int
    topic: str
    title: str
    text: str
    advice: str
    choices: Sequence[Choice]
    default: int
    faces: Sequence[str]
    marked: Sequence[int]
    """The places in `faces` to check. A choice whose action is "accept" takes other faces."""


class Sight(TypedDict):
    state: str
    fault: str | None
    knocked: bool
    faces: Sequence[str] | None
    doubt: str | None
    stamp: int | None
    averted: bool


class Aiming(TypedDict):
    advice: str | None
    usable: bool
    """The aim may be kept, even if there is advice."""
    stamp: int


class Taught(TypedDict):
    face: str | None
    count: int
    done: bool
    problem: str | None
    alike: Sequence[Sequence[str]]


class Lesson(TypedDict):
    like: str
    faces: Sequence[str]
    """Those still to be shown, the next one first. With none left, it only needs a name."""
    looks: int
    looks_needed: int
    busy: bool


class Guests(TypedDict):
    on: bool
    seated: Sequence[int]
    """The ids of the people whom a phone throws for."""


class TrayDie(TypedDict):
    id: int
    """Stays the same until the die is thrown again."""
    face: str
    x: float
    y: float
    angle: float


class Tray(TypedDict):
    kind: str
    dice: Sequence[TrayDie]
    lifted: Sequence[str]
    lost: int
    hand: bool
    photo: bool
    stamp: str


class PageState(TypedDict):
    """From `screen` on, the fields are left out for whoever may not see them."""

    revision: int
    role: str
    night: int | None
    date: str | None
    currency: str
    banker: str | None
    paused: bool
    can_undo: bool
    plan: Plan | None
    game: Game | None
    moves: int
    recent: Sequence[Move]
    change: Change | None
    guests: Guests
    tray: Tray | None
    screen: NotRequired[Sequence[str]]
    frame: NotRequired[int]
    roster: NotRequired[Sequence[Regular]]
    join_seats: NotRequired[Sequence[JoinSeat]]
    """Where a latecomer may sit, the usual place first; empty while nobody can join."""
    question: NotRequired[Question | None]
    notice: NotRequired[str | None]
    sight: NotRequired[Sight]
    is_aiming: NotRequired[bool]
    aiming: NotRequired[Aiming | None]
    """None also while the camera is being aimed but has no picture yet."""
    taught: NotRequired[Taught | None]
    lesson: NotRequired[Lesson | None]
    taught_sets: NotRequired[Mapping[str, str]]
    """The kind of each taught set, by its name."""
