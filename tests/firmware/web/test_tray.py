"""The virtual tray and its routes."""

import io
import random
from collections import Counter

import pytest
from PIL import Image

from dicetable.web.tray import CORNERS, plain_faces, roll
from dicetable_vision.drawing import draw_tray, scatter
from support.eventually import eventually


def photo(*faces):
    file = io.BytesIO()
    draw_tray(scatter(faces, random.Random(str(faces))), "pips").save(file, "JPEG", quality=90)
    return file.getvalue()


def tray(box):
    return box.get("/api/page").json["tray"]


def throw(box, **how):
    box.do("/api/tray/throw", **how)
    return tray(box)["dice"]


@pytest.mark.parametrize(
    ("faces", "sides"),
    [
        (plain_faces("lcr"), {"L": 1, "C": 1, "R": 1, "dot": 3}),
        (("L", "C", "R", "dot", "wild"), {"L": 1, "C": 1, "R": 1, "dot": 2, "wild": 1}),
        (plain_faces("pips"), dict.fromkeys("123456", 1)),
    ],
)
def test_the_dice_are_fair(faces, sides):
    thrown = Counter(roll(12_000, faces, random.Random(0)))
    assert {face: count / 2000 for face, count in thrown.items()} == pytest.approx(sides, rel=0.08)


def test_a_picture_and_ok_move_the_chips(box):
    box.start(dice="pips")
    assert box.call("POST", "/api/tray", photo("1", "3", "5")).status == 200
    assert box.do("/api/press", button="ok")["chips"] == {"Ann": 1, "Bob": 4, "Cy": 3}
    (move,) = box.get("/api/history").json["moves"]
    eventually(lambda: box.get(f"/api/readings/{move['id']}.jpg").status == 200)


def test_a_picture_may_come_in_a_form(box):
    box.start(dice="pips")
    heading = b'--cut\r\nContent-Disposition: form-data; name="x"; filename="a.jpg"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=cut"}
    body = heading + photo("2", "2", "6") + b"\r\n--cut--\r\n"
    assert box.call("POST", "/api/tray", body, headers=form).status == 200
    assert box.do("/api/press", button="ok")["chips"] == {"Ann": 1, "Bob": 3, "Cy": 5}
    assert box.call("POST", "/api/tray", b"no form at all", headers=form).status == 400


def test_a_broken_picture_leaves_the_tray_as_it_was(box):
    dice = throw(box)
    assert "cut short" in box.call("POST", "/api/tray", photo("1")[:5000]).error
    assert tray(box)["dice"] == dice
    assert Image.open(io.BytesIO(box.get("/api/tray.jpg").body)).size == (960, 720)


def test_a_throw_is_as_many_dice_as_are_due_of_the_kind_in_play(box):
    box.start()
    box.moves("C . .", ". . .", ". . .")
    dice = throw(box)
    assert len(dice) == 2
    assert {die["face"] for die in dice} <= {"L", "C", "R", "dot"}


def test_kept_dice_stay_where_they_lie(box):
    box.start("poker")
    first = throw(box)
    second = throw(box, keep=[1, 3])
    assert len(second) == 5
    assert [die for die in second if die in first] == [first[1], first[3]]
    assert "number them from 0" in box.post("/api/tray/throw", {"keep": [5]}).error


def test_a_lost_die_can_be_thrown_in_late(box):
    box.start()
    assert (len(throw(box, lose=True)), tray(box)["lost"]) == (2, 1)
    assert (len(throw(box, keep=[0, 1], count=1)), tray(box)["lost"]) == (3, 0)


def test_aiming_at_the_corners_takes_in_wherever_a_die_can_fall(box):
    box.do("/api/aim", on=True)
    eventually(lambda: box.table.snapshot.view.preview)
    assert [(die["x"], die["y"]) for die in throw(box, kind="pips")] == list(CORNERS)

    def spans_the_tray():
        proposed = box.table.snapshot.view.preview.tray
        left, top, right, bottom = proposed.area if proposed else (1, 1, 0, 0)
        return 0 < left < 0.15 and 0 < top < 0.19 and right > 0.85 and bottom > 0.81

    eventually(spans_the_tray)
    assert box.get("/api/camera.jpg").status == 200
    box.do("/api/aim", on=False)


def test_a_real_table_takes_no_pictures(box):
    box.serve(virtual=False)
    answer = box.call("POST", "/api/tray", photo("1"))
    assert answer.status == 404
    assert "virtual table" in answer.error
