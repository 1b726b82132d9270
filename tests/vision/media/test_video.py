import struct

import av
import numpy as np
import pytest

from dicetable_vision.media.video import clip_frames, clip_shrink_factor
from dicetable_vision.reading import VisionError
from support.tray_pictures import write_clip


def greys(*levels):
    return [np.full((48, 64, 3), level, np.uint8) for level in levels]


def shown(path):
    """Each frame's grey level, to the nearest 50, and its time."""
    return [(round(frame.mean() / 50) * 50, round(at, 2)) for frame, at in clip_frames(path)]


@pytest.mark.parametrize("name", ["a.mp4", "a.avi", "a.mkv", "a.mts"])
def test_frames_come_with_their_times(name, tmp_path):
    clip = write_clip(tmp_path / name, greys(50, 100, 150, 200) * 5, fps=25)
    assert shown(clip)[:3] == [(50, 0.0), (100, 0.04), (150, 0.08)]
    assert len(shown(clip)) == 20


def test_a_camcorders_interlaced_clip_is_not_black(tmp_path):
    with av.open(tmp_path / "00001.MTS", "w", "mpegts") as file:
        options = {"flags": "+ildct+ilme"}
        stream = file.add_stream("h264", 25, options=options, width=64, height=48)
        for picture in greys(100, 150, 200) * 10:
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        file.mux(stream.encode())
    assert shown(tmp_path / "00001.MTS")[:3] == [(100, 0.0), (150, 0.04), (200, 0.08)]


def test_4k_comes_out_small_and_more_is_refused(tmp_path):
    clip = write_clip(tmp_path / "4k.avi", [np.zeros((2160, 3840, 3), np.uint8)])
    assert [frame.shape for frame, _ in clip_frames(clip)] == [(720, 1280, 3)]
    assert clip_shrink_factor(clip) == 3
    with pytest.raises(VisionError, match="larger than 4K"):
        shown(write_clip(tmp_path / "5k.avi", [np.zeros((2880, 5120, 3), np.uint8)]))


def test_a_frame_that_stands_for_a_still_stretch_is_repeated(tmp_path):
    clip = write_clip(tmp_path / "stills.mp4", greys(50, 200), fps=1)
    assert shown(clip) == [(50 if tenth < 10 else 200, tenth / 10) for tenth in range(20)]


def test_a_gap_of_hours_makes_little_work(tmp_path):
    clip = write_clip(tmp_path / "slow.mp4", greys(50, 200), fps=1)
    content = bytearray(clip.read_bytes())
    struct.pack_into(">I", content, content.rindex(b"mdhd") + 16, 1)  # one tick a second
    clip.write_bytes(content)
    assert len(shown(clip)) <= 100


def test_a_playlist_is_not_followed(tmp_path):
    clip = write_clip(tmp_path / "a.mp4", greys(50, 100))
    (tmp_path / "list").write_text(f"ffconcat version 1.0\nfile {clip.name}\n")
    with pytest.raises(VisionError, match="not a picture or a clip"):
        shown(tmp_path / "list")
