"""Teaching, renaming and removing dice over the routes."""

import shutil

import pytest

from dicetable.referee.commands import ChooseDice
from dicetable_vision.teaching.store import StoredSet, write_set


@pytest.fixture(autouse=True)
def sets(box):
    shutil.rmtree(box.data / "dice", ignore_errors=True)
    for name in ("Red", "Blue", "Spare"):
        write_set(box.data, StoredSet(name, "lcr", {"L": [b"png"]}))
    box.do("/api/dice/remove", name="Spare")
    yield
    box.do("/api/teach/cancel")


def taught(box):
    return sorted(box.get("/api/games").json["taught"])


@pytest.mark.parametrize(("wild", "faces"), [(False, "C R dot"), (True, "C R dot wild")])
def test_a_lesson_asks_only_for_the_faces_that_the_set_has(box, wild, faces):
    box.do("/api/teach/start", like="lcr", wild=wild)
    box.do("/api/teach/skip")
    assert box.get("/api/page").json["lesson"]["faces"] == faces.split()


def test_a_name_that_is_taken_is_refused_with_a_way_on(box):
    finish = {"name": "red", "like": "lcr", "replace": False}
    assert box.post("/api/teach/finish", finish).json["code"] == "dice-exist"
    rename = {"name": "Red", "to": "blue"}
    assert box.post("/api/dice/rename", rename).json["code"] == "dice-exist"


def test_a_renamed_set_stays_chosen_and_a_removed_one_does_not(box):
    box.table.send(ChooseDice("lcr", "Red")).result()
    box.do("/api/dice/rename", name="red", to="Dad\u2019s dice")
    assert box.table.snapshot.view.chosen_dice == {"lcr": "Dad\u2019s dice"}
    box.do("/api/dice/remove", name="Dad's dice")
    assert (taught(box), box.table.snapshot.view.chosen_dice) == (["Blue"], {})


def test_the_dice_of_the_game_under_way_are_not_removed(box):
    box.start(dice="Red")
    assert "Finish it first" in box.post("/api/dice/remove", {"name": "Red"}).json["error"]
    assert taught(box) == ["Blue", "Red"]
