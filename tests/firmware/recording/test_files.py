"""A stored recording: what still plays, and what is refused."""

import zipfile
from pathlib import Path

import pytest

from dicetable.recording import files
from dicetable.recording.files import Record
from support.recordings import replayed, run_replay, told

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "recording-format-1.zip"
LOG, PICTURES = files.part_names(1)
PRESSES = ["L R dot", "C C L"]


@pytest.fixture
def folder(tmp_path):
    zipfile.ZipFile(FORMAT_1).extractall(tmp_path)
    return tmp_path


def change(path, how):
    path.write_bytes(how(path.read_bytes()))


def flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


def refusal(path):
    result = run_replay(path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_a_real_cameras_frames_in_format_1_play():
    assert told(replayed(FORMAT_1)) == PRESSES


@pytest.mark.parametrize("name", [LOG, PICTURES])
@pytest.mark.parametrize("tail", [b"", b"\0"])
def test_a_recording_that_was_cut_short_plays_up_to_there(folder, name, tail):
    change(folder / name, lambda all: all[: len(all) * 4 // 5] + tail * (len(all) // 5))
    result = run_replay(folder)
    assert (result.exit_code, result.stdout.count("counted")) == (0, 1)
    assert "was cut short" in result.stderr


def test_a_part_that_the_plug_left_empty_is_passed_over(folder):
    for name in files.part_names(2):
        (folder / name).touch()
    assert told(replayed(folder)) == PRESSES


@pytest.mark.parametrize("name", [LOG, PICTURES])
def test_damage_is_refused_before_anything_is_played(folder, name):
    change(folder / name, flipped)
    assert "fails its checksum" in refusal(folder)


def test_a_missing_file_is_named(folder):
    (folder / PICTURES).unlink()
    assert f"{PICTURES} is missing" in refusal(folder)


def test_a_later_format_asks_for_an_upgrade(folder, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(files, "FORMAT", 2)
        (folder / LOG).write_bytes(files.first_line())
    assert "Upgrade dicetable" in refusal(folder)


def test_an_unknown_record_is_refused(folder):
    change(folder / LOG, lambda log: log + files.encode(Record(99, "smell"))[0])
    assert "makes no sense" in refusal(folder)


def test_what_is_no_recording_is_refused(tmp_path):
    assert "holds no recording" in refusal(tmp_path)
    assert "No such file" in refusal(tmp_path / "gone")
    for name in (LOG, PICTURES):
        (tmp_path / name).write_text('{"hello": 1}\n')
    assert "nothing to play" in refusal(tmp_path)
    assert "nor a sound zip file" in refusal(tmp_path / LOG)
    (tmp_path / "cut.zip").write_bytes(FORMAT_1.read_bytes()[:-100])
    assert "download it again" in refusal(tmp_path / "cut.zip")
