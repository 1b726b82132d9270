"""The list of people: adding, naming, merging and removing them."""

from functools import partial

from dicetable.model.errors import NameTakenError
from dicetable.model.people import Person
from dicetable.model.view import Arrival
from dicetable.panel.screens.people.lineup import Lineup
from dicetable.panel.toolkit.menu import Choice, Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.panel.toolkit.speller import Speller
from dicetable.referee.commands import AddPerson, ForgetPerson, MergePeople, RenamePerson


class Roster(Menu):
    """`lineup` is that of a game being set up, in which a merged person keeps their seat."""

    title = "Names"

    def __init__(self, panel: Panel, lineup: Lineup | None = None) -> None:
        super().__init__(panel)
        self._lineup = lineup

    def rows(self) -> list[Row]:
        people = [Row(each.name, partial(self._open, each)) for each in self.view.roster]
        add = partial(self.panel.open, Speller(self.panel, self._add))
        return [*people, Row("+ Newcomer", add), Row("Done", self.panel.close)]

    def _add(self, name: str) -> None:
        added = self.send(AddPerson(name or None))
        self._come_back_to(added.person)
        if added.arrival is not Arrival.NEW:
            self.panel.open(Notice(self.panel, "Names", added.text))

    def _open(self, person: Person) -> None:
        speller = Speller(self.panel, partial(self._rename, person))
        rows = [
            Row("Rename", partial(self.panel.swap, speller), help="Letter by letter"),
            Row("Merge into", partial(self._choose_twin, person), help="One person, two names"),
            Row("Take off the list", partial(self._forget, person), help="Old tallies keep them"),
        ]
        self.panel.open(Choice(self.panel, person.name, rows))

    def _rename(self, person: Person, name: str) -> None:
        try:
            renamed = self.send(RenamePerson(person.id, name)) if name else person
        except NameTakenError as taken:
            if not taken.can_merge:
                raise
            self._offer_merge(person, Person(taken.holder, taken.name))
            return
        self._became(person, renamed)
        if renamed.id != person.id:
            self.panel.open(Notice(self.panel, "Names", f"{renamed.name} is back."))

    def _choose_twin(self, person: Person) -> None:
        rows = [
            Row(other.name, partial(self._offer_merge, person, other))
            for other in self.view.roster
            if other.id != person.id and not other.numbered
        ]
        title = "Who are they?"
        self.panel.open(Choice(self.panel, title, rows or [Row("Nobody else", self.panel.close)]))

    def _offer_merge(self, person: Person, into: Person) -> None:
        def merge() -> None:
            self._became(person, self.send(MergePeople(person.id, into.id)))

        why = f"{person.name} becomes {into.name}, in every night. It cannot be undone."
        self.panel.open(Confirm(self.panel, "Same person?", why, act=merge))

    def _forget(self, person: Person) -> None:
        def forget() -> None:
            self.send(ForgetPerson(person.id))
            self.panel.return_to(self)

        why = f"Spelling {person.name} again brings them back."
        self.panel.open(Confirm(self.panel, "Take off?", why, act=forget))

    def _became(self, was: Person, now: Person) -> None:
        if self._lineup:
            self._lineup.merged(was, now)
        self._come_back_to(now)

    def _come_back_to(self, person: Person) -> None:
        self.panel.return_to(self)
        self.cursor = next((n for n, one in enumerate(self.view.roster) if one == person), 0)
