"""People have ids apart from their names, so a rename keeps their history."""

import itertools
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dicetable.games.words import fold
from dicetable.model.errors import RefusedError

MAX_NAME = 24
"""Characters: a row of the panel's smallest type."""
MAX_ROSTER = 500
"""People. The whole roster travels with every view."""

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
"""Invisible, but part of the spelling in some scripts and in emoji."""


@dataclass(frozen=True)
class Person:
    id: int
    name: str


def clean_name(text: str) -> str:
    """The name as it is stored, with its spacing tidied."""
    name = unicodedata.normalize("NFC", text[: 20 * MAX_NAME]).strip().lstrip("\ufeff")
    for letter in name:
        if unicodedata.category(letter) == "Cs":  # How Python passes on bytes it cannot decode.
            raise RefusedError("A name has a letter that did not arrive whole. Type it in UTF-8.")
        if unicodedata.category(letter) in ("Cc", "Cf") and letter not in _JOINERS:
            raise RefusedError(f"A name cannot hold the control character U+{ord(letter):04X}.")
    name = " ".join(name.split())
    if not _key(name):
        raise RefusedError("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise RefusedError(f"A name has at most {MAX_NAME} characters: shorten {name[:MAX_NAME]}…")
    return name


def _key(name: str) -> str:
    return fold("".join(letter for letter in name if letter not in _JOINERS))


@dataclass(frozen=True)
class People:
    """Everybody who has ever been on the roster."""

    names: Mapping[int, str] = field(default_factory=dict)
    forgotten: frozenset[int] = frozenset()

    def __getitem__(self, person: int) -> Person:
        if person not in self.names:
            raise RefusedError(f"There is no person number {person} on the roster.")
        return Person(person, self.names[person])

    @property
    def roster(self) -> tuple[Person, ...]:
        return tuple(self[person] for person in self.names if person not in self.forgotten)

    def find(self, name: str) -> Person | None:
        key = _key(name)
        return next((self[id] for id, known in self.names.items() if _key(known) == key), None)

    def including(self, name: str) -> tuple["People", Person]:
        """With that person on the roster, be they new, forgotten or there already."""
        name = clean_name(name)
        person = self.find(name) or Person(max(self.names, default=0) + 1, name)
        people = People({**self.names, person.id: person.name}, self.forgotten - {person.id})
        if len(people.names) - len(people.forgotten) > MAX_ROSTER:
            raise RefusedError(f"The roster holds {MAX_ROSTER} people. Take somebody off it.")
        return people, person

    def renamed(self, person: int, name: str) -> "People":
        name = clean_name(name)
        if (holder := self.find(name)) not in (None, self[person]):
            assert holder is not None
            raise RefusedError(f"{holder.name} is somebody else's name. Add an initial.")
        return replace(self, names={**self.names, person: name})

    def without(self, person: int) -> "People":
        return replace(self, forgotten=self.forgotten | {self[person].id})

    def stand_in(self) -> str:
        names = (f"Player {number}" for number in itertools.count(len(self.roster) + 1))
        return next(name for name in names if self.find(name) is None)
