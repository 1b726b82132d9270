import json

import pytest
from click.testing import CliRunner
from PIL import Image

from dicetable.cli import main
from support.tray_pictures import frame, jpeg, laid, write_clip


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(jpeg(laid("2 5")))

    def read(*arguments):
        return CliRunner().invoke(
            main, ["read", "--data", "data", *arguments], catch_exceptions=False
        )

    return read


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_photo_gives_its_faces(read):
    result = read("a.jpg")
    assert (result.exit_code, result.output) == (0, "a.jpg: 2 5\n")


def test_a_wrong_count_is_unsure_but_no_failure(read):
    result = read("--json", "--expect", "3", "a.jpg")
    (line,) = lines(result)
    assert list(line) == ["file", "faces", "sure", "reason", "dice", "ms"]
    assert (line["faces"], line["sure"]) == (["2", "5"], False)
    assert (line["reason"], result.exit_code) == ("2 dice in view, 3 expected", 0)


@pytest.mark.parametrize(("kind", "faces"), [("lcr", "L dot R"), ("poker", "K Q 9")])
def test_other_dice_read_as_pips_get_a_suggestion(read, tmp_path, kind, faces):
    (tmp_path / "b.jpg").write_bytes(jpeg(laid(faces), kind))
    assert read("a.jpg", "b.jpg", "b.jpg").stderr.count(f"try --dice {kind}") == 1
    assert read("--dice", "pips", "b.jpg").stderr == ""


def test_boxes_are_in_the_pixels_of_a_large_original(read):
    Image.open("a.jpg").resize((3200, 2400)).save("large.jpg")
    left, top, right, bottom = lines(read("--json", "large.jpg"))[0]["dice"][0]["box"]
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((800, 720), abs=40)


def test_bad_files_get_a_line_each_and_the_rest_are_read(read, tmp_path):
    (tmp_path / "empty.jpg").touch()
    result = read("--json", "empty.jpg", "gone\x1b[2J.jpg", ".", "a.jpg")
    assert [line["sure"] for line in lines(result)] == [False, False, False, True]
    assert "empty.jpg: the file is empty" in result.stderr
    assert "gone\\x1b[2J.jpg: no such file" in result.stderr
    assert result.exit_code == 1


def test_a_clip_gives_a_line_for_each_throw(read, tmp_path):
    moments = [laid("2 5"), laid("2 5 6")]
    write_clip(tmp_path / "clip.mp4", [frame(dice) for dice in moments for _ in range(8)])
    assert [(line["faces"], line["thrown"]) for line in lines(read("--json", "clip.mp4"))] == [
        (["2", "5"], ["2", "5"]),
        (["2", "5", "6"], ["6"]),
    ]


def test_a_clip_that_stores_one_frame_for_a_still_stretch_gives_its_throw(read, tmp_path):
    write_clip(tmp_path / "still.mp4", [frame([]), frame(laid("2 5"))], fps=1)
    assert [line["faces"] for line in lines(read("--json", "still.mp4"))] == [["2", "5"]]


def test_a_marked_copy_never_replaces_the_original(read, tmp_path):
    original = (tmp_path / "a.jpg").read_bytes()
    assert read("--draw", ".", "a.jpg").exit_code == 0
    assert (tmp_path / "a.jpg").read_bytes() == original
    assert Image.open("a-2.jpg").size == (640, 480)


@pytest.mark.parametrize("call", [[], ["--expect", "0", "a.jpg"], ["--dice", "runes", "a.jpg"]])
def test_a_wrong_call_reads_nothing(read, call):
    result = read(*call)
    assert (result.exit_code, result.stdout) == (2, "")
