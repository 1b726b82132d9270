"""What lies under the virtual camera. Like a real tray, it is still there after a restart."""

import base64
import json
import logging
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, field

from dicetable.files import write_atomically
from dicetable_vision.drawing import DrawnDie
from dicetable_vision.reading import FACES

log = logging.getLogger(__name__)

FILE = "virtual-tray.json"
FORMAT = 1


class VirtualTray(Struct, frozen=True):
    kind: str = "pips"
    dice: Mapping[int, DrawnDie] = field(default_factory=dict)
    """The dice, by a number that each keeps until it is thrown again."""
    lifted: Mapping[int, str] = field(default_factory=dict)
    """The faces of the dice that were lifted out and are kept beside the tray."""
    next_number: int = 0
    lost: int = 0
    """The dice on the floor."""
    hand: bool = False
    photo: bytes | None = None
    """Somebody's own picture, which is shown in place of the dice."""


def save_tray(data: Path, tray: VirtualTray) -> None:
    """Stores the tray. If the disk is full, play goes on without storing it."""
    stored = {
        "format": FORMAT,
        "kind": tray.kind,
        "dice": [[number, die.face, die.x, die.y, die.angle] for number, die in tray.dice.items()],
        "lifted": list(tray.lifted.items()),
        "next": tray.next_number,
        "lost": tray.lost,
        "hand": tray.hand,
        "photo": tray.photo and base64.b64encode(tray.photo).decode(),
    }
    try:
        write_atomically(data / FILE, json.dumps(stored).encode())
    except OSError as error:
        log.warning("The virtual tray was not stored: %s", error)


def load_tray(data: Path) -> VirtualTray:
    """An empty tray if none is stored, or if that is damaged: no night depends on it."""
    try:
        stored = json.loads((data / FILE).read_bytes())
        tray = VirtualTray(
            kind=stored["kind"],
            dice={
                int(number): DrawnDie(face, float(x), float(y), float(angle))
                for number, face, x, y, angle in stored["dice"]
            },
            lifted={int(number): face for number, face in stored["lifted"]},
            next_number=int(stored["next"]),
            lost=int(stored["lost"]),
            hand=bool(stored["hand"]),
            photo=stored["photo"] and base64.b64decode(stored["photo"]),
        )
        return tray if stored["format"] == FORMAT and _can_be_drawn(tray) else VirtualTray()
    except (OSError, ValueError, LookupError, TypeError):
        return VirtualTray()


def _can_be_drawn(tray: VirtualTray) -> bool:
    dice = tray.dice.values()
    faces = {*(die.face for die in dice), *tray.lifted.values()}
    return faces <= set(FACES[tray.kind]) and all(0 < die.x < 1 and 0 < die.y < 1 for die in dice)
