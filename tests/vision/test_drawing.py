import math
import random
from itertools import combinations

import pytest

from dicetable_vision.drawing import DrawnDie, draw_tray, scatter
from dicetable_vision.reading import FACES, VisionError
from support.tray_pictures import frame, reader


@pytest.mark.parametrize("kind", FACES)
def test_the_reader_is_sure_of_every_drawn_face(kind):
    rng = random.Random(4)
    for _ in range(3):
        dice = scatter(FACES[kind], rng)
        reading = reader(kind).read(frame(dice, kind, size=(960, 720)))
        assert (sorted(reading.faces), reading.reason) == (sorted(FACES[kind]), None)


def test_dice_never_fall_on_each_other():
    rng = random.Random(0)
    for _ in range(50):
        lying = scatter("123", rng)
        dice = lying + scatter("456456456", rng, avoid=lying)
        for one, other in combinations(dice, 2):
            assert math.hypot(one.x - other.x, (one.y - other.y) * 0.75) > math.sqrt(2) / 13


def test_a_full_tray_says_so():
    with pytest.raises(VisionError, match="tray is full"):
        scatter("1" * 60, random.Random(0))


def test_drawing_leaves_no_trace_on_the_next_picture():
    empty = draw_tray([], "pips", size=(320, 240)).tobytes()
    draw_tray([DrawnDie("3", 0.5, 0.5, 0)], "pips", size=(320, 240), hand=True)
    assert draw_tray([], "lcr", size=(320, 240)).tobytes() == empty


def test_a_face_of_another_kind_is_refused():
    with pytest.raises(VisionError, match="lcr dice have no face '3'"):
        draw_tray([DrawnDie("3", 0.5, 0.5, 0)], "lcr", size=(320, 240))
