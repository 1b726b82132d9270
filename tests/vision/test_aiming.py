import cv2
import pytest

from dicetable_vision.aiming import advise, propose_tray
from dicetable_vision.drawing import DrawnDie
from support.tray_pictures import frame, laid, lit, reader

CORNERS = [DrawnDie("3", 0.2, 0.25, 0), DrawnDie("5", 0.8, 0.75, 0)]


def seen(picture):
    return picture, reader("pips").read(picture)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda picture: picture, None),
        (lambda picture: lit(picture, 0.6), None),
        (lambda picture: lit(picture, 0.15), "too dark: add a lamp"),
        (
            lambda picture: cv2.GaussianBlur(picture, (0, 0), 2),
            "blurred: focus the lens, or raise it",
        ),
        (lambda picture: cv2.resize(picture, (320, 240)), "dice too small: lower the camera"),
        (lambda _: frame([]), "put dice in the tray's corners"),
    ],
)
def test_advice_names_what_to_put_right(spoil, advice):
    assert advise(*seen(spoil(frame(CORNERS)))) == advice


def test_dice_in_opposite_corners_mark_the_tray():
    tray = propose_tray(*seen(frame(CORNERS)))
    assert tray.area == pytest.approx((0.10, 0.12, 0.90, 0.88), abs=0.03)
    assert tray.die_size == pytest.approx(1 / 13, rel=0.2)


def test_dice_lying_together_mark_no_area():
    assert propose_tray(*seen(frame(laid("1 2")))).area == (0, 0, 1, 1)
    assert propose_tray(*seen(frame([]))) is None
