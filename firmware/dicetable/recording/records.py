"""The stored form of each kind of record but commands, spelled out name by name."""

from pathlib import Path

from msgspec import Struct, convert

from dicetable.camera.shots import Patch, Shot
from dicetable.files import write_atomically
from dicetable.model.events import Event, Heading, Night
from dicetable.model.state import State
from dicetable.recording.commands import read_move, write_move
from dicetable.recording.files import Json, Record
from dicetable.recording.outcomes import Outcome
from dicetable.storage import codec, layout
from dicetable.structs import to_json

OPENING, SHOT, BLIND, PRESS, COMMAND, OUTCOME, END = KINDS = (
    "table",
    "picture",
    "blind",
    "press",
    "command",
    "outcome",
    "end",
)


class Opening(Struct, frozen=True):
    """How things stand at a moment from which a replay can begin."""

    at: float
    state: State
    aiming: bool
    fault: str | None
    """Why the camera is blind."""


def write_opening(opening: Opening, data: Path) -> Record:
    """Stores how things stand. It reads the taught dice from `data`, so keep it off the loop."""
    state = opening.state
    sets = {path.name: path.read_bytes() for path in sorted((data / layout.DICE).glob("*.zip"))}
    fields = {
        "aiming": opening.aiming,
        "fault": opening.fault,
        "revision": state.revision,
        "seconds": state.seconds,
        "paused": state.paused,
        "settings": dict(state.settings),
        "people": {str(id): to_json(one) for id, one in codec.write_people(state.people).items()},
        "night": _write_night(state.night) if state.night else None,
        "dice": list(sets),
    }
    return Record(opening.at, OPENING, fields, tuple(sets.values()))


def read_opening(record: Record, data: Path) -> Opening:
    """Reads how things stood, and puts the taught dice into the scratch folder `data`."""
    stored = record.fields
    for name, content in zip(stored["dice"], record.attachments, strict=True):
        write_atomically(data / layout.DICE / Path(name).name, content)
    state = State(
        revision=stored["revision"],
        people=codec.read_people(
            convert(stored["people"], dict[int, codec.StoredPerson], str_keys=True)
        ),
        settings=stored["settings"],
        latest=_read_night(stored["night"]) if stored["night"] else None,
        seconds=stored["seconds"],
        paused=stored["paused"],
    )
    return Opening(record.at, state, stored["aiming"], stored["fault"])


def _write_night(night: Night) -> Json:
    events: list[Event] = []
    for game in night.records:
        events += game.start, *game.steps
    rows = [codec.encode(event) for event in events]
    return {"number": night.id, "heading": to_json(night.as_heading()), "rows": rows}


def _read_night(stored: Json) -> Night:
    night = convert(stored["heading"], Heading).as_night(stored["number"])
    return night.after(codec.decode(kind, body) for kind, body in stored["rows"])


def write_shot(at: float, shot: Shot, behind: int) -> Record:
    fields = {
        "kind": shot.kind,
        "taken": shot.taken,
        "behind": behind,
        "whole": shot.whole,
        "lasting": [patch.box for patch in shot.lasting],
        "passing": [patch.box for patch in shot.passing],
    }
    jpegs = tuple(patch.jpeg for patch in (*shot.lasting, *shot.passing))
    return Record(at, SHOT, {name: value for name, value in fields.items() if value}, jpegs)


def read_shot(record: Record) -> Shot:
    stored = record.fields
    lasting, passing = stored.get("lasting", []), stored.get("passing", [])
    boxes = zip(lasting + passing, record.attachments, strict=True)
    patches = tuple(Patch(tuple(box), jpeg) for box, jpeg in boxes)
    return Shot(
        kind=stored["kind"],
        taken=stored.get("taken", 0.0),
        lasting=patches[: len(lasting)],
        passing=patches[len(lasting) :],
        whole=stored.get("whole", False),
    )


def write_outcome(outcome: Outcome) -> Record:
    fields = {
        "press": outcome.press,
        "button": outcome.button,
        "moves": [write_move(move) for move in outcome.moves],
        "asked": outcome.asked,
    }
    return Record(outcome.at, OUTCOME, fields)


def read_outcome(record: Record) -> Outcome:
    stored = record.fields
    return Outcome(
        at=record.at,
        press=stored["press"],
        button=stored["button"],
        moves=tuple(map(read_move, stored["moves"])),
        asked=stored["asked"],
    )
