"""Adding, renaming, merging and removing people."""

from collections.abc import Iterable

from dicetable.model.errors import NameTakenError, RefusedError
from dicetable.model.names import clean_name
from dicetable.model.people import Person
from dicetable.model.view import Added, Enrolment
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace


def add_person(keeper: Scorekeeper, name: str | None = None) -> Added:
    """Adds a person, or a stand-in. A name that is known, in any case, is that person."""
    return add_people(keeper, [keeper.state.people.stand_in() if name is None else name])[0]


def add_people(keeper: Scorekeeper, names: Iterable[str]) -> tuple[Added, ...]:
    """Puts them all on the roster, or none, and says of each whether they were there already."""
    people, added = keeper.state.people, []
    for name in names:
        was = people
        people, person = was.including(name)
        if person.id not in was.names:
            added.append(Added(person, Enrolment.NEW))
        else:
            added.append(Added(person, Enrolment.KNOWN if people is was else Enrolment.BACK))
    if people is not keeper.state.people:
        keeper.commit(replace(keeper.now(), people=people))
    return tuple(added)


def rename_person(keeper: Scorekeeper, person_id: int, name: str) -> Person:
    """Returns who they are now: a stand-in given a removed person's name brings them back.

    Raises `NameTakenError` for anybody else's name.
    """
    people, name = keeper.state.people, clean_name(name)
    person, holder = people[person_id], people.find(name)
    if holder is None or holder == person:
        keeper.commit(replace(keeper.now(), people=people.renamed(person.id, name)))
        return keeper.state.people[person.id]
    if _why_not_merge(keeper, person, holder):
        message = f"{holder.name} is somebody else's name. Add an initial."
        raise NameTakenError(message, holder=holder.id, name=holder.name, can_merge=False)
    if person.stand_in and holder.id in people.forgotten:
        return merge_people(keeper, person.id, holder.id)
    message = f"{holder.name} is somebody else's name. Merge the two, or add an initial."
    raise NameTakenError(message, holder=holder.id, name=holder.name, can_merge=True)


def merge_people(keeper: Scorekeeper, person_id: int, into_id: int) -> Person:
    """Makes two people one, under the second's name, in every night. It cannot be undone."""
    people = keeper.state.people
    person, into = people[person_id], people[into_id]
    if reason := _why_not_merge(keeper, person, into):
        raise RefusedError(reason)
    keeper.commit(replace(keeper.now(), people=people.merging(person.id, into.id)))
    return into


def forget_person(keeper: Scorekeeper, person_id: int) -> None:
    """Takes somebody off the roster. Their nights keep them."""
    keeper.commit(replace(keeper.now(), people=keeper.state.people.without(person_id)))


def _why_not_merge(keeper: Scorekeeper, person: Person, into: Person) -> str | None:
    people, tonight = keeper.state.people, keeper.state.night
    if person == into:
        return f"That is {into.name} already. Choose somebody else."
    if into.numbered:
        return f"{into.name} is only a seat. Merge it into {person.name} instead."
    # Tonight, undo could bring back even an abandoned game.
    met_tonight = tonight and any(
        {person, into} <= {people[who] for who in record.people} for record in tonight.records
    )
    if met_tonight or Archive(keeper.data).have_played_together(person.id, into.id):
        return f"{person.name} and {into.name} sat in the same game, so they are two people."
    return None
