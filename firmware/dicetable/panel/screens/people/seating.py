"""Choosing who plays, and where they sit."""

from functools import partial

from dicetable.panel.screens.people.lineup import Lineup
from dicetable.panel.screens.people.roster import Roster
from dicetable.panel.toolkit.dial import Dial
from dicetable.panel.toolkit.menu import Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice
from dicetable.referee.commands import AddPerson

USUAL_TABLE = 10
"""Players. "How many?" starts here, so that holds reach the round numbers."""


class Ticking(Menu):
    """Who plays. They sit in the order in which they are ticked."""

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
            rows.append(Row("Names…", lambda: self.panel.open(Roster(self.panel, self._lineup))))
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


class Seating(Menu):
    """OK lifts a player, left and right carry them, and OK sets them down."""

    def __init__(self, panel: Panel, lineup: Lineup) -> None:
        super().__init__(panel)
        self._lineup = lineup
        self._lifted = False

    def rows(self) -> list[Row]:
        self.title = "Move with < >" if self._lifted else "Seats"
        advice = "OK: sit down here" if self._lifted else "OK: move this player"
        seats = [
            Row(person.name, self._lift, f"seat {place}", advice)
            for place, person in enumerate(self._lineup.people, 1)
        ]
        return [*seats, Row("Done", self.panel.close, help="The turn goes down the list")]

    def _lift(self) -> None:
        self._lifted = not self._lifted

    def step(self, by: int) -> None:
        count = len(self._lineup.people)
        if self._lifted and self.cursor < count:
            place, self.cursor = self.cursor, (self.cursor + by) % count
            self._lineup.move(place, self.cursor)
        else:
            super().step(by)
