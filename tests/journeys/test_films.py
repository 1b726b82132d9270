"""Ray-traced people play, and the real pipeline and referee count their throws."""

import json
from pathlib import Path

import cv2
import pytest

from dicetable_vision.clips import read_clip
from dicetable_vision.media.video import clip_frames
from films.score import score
from support.shared import shared_photos
from support.tray_pictures import reader

FILMS = Path(__file__).parents[1] / "fixtures" / "films"


def verdicts(film, **how):
    return [(each.event["habit"], each.verdict) for each in score(film, **how)]


def test_a_cup_a_low_roll_and_dice_that_stop_under_the_hand_count_with_one_press():
    assert verdicts(FILMS / "cup-and-hand.mp4") == [
        ("cup_turned_over", "right"),
        ("stops_under_the_hand", "right"),
        ("plain_low_roll", "right"),
    ]


def test_a_late_press_counts_and_a_cocked_die_asks():
    late, plain, cocked = score(FILMS / "late-and-cocked.mp4")
    assert (late.event["habit"], late.verdict, plain.verdict) == ("late_press", "right", "right")
    assert (cocked.verdict, "cocked" in cocked.question) == ("asked", True)


def test_poker_dice_is_counted_hands_free_with_kept_dice_lifted_out():
    assert [each for _, each in verdicts(FILMS / "kept-dice.mp4", hands_free=True)] == ["right"] * 4


def labels(name):
    folder = shared_photos(f"check/clips/{name}")
    lines = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [(folder / line["file"], line["throws"]) for line in lines]


@pytest.mark.parametrize("name", ["cuts", "quick-hand", "jolted", "hand-held"])
def test_a_real_clip_gives_every_throw_and_no_wrong_line(name):
    ((clip, throws),) = labels(name)
    sure = [sorted(each.faces) for each in read_clip(clip, reader("pips")) if each.reading.sure]
    assert sure == throws


def test_real_throws_joined_into_one_film_are_each_counted(tmp_path):
    film, size = tmp_path / "joined.mp4", (540, 1112)
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"mp4v"), 30, size)
    game = {"game": "poker", "players": ["Ann", "Bob"], "first": "Ann", "dice": "pips"}
    events, frames = [{"at": 0, "game": {**game, "rules": ["showdown", "points"]}}], 0
    for clip, (faces,) in labels("tirada")[:2]:
        at = frames / 30 + 2
        events.append({"at": at, "landed": at, "until": at + 1, "faces": faces, "habit": clip.stem})
        for frame, _ in clip_frames(clip):
            writer.write(cv2.resize(frame, size))
            frames += 1
    writer.release()
    film.with_suffix(".json").write_text(json.dumps(events))
    assert verdicts(film) == [("0001", "right"), ("0002", "right")]
