"""A die that is cocked against the wall faces the camera, and alone would pass for flat."""

from pathlib import Path

import cv2
import pytest

from dicetable_vision.drawing import DrawnDie
from dicetable_vision.recognition.confidence import FLAWS
from dicetable_vision.watcher import Watcher
from support.tray_pictures import frame, reader

CUTS = Path(__file__).parents[2] / "fixtures" / "cuts"


def doubts(picture):
    watcher = Watcher(reader("pips"))
    *_, tray = filter(None, (watcher.watch(picture, step / 20) for step in range(20)))
    return [die.doubt for die in tray.reading.dice]


@pytest.mark.parametrize("turn", [None, cv2.ROTATE_90_CLOCKWISE], ids=["right wall", "near wall"])
def test_a_die_that_is_cocked_against_the_wall_is_doubted(turn):
    picture = cv2.imread(str(CUTS / "cocked-at-the-wall.jpg"))
    found = doubts(picture if turn is None else cv2.rotate(picture, turn))
    assert (len(found), list(filter(None, found))) == (5, [FLAWS["cocked"]])


@pytest.mark.parametrize("name", ["flat-at-the-wall", "slanting-camera"])
def test_flat_dice_are_not_doubted_however_much_of_their_sides_shows(name):
    assert doubts(cv2.imread(str(CUTS / f"{name}.jpg"))) == [None] * 5


def test_a_lone_die_in_a_corner_that_shows_no_sides_is_not_doubted():
    assert doubts(frame([DrawnDie("4", 0.13, 0.17, 0)])) == [None]
