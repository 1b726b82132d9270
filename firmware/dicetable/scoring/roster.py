"""Adding, renaming and removing people."""

from dataclasses import replace

from dicetable.model.people import Person
from dicetable.scoring.scorekeeper import Scorekeeper


def add_person(keeper: Scorekeeper, name: str | None = None) -> Person:
    """Adds a person, or a stand-in. A name that is known, in any case, is that person."""
    known = keeper.state.people
    people, person = known.including(known.stand_in() if name is None else name)
    if people != known:
        keeper.commit(replace(keeper.now(), people=people))
    return person


def rename_person(keeper: Scorekeeper, person_id: int, name: str) -> None:
    keeper.commit(replace(keeper.now(), people=keeper.state.people.renamed(person_id, name)))


def forget_person(keeper: Scorekeeper, person_id: int) -> None:
    """Takes somebody off the roster. Their nights keep them."""
    keeper.commit(replace(keeper.now(), people=keeper.state.people.without(person_id)))
