"""The roster: ticking people in, seating them, and spelling their names."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from dicetable.model.people import Person
from dicetable.panel.toolkit.canvas import WIDTH, Canvas
from dicetable.panel.toolkit.fonts import NAME, STRONG
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, Menu, Notice, Row, confirm
from dicetable.referee.commands import AddPerson, ForgetPerson, RenamePerson

Seats = tuple[int, ...]
"""People by id, clockwise: a phone may rename them at any moment."""


class Ticking(Menu):
    """Who plays. They sit in the order in which they are ticked."""

    title = "Who plays?"

    def __init__(
        self, panel: Panel, players: Seats, seats: range, changed: Callable[[Seats], None]
    ) -> None:
        super().__init__(panel)
        self._seats, self._changed = seats, changed
        self._ticked = list(players)

    def rows(self) -> list[Row]:
        self.aside = f"{len(self._ticked)} in"
        people = [
            Row(person.name, partial(self._tick, person), self._seat(person))
            for person in self.view.roster
        ]
        names = [Row("Names…", partial(self.panel.open, Roster(self.panel)))] if people else []
        return [*people, Row("+ Newcomer", self._add), Row("Done", self._done), *names]

    def _seat(self, person: Person) -> str:
        return f"seat {self._ticked.index(person.id) + 1}" if person.id in self._ticked else ""

    def _tick(self, person: Person) -> None:
        if person.id in self._ticked:
            self._ticked.remove(person.id)
        else:
            self._ticked.append(person.id)

    def _add(self) -> None:
        self._ticked.append(self.send(AddPerson()).person.id)
        self.cursor += 1

    def update(self) -> None:
        known = {person.id for person in self.view.roster}
        self._ticked = [each for each in self._ticked if each in known]

    def _done(self) -> None:
        if len(self._ticked) in self._seats:
            self.panel.close()
            return
        text = f"This game seats {self._seats[0]} to {self._seats[-1]}, not {len(self._ticked)}."
        title = "Too few" if len(self._ticked) < self._seats[0] else "Too many"
        self.panel.open(Notice(self.panel, title, text))

    def leave(self) -> None:
        self._changed(tuple(self._ticked))


class Seating(Menu):
    """OK lifts a player, left and right carry them, and OK sets them down."""

    def __init__(self, panel: Panel, players: Seats, changed: Callable[[Seats], None]) -> None:
        super().__init__(panel)
        self._players, self._changed = list(players), changed
        self._lifted = False

    def rows(self) -> list[Row]:
        self.title = "Move with < >" if self._lifted else "Seats"
        advice = "OK: sit down here" if self._lifted else "OK: move this player"
        names = {person.id: person.name for person in self.view.roster}
        seats = [
            Row(names.get(person, "(left)"), self._lift, f"seat {seat}", advice)
            for seat, person in enumerate(self._players, 1)
        ]
        return [*seats, Row("Done", self.panel.close, help="The turn goes down the list")]

    def _lift(self) -> None:
        self._lifted = not self._lifted

    def step(self, by: int) -> None:
        if not self._lifted:
            super().step(by)
            return
        seat = (self.cursor + by) % len(self._players)
        self._players.insert(seat, self._players.pop(self.cursor))
        self.cursor = seat

    def leave(self) -> None:
        self._changed(tuple(self._players))


class Roster(Menu):
    title = "Names"

    def rows(self) -> list[Row]:
        people = [Row(each.name, partial(self._open, each)) for each in self.view.roster]
        return [*people, Row("+ Newcomer", self._add), Row("Done", self.panel.close)]

    def _add(self) -> None:
        self.panel.open(Speller(self.panel, self.send(AddPerson()).person))

    def _open(self, person: Person) -> None:
        def forget() -> None:
            self.send(ForgetPerson(person.id))
            self.panel.close()
            self.panel.close()

        why = "Old tallies keep the name."
        rows = [
            Row("Rename", partial(self.panel.swap, Speller(self.panel, person))),
            Row("Take off the list", partial(confirm, self.panel, "Take off?", why, forget)),
        ]
        self.panel.open(Choice(self.panel, person.name, rows))


DONE = "done"
WHEEL = (*ascii_uppercase, *"ÁÄÅÇÉËÍŁÑÓÖØŠÚÜŽ", *digits, "-", "space", DONE)


class Speller(Screen):
    """A name, letter by letter. Back takes a letter off; with none typed, the old name stays."""

    def __init__(self, panel: Panel, person: Person) -> None:
        super().__init__(panel)
        self._person = person
        self._name = ""
        self._place = 0

    def step(self, by: int) -> None:
        self._place = (self._place + by) % len(WHEEL)

    def ok(self) -> None:
        letter = WHEEL[self._place]
        if letter == DONE:
            self.hold_ok()
            return
        letter = " " if letter == "space" else letter
        self._name += letter if self._name[-1:] in ("", " ", "-") else letter.lower()

    def hold_ok(self) -> None:
        if self._name.strip():
            self.send(RenamePerson(self._person.id, self._name))
        self.panel.close()

    def back(self) -> None:
        if self._name:
            self._name = self._name[:-1]
        else:
            self.panel.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(f"{self._name}_", "" if self._name else "new name")
        canvas.pen.rounded_rectangle((41, 22, 86, 46), 3, 1)
        canvas.fitted(WHEEL[self._place], NAME, (42, 23, 86, 46), align="centre", ink=0)
        for side, left in ((-1, 0), (1, WIDTH - 39)):
            neighbour = WHEEL[(self._place + side) % len(WHEEL)]
            canvas.text(
                neighbour, 40, left=left, right=left + 39, font=STRONG, align="centre", spoken=False
            )
        canvas.hint("OK: add   hold OK: done")
