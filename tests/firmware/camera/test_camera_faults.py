import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from dicetable.camera import client, process
from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraStatus, Preview, Taught
from dicetable_vision.reading import Tray
from support.eventually import eventually
from support.onlooker import Onlooker, arrivals
from support.staged_webcam import SHARP_AT, Stage
from support.tray_pictures import frame, laid


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    stage = Stage(tmp_path / "stage", monkeypatch)
    stage.sees(frame(laid("L C R"), "lcr"))
    return stage


@pytest.fixture
def table():
    return Onlooker()


@pytest.fixture
def camera(webcam, table, tmp_path):
    camera = CameraClient(table, source="0", data=tmp_path / "data")
    camera.use("lcr")
    yield camera
    camera.close()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_a_camera_comes_back_by_itself_after_each_fault(camera, webcam, table, tmp_path):
    webcam.becomes("unplugged")
    camera.start()
    assert table.next(CameraStatus).state == "starting"
    assert "cannot be opened" in table.status("blind").fault
    camera.learn("L")
    assert table.next(Taught).problem
    webcam.becomes("working")
    first = table.rest()

    for fault, cause in [("unplugged", "gone"), ("frozen", "frozen"), ("silent", "no pictures")]:
        webcam.becomes(fault)
        table.next(CameraStatus, lambda status, cause=cause: cause in (status.fault or ""))
        webcam.becomes("working")
        rest = table.rest()
        assert (rest.reading.faces, arrivals(rest)) == (first.reading.faces, {"found"})

    webcam.sees(frame(laid("dot dot", first=3), "lcr"))
    rest = table.rest()
    assert (rest.reading.faces, arrivals(rest)) == (("dot", "dot"), {"thrown"})
    assert not (tmp_path / "data").exists()


def test_a_camera_frozen_from_the_start_never_gives_a_rest(camera, webcam, table):
    webcam.becomes("frozen")
    camera.start()
    table.status("blind")
    assert not any(status.rest for status in table.passed)


def test_a_hung_child_is_replaced_by_one_that_carries_on(camera, webcam, table, monkeypatch):
    camera.start()
    table.rest()
    camera.aim(True)
    assert table.next(Preview, lambda preview: preview.focus).focus == SHARP_AT
    camera.aim(False)
    camera.set_tray(Tray((0.0, 0.0, 0.62, 1.0)))
    before, hung = table.settled(), webcam.child

    with monkeypatch.context() as impatient:
        impatient.setattr(client, "PATIENCE_SECONDS", 1.0)
        impatient.setattr(client, "SLOW_PATIENCE_SECONDS", 1.0)
        webcam.becomes("hung")
        assert table.status("blind").fault == client.HUNG
    webcam.becomes("working")
    after = table.rest()
    assert (after.reading.faces, arrivals(after)) == (("L", "C"), {"found"})
    assert min(after.identities) > max(before.identities)
    assert (is_running(hung), webcam.lens) == (False, SHARP_AT)


def test_a_child_that_is_slow_to_read_is_not_taken_for_hung(camera, webcam, table, monkeypatch):
    camera.start()
    table.rest()
    child = webcam.child
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 1.0)
    webcam.becomes("slow")
    webcam.sees(frame(laid("dot dot", first=3), "lcr"))
    assert table.rest().reading.faces == ("dot", "dot")
    assert webcam.child == child


def test_a_killed_child_still_answers_and_is_replaced(camera, webcam, table):
    camera.start()
    table.rest()
    os.kill(webcam.child, signal.SIGSTOP)
    camera.learn("L")
    os.kill(webcam.child, signal.SIGKILL)
    assert table.status("blind").fault == client.DIED
    assert "restarted" in table.next(Taught).problem
    assert table.rest().reading.faces == ("L", "C", "R")
    camera.close()
    eventually(lambda: not is_running(webcam.child))


PARENT = """
import pathlib, time
from dicetable.camera.client import CameraClient
CameraClient(lambda now: print(now.state, flush=True), source="0", data=pathlib.Path()).start()
time.sleep(600)
"""


def test_the_child_ignores_ctrl_c_but_dies_with_its_parent_even_when_hung(webcam):
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        try:
            assert b"rest\n" in parent.stdout
            child = webcam.child
            os.kill(child, signal.SIGINT)
            webcam.sees(frame([]))
            assert b"rest\n" in parent.stdout
            os.kill(child, signal.SIGSTOP)
        finally:
            parent.kill()
    eventually(lambda: not is_running(child))


def test_stopping_the_table_hands_the_webcams_autofocus_back(webcam, table, tmp_path, monkeypatch):
    monkeypatch.setattr(process, "STOP_SECONDS", 60)
    with CameraClient(table, source="0", data=tmp_path / "data", focus=SHARP_AT) as camera:
        camera.use("lcr")
        table.rest()
        assert not webcam.autofocus
    assert webcam.autofocus
