"""What the screens can reach."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Protocol, TypeVar

from dicetable.devices import Devices
from dicetable.night.archive import Archive
from dicetable.night.scorekeeper import Scorekeeper
from dicetable.night.view import View
from dicetable.table.camera import Camera
from dicetable.table.croupier import Croupier
from dicetable.table.lookout import Lookout

T = TypeVar("T")

MUTED, HANDS_FREE, WALKED_THROUGH = "muted", "hands-free", "walked-through"
"""Preferences."""


class Host(Protocol):
    """The machine around the table. Each method may refuse with a `DicetableError`."""

    def link(self, *, watch: bool) -> str: ...

    def wifi(self) -> tuple[str, str] | None: ...

    def replace_keys(self) -> None: ...

    def power_off(self) -> None: ...

    def report(self, bug: Exception) -> None: ...


@dataclass(frozen=True)
class Box:
    croupier: Croupier
    camera: Camera
    archive: Archive
    devices: Devices
    host: Host
    clock: Callable[[], float]
    thinker: Executor
    """Works out pages on another thread, so that they never delay a throw."""
    redraw: Callable[[], None]
    """Safe in any thread."""

    def think(self, work: Callable[[], T]) -> Future[T]:
        thought = self.thinker.submit(work)
        thought.add_done_callback(lambda _: self.redraw())
        return thought

    @property
    def keeper(self) -> Scorekeeper:
        return self.croupier.keeper

    @property
    def lookout(self) -> Lookout:
        return self.croupier.lookout

    @property
    def view(self) -> View:
        return self.keeper.view
