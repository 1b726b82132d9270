"""People have ids apart from their names, so a rename keeps their history.

`names` is imported where it is used: it loads Unicode's tables, which opening a journal can spare.
"""

import itertools
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from msgspec import Struct, field

from dicetable.games.words import fold
from dicetable.model.errors import RefusedError
from dicetable.structs import replace

MAX_ROSTER = 500
"""The most people on the roster, all of which travels with every view."""

_SEAT, _PLAYER = "Seat", "Player"
_PLACEHOLDER = re.compile(rf"({_SEAT}|{_PLAYER}) [0-9]+")


class Person(Struct, frozen=True):
    id: int
    name: str

    @property
    def stand_in(self) -> bool:
        """Whether they still have a name that the box made up: "Player 4" or "Seat 4"."""
        return _PLACEHOLDER.fullmatch(self.name) is not None

    @property
    def numbered(self) -> bool:
        """Whether they are a numbered seat, which is somebody else each night."""
        return self.name.startswith(_SEAT) and self.stand_in


def numbered_seats(count: int) -> tuple[str, ...]:
    """Names that many strangers "Seat 1", "Seat 2" and so on, clockwise."""
    return tuple(f"{_SEAT} {number}" for number in range(1, count + 1))


def find_person(among: Iterable[Person], name: str) -> Person | None:
    """Returns whoever has that name, or one that looks the same."""
    from dicetable.model.names import MAX_CODE_POINTS, name_key

    name = name[: 4 * MAX_CODE_POINTS]
    key = name_key(name)
    alike = [person for person in among if name_key(person.name) == key]
    # An older roster may hold both O'Neil and its look-alike: each keeps their own spelling.
    return min(alike, key=lambda person: fold(person.name) != fold(name), default=None)


class People(Struct, frozen=True, dict=True):
    """Everybody who has ever been on the roster."""

    names: Mapping[int, str] = field(default_factory=dict)
    """The stored name of each id. To show one, use `people[id].name`, which follows a merge."""
    forgotten: frozenset[int] = frozenset()
    """The ids taken off the roster. Their name brings them back, unless merged or retired."""
    merged: Mapping[int, int] = field(default_factory=dict)
    """The person that an id now stands for. The journal's rows keep the id that played."""
    retired: frozenset[int] = frozenset()
    """The numbered seats of earlier nights, whose names are free for other strangers."""
    paid_by: Mapping[int, int] = field(default_factory=dict)
    """Who pays for each member of a household. `payers` follows merges and chains."""

    def __getitem__(self, person: int) -> Person:
        if person not in self.names:
            raise RefusedError(f"There is no person number {person} on the roster.")
        return self._by_id[self.merged.get(person, person)]

    @cached_property
    def _by_id(self) -> Mapping[int, Person]:
        return {person: Person(person, name) for person, name in self.names.items()}

    @cached_property
    def roster(self) -> tuple[Person, ...]:
        return tuple(self[person] for person in self.names if person not in self.forgotten)

    def aliases(self, person: int) -> tuple[int, ...]:
        """Returns the ids that have been merged into `person`."""
        return tuple(alias for alias, into in self.merged.items() if into == person)

    def find(self, name: str) -> Person | None:
        """Returns whoever has that name, on the roster or off it, or had it before a merge."""
        known = (who for who in self.names if who not in self.retired and who not in self.merged)
        if person := find_person(map(self.__getitem__, known), name):
            return person
        # A made-up name such as Player 4 is free again once it has been merged.
        aliases = (self._by_id[who] for who in self.merged)
        alias = find_person((one for one in aliases if not one.stand_in), name)
        return alias and self[alias.id]

    def including(self, name: str) -> tuple["People", Person]:
        """Puts a new, removed or known name on the roster, and also returns its person."""
        from dicetable.model.names import clean_name

        person = self.find(name)
        # A stored name stays usable, even one that would be refused today.
        if person is None or person.name != name:
            name = clean_name(name)
            person = self.find(name) or Person(max(self.names, default=0) + 1, name)
        if person.id in self.names and person.id not in self.forgotten:
            return self, person
        if len(self.names) - len(self.forgotten) >= MAX_ROSTER:
            raise RefusedError(f"The roster holds {MAX_ROSTER} people. Take somebody off it.")
        names = {**self.names, person.id: person.name}
        return replace(self, names=names, forgotten=self.forgotten - {person.id}), person

    def renamed(self, person: int, name: str) -> "People":
        """Gives a clean name that nobody else has. Naming a retired seat makes it a person."""
        was = self[person]
        if Person(was.id, name).numbered and not was.numbered:
            raise RefusedError(f"{name} is kept for a numbered seat. Choose another name.")
        return replace(self, names={**self.names, was.id: name}, retired=self.retired - {was.id})

    def without(self, person: int) -> "People":
        return replace(self, forgotten=self.forgotten | {self[person].id})

    def merging(self, person: int, into: int) -> "People":
        """Makes `person` and their aliases stand for `into`, who is put on the roster."""
        merged = {**self.merged, **dict.fromkeys((person, *self.aliases(person)), into)}
        return replace(self, merged=merged, forgotten=(self.forgotten | {person}) - {into})

    def paid_for(self, members: Collection[int], payer: int | None) -> "People":
        """Has `payer` pay for `members` from now on. With None, each of them pays alone."""
        paid_by = {who: by for who, by in self.paid_by.items() if self[who].id not in members}
        paid_by |= dict.fromkeys(members, payer) if payer else {}
        return replace(self, paid_by=dict(sorted(paid_by.items())))

    def payers(self, paid_by: Iterable[tuple[int, int]]) -> dict[int, int]:
        """Returns who pays in the end for each member, also where a payer is paid for in turn."""
        payers: dict[int, int] = {}
        for pair in paid_by:
            member, payer = (self[who].id for who in pair)
            payer = payers.get(payer, payer)
            # A merge can give one person two payers, or make them their own.
            if member not in (payer, *payers):
                payers = {who: payer if by == member else by for who, by in payers.items()}
                payers[member] = payer
        return payers

    def without_numbered_seats(self) -> "People":
        """Retires the numbered seats, so that a new night's Seat 1 inherits no results."""
        seats = {who for who, name in self.names.items() if Person(who, name).numbered}
        if not (seats := seats - self.retired - self.merged.keys()):
            return self
        return replace(self, forgotten=self.forgotten | seats, retired=self.retired | seats)

    def stand_in(self, *, numbered: bool = False) -> str:
        """Makes up a name that nobody has. A numbered one follows tonight's highest seat."""
        word, first = (_SEAT, 1) if numbered else (_PLAYER, len(self.roster) + 1)
        if numbered:
            seats = (one.name for one in self.roster if one.numbered)
            first += max((int(name.removeprefix(_SEAT)) for name in seats), default=0)
        names = (f"{word} {number}" for number in itertools.count(first))
        return next(name for name in names if self.find(name) is None)
