"""What the camera's process passes on of each frame, to be recorded. Plain values: no OpenCV."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from dicetable_vision.reading import Box

ShotKind = Literal["frame", "drawn", "last-drawn", "still", "found"]
"""How the watcher is to take a picture. The values are stored in recordings.

frame       a real camera's
drawn       a frame of a movement in the virtual tray, of which the table hears only the end
last-drawn  that end
still       a photo, which stands for a throw
found       a photo that lay there before a restart
"""
STILLS = ("still", "found")


class Patch(Struct, frozen=True):
    """A JPEG to be stretched over a box of the picture."""

    box: Box
    jpeg: bytes


class Shot(Struct, frozen=True):
    """A picture that the watcher was given, as the parts that have changed."""

    kind: ShotKind
    taken: float
    """When the picture was taken, in seconds by the camera's clock."""
    lasting: tuple[Patch, ...] = ()
    """What has come to lie still. These stay until others cover them."""
    passing: tuple[Patch, ...] = ()
    """What moves. These lie on top, for this shot alone."""
    whole: bool = False
    """Whether its one patch is the whole picture, so that a replay can begin here."""


ShotListener = Callable[[Shot, Callable[[], int]], None]
"""Takes a shot, and a way to ask how many requests the child had not taken up when it was made."""
