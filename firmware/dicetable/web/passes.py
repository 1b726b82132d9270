"""Who is let in. Anybody may be recording the Wi-Fi, so nothing that crosses it is worth having.

A link holds a code, which a page trades for a pass of its own. A pass works from one address only.
Both end when a later night opens, or the morning after.

The codes on the box's display never cross the Wi-Fi before they are used, and belong to the first
address that shows them. The code that pages show has crossed it, so it only lets people watch:
anything more waits for a host.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct, field

from dicetable.errors import DicetableError
from dicetable.files import write_atomically
from dicetable.games.words import listed
from dicetable.referee.commands import Switch
from dicetable.referee.port import Phone
from dicetable.referee.view import TableView

FILE = "passes.json"
FORMAT = 1

LIFE_SECONDS = 18 * 3600
"""A pass from the afternoon lasts until the morning after."""
MOST_PASSES = 200
"""The most passes kept. Beyond it, the oldest of those that may do least is ended."""
WAITING_SECONDS = 30
"""A television that has stopped asking to be let in is forgotten after this long."""
REFUSED_SECONDS = 180
"""How long a refused device is hidden from the hosts, since it goes on asking."""

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""There is no 0, o, 1, i or l, since people copy a code from a small display."""
_LENGTH = 16
"""This many letters are 79 bits, in a link that still fits the display's 53-byte QR code."""

T = TypeVar("T", bound="Ticket")

log = logging.getLogger(__name__)


class PassKind(StrEnum):
    HOST = "host"
    GUEST = "guest"
    TELEVISION = "television"
    SEAT = "seat"
    """A script has claimed one seat. The pass ends when that seat is freed."""


class Leave(IntEnum):
    """Says how much a pass may do without asking a host."""

    NOTHING = 0
    WATCH = 1
    ONE_SEAT = 2
    ANY_SEATS = 3


class SeatRequest(Struct, frozen=True):
    """Says whom a phone wants to speak for, in place of those whom it has."""

    people: tuple[int, ...] = ()
    next: bool = False
    """Whether the phone speaks for whoever is next."""
    name: str | None = None
    """Somebody who is to be added to the roster first."""
    words: str = ""
    """The request as a host reads it."""
    allowed: bool = False

    @property
    def needs(self) -> Leave:
        seats = len(self.people) + (self.name is not None)
        return (
            Leave.ANY_SEATS if self.next or seats > 1 else Leave.ONE_SEAT if seats else Leave.WATCH
        )


class Ticket(Struct, kw_only=True, eq=False):
    """Holds what a code and a pass have in common."""

    key: str
    kind: PassKind
    made: float
    night: int | None = None
    """The night that it is for. None takes the next one that opens."""
    address: str | None = None


class Code(Ticket, kw_only=True):
    shared: bool = False
    """Whether pages show this code, which is then no secret."""
    stamp: int = field(default_factory=lambda: secrets.randbits(24))


class Pass(Ticket, kw_only=True):
    number: int
    leave: Leave
    device: str = "Phone"
    code: str | None = None
    """The code that it was traded for."""
    people: dict[int, str] = field(default_factory=dict)
    """The names of those whom it speaks for, by id."""
    next: bool = False
    request: SeatRequest | None = None
    note: str | None = None
    """Why it has lost a seat, or was not given one."""
    moved_at: int | None = None
    """The revision that its last move led to."""

    @property
    def is_refused(self) -> bool:
        return self.leave is Leave.NOTHING and self.note is not None

    @property
    def asks(self) -> str | None:
        if self.leave is Leave.NOTHING:
            return "wants to show the game"
        return self.request.words if self.request and not self.request.allowed else None

    @property
    def title(self) -> str:
        seats = ["whoever is next"] if self.next else list(self.people.values())
        return f"{self.device} {self.number}{': ' + listed(seats, 'and') if seats else ''}"


class _StoredPasses(Struct):
    """The stored passes. Its lists are replaced, never changed, so reading needs no lock."""

    format: int = FORMAT
    last_number: int = 0
    codes: list[Code] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)


class Passes:
    """Keeps the codes and passes, also over a restart. It is safe in any thread."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = data / FILE, clock
        self._lock = threading.RLock()
        self._listeners: list[Callable[[], None]] = []
        self._all = self._load()
        self._saved = msgspec.json.encode(self._all)
        self._from_last_run = {one.key for one in self._tickets()}
        self._clock_error = 0.0
        self._view: TableView | None = None
        self._acting: list[Pass] = []

    # Codes

    def box_code(self, *, host: bool) -> str:
        """Gives the code for the box's display, which is a new one once that has been used."""
        kind = PassKind.HOST if host else PassKind.GUEST
        for code in self._codes():
            if code.kind is kind and not (code.shared or code.address):
                return code.key
        with self._lock:  # It is stored only once it has been used, so that no frame waits.
            code = Code(key=new_key(), kind=kind, made=self._now())
            self._all.codes = [*self._all.codes, code]
        return code.key

    def shared_code(self, asker: Pass | None) -> str:
        """Gives the guests' code for pages to show. It never outlasts the pass that asks for it."""
        night, made = (asker.night, asker.made) if asker else (self._night, self._now())
        with self._changing():
            code = next((one for one in self._codes() if one.shared and one.night == night), None)
            if code is None:
                code = Code(key=new_key(), kind=PassKind.GUEST, made=made, night=night, shared=True)
                self._all.codes = [*self._all.codes, code]
        return code.key

    @property
    def shared_stamp(self) -> int:
        """Changes whenever the code that pages show does, and tells nothing about it."""
        return sum(code.stamp for code in self._codes() if code.shared)

    def note_use(self, key: str, address: str) -> None:
        """Gives a code from the box to the first address that shows it, in whatever request."""
        code = _with_key(self._all.codes, key)
        if code and not code.shared:
            with self._changing():
                if code.address is None:
                    code.address, code.night, code.made = address, self._night, self._now()

    # Passes

    def find(self, key: str, address: str) -> Pass | None:
        found = _with_key(self._all.passes, key)
        return found if found and found.address == address and self.holds(found) else None

    def holds(self, held: Pass) -> bool:
        """Tells whether a pass has not ended."""
        return held in self._all.passes and not self._is_old(held)

    def trade(self, key: str, address: str, device: str, had: Pass | None) -> Pass | None:
        """Gives a pass for a code, if that is a code which this address may use."""
        code = _with_key(self._codes(), key)
        if code is None:
            return None
        is_own = code.address == address
        if code.kind is PassKind.HOST and not is_own:
            raise DicetableError("Another phone has used that code. Scan the new one on the box.")
        leave = Leave.ONE_SEAT if is_own else Leave.WATCH
        return self.issue(code.kind, address, device, leave, had=had, code=code)

    def issue(
        self,
        kind: PassKind,
        address: str,
        device: str,
        leave: Leave,
        *,
        had: Pass | None = None,
        code: Code | None = None,
    ) -> Pass:
        """Makes a pass, unless the one that the browser `had` will do: that keeps its seats."""
        night, made = (code.night, code.made) if code else (self._night, self._now())
        with self._changing():
            if had and (had.kind, had.night) == (kind, night):
                had.leave, had.made = max(had.leave, leave), max(had.made, made)
                return had
            if len(self._all.passes) >= MOST_PASSES:
                self._end(
                    min(self._all.passes, key=lambda one: (one.kind is PassKind.HOST, one.leave))
                )
            self._all.last_number = self._all.last_number + 1 if self._all.passes else 1
            new = Pass(
                key=new_key(),
                kind=kind,
                made=made,
                night=night,
                address=address,
                number=self._all.last_number,
                leave=leave,
                device=device,
                code=code.key if code else None,
            )
            self._all.passes = [*self._all.passes, new]
        return new

    def wait_for_host(self, address: str) -> Pass:
        """Gives the pass, which opens nothing yet, of the television that asks from there."""
        with self._lock:
            waiting = (one for one in self._passes() if one.leave is Leave.NOTHING)
            found = next((one for one in waiting if one.address == address), None)
            if found and not found.is_refused:
                found.made = self._now()
            return found or self.issue(PassKind.TELEVISION, address, "Television", Leave.NOTHING)

    # What a host sees and does

    def phones(self) -> tuple[Phone, ...]:
        return tuple(
            Phone(one.number, one.title, one.kind is PassKind.HOST, one.asks)
            for one in self._passes()
            if not one.is_refused
        )

    def allow(self, number: int) -> None:
        """Lets a television in, or grants a phone's request. The server then gives it the seats."""
        with self._changing():
            held = self._numbered(number)
            if held.leave is Leave.NOTHING:
                held.leave, held.night, held.made = Leave.WATCH, self._night, self._now()
            elif held.request:
                held.leave = max(held.leave, held.request.needs)
                held.request = msgspec.structs.replace(held.request, allowed=True)

    def refuse(self, number: int) -> None:
        with self._changing():
            held = self._numbered(number)
            if held.asks:
                held.request, held.note = None, "The host said no."

    def put_out(self, number: int) -> None:
        """Ends a pass and the code that it came by, so that its link does not bring it back."""
        with self._changing():
            held = self._numbered(number)
            for one in self._all.passes:
                if one is held or (
                    held.code and (one.code, one.address) == (held.code, held.address)
                ):
                    self._end(one)
            self._all.codes = [code for code in self._all.codes if code.key != held.code]

    def end_all(self) -> None:
        """Ends every code, and every pass but that of the host who is asking for this."""
        with self._changing():
            self._all.codes = []
            self._all.passes = [one for one in self._all.passes if one in self._acting]

    # Seats

    def seated(self) -> dict[int, Pass]:
        """Gives the pass that speaks for each person who has one."""
        return {person: one for one in self._passes() for person in one.people}

    def requests(self) -> list[Pass]:
        """Gives the passes whose requests a host has allowed, and that are still to be seated."""
        return [one for one in self._passes() if one.request and one.request.allowed]

    def ask(self, held: Pass, request: SeatRequest | None, note: str | None = None) -> None:
        with self._changing():
            held.request, held.note = request, note

    def seat(self, held: Pass, people: dict[int, str], *, whoever_is_next: bool = False) -> None:
        with self._changing():
            held.people, held.next, held.note = people, whoever_is_next, None

    def free(self, person: int, why: str) -> None:
        """Takes a seat from its phone. `why` is what that phone is told, with {} for the name."""
        with self._changing():
            if held := self.seated().get(person):
                held.note = why.format(held.people[person])
                held.people = {one: name for one, name in held.people.items() if one != person}
                if held.kind is PassKind.SEAT:
                    self._end(held)

    # Following the table

    def follow(self, view: TableView) -> None:
        """Ends the passes of earlier nights, and keeps each seat with its person."""
        with self._lock:
            before = self._view
            if before is view or (before and view.revision < before.revision):
                return
            self._view = view
            if before is None or _facts(before) != _facts(view):
                with self._changing():
                    self._follow_night(view.night)
                    self._follow_people(view, before)

    @contextmanager
    def acting(self, held: Pass) -> Iterator[None]:
        """Encloses a host's change. If that opens a night or ends all passes, this one stays."""
        self._acting.append(held)
        try:
            yield
        finally:
            self._acting.remove(held)

    def set_time(self, now: float) -> None:
        """Takes a host's word for the time, since most boxes have no clock that runs when off."""
        with self._lock:
            error = now - self._now()
            if abs(error) > 60:
                with self._changing():
                    self._clock_error += error
                    for one in self._tickets():
                        if one.key not in self._from_last_run or one in self._acting:
                            one.made += error

    def subscribe(self, listener: Callable[[], None]) -> None:
        """`listener` is called after each change, on the thread that made it."""
        self._listeners.append(listener)

    def _follow_night(self, night: int | None) -> None:
        if night is None:
            return  # The last night's results are still to be seen.
        for one in self._tickets():
            if one.night is None or one in self._acting:
                one.night = night
        # A code that is still on the display has no night until it is used.
        self._all.codes = [
            one for one in self._all.codes if one.night == night or not (one.shared or one.address)
        ]
        self._all.passes = [one for one in self._all.passes if one.night == night]

    def _follow_people(self, view: TableView, before: TableView | None) -> None:
        names = {person.id: person.name for person in (*view.seats, *view.roster)}
        leave_ended = before and Switch.GUESTS in before.switches - view.switches
        for person, held in self.seated().items():
            now = view.merged.get(person, person)
            if leave_ended:
                self.free(person, "The host has stopped guests entering throws.")
            elif now in view.cashed_out:
                self.free(person, "{} has cashed out.")
            # While the table was stopped, a restore may have given the id to somebody else.
            elif now not in names or (before is None and names[now] != held.people[person]):
                self.free(person, "{} is no longer at the table.")
            elif now != person and self.seated().get(now, held) is not held:
                self.free(person, "{} was merged with somebody who has another phone.")
            else:
                others = {one: name for one, name in held.people.items() if one != person}
                held.people = (held.people if now == person else others) | {now: names[now]}
        if leave_ended:
            for held in self._all.passes:
                held.next = False

    @property
    def _night(self) -> int | None:
        return self._view.night if self._view else None

    def _now(self) -> float:
        return self._clock() + self._clock_error

    def _is_old(self, ticket: Ticket) -> bool:
        life = LIFE_SECONDS
        if isinstance(ticket, Pass) and ticket.leave is Leave.NOTHING:
            life = REFUSED_SECONDS if ticket.is_refused else WAITING_SECONDS
        return self._now() - ticket.made > life

    def _tickets(self) -> list[Ticket]:
        return [*self._all.codes, *self._all.passes]

    def _codes(self) -> list[Code]:
        return [code for code in self._all.codes if not self._is_old(code)]

    def _passes(self) -> list[Pass]:
        return [held for held in self._all.passes if not self._is_old(held)]

    def _numbered(self, number: int) -> Pass:
        for held in self._passes():
            if held.number == number:
                return held
        raise DicetableError("That phone has gone.")

    def _end(self, held: Pass) -> None:
        self._all.passes = [one for one in self._all.passes if one is not held]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Stores whatever has changed, and tells the listeners. A full card stops nobody."""
        with self._lock:
            yield
            self._all.codes, self._all.passes = self._codes(), self._passes()
            before, self._saved = self._saved, msgspec.json.encode(self._all)
            if self._saved == before:
                return
            try:
                write_atomically(self._path, self._saved, mode=0o600)
            except OSError as error:
                log.warning("phones must scan again after a restart: %s", error.strerror)
                with suppress(OSError):  # The old file would bring back a pass that has ended.
                    self._path.unlink()
        for listener in self._listeners:
            listener()

    def _load(self) -> _StoredPasses:
        """A file that cannot be read costs only another scan."""
        with suppress(OSError, ValueError):
            stored = msgspec.json.decode(self._path.read_bytes(), type=_StoredPasses)
            if stored.format == FORMAT:
                return stored
        return _StoredPasses()


def new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def _with_key(tickets: Iterable[T], key: str) -> T | None:
    """Finds a ticket in a time that says nothing about how near a wrong key was."""
    offered = key.encode(errors="replace")
    return next((one for one in tickets if secrets.compare_digest(one.key.encode(), offered)), None)


def _facts(view: TableView) -> object:
    return view.night, view.roster, view.seats, view.cashed_out, view.switches
