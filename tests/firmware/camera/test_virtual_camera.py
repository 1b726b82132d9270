import io
import subprocess
import sys

import pytest
from PIL import Image

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraStatus, Preview, Taught
from dicetable_vision.reading import Tray, VisionError
from dicetable_vision.teaching.store import taught_sets
from support.onlooker import Onlooker
from support.tray_pictures import jpeg, laid


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    table, data = Onlooker(), tmp_path_factory.mktemp("data")
    with CameraClient(table, source="virtual", data=data) as eye:
        assert table.rest().reading.dice == ()
        yield eye, table, data


@pytest.fixture
def eye(running):
    """One child serves every test, each of which starts from an empty tray and pips."""
    eye, table, _ = running
    eye.aim(False)
    eye.cancel_teaching()
    eye.set_tray(None)
    eye.use("pips")
    eye.show(jpeg([]))
    table.settled()
    return eye


@pytest.fixture
def table(running, eye):
    return running[1]


def test_a_shown_picture_is_moving_at_once_and_then_read(eye, table):
    eye.show(jpeg(laid("2 5")))
    assert table.next(CameraStatus).state == "moving"
    sight = table.next(CameraStatus)
    assert (sight.rest.reading.faces, sight.rest.thrown) == (("2", "5"), True)
    assert Image.open(io.BytesIO(sight.picture)).size == (640, 480)
    assert len(sight.picture) <= 60_000


def test_no_sight_of_an_earlier_picture_follows_a_later_one(eye, table):
    eye.show(jpeg(laid("2")))
    counted = table.rest()
    for picture in [jpeg(laid(faces)) for faces in ("", "1", "3 3", "2")]:
        eye.show(picture)
    rest = table.settled()
    assert rest.reading.faces == ("2",)
    assert rest.identities != counted.identities  # every picture between was seen


def test_a_hand_is_covered(eye, table):
    eye.show(jpeg(laid("2 5"), hand=True))
    assert [table.next(CameraStatus).state for _ in range(2)] == ["moving", "covered"]


def test_a_broken_picture_changes_nothing(eye, table):
    with pytest.raises(VisionError, match="cut short"):
        eye.show(jpeg(laid("2 5"))[:-2000])
    assert table.waiting() == []


def test_other_dice_are_read_from_the_same_rest(eye, table):
    eye.show(jpeg(laid("dot dot"), "lcr"))
    as_pips = table.rest()
    eye.use("lcr")
    assert table.next(CameraStatus).state == "moving"
    rest = table.rest()
    assert (rest.reading.faces, rest.thrown) == (("dot", "dot"), False)
    assert (rest.identities, rest.scene) == (as_pips.identities, as_pips.scene)


def test_with_no_dice_in_use_nothing_is_given_away(eye, table):
    eye.use(None)
    table.rest()
    eye.show(jpeg(laid("2 5")))
    sight = table.sight("rest")
    assert (sight.rest.reading.dice, sight.picture) == ((), None)
    eye.use("pips")
    rest = table.rest()
    assert (rest.reading.faces, rest.thrown) == (("2", "5"), False)


def test_unknown_dice_are_a_fault_until_others_are_chosen(eye, table):
    eye.use("runes")
    assert "no dice are called 'runes'" in table.sight("blind").fault
    eye.use("lcr")
    assert table.next(CameraStatus).state == "rest"


def test_aiming_proposes_a_tray_and_dice_outside_it_are_then_ignored(eye, table):
    eye.show(jpeg(laid("2 5")))
    eye.aim(True)
    preview = table.next(Preview)
    assert (preview.advice, preview.tray.area) == (None, (0, 0, 1, 1))
    eye.aim(False)
    eye.set_tray(Tray((0.0, 0.0, 0.4, 1.0), preview.tray.die_size))
    assert table.settled().reading.faces == ("2",)


def test_dice_are_taught_face_by_face(eye, table, running):
    eye.learn("L")
    assert "no dice in view" in table.next(Taught).problem
    for face, pips in {"L": "4 4", "C": "5 5", "R": "6 6"}.items():
        eye.show(jpeg(laid(pips)))
        eye.learn(face)
        assert table.next(Taught) == Taught(face, 2)
    eye.show(jpeg(laid("6 6"), hand=True))
    eye.show(jpeg(laid("6 6")))
    eye.learn("dot")
    assert "nothing has moved" in table.next(Taught).problem
    eye.finish_teaching("bone", "lcr")
    assert "no example of dot" in table.next(Taught).problem

    eye.show(jpeg(laid("1 1")))
    eye.learn("dot")
    eye.finish_teaching("bone", "lcr")
    assert table.next(Taught, lambda taught: taught.face is None) == Taught(None, 8, done=True)
    assert taught_sets(running[2]) == {"bone": "lcr"}
    eye.use("bone")
    assert table.settled().reading.faces == ("dot", "dot")


def test_with_no_camera_it_says_so_and_starts_no_child(tmp_path):
    table = Onlooker()
    with CameraClient(table, source="none", data=tmp_path) as eye:
        eye.use("lcr")
        eye.learn("L")
        with pytest.raises(VisionError, match="only the virtual table"):
            eye.show(jpeg([]))
    blind, taught = table.waiting()
    assert (blind.state, taught.problem) == ("blind", "teaching needs a camera")


def test_the_parent_side_loads_neither_opencv_nor_numpy():
    modules = "drawing", "media.pictures", "reading", "teaching.store"
    imports = ", ".join(
        ["sys", "dicetable.camera.client", *(f"dicetable_vision.{m}" for m in modules)]
    )
    check = f"import {imports}; print({{'cv2', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
