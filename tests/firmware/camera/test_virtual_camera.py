import io
import subprocess
import sys

import pytest
from PIL import Image

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraStatus, Preview, Taught
from dicetable.camera.virtual_tray import FILE, VirtualTray
from dicetable_vision.reading import Tray, VisionError
from dicetable_vision.teaching.store import taught_sets
from support.onlooker import Onlooker, arrivals
from support.tray_pictures import jpeg, laid


def photo(*dice, **how):
    return VirtualTray(photo=jpeg(*dice, **how))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    table, data = Onlooker(), tmp_path_factory.mktemp("data")
    with CameraClient(table, source="virtual", data=data) as camera:
        assert table.rest().reading.dice == ()
        yield camera, table, data


@pytest.fixture
def camera(running):
    """One child serves every test, each of which starts from an empty tray and pips."""
    camera, table, _ = running
    camera.aim(False)
    camera.cancel_teaching()
    camera.set_tray(None)
    camera.use("pips")
    camera.show(photo([]))
    table.settled()
    return camera


@pytest.fixture
def table(running, camera):
    return running[1]


def test_a_shown_picture_is_moving_at_once_and_then_read(camera, table):
    camera.show(photo(laid("2 5")))
    assert table.next(CameraStatus).state == "moving"
    status = table.next(CameraStatus)
    assert (status.rest.reading.faces, arrivals(status.rest)) == (("2", "5"), {"thrown"})
    assert Image.open(io.BytesIO(status.picture)).size == (640, 480)
    assert len(status.picture) <= 60_000


def test_no_status_of_an_earlier_picture_follows_a_later_one(camera, table):
    camera.show(photo(laid("2")))
    counted = table.rest()
    for picture in [photo(laid(faces)) for faces in ("", "1", "3 3", "2")]:
        camera.show(picture)
    rest = table.settled()
    assert rest.reading.faces == ("2",)
    assert rest.identities != counted.identities  # every picture between was seen


def test_a_hand_is_covered(camera, table):
    camera.show(photo(laid("2 5"), hand=True))
    assert [table.next(CameraStatus).state for _ in range(2)] == ["moving", "covered"]


def test_a_broken_picture_is_an_empty_tray(camera, table):
    camera.show(VirtualTray(photo=jpeg(laid("2 5"))[:-2000]))
    assert table.rest().reading.dice == ()


def test_other_dice_are_read_from_the_same_rest(camera, table):
    camera.show(photo(laid("dot dot"), "lcr"))
    as_pips = table.rest()
    camera.use("lcr")
    assert table.next(CameraStatus).state == "moving"
    rest = table.rest()
    assert (rest.reading.faces, rest.arrivals) == (("dot", "dot"), as_pips.arrivals)


def test_with_no_dice_in_use_nothing_is_given_away(camera, table):
    camera.use(None)
    table.rest()
    camera.show(photo(laid("2 5")))
    status = table.status("rest")
    assert (status.rest.reading.dice, status.picture) == ((), None)
    camera.use("pips")
    rest = table.rest()
    assert rest.reading.faces == ("2", "5")


def test_unknown_dice_are_a_fault_until_others_are_chosen(camera, table):
    camera.use("runes")
    assert "no dice are called 'runes'" in table.status("blind").fault
    camera.use("lcr")
    assert table.next(CameraStatus).state == "rest"


def test_aiming_proposes_a_tray_and_dice_outside_it_are_then_ignored(camera, table):
    camera.show(photo(laid("2 5")))
    camera.aim(True)
    preview = table.next(Preview)
    assert preview.advice == "put a die in each corner of the tray"
    assert (preview.usable, preview.tray.whole_picture) == (True, True)
    camera.aim(False)
    camera.set_tray(Tray((0.0, 0.0, 0.4, 1.0), preview.tray.die_size))
    assert table.settled().reading.faces == ("2",)


def test_dice_are_taught_face_by_face(camera, table, running):
    camera.learn("L")
    assert "no dice in view" in table.next(Taught).problem
    for face, pips in {"L": "4 4", "C": "5 5", "R": "6 6"}.items():
        camera.show(photo(laid(pips)))
        camera.learn(face)
        assert table.next(Taught) == Taught(face, 2)
    camera.show(photo(laid("6 6"), hand=True))
    camera.show(photo(laid("6 6")))
    camera.learn("dot")
    assert "nothing has moved" in table.next(Taught).problem
    camera.finish_teaching("bone", "lcr")
    assert "no example of dot" in table.next(Taught).problem

    camera.show(photo(laid("1 1")))
    camera.learn("dot")
    camera.finish_teaching("bone", "lcr")
    assert table.next(Taught, lambda taught: taught.face is None) == Taught(None, 8, done=True)
    assert taught_sets(running[2]) == {"bone": "lcr"}
    camera.use("bone")
    assert table.settled().reading.faces == ("dot", "dot")


@pytest.mark.parametrize(("damaged", "faces"), [(False, ("2", "5")), (True, ())])
def test_the_dice_still_lie_there_after_a_restart_but_were_not_thrown(tmp_path, damaged, faces):
    before = CameraClient(Onlooker(), source="virtual", data=tmp_path)
    before.show(photo(laid("2 5")))
    before.close()
    if damaged:
        (tmp_path / FILE).write_bytes(b"\xff\xd8")
    table = Onlooker()
    with CameraClient(table, source="virtual", data=tmp_path):
        rest = table.rest()
    assert (rest.reading.faces, arrivals(rest) - {"found"}) == (faces, set())


def test_with_no_camera_it_says_so_and_starts_no_child(tmp_path):
    table = Onlooker()
    with CameraClient(table, source="none", data=tmp_path) as camera:
        camera.use("lcr")
        camera.learn("L")
        with pytest.raises(VisionError, match="only the virtual table"):
            camera.show(photo([]))
    blind, taught = table.waiting()
    assert (blind.state, taught.problem) == ("blind", "teaching needs a camera")


def test_the_parent_side_loads_neither_opencv_nor_numpy():
    modules = "drawing", "media.pictures", "reading", "teaching.store"
    imports = ", ".join(
        ["sys", "dicetable.camera.client", *(f"dicetable_vision.{m}" for m in modules)]
    )
    check = f"import {imports}; print({{'cv2', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
