"""What undo needs in order to take back a change of households, ticks or group.

Those are no steps of a game, and can also be made between nights. So each leaves in the settings a
note of how things were, and of the point in the night at which it was made.
"""

from typing import Any

from msgspec import convert, field, json

from dicetable.model.events import Heading
from dicetable.model.state import State
from dicetable.structs import Stored

KEPT = 20
"""How many such changes can be taken back."""
_SETTING = "arrangements"


class Arrangement(Stored, frozen=True):
    """One change to how the night is settled, with the state of affairs before it."""

    subject: str = field(name="subject")
    """The change in words, to follow "Undone"."""
    point: tuple[int, ...] = field(name="point")
    paid_by: tuple[tuple[int, int], ...] = field(name="paid_by")
    night: tuple[int, Heading] | None = field(name="night")
    """The number and the former heading of the night that it changed, if any."""


def noting(state: State, subject: str, night: tuple[int, Heading] | None = None) -> State:
    """Notes how things stand before a change to the households, or to the heading of `night`."""
    note = Arrangement(subject, _point(state), tuple(state.people.paid_by.items()), night)
    return _keeping(state, [*_notes(state), json.decode(json.encode(note))][-KEPT:])


def last_arrangement(state: State) -> Arrangement | None:
    """Returns the change that an undo would take back, unless a step of a game came after it."""
    notes = _notes(state)
    is_last = notes and tuple(notes[-1]["point"]) == _point(state)
    return convert(notes[-1], Arrangement) if is_last else None


def without_last(state: State) -> State:
    return _keeping(state, _notes(state)[:-1])


def without_stale(state: State) -> State:
    """Drops the notes once another night has begun, or the night has gone back behind them."""
    if not (notes := _notes(state)):
        return state
    then, now = tuple(notes[-1]["point"]), _point(state)
    return state if then[0] == now[0] and then <= now else _keeping(state, [])


def _point(state: State) -> tuple[int, ...]:
    """Returns how far the nights have got. A later point compares greater."""
    if (night := state.night) is None:
        return state.latest.id if state.latest else 0, 1
    return night.id, 0, len(night.records), len(night.records[-1].steps)


def _notes(state: State) -> list[dict[str, Any]]:
    return list(state.settings.get(_SETTING, ()))


def _keeping(state: State, notes: list[dict[str, Any]]) -> State:
    return state.remembering({_SETTING: notes})
