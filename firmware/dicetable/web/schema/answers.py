"""The answers of the routes that give more than the state."""

from collections.abc import Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from dicetable.web.schema.state import Change, Move, Payment, Person, State

# Playing


class Changed(State):
    change: Change


class History(TypedDict):
    revision: int
    moves: Sequence[Move]


class Odds(TypedDict):
    revision: int
    lines: Sequence[str]
    rows: Sequence[Sequence[str]]
    """`lines` as cells."""
    win: Sequence[float] | None
    exact: bool | None


class Clock(TypedDict):
    seconds_left: float | None


class Setting(TypedDict):
    rule: str | None
    label: str


class Option(TypedDict):
    name: str
    title: str
    short: str
    full: str
    settings: Sequence[str]
    choices: Sequence[Setting]
    """The whole menu in words: the option left out, then each of `settings`."""
    rare: bool


class Verb(TypedDict):
    usage: str
    help: str


class Preset(TypedDict):
    title: str
    rules: Sequence[str]
    dice: str
    short: str


class About(TypedDict):
    name: str
    title: str
    long_title: str
    version: int
    short: str
    full: str
    players: Sequence[int]
    """The fewest and the most."""
    dice: Sequence[str]
    verbs: Sequence[Verb]
    presets: Sequence[Preset]
    tips: Sequence[str]
    rolls_off: bool
    fixable: bool
    joinable: bool
    hands_free: bool
    secret: bool
    needs: Mapping[str, str]
    options: Mapping[str, Sequence[Option]]


class Currency(TypedDict):
    code: str
    name: str
    symbol: str
    decimals: int


class Catalogue(TypedDict):
    games: Sequence[About]
    faces: Mapping[str, Sequence[str]]
    taught: Mapping[str, str]
    currencies: Sequence[Currency]


# People


class Arrival(TypedDict):
    person: Person
    known: bool
    """They were on the roster already."""
    text: str


class Added(State, Arrival):
    pass


class AddedList(State):
    people: Sequence[Arrival]


class ReadList(TypedDict):
    names: Sequence[str]
    """Those who still need a seat, in order, and spelt as on the roster."""
    repeats: Sequence[str]
    """Those who have one already."""


class CashedOut(State):
    payments: Sequence[Payment]
    consequences: Sequence[str]
    """What leaving does to the game under way."""


class Keys(TypedDict):
    host: str
    watch: str
    saved: bool


class SeatKey(TypedDict):
    key: str


# Looking back


class PlayerTally(TypedDict):
    name: str
    games: int
    wins: int
    buy_ins: int
    rebuys: int
    paid_in: int
    net: int
    net_chips: int
    balance: int
    cashed_out: bool
    result: str


class Tally(TypedDict):
    """`tally --json`, with each amount spelt out too, so that no page does its own sums."""

    currency: str
    night: int | None
    date: str
    open: bool
    games: int
    staked: bool
    coins: bool
    players: Sequence[PlayerTally]
    payments: Sequence[Payment]
    exact: bool
    banker: str | None
    carry: int
    carry_chips: int
    cash_outs: Sequence[Payment]
    from_pot: Sequence[Payment]
    title: str
    headline: str
    notes: Sequence[str]


class Highlight(TypedDict):
    title: str
    who: str
    what: str
    game: int


class GameChart(TypedDict):
    number: int
    title: str
    outcome: str
    unit: str
    chart: str


class FaceCount(TypedDict):
    face: str
    seen: int
    expected: float


class Fairness(TypedDict):
    dice: str
    title: str
    thrown: int
    faces: Sequence[FaceCount]
    verdict: Literal["too few", "no sign", "suspect"]
    chance: float | None
    text: str
    chart: str


class Story(TypedDict):
    running: str | None
    highlights: Sequence[Highlight]
    games: Sequence[GameChart]
    fairness: Sequence[Fairness]


class NightSummary(TypedDict):
    id: int
    date: str
    currency: str
    open: bool
    games: int
    players: Sequence[str]


class Nights(TypedDict):
    nights: Sequence[NightSummary]


class PlayerRecord(TypedDict):
    name: str
    nights: int
    games: int
    wins: int
    net: Mapping[str, int]
    net_chips: int
    money: str
    amounts: Sequence[str]
    """`money`, a currency at a time."""


class AllTime(TypedDict):
    nights: int
    games: int
    players: Sequence[PlayerRecord]


class Holdings(TypedDict):
    nights: int
    games: int
    people: int
    last_date: str | None
    night_open: bool
    dice: Sequence[str]


class BackupPreview(TypedDict):
    backup: Holdings
    here: Holdings | None
    dice_replaced: Sequence[str]


class Restored(State):
    """With `?preview`, what the backup holds and would replace, in sentences and as data."""

    summary: Sequence[str]
    preview: BackupPreview | None


class Minute(TypedDict):
    name: str
    seconds: int
    bytes: int


class MinuteSaved(State):
    last_minute: Minute


# Wi-Fi


class WifiNetwork(TypedDict):
    name: str
    signal: int
    """From 0 to 100."""
    secured: bool


class WifiChange(TypedDict):
    joining: str | None
    """The network that the box is moving to."""


class Wifi(WifiChange):
    available: bool
    current: str | None
    hotspot: bool
    networks: Sequence[WifiNetwork]
    problem: str | None
    """Why the last change failed, in words."""
    reason: str | None
    """The same as a code: wrong_password, not_found, no_address, not_allowed or other."""
