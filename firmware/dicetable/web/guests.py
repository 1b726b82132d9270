"""The seats that guests' phones speak for, and when a phone must ask a host for them."""

import asyncio
from collections.abc import Iterable
from http import HTTPStatus

from dicetable.errors import DicetableError
from dicetable.games.words import listed
from dicetable.model.names import clean_name
from dicetable.referee.commands import AddPerson, Switch
from dicetable.referee.port import Remote
from dicetable.referee.view import TableView
from dicetable.web.passes import Leave, Pass, Passes, SeatRequest
from dicetable.web.wire import HttpError


class Seating:
    """Gives phones their seats. It is used only on the server's thread."""

    def __init__(self, remote: Remote, passes: Passes) -> None:
        self._remote, self._passes = remote, passes
        self._busy = asyncio.Lock()

    async def ask(
        self, held: Pass, people: Iterable[int], whoever_is_next: bool, name: str | None
    ) -> None:
        """Seats a phone at once if it has leave for that, and otherwise asks the hosts."""
        view, seats = self._remote.snapshot.view, self.free_seats(people, held)
        name = None if name is None else clean_name(name)
        if seats or whoever_is_next:
            require_leave(view)
        names = ["whoever is next"] if whoever_is_next else list(seats.values())
        words = (
            f"to join as {name}" if name else f"to throw for {listed(names or ['nobody'], 'and')}"
        )
        request = SeatRequest(tuple(seats), whoever_is_next, name, f"wants {words}")
        leave = held.leave if Switch.GUESTS in view.switches else Leave.WATCH
        if request.needs > leave:
            self._passes.ask(held, request)
        else:
            self._passes.ask(held, None)
            await self._seat(held, request)

    async def seat_those_allowed(self) -> None:
        """Carries out the requests that a host has allowed, on a phone or on the box."""
        async with self._busy:
            for held in self._passes.requests():
                if request := held.request:
                    try:
                        await self._seat(held, request)
                        self._passes.ask(held, None)
                    except DicetableError as refusal:
                        self._passes.ask(held, None, str(refusal))

    def free_seats(self, people: Iterable[int], held: Pass | None) -> dict[int, str]:
        """Gives those people's names by id, or refuses if `held` cannot speak for one of them."""
        view, seated = self._remote.snapshot.view, self._passes.seated()
        names = {person.id: person.name for person in (*view.seats, *view.roster)}
        seats = {}
        for person in people:
            if person not in names:
                raise DicetableError("Nobody at the table has that id.")
            if person in view.cashed_out:
                raise DicetableError(f"{names[person]} has cashed out.")
            if seated.get(person, held) is not held:
                raise DicetableError(f"Another phone has {names[person]}. The host can free it.")
            seats[person] = names[person]
        return seats

    async def _seat(self, held: Pass, request: SeatRequest) -> None:
        people = request.people
        if request.name:
            added = await asyncio.wrap_future(self._remote.send(AddPerson(request.name)))
            people = (*people, added.result.person.id)
        self._passes.seat(held, self.free_seats(people, held), whoever_is_next=request.next)


def require_leave(view: TableView) -> None:
    if Switch.GUESTS not in view.switches:
        raise HttpError(HTTPStatus.FORBIDDEN, "the host has not let guests enter throws")


def speaker(held: Pass, view: TableView) -> int:
    """Gives the person who is to play, or refuses if this phone does not speak for them."""
    seat = view.game.waiting.seat if view.game else None
    if seat is None or not (held.next or view.seats[seat].id in held.people):
        raise DicetableError("It is not your turn.")
    return view.seats[seat].id


def can_undo(held: Pass, view: TableView) -> bool:
    is_seated = Switch.GUESTS in view.switches and bool(held.next or held.people)
    return is_seated and held.moved_at == view.revision
