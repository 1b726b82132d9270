"""Draws dice in a felt tray for the virtual table. Pillow only: no OpenCV or numpy."""

from collections.abc import Sequence

from PIL import Image

from dicetable_vision.drawing.dice import draw_dice
from dicetable_vision.drawing.hand import draw_hand
from dicetable_vision.drawing.layout import DrawnDie as DrawnDie
from dicetable_vision.drawing.layout import scatter as scatter
from dicetable_vision.drawing.tray import empty_tray

PICTURE_SIZE = (960, 720)


def draw_tray(
    dice: Sequence[DrawnDie], kind: str, *, size: tuple[int, int] = PICTURE_SIZE, hand: bool = False
) -> Image.Image:
    """The tray from above, the same each time, with these dice and perhaps a hand over them."""
    picture = empty_tray(size).copy()
    draw_dice(picture, dice, kind)
    if hand:
        draw_hand(picture, hand_over(dice))
    return picture


def hand_over(dice: Sequence[DrawnDie]) -> tuple[float, float]:
    """Where a hand that covers these dice is."""
    return (dice[0].x, dice[0].y) if dice else (0.5, 0.5)
