"""Paints the virtual tray quickly. Dice at rest are drawn in full, and what moves is cut out."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from dicetable_vision.drawing import PICTURE_SIZE, DrawnDie, draw_tray
from dicetable_vision.drawing.dice import draw_dice
from dicetable_vision.drawing.film import DrawnFrame
from dicetable_vision.drawing.hand import draw_hand
from dicetable_vision.media.frames import Frame, as_frame

TURN_DEGREES = 30
"""A moving die is drawn at a multiple of this, up to a quarter turn, so that few cut-outs serve."""
_SOLID = 240
"""The opacity, out of 255, above which a pixel is no shadow."""
_HAND_AT = (0.5, 0.25)
"""The hand's place on its sheet, with room for the fingers above and the forearm below."""


class _CutOut(NamedTuple):
    picture: Frame
    mask: Frame
    offset: tuple[int, int]
    """The offset of the sprite's corner from the middle of the thing, in pixels."""


def paint(kind: str, shot: DrawnFrame, resting: Collection[DrawnDie]) -> Frame:
    """The frame may be shared: do not change it."""
    frame = _tray_with(kind, tuple(die for die in shot.dice if die in resting))
    moving = [
        (_die(kind, die.face, round(die.angle / TURN_DEGREES) * TURN_DEGREES % 90), (die.x, die.y))
        for die in shot.dice
        if die not in resting
    ]
    if shot.hand:
        moving.append((_hand(), shot.hand))
    frame = frame.copy() if moving else frame
    for cut_out, middle in moving:
        _paste(frame, cut_out, middle)
    return frame


@lru_cache(maxsize=2)
def _tray_with(kind: str, dice: tuple[DrawnDie, ...]) -> Frame:
    return as_frame(draw_tray(dice, kind))


@lru_cache(maxsize=24)
def _die(kind: str, face: str, angle: int) -> _CutOut:
    sheet = Image.new("RGBA", (PICTURE_SIZE[0], PICTURE_SIZE[0] // 4))
    draw_dice(sheet, [DrawnDie(face, 0.5, 0.5, angle)], kind)
    return _cut_out(sheet, (0.5, 0.5))


@lru_cache(maxsize=1)
def _hand() -> _CutOut:
    sheet = Image.new("RGBA", (PICTURE_SIZE[0], PICTURE_SIZE[0] * 5 // 4))
    draw_hand(sheet, _HAND_AT)
    return _cut_out(sheet, _HAND_AT)


def _cut_out(sheet: Image.Image, middle: tuple[float, float]) -> _CutOut:
    solid = sheet.getchannel("A").point(lambda level: 255 * (level > _SOLID))
    box = solid.getbbox()
    assert box is not None
    offset = box[0] - round(middle[0] * sheet.width), box[1] - round(middle[1] * sheet.height)
    return _CutOut(as_frame(sheet.crop(box).convert("RGB")), np.array(solid.crop(box)), offset)


def _paste(frame: Frame, cut_out: _CutOut, middle: tuple[float, float]) -> None:
    left = round(middle[0] * frame.shape[1]) + cut_out.offset[0]
    top = round(middle[1] * frame.shape[0]) + cut_out.offset[1]
    height, width = cut_out.mask.shape
    under = frame[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    x, y = max(-left, 0), max(-top, 0)
    in_view = slice(y, y + under.shape[0]), slice(x, x + under.shape[1])
    if under.size:
        cv2.copyTo(cut_out.picture[in_view], cut_out.mask[in_view], under)
