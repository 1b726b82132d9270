"""The virtual tray and its routes."""

import io
import random
from collections import Counter

import pytest
from PIL import Image

from dicetable.games.dice import required_faces
from dicetable.web.tray import CORNERS, roll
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
        (required_faces("lcr"), {"L": 1, "C": 1, "R": 1, "dot": 3}),
        (("L", "C", "R", "dot", "wild"), {"L": 1, "C": 1, "R": 1, "dot": 2, "wild": 1}),
        (required_faces("pips"), dict.fromkeys("123456", 1)),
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


def count(box):
    """What a press counts, or else the question that it raises."""
    moves = len(box.table.snapshot.view.history)
    box.do("/api/count")
    view = box.table.snapshot.view
    new = [" ".join(sorted(entry.faces)) or entry.move.verb for entry in view.history[moves:]]
    return view.question.title if view.question else " ".join(new)


def test_dice_laid_before_the_game_starts_are_its_first_throw(box):
    box.start(dice="pips")
    box.do("/api/tray/lay", kind="lcr", faces=["C", "C", "C"])
    box.start()
    assert count(box) == "C C C"
    assert count(box) == "Nothing moved"
    box.do("/api/tray/lay", faces=["C", "C", "C"])
    assert count(box) == "C C C"


def test_kept_dice_are_slid_aside_lifted_out_and_put_back(box):
    box.start("poker")
    box.do("/api/tray/lay", faces=["K", "K", "9", "10", "J"])
    assert count(box) == "10 9 J K K"
    before = tray(box)["dice"]
    box.do("/api/tray/slide", dice=[0, 1])
    after = tray(box)["dice"]
    assert [die["id"] for die in after] == [die["id"] for die in before]
    assert ({die["y"] for die in after[:2]}, after[2:]) == ({0.19}, before[2:])
    box.do("/api/tray/lay", keep=[0, 1], faces=["A", "A", "Q"])
    assert count(box) == "A A K K Q"

    box.do("/api/tray/lift", dice=[0, 1, 2, 3])
    assert (len(throw(box)), tray(box)["lifted"]) == (1, ["K", "K", "A", "A"])
    last = tray(box)["dice"][0]["face"]
    assert count(box) == " ".join(sorted(["K", "K", "A", "A", last]))
    box.do("/api/tray/put-back")
    assert (len(tray(box)["dice"]), tray(box)["lifted"]) == (5, [])
    assert count(box) == "Nothing moved"
    assert "number them from 0" in box.post("/api/tray/lift", {"dice": [5]}).error


def test_lifted_dice_are_picked_up_for_the_next_turn(box):
    box.start("poker")
    throw(box)
    count(box)
    box.do("/api/tray/lift", dice=[0, 1])
    box.moves("stand")
    assert (len(throw(box)), tray(box)["lifted"]) == (5, [])


def test_ok_straight_after_the_corners_are_laid_keeps_the_aim(box):
    for _ in range(2):
        box.do("/api/tray/lay")
        box.do("/api/aim", on=True)
        box.do("/api/tray/throw", kind="pips")
        box.do("/api/press", button="ok")
        assert (box.table.snapshot.view.aimed, box.table.snapshot.view.aiming) == (True, False)


def test_the_dice_lie_there_after_a_restart_and_do_not_count_again(tmp_path, served):
    with served(tmp_path) as box:
        box.start()
        box.do("/api/tray/lay", faces=["L", "dot", "dot"])
        assert count(box) == "L dot dot"
        before = tray(box)
    with served(tmp_path) as box:
        assert tray(box) == before
        assert count(box) == "Nothing moved"
        assert sorted(box.get("/api/page").json["sight"]["faces"]) == ["L", "dot", "dot"]
        box.do("/api/tray/lay", faces=["L", "dot", "dot"])
        assert count(box) == "L dot dot"
