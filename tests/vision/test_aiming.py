import random

import cv2
import pytest

from dicetable_vision.aiming import USE_CORNERS, advise, propose_tray
from dicetable_vision.drawing import DrawnDie, scatter
from dicetable_vision.media.annotate import annotate
from dicetable_vision.media.frames import as_image
from dicetable_vision.reading import Die, Reading
from support.tray_pictures import frame, laid, lit, reader


def dice_at(*places):
    return [DrawnDie("3", x, y, 0) for x, y in places]


CORNERS = dice_at((0.2, 0.25), (0.8, 0.75), (0.2, 0.75), (0.8, 0.25))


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
        (lambda _: frame([]), USE_CORNERS),
        (lambda _: frame(laid("1 2 3")), USE_CORNERS),
        (lambda picture: picture[:, 115:], "a die is cut off: move or raise the camera"),
    ],
)
def test_advice_names_what_to_put_right(spoil, advice):
    assert advise(*seen(spoil(frame(CORNERS)))) == advice


@pytest.mark.parametrize(
    "dice",
    [
        pytest.param(CORNERS, id="four corners"),
        pytest.param(CORNERS[:3], id="LCR's three dice"),
        pytest.param([*CORNERS, *dice_at((0.4, 0.5))], id="one left over"),
        pytest.param(dice_at((0.23, 0.25), (0.77, 0.25), (0.2, 0.75), (0.8, 0.75)), id="slanting"),
    ],
)
def test_dice_in_the_corners_mark_the_tray(dice):
    tray = propose_tray(*seen(frame(dice)))
    assert tray.area == pytest.approx((0.10, 0.12, 0.90, 0.88), abs=0.03)
    assert tray.die_size == pytest.approx(1 / 13, rel=0.2)


def test_four_dice_on_its_rim_mark_a_round_tray():
    tray = propose_tray(*seen(frame(dice_at((0.5, 0.14), (0.77, 0.5), (0.5, 0.86), (0.23, 0.5)))))
    assert tray.area == pytest.approx((0.13, 0.01, 0.87, 0.99), abs=0.03)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 6])
def test_scattered_dice_do_not_crop_the_picture(count):
    picture, chance = frame([]), random.Random(count)
    for _ in range(50):
        centres = [(round(d.x * 640), round(d.y * 480)) for d in scatter("1" * count, chance)]
        dice = tuple(Die("1", 1, (x - 27, y - 27, x + 27, y + 27)) for x, y in centres)
        assert propose_tray(picture, Reading(dice)).whole_picture


def test_no_dice_propose_nothing():
    assert propose_tray(*seen(frame([]))) is None


def test_the_preview_dims_what_is_outside_the_area():
    image = as_image(frame([]))
    marked = annotate(image, Reading(()), area=(0.3, 0.3, 0.7, 0.7))
    assert marked.getpixel((320, 240)) == image.getpixel((320, 240))
    assert sum(marked.getpixel((100, 240))) < sum(image.getpixel((100, 240))) / 2
