from types import SimpleNamespace

import av
import cv2
import numpy as np
import pytest

from dicetable_hardware.cameras import clip, open_camera
from dicetable_hardware.errors import HardwareError


def test_a_clip_keeps_its_own_pace_and_then_holds_its_last_frame(tmp_path, monkeypatch):
    path = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(10):
        writer.write(np.full((48, 64, 3), 20 * number + 20, np.uint8))
    writer.release()

    def number_at(seconds):
        monkeypatch.setattr(clip, "time", SimpleNamespace(monotonic=lambda: seconds))
        return round(camera.frame().mean() / 20) - 1

    with open_camera(str(path)) as camera:
        assert [number_at(50 + s) for s in (0, 0.05, 0.35, 0.75, 5, 600)] == [0, 0, 3, 7, 9, 9]
        assert camera.focus() is None


def test_a_missing_or_broken_file_is_named(tmp_path):
    path = tmp_path / "throw.mp4"
    with pytest.raises(HardwareError, match=r"no camera or video file at .*throw\.mp4"):
        open_camera(str(path))
    path.write_text("not a video")
    with pytest.raises(HardwareError, match=r"throw\.mp4 cannot be played"):
        open_camera(str(path))


@pytest.mark.parametrize("name", ["100%d.avi", "caf\udce9.avi"])
def test_a_clip_plays_whatever_its_name(tmp_path, name):
    path = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    with open_camera(str(path.rename(tmp_path / name))) as camera:
        assert camera.frame().shape == (48, 64, 3)


def test_a_camcorders_interlaced_clip_gives_its_pictures(tmp_path, monkeypatch):
    with av.open(tmp_path / "00001.MTS", "w", "mpegts") as file:
        options = {"flags": "+ildct+ilme"}
        stream = file.add_stream("h264", 25, options=options, width=720, height=576)
        for blue in [100] * 5 + [200] * 5:
            picture = np.full((576, 720, 3), (blue, 50, 50), np.uint8)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        file.mux(stream.encode())
    with open_camera(str(tmp_path / "00001.MTS")) as camera:
        for seconds, blue in ((0, 100), (0.1, 100), (0.3, 200), (60, 200)):
            monkeypatch.setattr(clip, "time", SimpleNamespace(monotonic=lambda at=seconds: at))
            assert camera.frame()[9, 9] == pytest.approx((blue, 50, 50), abs=5)
