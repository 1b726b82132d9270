from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dicetable_hardware.cameras import clip, open_camera
from dicetable_hardware.errors import HardwareError


def test_a_clip_keeps_its_own_pace_and_then_holds_its_last_frame(tmp_path, monkeypatch):
    path = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(10):
        writer.write(np.full((48, 64, 3), 20 * number, np.uint8))
    writer.release()

    def number_at(seconds):
        monkeypatch.setattr(clip, "time", SimpleNamespace(monotonic=lambda: seconds))
        return round(camera.frame().mean() / 20)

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
