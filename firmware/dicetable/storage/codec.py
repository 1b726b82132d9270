"""Events as the journal stores them: a kind, and JSON that leaves out whatever is empty."""

import json
from dataclasses import asdict
from typing import Any

from dicetable.games.values import Effect, Move, Result, Transfer
from dicetable.model.events import Abandoned, CashedOut, Corrected, Event, Played, Started, Undone

Fields = dict[str, Any]


def encode(event: Event) -> tuple[str, str]:
    match event:
        case Started():
            kind, fields = "start", asdict(event)
        case Played():
            kind, fields = "move", _from_played(event)
        case Corrected():
            kind, fields = "correct", {"moves": [_from_played(played) for played in event.moves]}
        case CashedOut():
            leaving = _from_played(event.leaving) if event.leaving else None
            kind, fields = "cash-out", vars(event) | {"leaving": leaving}
        case Abandoned():
            kind, fields = "abandon", {}
        case Undone():
            kind, fields = "undo", asdict(event)
    return kind, json.dumps(fields, separators=(",", ":"))


def decode(kind: str, body: str) -> Event:
    fields = json.loads(body)
    match kind:
        case "start":
            return Started(**_frozen(fields))
        case "move":
            return _to_played(fields)
        case "correct":
            return Corrected(tuple(_to_played(played) for played in fields["moves"]))
        case "cash-out":
            leaving = _to_played(fields["leaving"]) if fields["leaving"] else None
            payments = tuple(tuple(payment) for payment in fields["payments"])
            return CashedOut(**fields | {"leaving": leaving, "payments": payments})
        case "abandon":
            return Abandoned()
        case "undo":
            return Undone(**fields)
    raise ValueError(f"no row is of the kind {kind!r}")


def _frozen(fields: Fields) -> Fields:
    return {key: tuple(item) if isinstance(item, list) else item for key, item in fields.items()}


def _from_played(played: Played) -> Fields:
    move, effect = played.move, played.effect
    fields = {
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
        "result": asdict(played.result) if played.result else None,
        "right": played.right,
        "amends": played.amends,
    }
    return {key: item for key, item in fields.items() if item not in (None, ())}


def _to_played(stored: Fields) -> Played:
    get = _frozen(stored).get
    transfers = tuple(Transfer(*transfer) for transfer in get("chips", ()))
    return Played(
        id=stored["id"],
        move=Move(stored["verb"], get("faces", ()), get("seat"), get("numbers", ())),
        effect=Effect(get("by"), transfers, thrown=get("thrown", ()), hand=get("hand")),
        seconds=stored["seconds"],
        standings=get("standings", ()),
        result=Result(**_frozen(stored["result"])) if "result" in stored else None,
        right=get("right", ()),
        amends=get("amends"),
    )
