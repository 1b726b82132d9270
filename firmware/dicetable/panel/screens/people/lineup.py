"""Who is to play the game that is being set up."""

from collections.abc import Iterable

from dicetable.model.people import Person, numbered_seats
from dicetable.panel.toolkit.navigation import Panel


class Lineup:
    """People clockwise. It follows the roster, since a phone may rename them at any moment.

    A numbered seat joins the roster only when the game starts. Until then its id is negative.
    """

    def __init__(self, panel: Panel, names: Iterable[str]) -> None:
        self._panel = panel
        self._people = self._named(names)

    @property
    def people(self) -> list[Person]:
        roster = {person.id: person for person in self._panel.view.roster}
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
        """`was` has turned out to be `now`, who takes over their seat."""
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
