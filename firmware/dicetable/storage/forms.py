"""The form of every JSON body in a data folder, spelled out name by name.

The quoted names are on users' cards and never change, whatever Python calls the fields. A new
field has a default and is left out while it is at that, so that older bodies still open.
"""

import json as escaping_json
from typing import TypeVar

from msgspec import DecodeError, Struct, convert, field, json, to_builtins

from dicetable.storage.errors import NewerDataError

FORMAT = 2

Numbers = tuple[int, ...]
Words = tuple[str, ...]


class Form(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Nothing that is stored is silently ignored."""


F = TypeVar("F", bound=Form)


def parse(body: str | bytes, form: type[F]) -> F:
    """For text that has passed its checksum, so that any surprise is a later format."""
    try:
        if form is Start:
            return convert(escaping_json.loads(body), form)
        return json.decode(body, type=form)
    except (DecodeError, escaping_json.JSONDecodeError) as error:
        raise NewerDataError(f"in a form that this one does not know: {error}") from error


def dump(form: Form) -> str:
    """Raises `ValueError` for a value of the wrong type, which no later start could read."""
    if isinstance(form, Start):
        convert(plain := to_builtins(form), Start)
        return dump_ascii(plain)
    body = json.encode(form)
    json.decode(body, type=type(form))
    return body.decode()


def dump_ascii(value: object) -> str:
    """Compact, escaped JSON. Digests and checksums are of this very text, so it never changes."""
    return escaping_json.dumps(value, separators=(",", ":"), default=to_builtins)


# Rows


class Start(Form, frozen=True):
    """`dice` can be a file's name that is not valid Unicode, which only Python's own JSON takes."""

    game: str = field(name="game")
    title: str = field(name="title")
    version: int = field(name="version")
    people: Numbers = field(name="people")
    dice: str = field(name="dice")
    kind: str = field(name="kind")
    faces: Words = field(name="faces")
    rules: Words = field(name="rules")
    first: int | None = field(name="first")
    carry: int = field(name="carry")
    stake: int = field(name="stake")
    coins: bool = field(name="coins")
    unit: str = field(name="unit")
    standings: Numbers = field(name="standings")


class Result(Form, frozen=True):
    winners: Numbers = field(name="winners")
    bought: Numbers = field(name="bought")
    held: Numbers = field(name="held")
    rebuys: Numbers = field(name="rebuys")
    pot: int = field(name="pot")
    carry: int = field(name="carry")
    refund: Numbers = field(name="refund")


class Move(Form, frozen=True, kw_only=True):
    id: int = field(name="id")
    verb: str = field(name="verb")
    faces: Words = field(name="faces", default=())
    seat: int | None = field(name="seat", default=None)
    numbers: Numbers = field(name="numbers", default=())
    by: int | None = field(name="by", default=None)
    transfers: tuple[tuple[int, int, int], ...] = field(name="chips", default=())
    """Source, target and chips."""
    thrown: Words = field(name="thrown", default=())
    hand: tuple[int, str] | None = field(name="hand", default=None)
    seconds: float = field(name="seconds")
    standings: Numbers = field(name="standings", default=())
    result: Result | None = field(name="result", default=None)
    right: Words = field(name="right", default=())
    amends: int | None = field(name="amends", default=None)
    person: int | None = field(name="person", default=None)


class Correction(Form, frozen=True):
    moves: tuple[Move, ...] = field(name="moves")


class CashOut(Form, frozen=True):
    person: int = field(name="person")
    payments: tuple[tuple[int, int, int], ...] = field(name="payments")
    mid_game: bool = field(name="mid_game")
    forfeit: int = field(name="forfeit")
    leaving: Move | None = field(name="leaving")
    aliases: Numbers = field(name="aliases", default=())


class Abandon(Form, frozen=True):
    pass


class Undo(Form, frozen=True):
    steps: int = field(name="steps")


# Records


class Head(Form, frozen=True, omit_defaults=False):
    """The record that every commit writes."""

    format: int = field(name="format", default=FORMAT)
    lineage: str = field(name="lineage", default="")
    """Shared by a journal and its own copies, and new after a restore. Empty in format 1."""
    revision: int = field(name="revision", default=0)
    seconds: float = field(name="seconds", default=0.0)
    paused: bool = field(name="paused", default=False)
    nights: int = field(name="nights", default=0)
    digest: int = field(name="digest", default=0)
    """Of the people and the settings, so that a lost or stale one is noticed."""


class Person(Form, frozen=True):
    name: str = field(name="name")
    forgotten: bool = field(name="forgotten")
    merged_into: int | None = field(name="merged_into", default=None)
    retired: bool = field(name="retired", default=False)


class Heading(Form, frozen=True):
    """All of a night but its number and its events."""

    currency: str = field(name="currency")
    opened: str = field(name="opened")
    closed: bool = field(name="closed")
    banker: int | None = field(name="banker", default=None)
    opening: tuple[str, float, float] | None = field(name="opening", default=None)
    """The boot, the uptime and the time."""


class Total(Form, frozen=True, array_like=True):
    """One person's result for one night. It is stored as a list, so this order never changes."""

    person: int
    games: int
    wins: int
    net: int
    net_chips: int


class Night(Form, frozen=True):
    heading: Heading = field(name="heading")
    first: int = field(name="first")
    last: int | None = field(name="last")
    rows: int | None = field(name="rows")
    void: Numbers = field(name="void")
    games: int = field(name="games")
    totals: tuple[Total, ...] = field(name="totals")


# The commit log


class Commit(Form, frozen=True):
    """One change. The journal stores it as records and a row, and the log as one line."""

    lineage: str = field(name="lineage")
    serial: int = field(name="serial")
    """Counts every commit, also those that leave the revision alone."""
    bodies: dict[str, str] = field(name="records")
    """Of the records that it wrote, by key."""
    row: tuple[int, str, str] | None = field(name="row")
    """The id, kind and body."""
