"""How other threads see the table and ask things of it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol

from PIL.Image import Image

from dicetable.camera.events import CameraStatus, Preview, Taught
from dicetable.errors import DicetableError
from dicetable.model.view import Change, View
from dicetable.scoring.scorekeeper import Scorekeeper


class StaleError(DicetableError):
    """A request was made for a revision that the table has left behind."""


@dataclass(frozen=True)
class Snapshot:
    """The table at one moment. A new one is published whenever anything in it changes."""

    view: View
    screen: tuple[str, ...]
    """The display's text."""
    image: Image
    """What the display was last sent."""
    sight: CameraStatus
    preview: Preview | None = None
    """The live picture, while the camera is being aimed."""
    taught: Taught | None = None
    """How teaching is going, while it is."""
    secret: bool = False
    """`screen` and `image` show a key or a password, so they are for the host alone."""
    change: Change | None = None
    """The undo or correction that was the last thing to happen."""

    def published(self) -> dict[str, Any]:
        return {**self.view.published(), "screen": list(self.screen)}


class Remote(Protocol):
    """Safe in any thread. Each request is queued, and answered once the display has it too.

    A refusal is the future's exception: a `DicetableError`, and `StaleError` in particular when
    `if_revision` is not the present revision.
    """

    @property
    def snapshot(self) -> Snapshot: ...

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        """`listener` is called on the table's thread, so it must only hand the snapshot on."""

    def change(
        self, work: Callable[[Scorekeeper], object], *, if_revision: int | None = None
    ) -> Future[Snapshot]:
        """Anything that the scorekeeper does: a typed move, a new game, a correction, a name."""

    def press(
        self, button: str, *, hold: bool = False, if_revision: int | None = None
    ) -> Future[Snapshot]:
        """Answered when the press has been dealt with, which may mean waiting for the dice."""

    def show(self, picture: bytes, *, if_revision: int | None = None) -> Future[Snapshot]:
        """Puts a picture under the virtual camera."""

    def learn(self, face: str) -> Future[Snapshot]:
        """Takes the dice in the tray as examples of `face`. The outcome comes in `taught`."""

    def finish_teaching(self, name: str, like: str) -> Future[Snapshot]:
        """Stores what was learnt, and reads that kind of dice with it from now on."""

    def cancel_teaching(self) -> Future[Snapshot]: ...

    def aim(self, on: bool) -> Future[Snapshot]:
        """Opens or leaves the panel's aiming screen, which keeps `preview` fresh."""
