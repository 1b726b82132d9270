"""The stored form of events, people and nights, spelled out name by name.

The quoted names are on users' cards and never change, whatever Python calls the fields. A new
field is left out while it is empty, and read with `get`, so that older rows still open.
"""

from collections.abc import Callable, Mapping
from functools import partial

from dicetable.games.values import Effect, Move, Result, Transfer
from dicetable.model.events import (
    Abandoned,
    CashedOut,
    Corrected,
    Event,
    Night,
    Opening,
    Played,
    Started,
    Undone,
)
from dicetable.model.money import CURRENCIES
from dicetable.model.people import People
from dicetable.storage.errors import NewerDataError
from dicetable.storage.fields import Fields, Json, dump, parse, read, unless_empty


def encode(event: Event) -> tuple[str, str]:
    """The kind and the JSON body of an event's row."""
    match event:
        case Started():
            return "start", dump(_write_start(event))
        case Played():
            return "move", dump(_write_move(event))
        case Corrected():
            return "correct", dump({"moves": [_write_move(played) for played in event.moves]})
        case CashedOut():
            return "cash-out", dump(_write_cash_out(event))
        case Abandoned():
            return "abandon", dump({})
        case Undone():
            return "undo", dump({"steps": event.steps})


def decode(kind: str, body: str) -> Event:
    """The event in a row that has passed its checksum."""
    if kind not in _READERS:
        raise NewerDataError(f"with an entry of the kind {kind!r}")
    return parse(body, _READERS[kind])


def write_person(people: People, person: int) -> Json:
    return {"name": people.names[person], "forgotten": person in people.forgotten} | unless_empty(
        {"merged_into": people.merged.get(person), "retired": person in people.retired or None}
    )


def read_people(stored: Mapping[int, Json]) -> People:
    """`stored` is what `write_person` gave, by id."""
    names, forgotten, merged, retired = {}, set(), {}, set()

    def add(person: int, fields: Fields) -> None:
        names[person] = fields["name"]
        if fields["forgotten"]:
            forgotten.add(person)
        if into := fields.get("merged_into"):
            merged[person] = into
        if fields.get("retired"):
            retired.add(person)

    for person in sorted(stored):
        read(stored[person], partial(add, person))
    return People(
        names=names, forgotten=frozenset(forgotten), merged=merged, retired=frozenset(retired)
    )


def write_heading(night: Night) -> Json:
    """All of a night but its number and its events."""
    heading = {"currency": night.currency, "opened": night.opened, "closed": night.closed}
    opening = night.opening and (night.opening.boot, night.opening.uptime, night.opening.at)
    return heading | unless_empty({"banker": night.banker, "opening": opening})


def read_heading(number: int, stored: Fields) -> Night:
    if (currency := stored["currency"]) not in CURRENCIES:
        raise NewerDataError(f"in the currency {currency!r}")
    opening = stored.get("opening")
    return Night(
        id=number,
        currency=currency,
        opened=stored["opened"],
        closed=stored["closed"],
        banker=stored.get("banker"),
        opening=opening and Opening(boot=opening[0], uptime=opening[1], at=opening[2]),
    )


def _write_start(start: Started) -> Json:
    return {
        "game": start.game,
        "title": start.title,
        "version": start.version,
        "people": start.people,
        "dice": start.dice,
        "kind": start.kind,
        "faces": start.faces,
        "rules": start.rules,
        "first": start.first,
        "carry": start.carry,
        "stake": start.stake,
        "coins": start.coins,
        "unit": start.unit,
        "standings": start.standings,
    }


def _read_start(stored: Fields) -> Started:
    return Started(
        game=stored["game"],
        title=stored["title"],
        version=stored["version"],
        people=stored["people"],
        dice=stored["dice"],
        kind=stored["kind"],
        faces=stored["faces"],
        rules=stored["rules"],
        first=stored["first"],
        carry=stored["carry"],
        stake=stored["stake"],
        coins=stored["coins"],
        unit=stored["unit"],
        standings=stored["standings"],
    )


def _write_move(played: Played) -> Json:
    move, effect = played.move, played.effect
    return unless_empty(
        {
            "id": played.id,
            "verb": move.verb,
            "faces": move.faces,
            "seat": move.seat,
            "numbers": move.numbers,
            "by": effect.seat,
            "chips": tuple((one.source, one.target, one.chips) for one in effect.transfers),
            "thrown": effect.thrown,
            "hand": effect.hand,
            "seconds": played.seconds,
            "standings": played.standings,
            "result": _write_result(played.result) if played.result else None,
            "right": played.right,
            "amends": played.amends,
            "person": played.person,
        }
    )


def _read_move(stored: Fields) -> Played:
    result = stored.get("result")
    return Played(
        id=stored["id"],
        move=Move(
            verb=stored["verb"],
            faces=stored.get("faces", ()),
            seat=stored.get("seat"),
            numbers=stored.get("numbers", ()),
        ),
        effect=Effect(
            seat=stored.get("by"),
            transfers=tuple(
                Transfer(source=source, target=target, chips=chips)
                for source, target, chips in stored.get("chips", ())
            ),
            thrown=stored.get("thrown", ()),
            hand=stored.get("hand"),
        ),
        seconds=stored["seconds"],
        standings=stored.get("standings", ()),
        result=read(result, _read_result) if result else None,
        right=stored.get("right", ()),
        amends=stored.get("amends"),
        person=stored.get("person"),
    )


def _write_result(result: Result) -> Json:
    return {
        "winners": result.winners,
        "bought": result.bought,
        "held": result.held,
        "rebuys": result.rebuys,
        "pot": result.pot,
        "carry": result.carry,
        "refund": result.refund,
    }


def _read_result(stored: Fields) -> Result:
    return Result(
        winners=stored["winners"],
        bought=stored["bought"],
        held=stored["held"],
        rebuys=stored["rebuys"],
        pot=stored["pot"],
        carry=stored["carry"],
        refund=stored["refund"],
    )


def _read_correction(stored: Fields) -> Corrected:
    return Corrected(moves=tuple(read(played, _read_move) for played in stored["moves"]))


def _write_cash_out(cash_out: CashedOut) -> Json:
    return {
        "person": cash_out.person,
        "payments": cash_out.payments,
        "mid_game": cash_out.mid_game,
        "forfeit": cash_out.forfeit,
        "leaving": _write_move(cash_out.leaving) if cash_out.leaving else None,
    } | unless_empty({"aliases": cash_out.aliases})


def _read_cash_out(stored: Fields) -> CashedOut:
    leaving = stored["leaving"]
    return CashedOut(
        person=stored["person"],
        payments=stored["payments"],
        mid_game=stored["mid_game"],
        forfeit=stored["forfeit"],
        leaving=read(leaving, _read_move) if leaving else None,
        aliases=stored.get("aliases", ()),
    )


_READERS: dict[str, Callable[[Fields], Event]] = {
    "start": _read_start,
    "move": _read_move,
    "correct": _read_correction,
    "cash-out": _read_cash_out,
    "abandon": lambda _: Abandoned(),
    "undo": lambda stored: Undone(steps=stored["steps"]),
}
