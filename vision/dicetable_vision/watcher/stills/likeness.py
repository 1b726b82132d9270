"""Whether two pictures show a die lying the same way."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Box

ALIKE = 0.8
"""The least correlation between two looks at one die. A shadow's edge across it costs a tenth."""
BLEMISH = 1.4
"""The largest local difference, in standard deviations of the die. One more pip makes over two."""

_SIDE = 32
"""Pixels that a die's box is scaled to."""
_FACE = 26
"""The middle of those that is compared, which leaves out most of the felt."""
_LIGHT = 20
"""The distance, in those pixels, over which a change of brightness is put down to the light."""
_NOISE_FLOOR = 10
_CONTRAST = 0.02
"""The spread, as a share of the brightness, under which a patch is blank and matches nothing."""


@dataclass(frozen=True)
class Spot:
    """A place in a grey picture, the size of a die."""

    grey: Frame
    x: float
    y: float
    side: float

    @classmethod
    def of(cls, grey: Frame, box: Box) -> "Spot":
        left, top, right, bottom = box
        side = max(right - left + bottom - top, 2) / 2
        return cls(grey, (left + right) / 2, (top + bottom) / 2, side)

    @property
    def box(self) -> Box:
        half = self.side / 2
        return (
            round(self.x - half),
            round(self.y - half),
            round(self.x + half),
            round(self.y + half),
        )

    def patch(self, pixels: int, turn: float = 0.0) -> Frame:
        """The middle of the spot, rid of noise, sharpness and uneven light."""
        fine = 2 * (pixels + _LIGHT)
        warp = cv2.getRotationMatrix2D((self.x, self.y), turn, 2 * _SIDE / self.side)
        warp[:, 2] += np.array([fine / 2 - self.x, fine / 2 - self.y])
        cut = cv2.warpAffine(self.grey, warp, (fine, fine), borderMode=cv2.BORDER_REPLICATE)
        soft = cv2.GaussianBlur(cut.astype(np.float32), (0, 0), 2.0)[::2, ::2] + _NOISE_FLOOR
        even: Frame = soft / cv2.blur(soft, (_LIGHT + 1, _LIGHT + 1)) - 1
        return even[_LIGHT // 2 : -_LIGHT // 2, _LIGHT // 2 : -_LIGHT // 2]


@dataclass(frozen=True)
class Likeness:
    correlation: float
    blemish: float
    shift: float
    """How far the die has moved, in die sides."""

    @property
    def alike(self) -> bool:
        return self.correlation >= ALIKE

    @property
    def identical(self) -> bool:
        """Whether not even a pip differs."""
        return self.alike and self.blemish <= BLEMISH


def likeness(before: Spot, grey: Frame, reach: float, turns: Iterable[float] = (0,)) -> Likeness:
    """The best match for `before` in another picture, within `reach` die sides of where it was."""
    around = Spot(grey, before.x, before.y, before.side).patch(_FACE + 2 * round(reach * _SIDE))
    matches = (_match(before.patch(_FACE, turn), around) for turn in turns)
    return max(matches, key=lambda match: match.correlation)


def _match(face: Frame, around: Frame) -> Likeness:
    scores = cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED)
    _, correlation, _, (x, y) = cv2.minMaxLoc(scores)
    found = around[y : y + _FACE, x : x + _FACE]
    if min(face.std(), found.std()) < _CONTRAST:
        return Likeness(0.0, math.inf, math.inf)
    difference = (face - face.mean()) / face.std() - (found - found.mean()) / found.std()
    reach = (len(scores) - 1) / 2
    shift = math.hypot(x - reach, y - reach) / _SIDE
    return Likeness(correlation, float(np.abs(difference).max()), shift)
