"""What the screens can reach."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Protocol, TypeVar

from msgspec import Struct

from dicetable.referee.port import PlatformPort, Port
from dicetable.reports.archive import Archive
from dicetable_hardware.buttons import Buttons
from dicetable_hardware.display import Display
from dicetable_hardware.signals import Signals

T = TypeVar("T")


class PanelDevices(Protocol):
    @property
    def display(self) -> Display: ...

    @property
    def buttons(self) -> Buttons: ...

    @property
    def signals(self) -> Signals: ...

    @property
    def faults(self) -> tuple[str, ...]: ...


class ScreenContext(Struct, frozen=True):
    """Everything that screens use. Only `referee` changes the night, and only by commands."""

    referee: Port
    archive: Archive
    devices: PanelDevices
    platform: PlatformPort
    clock: Callable[[], float]
    worker: Executor
    redraw: Callable[[], None]
    """Asks for a new frame. Any thread may call it."""

    def in_worker(self, work: Callable[[], T]) -> Future[T]:
        """Works a page out on another thread, so that it never delays a throw."""
        result = self.worker.submit(work)
        result.add_done_callback(lambda _: self.redraw())
        return result
