"""What the screens can reach."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Protocol, TypeVar

from dicetable.app.devices import Devices
from dicetable.model.view import View
from dicetable.referee.calibration import Camera
from dicetable.referee.referee import Referee
from dicetable.referee.tracker import Tracker
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper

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
class ScreenContext:
    referee: Referee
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
        return self.referee.keeper

    @property
    def tracker(self) -> Tracker:
        return self.referee.tracker

    @property
    def view(self) -> View:
        return self.keeper.view
