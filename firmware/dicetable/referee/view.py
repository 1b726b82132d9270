"""What the referee shows: the score, and all that goes on around it."""

from collections.abc import Mapping

from msgspec import Struct

from dicetable.camera.events import CameraStatus, Preview, Taught, WifiCode
from dicetable.model.view import Change, View
from dicetable.referee.commands import Mode, Switch
from dicetable.referee.questions import Question

LOOKS_A_FACE = 3
"""How often each face is looked at. A look takes every die, so three dice give nine examples."""


class Lesson(Struct, frozen=True):
    kind: str
    faces: tuple[str, ...]
    """The faces still to be shown, the next one first. With none left, it only needs a name."""
    looks: int = 0
    """How many looks the camera has had at the next face."""
    busy: bool = False


class TableView(View, frozen=True, kw_only=True):
    question: Question | None
    change: Change | None
    """The undo or correction that was the last thing to happen."""
    can_redo: bool
    has_backlog: bool
    """Whether another throw that nobody pressed for is still to be counted."""
    hands_free: bool
    """The throw that is due will be counted with no press."""
    landings: int
    """How often new dice have come to rest."""
    camera: CameraStatus
    area: tuple[float, float, float, float] | None
    """The tray's part of the picture, once the camera has been aimed."""
    scanning: bool
    wifi_code: WifiCode | None
    """What the camera has read while scanning."""
    aiming: bool
    preview: Preview | None
    lesson: Lesson | None
    taught: Taught | None
    taught_sets: Mapping[str, str]
    """The kind of each taught set, by its name."""
    chosen_dice: Mapping[str, str]
    """The taught set that stands in for a kind of dice, by that kind."""
    switches: frozenset[Switch]
    """The switches that are on."""
    night_ended: bool
    """The last night was ended since the box was switched on, so its finale is showing."""
    notice: str | None
    """What was lost or repaired when the data was opened."""

    @property
    def aimed(self) -> bool:
        return self.area is not None

    @property
    def mode(self) -> Mode | None:
        if self.aiming:
            return Mode.AIMING
        return Mode.LESSON if self.lesson else Mode.SCANNING if self.scanning else None
