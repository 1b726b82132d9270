"""What each POST brings."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from dicetable.model.people import MAX_ROSTER

MOST_DICE = 12
"""In the virtual tray at once: two hands of five, and still room to fall."""


class Body(BaseModel):
    """What any POST may carry. A misspelt field is refused, never ignored."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)

    if_revision: int | None = None


class OnOff(Body):
    on: bool


# Playing


class NewGame(Body):
    game: str
    players: list[str]
    first: str | None = None
    dice: str | None = None
    rules: list[str] | None = None
    stake: str | int | float | None = None
    coins: bool = False
    currency: str | None = None
    abandon: bool = False


class TypedMove(Body):
    move: str


class Press(Body):
    button: Literal["ok", "left", "right", "back"]
    hold: bool = False
    by_hand: bool = False


class Dismissal(Body):
    question: int


class QuestionAnswer(Dismissal):
    choice: int | None = None
    faces: list[str] | None = None


class Correction(Body):
    entry: int
    faces: list[str]


class Fix(Body):
    turn: int
    chips: list[int]
    pot: int


# People and money


class Newcomer(Body):
    name: str | None = None


class Somebody(Body):
    id: int


class Renaming(Somebody):
    name: str


class Merging(Somebody):
    into: int


class PastedNames(Body):
    text: str


class NamesToSeat(PastedNames):
    seated: list[str] = Field(default_factory=list, max_length=MAX_ROSTER)


class Latecomer(Newcomer):
    right_of: int | None = None


class Leaver(Body):
    name: str
    preview: bool = False


class NewCurrency(Body):
    currency: str


class Banker(Body):
    id: int | None
    night: int | None = None


class NightDate(Body):
    date: str
    night: int | None = None


class Time(Body):
    now: Annotated[float, Field(allow_inf_nan=False)]
    """Milliseconds since 1970."""
    offset: int
    """Minutes east of UTC."""


# The camera


class Example(Body):
    face: str


class NewLesson(Body):
    like: str
    wild: bool = False
    """Whether these dice have the wild face."""


class TaughtDice(Body):
    name: str
    like: str
    replace: bool | None = None
    """If the name is taken: true discards that set, false refuses, null keeps it as "NAME old"."""


class DiceName(Body):
    name: str


class RenamedDice(Body):
    name: str
    to: str


# The virtual tray


class Handful(Body):
    keep: list[int] = Field(default_factory=list)
    kind: Literal["pips", "lcr", "poker"] | None = None


class Throw(Handful):
    count: Annotated[int, Field(ge=1, le=MOST_DICE)] | None = None
    lose: bool = False


class Laying(Handful):
    faces: list[str] = Field(default_factory=list)
    hand: bool = False


class SomeDice(Body):
    dice: list[int]
    """Their places in the tray's list."""


# Wi-Fi


class JoinWifi(Body):
    name: str
    password: str = ""
