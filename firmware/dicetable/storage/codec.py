"""Turns events and people into the JSON that is stored, and back.

Most events are stored field for field, under the names that their own structs pin. Only a move and
a person have another shape on the card, and those shapes are here.
"""

import json as escaping_json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import DecodeError, convert, field, json, structs, to_builtins

from dicetable.games.values import Effect, Move, Result, Transfer
from dicetable.model.events import EVENTS, Event, Played
from dicetable.model.people import People
from dicetable.storage.errors import NewerDataError
from dicetable.structs import Stored

S = TypeVar("S", bound=Stored)
_KINDS = {event: kind for kind, event in EVENTS.items()}


def parse(body: str | bytes, shape: type[S]) -> S:
    """Reads text that has passed its checksum, so that any surprise is a later format."""
    with _refusing_surprises():
        return json.decode(body, type=shape)


def dump(value: Stored) -> str:
    """Raises `ValueError` for a field of the wrong type, which no later start could read."""
    body = json.encode(value)
    json.decode(body, type=type(value))
    return body.decode()


def dump_ascii(value: object) -> str:
    """Writes compact, escaped JSON. Checksums are of this very text, so it never changes."""
    return escaping_json.dumps(value, separators=(",", ":"), default=to_builtins)


@contextmanager
def _refusing_surprises() -> Iterator[None]:
    try:
        yield
    except (DecodeError, escaping_json.JSONDecodeError) as error:
        raise NewerDataError(f"in a form that this one does not know: {error}") from error


# Events


def encode(event: Event) -> tuple[str, str]:
    """Returns the kind and the JSON body of an event's row."""
    kind = _KINDS[type(event)]
    if isinstance(event, Played):
        return kind, dump(_write_move(event))
    moves = {
        one.name: _each(_write_move, getattr(event, one.name)) for one in _MOVE_FIELDS[type(event)]
    }
    # Python's own JSON takes a taught set's file name that is not valid Unicode.
    body = dump_ascii(structs.replace(event, **moves))
    _read_event(body, type(event))
    return kind, body


def decode(kind: str, body: str) -> Event:
    """Returns the event in a row that has passed its checksum."""
    if (shape := EVENTS.get(kind)) is None:
        raise NewerDataError(f"with an entry of the kind {kind!r}")
    if shape is Played:
        return _read_move(parse(body, _StoredMove))
    with _refusing_surprises():
        return _read_event(body, shape)


def _read_event(body: str, shape: type[Event]) -> Event:
    stored = convert(escaping_json.loads(body), dict[str, Any])
    for name in stored.keys() & {one.encode_name for one in _MOVE_FIELDS[shape]}:
        stored[name] = _each(lambda move: _read_move(convert(move, _StoredMove)), stored[name])
    return convert(stored, shape)


def _each(change: Callable[[Any], object], moves: object) -> object:
    """Applies `change` to a field that holds several moves, one or none."""
    return tuple(map(change, moves)) if isinstance(moves, list | tuple) else moves and change(moves)


_MOVE_FIELDS = {
    event: [one for one in structs.fields(event) if one.type in (Played | None, tuple[Played, ...])]
    for event in EVENTS.values()
}
"""The fields of each event that hold moves."""


class _StoredMove(Stored, frozen=True, kw_only=True):
    """A `Played`, with its move and its effect laid out flat."""

    id: int = field(name="id")
    verb: str = field(name="verb")
    faces: tuple[str, ...] = field(name="faces", default=())
    seat: int | None = field(name="seat", default=None)
    numbers: tuple[int, ...] = field(name="numbers", default=())
    by: int | None = field(name="by", default=None)
    transfers: tuple[tuple[int, int, int], ...] = field(name="chips", default=())
    """Each transfer is a source, a target and a number of chips."""
    thrown: tuple[str, ...] = field(name="thrown", default=())
    hand: tuple[int, str] | None = field(name="hand", default=None)
    seconds: float = field(name="seconds")
    standings: tuple[int, ...] = field(name="standings", default=())
    result: Result | None = field(name="result", default=None)
    right: tuple[str, ...] = field(name="right", default=())
    amends: int | None = field(name="amends", default=None)
    person: int | None = field(name="person", default=None)


def _write_move(played: Played) -> _StoredMove:
    move, effect = played.move, played.effect
    return _StoredMove(
        id=played.id,
        verb=move.verb,
        faces=move.faces,
        seat=move.seat,
        numbers=move.numbers,
        by=effect.seat,
        transfers=tuple((one.source, one.target, one.chips) for one in effect.transfers),
        thrown=effect.thrown,
        hand=effect.hand,
        seconds=played.seconds,
        standings=played.standings,
        result=played.result,
        right=played.right,
        amends=played.amends,
        person=played.person,
    )


def _read_move(stored: _StoredMove) -> Played:
    transfers = tuple(
        Transfer(source=source, target=target, chips=chips)
        for source, target, chips in stored.transfers
    )
    return Played(
        id=stored.id,
        move=Move(verb=stored.verb, faces=stored.faces, seat=stored.seat, numbers=stored.numbers),
        effect=Effect(seat=stored.by, transfers=transfers, thrown=stored.thrown, hand=stored.hand),
        seconds=stored.seconds,
        standings=stored.standings,
        result=stored.result,
        right=stored.right,
        amends=stored.amends,
        person=stored.person,
    )


# People


class StoredPerson(Stored, frozen=True):
    """All that `People` knows about one id."""

    name: str = field(name="name")
    forgotten: bool = field(name="forgotten")
    merged_into: int | None = field(name="merged_into", default=None)
    retired: bool = field(name="retired", default=False)
    paid_by: int | None = field(name="paid_by", default=None)


def write_people(people: People) -> dict[int, StoredPerson]:
    return {
        id: StoredPerson(
            name=name,
            forgotten=id in people.forgotten,
            merged_into=people.merged.get(id),
            retired=id in people.retired,
            paid_by=people.paid_by.get(id),
        )
        for id, name in people.names.items()
    }


def read_people(stored: Mapping[int, StoredPerson]) -> People:
    return People(
        names={id: stored[id].name for id in sorted(stored)},
        forgotten=frozenset(id for id, one in stored.items() if one.forgotten),
        merged={id: into for id in sorted(stored) if (into := stored[id].merged_into)},
        retired=frozenset(id for id, one in stored.items() if one.retired),
        paid_by={id: payer for id in sorted(stored) if (payer := stored[id].paid_by)},
    )
