"""What a player can do at the virtual tray: throw, lose, slide and lift dice. It knows no reader.

Dice are named by their places in the tray's order, as the page lists them.
"""

import hashlib
import io
import random
from collections.abc import Collection, Sequence

from msgspec import Struct

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.errors import DicetableError
from dicetable.games.dice import sides_of
from dicetable.model.view import View
from dicetable.structs import replace
from dicetable.web.wire import fill
from dicetable_vision.drawing import DrawnDie, draw_tray, scatter
from dicetable_vision.drawing.layout import aside
from dicetable_vision.reading import FACES

MOST_DICE = 12
"""The tray holds two hands of five, and still has room for dice to fall."""
CORNERS = ((0.14, 0.18), (0.86, 0.18), (0.14, 0.82), (0.86, 0.82))
"""The corners, in fractions of the picture, just beyond where a thrown die can lie."""
_QUALITY = 92


class TrayDieJson(Struct, frozen=True):
    id: int
    """The die's id, which stays the same until it is thrown again."""
    face: str
    x: float
    y: float
    angle: float


class TrayJson(Struct, frozen=True):
    kind: str
    dice: tuple[TrayDieJson, ...]
    lifted: tuple[str, ...]
    lost: int
    hand: bool
    photo: bool
    stamp: str


def holding(tray: VirtualTray, keep: Collection[int], kind: str | None = None) -> VirtualTray:
    """Picks up every die but those at the places in `keep`; with a new `kind`, all."""
    kept = {number: tray.dice[number] for number in _numbers(tray, keep)}
    if kind not in (None, tray.kind):
        return VirtualTray(kind or tray.kind, next_number=tray.next_number)
    return VirtualTray(tray.kind, kept, tray.lifted, tray.next_number)


def adding(
    tray: VirtualTray, faces: Sequence[str], rng: random.Random, *, lost: int = 0
) -> VirtualTray:
    _check_room(tray, len(faces))
    if strange := [face for face in faces if face not in FACES[tray.kind]]:
        allowed = ", ".join(FACES[tray.kind])
        raise DicetableError(f"{tray.kind} dice have no face {strange[0]!r}: use {allowed}")
    return replace(_with(tray, scatter(faces, rng, avoid=list(tray.dice.values()))), lost=lost)


def marked_out(tray: VirtualTray, faces: Sequence[str], rng: random.Random) -> VirtualTray:
    """Leaves just a die in each corner, which is how the camera is shown the tray's extent."""
    placed = zip(faces, CORNERS, strict=True)
    dice = [DrawnDie(face, x, y, rng.uniform(0, 360)) for face, (x, y) in placed]
    return _with(VirtualTray(tray.kind, next_number=tray.next_number), dice)


def sliding(tray: VirtualTray, places: Collection[int]) -> VirtualTray:
    """Pushes these dice to the tray's edge."""
    dice = dict(tray.dice)
    for number in _numbers(tray, places):
        dice[number] = aside(dice[number], avoid=list(dice.values()))
    return replace(tray, dice=dice, hand=False)


def lifting(tray: VirtualTray, places: Collection[int]) -> VirtualTray:
    """Takes these dice out, and keeps them beside the tray."""
    lifted = {number: tray.dice[number].face for number in _numbers(tray, places)}
    if len(tray.lifted) + len(lifted) > MOST_DICE:
        raise DicetableError(f"there is room for {MOST_DICE} dice beside the tray: put some back")
    left = {number: die for number, die in tray.dice.items() if number not in lifted}
    return replace(tray, dice=left, lifted={**tray.lifted, **lifted}, hand=False)


def putting_back(tray: VirtualTray, rng: random.Random) -> VirtualTray:
    """Sets the lifted dice down in the tray again, as they were."""
    _check_room(tray, len(tray.lifted))
    spots = scatter(tray.lifted.values(), rng, avoid=list(tray.dice.values()))
    back = dict(zip(tray.lifted, spots, strict=True))
    return replace(tray, dice={**tray.dice, **back}, lifted={}, hand=False)


def roll(count: int, faces: Sequence[str], rng: random.Random) -> list[str]:
    """Throws fair dice that have these faces, and blanks on their other sides."""
    return rng.choices(sides_of(faces), k=count)


def tray_jpeg(tray: VirtualTray) -> bytes:
    """Draws the tray from above, which is too slow for the server's thread."""
    if tray.photo is not None:
        return tray.photo
    file = io.BytesIO()
    draw_tray(list(tray.dice.values()), tray.kind, hand=tray.hand).save(
        file, "JPEG", quality=_QUALITY
    )
    return file.getvalue()


def as_watched(tray: VirtualTray, view: View) -> VirtualTray:
    """Gives the tray as guests see it, which is empty while the dice are secret."""
    return VirtualTray(tray.kind) if view.game and view.game.hidden else tray


def tray_json(tray: VirtualTray) -> TrayJson:
    looks = f"{replace(tray, photo=None)!r} {hash(tray.photo)}"
    return fill(
        TrayJson,
        tray,
        dice=[fill(TrayDieJson, die, id=number) for number, die in tray.dice.items()],
        lifted=list(tray.lifted.values()),
        photo=tray.photo is not None,
        stamp=hashlib.blake2s(looks.encode(), digest_size=8).hexdigest(),
    )


def _numbers(tray: VirtualTray, places: Collection[int]) -> list[int]:
    if not all(0 <= place < len(tray.dice) for place in places):
        raise DicetableError(f"the tray has {len(tray.dice)} dice: number them from 0")
    return [number for place, number in enumerate(tray.dice) if place in places]


def _check_room(tray: VirtualTray, more: int) -> None:
    if len(tray.dice) + more > MOST_DICE:
        raise DicetableError(f"the tray holds {MOST_DICE} dice: pick some up")


def _with(tray: VirtualTray, thrown: Sequence[DrawnDie]) -> VirtualTray:
    dice = {**tray.dice, **dict(enumerate(thrown, tray.next_number))}
    return replace(tray, dice=dice, next_number=tray.next_number + len(thrown))
