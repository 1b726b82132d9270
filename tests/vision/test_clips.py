import json
import os
import struct
import sys

import pytest

from dicetable_vision.clips import read_clip
from dicetable_vision.reading import VisionError
from support.shared import shared_photos
from support.tray_pictures import frame, laid, reader, shifted, write_clip

FIRST, SECOND = laid("2 5 6"), laid("2") + laid("1 4", first=3)


def throws(path):
    return [sorted(throw.faces) for throw in read_clip(path, reader("pips"))]


def held(*pictures):
    return [picture for picture in pictures for _ in range(8)]


def test_each_throw_is_given_once_and_picking_up_is_none(tmp_path):
    hand = frame(FIRST, hand=True)
    moments = held(hand, frame([]), frame(FIRST), hand, frame(FIRST), frame(FIRST[:1]))
    clip = write_clip(tmp_path / "hand.mp4", moments + held(frame(SECOND), frame([])))
    assert throws(clip) == [["2", "5", "6"], ["1", "4"]]


def test_a_camera_that_moves_does_not_repeat_the_throw(tmp_path):
    moments = held(frame(FIRST), shifted(frame(FIRST), across=40), frame(laid("3 3", first=3)))
    assert throws(write_clip(tmp_path / "moved.avi", moments)) == [["2", "5", "6"], ["3", "3"]]


@pytest.mark.parametrize("name", ["cut.mp4", "cut.avi", "cut.mkv"])
def test_a_clip_cut_short_is_refused(name, tmp_path):
    clip = write_clip(tmp_path / name, held(frame([])))
    os.truncate(clip, clip.stat().st_size // 2)
    with pytest.raises(VisionError, match="cut short"):
        throws(clip)


def patched(clip, atom, offset, content):
    with clip.open("r+b") as file:
        file.seek(clip.read_bytes().rindex(atom) + offset)
        file.write(content)
    return clip


def test_a_clip_with_a_hole_in_it_is_refused(tmp_path):
    clip = write_clip(tmp_path / "holed.mp4", held(frame([]), frame(FIRST), frame([]), frame([])))
    with pytest.raises(VisionError, match="damaged"):
        throws(patched(clip, b"mdat", clip.stat().st_size // 4, bytes(clip.stat().st_size // 3)))


def test_a_clip_trimmed_on_a_phone_is_whole(tmp_path):
    clip = write_clip(tmp_path / "trimmed.mp4", held(frame(FIRST), frame(SECOND)))
    assert throws(patched(clip, b"elst", 12, struct.pack(">I", 400))) == [["2", "5", "6"]]


def test_a_clip_filmed_sideways_comes_out_upright(tmp_path):
    clip = write_clip(tmp_path / "sideways.mp4", held(frame(FIRST)))
    quarter_turn = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)
    (throw,) = read_clip(patched(clip, b"tkhd", 44, quarter_turn), reader("pips"))
    assert throw.frame.shape == (640, 480, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_clip_may_have_a_name_that_is_not_utf_8(tmp_path):
    clip = write_clip(tmp_path / "a.mp4", held(frame(FIRST)))
    assert throws(clip.rename(tmp_path / os.fsdecode(b"w\xfcrfel.mp4"))) == [["2", "5", "6"]]


def test_a_real_throw_that_twitches_and_repeats_frames_is_given_once():
    folder = shared_photos("check/clips/tirada")
    label = json.loads((folder / "labels.jsonl").read_text().splitlines()[1])
    assert throws(folder / label["file"]) == label["throws"]
