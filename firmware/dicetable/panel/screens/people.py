"""The screens that add, name and seat people."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import OfferQuestion
from dicetable.model.errors import NameTakenError
from dicetable.model.people import Person, numbered_seats
from dicetable.model.view import Enrolment
from dicetable.panel.toolkit.entry import Dial, Speller
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import (
    AddPerson,
    ForgetPerson,
    Join,
    MergePeople,
    RenamePerson,
    Reseat,
)

USUAL_TABLE = 10
""""How many?" starts at this many players, so that holds reach the round numbers."""


class Lineup:
    """Holds the players clockwise. It follows the roster, since a phone may rename them.

    A numbered seat joins the roster only when the game starts. Until then its id is negative.
    """

    def __init__(self, panel: Panel, names: Iterable[str], playing: Sequence[Person] = ()) -> None:
        """Those who are `playing` keep their seats even if they are off the roster."""
        self._panel, self._playing = panel, playing
        self._people = [*playing, *self._named(names)]

    @property
    def people(self) -> list[Person]:
        roster = {person.id: person for person in (*self._playing, *self._panel.view.roster)}
        return [roster.get(one.id, one) for one in self._people if one.id < 0 or one.id in roster]

    def toggle(self, person: Person) -> None:
        """Takes somebody out, or seats them last."""
        seated = self.people
        others = [one for one in seated if one.id != person.id]
        self._people = others if others != seated else [*seated, person]

    def clear(self) -> None:
        self._people = []

    def move(self, place: int, to: int) -> None:
        self._people = self.people
        self._people.insert(to, self._people.pop(place))

    def merged(self, was: Person, now: Person) -> None:
        """Notes that `was` has turned out to be `now`, who takes over their seat."""
        seats = {now.id if one.id == was.id else one.id: one for one in self._people}
        self._people = [now if who == now.id else one for who, one in seats.items()]

    def number(self, count: int) -> None:
        """Seats that many by number. At tonight's numbered table, people keep their seats."""
        view, seated = self._panel.view, self.people
        if view.night is None or not any(one.numbered for one in seated):
            self._people = self._named(numbered_seats(count))
            return
        # Further seats follow the highest number so far, so that nobody takes on another's tab.
        known = {one.name for one in (*view.roster, *seated)}
        seats = numbered_seats(len(known) + count)
        highest = max((n for n, name in enumerate(seats, 1) if name in known), default=0)
        further = seats[max(highest, len(seated)) :]
        self._people = self._named([*(one.name for one in seated), *further][:count])

    def _named(self, names: Iterable[str]) -> list[Person]:
        roster = {person.name: person for person in self._panel.view.roster}
        return [roster.get(name, Person(-place, name)) for place, name in enumerate(names, 1)]


class PlayerPicker(Menu):
    """Asks who plays. They sit in the order in which they are ticked."""

    title = "Who plays?"

    def __init__(self, panel: Panel, lineup: Lineup, allowed: range) -> None:
        super().__init__(panel)
        self._lineup, self._allowed = lineup, allowed

    def rows(self) -> list[Row]:
        seated, roster = self._lineup.people, self.view.roster
        self.aside = f"{len(seated)} in"
        places = {person.id: f"seat {place}" for place, person in enumerate(seated, 1)}
        rows = [Row("How many?", self._how_many, "no names")]
        rows += [
            Row(person.name, partial(self._lineup.toggle, person), places.get(person.id, ""))
            for person in (*roster, *(one for one in seated if one.id < 0))
        ]
        rows.append(Row("+ Newcomer", self._add))
        if roster:
            rows.append(
                Row("Names…", lambda: self.panel.open(RosterMenu(self.panel, self._lineup)))
            )
        if seated:
            rows.append(Row("Untick all", self._lineup.clear))
        return [*rows, Row("Done", self._done)]

    def _how_many(self) -> None:
        def seat(count: int) -> None:
            self._lineup.number(count)
            self.panel.close()

        seated = self._lineup.people
        start = len(seated) if any(person.numbered for person in seated) else USUAL_TABLE
        self.panel.open(Dial(self.panel, "How many?", self._allowed, start=start, done=seat))

    def _add(self) -> None:
        self._lineup.toggle(self.send(AddPerson()).person)
        self.cursor += 1

    def _done(self) -> None:
        count, allowed = len(self._lineup.people), self._allowed
        if count in allowed:
            self.panel.close()
            return
        text = f"This game seats {allowed[0]} to {allowed[-1]}, not {count}."
        self.panel.open(Notice(self.panel, "Too few" if count < allowed[0] else "Too many", text))


class SeatingMenu(Menu):
    """Changes the seating: OK lifts a player, left and right move them, and OK sets them down."""

    def __init__(self, panel: Panel, lineup: Lineup, done: Callable[[], object]) -> None:
        super().__init__(panel)
        self._lineup, self._done = lineup, done
        self._lifted = False

    def rows(self) -> list[Row]:
        self.title = "Move with < >" if self._lifted else "Seats"
        advice = "OK: sit down here" if self._lifted else "OK: move this player"
        seats = [
            Row(person.name, self._lift, f"seat {place}", advice)
            for place, person in enumerate(self._lineup.people, 1)
        ]
        return [*seats, Row("Done", self._done, help="The turn goes down the list")]

    def _lift(self) -> None:
        self._lifted = not self._lifted

    def step(self, by: int) -> None:
        count = len(self._lineup.people)
        if self._lifted and self.cursor < count:
            place, self.cursor = self.cursor, (self.cursor + by) % count
            self._lineup.move(place, self.cursor)
        else:
            super().step(by)


class RosterMenu(Menu):
    """Lists the people. A merged person keeps their seat in `lineup`, the game being set up."""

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
        if added.arrival is not Enrolment.NEW:
            self.panel.open(Notice(self.panel, "Names", added.text))

    def _open(self, person: Person) -> None:
        speller = Speller(self.panel, partial(self._rename, person))
        rows = [
            Row("Rename", partial(self.panel.swap, speller), help="Letter by letter"),
            Row("Merge into", partial(self._choose_twin, person), help="One person, two names"),
            Row("Take off the list", partial(self._forget, person), help="Old tallies keep them"),
        ]
        self.panel.open(Picker(self.panel, person.name, rows))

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
        self.panel.open(Picker(self.panel, title, rows or [Row("Nobody else", self.panel.close)]))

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


def change_seats(panel: Panel, game: Game) -> None:
    """Puts the seats of the game under way in another order."""
    order = tuple(seat for seat in game.board.order if seat not in game.board.out)
    seats = {panel.view.seats[seat].id: seat for seat in order}
    lineup = Lineup(panel, (), playing=[panel.view.seats[seat] for seat in order])

    def done() -> None:
        if (changed := tuple(seats[person.id] for person in lineup.people)) != order:
            panel.send(Reseat(changed))
        panel.home()

    panel.open(SeatingMenu(panel, lineup, done))


def seat_latecomer(panel: Panel, game: Game, where: OfferQuestion) -> None:
    """Asks who, and then `where`. OK twice seats a stand-in in the usual place."""

    def join(who: Person | str | None, right_of: int | None) -> None:
        if isinstance(who, Person):  # A phone may have renamed them since the list was drawn.
            who = next((one.name for one in panel.view.roster if one.id == who.id), who.name)
        panel.send(Join(who, right_of))
        panel.home()

    def choose_seat(who: Person | str | None) -> None:
        rows = [
            Row(answer.label, partial(join, who or None, answer.seat)) for answer in where.answers
        ]
        panel.open(Picker(panel, where.prompt, rows))

    view = panel.view
    playing = {person.id for seat, person in enumerate(view.seats) if seat not in game.board.out}
    rows = [Row("A newcomer", partial(choose_seat, None), "no name")]
    rows += [
        Row(person.name, partial(choose_seat, person))
        for person in view.roster
        if person.id not in playing
    ]
    rows.append(Row("Spell a name", lambda: panel.open(Speller(panel, choose_seat))))
    panel.open(Picker(panel, "Who joins?", rows))
