import json
import os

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


@pytest.mark.parametrize("name", ["cut.mp4", "cut.avi"])
def test_a_clip_cut_short_is_refused(name, tmp_path):
    clip = write_clip(tmp_path / name, held(frame([])))
    os.truncate(clip, clip.stat().st_size // 2)
    with pytest.raises(VisionError, match="cut short"):
        throws(clip)


def test_a_real_throw_that_twitches_and_repeats_frames_is_given_once():
    folder = shared_photos("check/clips/tirada")
    label = json.loads((folder / "labels.jsonl").read_text().splitlines()[1])
    assert throws(folder / label["file"]) == label["throws"]
