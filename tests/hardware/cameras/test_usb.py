import sys

import cv2
import numpy as np
import pytest

from dicetable_hardware import cameras
from dicetable_hardware.cameras import base, open_camera, usb
from dicetable_hardware.errors import HardwareError
from support.eventually import eventually
from support.fake_cameras import FakePicamera2, FakeWebcam


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr(usb, "FOCUS_S", 0)
    webcam = FakeWebcam(monkeypatch)
    yield webcam
    webcam.flowing.set()


def test_it_asks_for_jpeg_before_the_size(webcam):
    with open_camera("2", size=(1920, 1080)):
        asked = list(webcam.properties.items())[-3:]
    assert asked == [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 1920),
        (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    ]
    assert (webcam.device, webcam.released) == (2, True)


def test_a_read_after_a_pause_is_fresh_and_the_frames_between_were_not_decoded(webcam):
    with open_camera("0") as camera:
        decoded = webcam.decoded
        webcam.show(7)
        assert camera.frame()[9, 9, 0] == 7
        assert webcam.decoded == decoded + 1


def test_one_garbled_frame_is_passed_over_and_many_are_an_error(webcam):
    with open_camera("0") as camera:
        webcam.garbled = 1
        assert camera.frame()[9, 9, 0] == 100
        webcam.garbled = 100
        with pytest.raises(HardwareError, match="broken pictures"):
            camera.frame()


def test_an_unplugged_camera_is_an_error_until_it_is_back(webcam):
    with open_camera("0") as camera:
        webcam.plugged = False
        eventually(lambda: webcam.released)
        with pytest.raises(HardwareError, match="is gone"):
            camera.frame()
    with pytest.raises(HardwareError, match="cannot be opened"):
        open_camera("0")
    webcam.plugged = True
    with open_camera("0") as camera:
        assert camera.frame().shape == (48, 64, 3)


def test_a_hanging_camera_times_out_and_can_be_closed(webcam, monkeypatch):
    with open_camera("0") as camera:
        monkeypatch.setattr(base, "FRAME_TIMEOUT_S", 0.02)
        webcam.flowing.clear()
        eventually(lambda: webcam.stalled)
        with pytest.raises(HardwareError, match="sends no pictures"):
            camera.frame()


def test_a_frozen_picture_is_an_error_but_a_dark_room_is_not(webcam, monkeypatch):
    monkeypatch.setattr(base, "FROZEN_S", 0)
    with open_camera("0") as camera:
        for grey in (100, 0):
            webcam.show(grey)
            assert [camera.frame()[9, 9, 0] for _ in range(3)] == [grey] * 3
        webcam.frozen = True
        webcam.show(100)
        camera.frame()
        with pytest.raises(HardwareError, match="frozen"):
            camera.frame()


def test_the_lens_is_focused_once_and_then_fixed(webcam):
    with open_camera("0", focus=20) as camera:
        assert (webcam.get(cv2.CAP_PROP_AUTOFOCUS), webcam.get(cv2.CAP_PROP_FOCUS)) == (0, 20)
        assert camera.focus() == 35
        assert webcam.get(cv2.CAP_PROP_AUTOFOCUS) == 0


@pytest.mark.parametrize("stored", [None, 20])
def test_autofocus_is_handed_back_for_the_next_program(webcam, stored):
    with open_camera("0", focus=stored) as camera:
        if stored is None:
            camera.focus()
        assert webcam.get(cv2.CAP_PROP_AUTOFOCUS) == 0
    assert webcam.get(cv2.CAP_PROP_AUTOFOCUS) == 1


def test_padded_jpegs_leave_the_log_quiet(webcam, capfd):
    jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), 90, np.uint8))[1].tobytes()
    padded = np.frombuffer(jpeg[:-2] + b"\1" * 40 + jpeg[-2:], np.uint8)
    webcam.retrieve = lambda: (True, cv2.imdecode(padded, cv2.IMREAD_COLOR))
    with open_camera("0") as camera:
        assert camera.frame().mean() == 90
    assert capfd.readouterr().err == ""
    webcam.retrieve()
    assert "Corrupt JPEG data" in capfd.readouterr().err


@pytest.mark.parametrize(("system", "advice"), [("linux", "group video"), ("darwin", "Privacy")])
def test_each_system_has_its_own_advice_about_permission(webcam, monkeypatch, system, advice):
    monkeypatch.setattr(sys, "platform", system)
    webcam.plugged = False
    with pytest.raises(HardwareError, match=advice):
        open_camera("0")


def test_a_fixed_lens_has_no_position(monkeypatch):
    FakeWebcam(monkeypatch, motor=False)
    with open_camera("0") as camera:
        assert camera.focus() is None


def test_auto_takes_the_ribbon_then_a_webcams_picture_node(webcam, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(cameras, "WEBCAMS", tmp_path)
    (tmp_path / "usb-cam-video-index1").touch()
    (tmp_path / "usb-cam-video-index0").touch()
    module = FakePicamera2(monkeypatch)
    open_camera("auto").close()
    assert module.closed

    module.cameras = []
    open_camera("auto").close()
    assert webcam.device == str(tmp_path / "usb-cam-video-index0")

    (tmp_path / "usb-cam-video-index0").unlink()
    with pytest.raises(HardwareError, match=r"No USB camera.*No camera module"):
        open_camera("auto")


def test_auto_takes_a_macs_own_webcam(webcam, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    open_camera("auto").close()
    assert webcam.device == 0
