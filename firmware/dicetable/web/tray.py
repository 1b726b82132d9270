"""The virtual table's tray: dice that lie, are thrown and get lost. It knows no reader."""

import io
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from dicetable.errors import DicetableError
from dicetable.web.schema.bodies import MOST_DICE
from dicetable.web.schema.state import Tray
from dicetable_vision.drawing import DrawnDie, draw_tray, scatter
from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reading import FACES

CORNERS = ((0.14, 0.18), (0.86, 0.18), (0.14, 0.82), (0.86, 0.82))
"""In fractions of the picture: just beyond where a thrown die can lie."""
_SIDES = 6
_BLANK = "dot"
"""Fills the sides of a die that has fewer than six different faces."""
_RARE = "wild"
"""Only on the dice of a game that asks for it."""
_SHOWN_SIDE = 960
"""Pixels. A photo is shown on the page at about this size."""
_QUALITY = 92


@dataclass(frozen=True)
class VirtualTray:
    kind: str = "pips"
    dice: tuple[DrawnDie, ...] = ()
    lost: int = 0
    """Dice on the floor."""
    hand: bool = False
    photo: bytes | None = None
    """Somebody's own picture, in place of all the above."""

    def holding(self, keep: Collection[int], kind: str | None = None) -> Self:
        """Picks up every die but those at the places in `keep`; with a new `kind`, all."""
        if not all(0 <= place < len(self.dice) for place in keep):
            raise DicetableError(f"the tray has {len(self.dice)} dice: number them from 0")
        if kind not in (None, self.kind):
            return type(self)(kind or self.kind)
        return type(self)(self.kind, tuple(d for place, d in enumerate(self.dice) if place in keep))

    def adding(self, faces: Sequence[str], rng: random.Random, *, lost: int = 0) -> Self:
        if len(self.dice) + len(faces) > MOST_DICE:
            raise DicetableError(f"the tray holds {MOST_DICE} dice: pick some up")
        if strange := [face for face in faces if face not in FACES[self.kind]]:
            allowed = ", ".join(FACES[self.kind])
            raise DicetableError(f"{self.kind} dice have no face {strange[0]!r}: use {allowed}")
        return replace(self, dice=(*self.dice, *scatter(faces, rng, avoid=self.dice)), lost=lost)

    def marked_out(self, faces: Sequence[str], rng: random.Random) -> Self:
        """Just a die in each corner, which is how the camera is shown the tray's extent."""
        placed = zip(faces, CORNERS, strict=True)
        dice = tuple(DrawnDie(face, x, y, rng.uniform(0, 360)) for face, (x, y) in placed)
        return type(self)(self.kind, dice)

    @cached_property
    def jpeg(self) -> bytes:
        """The tray from above. Slow the first time."""
        if self.photo is None:
            image = draw_tray(self.dice, self.kind, hand=self.hand)
        else:
            image = open_picture(self.photo, side=_SHOWN_SIDE).image
        file = io.BytesIO()
        image.save(file, "JPEG", quality=_QUALITY)
        return file.getvalue()

    def as_json(self) -> Tray:
        return {
            "kind": self.kind,
            "dice": [
                {"face": die.face, "x": die.x, "y": die.y, "angle": die.angle} for die in self.dice
            ],
            "lost": self.lost,
            "hand": self.hand,
            "photo": self.photo is not None,
            "stamp": hash(self).to_bytes(8, signed=True).hex(),
        }


def roll(count: int, faces: Sequence[str], rng: random.Random) -> list[str]:
    """Throws fair dice that have these faces."""
    return rng.choices([*faces, *[_BLANK] * (_SIDES - len(faces))], k=count)


def plain_faces(kind: str) -> tuple[str, ...]:
    return tuple(face for face in FACES[kind] if face != _RARE)
