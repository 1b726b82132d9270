"""How front ends reach the table: they are given a view, and they send commands."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from msgspec import Struct

from dicetable.referee.commands import Command
from dicetable.referee.view import TableView
from dicetable.referee.wifi import Hotspot, Wifi

if TYPE_CHECKING:
    from PIL.Image import Image

R = TypeVar("R")


class Port(Protocol):
    """The referee, for a front end on the table's own thread."""

    @property
    def view(self) -> TableView: ...

    def send(self, command: Command[R]) -> R: ...


class PageLink(Struct, frozen=True):
    """Where a phone finds the table."""

    address: str
    """The host and the port."""
    key: str

    def path(self, page: str = "/") -> str:
        return f"{page}?k={self.key}"

    def url(self, page: str = "/") -> str:
        return f"http://{self.address}{self.path(page)}"


class Phone(Struct, frozen=True):
    """Describes a phone or television that is in, or that asks to be."""

    number: int
    title: str
    host: bool
    asks: str | None
    """What it is waiting for a host to allow, in words that follow its title."""


class Admissions(Protocol):
    """Says who is let in to the pages. Each change may be refused with a `DicetableError`."""

    def box_code(self, *, host: bool) -> str: ...

    def phones(self) -> tuple[Phone, ...]: ...

    def allow(self, number: int) -> None: ...

    def refuse(self, number: int) -> None: ...

    def put_out(self, number: int) -> None: ...


class PlatformPort(Protocol):
    """The machine that the table runs on. Each method may refuse with a `DicetableError`."""

    @property
    def radio(self) -> Wifi: ...

    @property
    def passes(self) -> Admissions: ...

    def address(self) -> str:
        """Gives the host and port at which phones find the pages."""

    def hotspot(self) -> Hotspot | None: ...

    def replace_keys(self) -> None: ...

    def power_off(self) -> None: ...

    def report(self, bug: Exception) -> None: ...


class Snapshot(Struct, frozen=True):
    """The table at one moment. A new one is published whenever anything in it changes."""

    view: TableView
    screen: tuple[str, ...]
    """The display's text."""
    image: "Image"
    """What the display was last sent."""
    secret: bool = False
    """Whether `screen` and `image` show a key or a password, and so are for the host alone."""


class Reply(Struct, Generic[R], frozen=True):
    result: R
    snapshot: Snapshot
    """The table once the request was stored and shown."""


class Remote(Protocol):
    """The table, for any other thread. Each request is queued, and answered once it is shown.

    A refusal is the future's exception: a `DicetableError`, and `StaleError` in particular when
    `if_revision` is not the present revision. A count that waits for the dice is answered when
    they have settled.
    """

    @property
    def snapshot(self) -> Snapshot: ...

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        """Has `listener` called with each new snapshot, on the table's thread: it must be quick."""

    def send(self, command: Command[R], *, if_revision: int | None = None) -> Future[Reply[R]]: ...

    def press(
        self,
        button: str,
        *,
        hold: bool = False,
        by_hand: bool = False,
        if_revision: int | None = None,
    ) -> Future[Reply[None]]:
        """Presses a button of the panel. `by_hand` says that a person did, who may tap twice."""
