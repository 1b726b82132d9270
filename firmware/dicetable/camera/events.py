"""What the camera tells the table. Plain values: importing this loads no OpenCV."""

from typing import Literal

from msgspec import Struct

from dicetable_vision.reading import SettledTray, Tray

CameraState = Literal["starting", "blind", "moving", "covered", "rest"]


class CameraStatus(Struct, frozen=True):
    """What the camera sees now. Sent on each change."""

    state: CameraState
    rest: SettledTray | None = None
    """The dice in view: always with "rest", and otherwise when some have just landed."""
    picture: bytes | None = None
    """A small JPEG of `rest`, with the dice outlined and labelled."""
    fault: str | None = None
    """The cause and the remedy, if the state is "blind"."""
    knocked: bool = False
    """The view has shifted since the camera was aimed, or started."""


class Preview(Struct, frozen=True):
    """A picture and its aim, sent about twice a second while the camera is being aimed."""

    picture: bytes
    advice: str | None
    """What to put right; None when all is well."""
    tray: Tray | None
    """The area and die size that the dice in view suggest."""
    focus: float | None
    """The lens position, if the camera can focus."""
    advice_is_optional: bool = False

    @property
    def usable(self) -> bool:
        """Whether this aim may be kept."""
        return self.advice is None or self.advice_is_optional


class Taught(Struct, frozen=True):
    """The answer to `learn`, with its face, or to `finish_teaching`, with none."""

    face: str | None
    count: int
    """The examples so far: of that face, or of all."""
    done: bool = False
    problem: str | None = None
    alike: tuple[tuple[str, str], ...] = ()
    """Pairs of faces that the reader will find hard to tell apart."""


class WifiCode(Struct, frozen=True):
    """The network in a Wi-Fi QR code, sent when the scanning camera sees one."""

    name: str
    password: str


CameraEvent = CameraStatus | Preview | Taught | WifiCode
