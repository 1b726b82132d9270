"""What passes between the camera's two processes."""

from pathlib import Path

from msgspec import Struct, field

from dicetable.camera.events import CameraEvent
from dicetable.camera.shots import Shot
from dicetable.camera.virtual_tray import VirtualTray
from dicetable_vision.reading import Tray

VIRTUAL = "virtual"
"""The source that is the virtual tray."""


class CameraSetup(Struct, frozen=True):
    """The first thing that a child is told: all that it needs to take over from another."""

    source: str
    data: Path
    size: tuple[int, int] | None
    focus: float | None
    dice: str | None = "pips"
    tray: Tray | None = None
    aiming: bool = False
    scanning: bool = False
    virtual_tray: VirtualTray = field(default_factory=VirtualTray)
    serial: int = 0
    """The number of requests given before this child's first."""
    first_identity: int = 0
    """The first identity to give a die, which is above any that an earlier child gave out."""


class Use(Struct, frozen=True):
    dice: str | None


class SetTray(Struct, frozen=True):
    tray: Tray | None


class SetAiming(Struct, frozen=True):
    on: bool


class Scan(Struct, frozen=True):
    on: bool


class Show(Struct, frozen=True):
    tray: VirtualTray


class Learn(Struct, frozen=True):
    face: str


class FinishTeaching(Struct, frozen=True):
    name: str
    like: str
    replace: bool = False
    """Whether to discard a set of the same name, which is otherwise kept as "NAME old"."""


class CancelTeaching(Struct, frozen=True):
    pass


Looking = Use | SetTray | SetAiming | Show
"""The requests that bear on what the watcher sees."""
Request = Looking | Scan | Learn | FinishTeaching | CancelTeaching


class Report(Struct, frozen=True):
    """A message from the child. With no event, it is a sign of life."""

    serial: int
    """The number of requests taken up so far, which tells a stale status from a fresh one."""
    event: CameraEvent | None = None
    slow: bool = False
    """What comes next may rightly take long: opening the camera, focusing, loading, reading."""
    idle: bool = False
    """Whether the child will be silent until the next request."""
    shot: Shot | None = None
    """The picture that the watcher has just been given, unless the dice are secret."""
    leaving: bool = False
    """The child ends on purpose, to free the camera. The fault that it last reported stands."""
