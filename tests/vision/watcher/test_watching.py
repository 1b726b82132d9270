"""The watcher in front of a camera: what hands and dice do."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from dicetable_vision.drawing import DrawnDie
from dicetable_vision.drawing.film import DrawnFrame
from dicetable_vision.media.video import clip_frames
from dicetable_vision.reading import Tray
from dicetable_vision.watcher import Watcher
from support.filming import SIZE, TRAY, Camera, drawn
from support.onlooker import how_it_came
from support.tray_pictures import frame, laid, lit, on_table, reader, shadowed, shifted

TWO, FIVE, SIX = DICE = tuple(laid("2 5 6"))
ONE, FOUR = DrawnDie("1", 0.42, 0.24, 30), DrawnDie("4", 0.8, 0.6, 55)
CORNER = {"x": 0.17, "y": 0.76, "angle": 0}
CUTS = Path(__file__).parents[2] / "fixtures" / "cuts"
STILL = drawn(DrawnFrame(DICE))


@pytest.fixture
def camera():
    return Camera(DICE)


def test_dice_that_lay_there_from_the_start_were_found(camera):
    assert camera.first.reading.faces == ("2", "5", "6")
    assert {how_it_came(each) for each in camera.first.arrivals} == {"found"}
    assert (camera.watcher.motion, len(camera.trays)) == ("rest", 1)


def test_time_may_begin_at_a_whole_number():
    watcher = Watcher(reader("pips"), TRAY)
    trays = [watcher.watch(STILL, now) for now in (0, *np.arange(0.05, 1, 0.05))]
    assert [tray.reading.faces for tray in trays if tray] == [("2", "5", "6")]


@pytest.mark.parametrize("every", [1, 3], ids=["20 frames a second", "7 frames a second"])
def test_a_throw_is_told_once_and_dice_left_lying_are_no_part_of_it(camera, every):
    camera.film.take(FIVE, SIX).leave().wait(0.8)
    assert camera.roll(0).reading.faces == ("2",)
    camera.film.throw(ONE, FOUR)
    camera.roll(1, every)
    assert (camera.news(), len(camera.trays)) == ({"1": "thrown", "4": "thrown"}, 3)


def test_the_same_face_thrown_back_to_the_same_spot_is_a_new_die(camera):
    camera.film.take(SIX).leave().wait(0.8).throw(SIX)
    camera.roll()
    assert camera.news() == {"6": "thrown"}


def test_rolling_dice_are_moving_and_a_still_tray_wants_fewer_frames(camera):
    camera.roll()
    idle = camera.watcher.pause
    camera.film.throw(ONE)
    camera.roll(0)
    assert (camera.watcher.motion, camera.news()) == ("moving", {})
    assert camera.watcher.pause < idle / 2


def test_the_next_throw_is_seen_in_a_tray_that_was_left_alone(camera):
    camera.roll(8)
    camera.film.throw(ONE)
    camera.roll()
    assert camera.news() == {"1": "thrown"}


@pytest.mark.parametrize("gain", [1, 0.4], ids=["lit", "dim"])
def test_a_die_that_has_only_changed_its_face_is_noticed(gain):
    camera = Camera(DICE, look=lambda picture: lit(picture, gain))
    camera.roll(2.5)
    camera.film.dice = (TWO, replace(FIVE, face="4"), SIX)
    assert camera.roll().reading.faces == ("2", "4", "6")


def test_a_queen_that_has_become_a_king_is_noticed():
    watcher = Watcher(reader("poker"), TRAY)
    queen, king = (frame([DrawnDie(face, 0.448, 0.694, 5)], "poker") for face in "QK")
    trays = [watcher.watch(queen if now < 2.5 else king, now) for now in np.arange(0, 3, 0.05)]
    assert [tray.reading.faces for tray in trays if tray] == [("Q",), ("K",)]


def glove(picture):
    """Turns what has the colour of the drawn skin blue."""
    blue, _, red = cv2.split(picture.astype(np.int16))
    return np.where(((red - blue > 50) & (blue > 60))[..., None], picture[..., ::-1], picture)


@pytest.mark.parametrize("look", [lambda picture: picture, glove], ids=["bare", "glove"])
def test_a_die_slid_aside_is_the_same_die(look):
    camera = Camera(DICE, look=look)
    camera.film.slide(SIX, replace(SIX, **CORNER)).leave()
    assert camera.roll().reading.faces == ("6", "2", "5")
    assert camera.news() == {}


def test_a_die_set_down_is_not_taken_for_a_thrown_one(camera):
    camera.film.put(replace(FOUR, **CORNER)).leave().wait(1).throw(ONE)
    camera.roll()
    tray = camera.trays[-1]
    chances = {
        face: each.thrown for face, each in zip(tray.reading.faces, tray.arrivals, strict=True)
    }
    assert chances["4"] < 0.7 < 0.99 < chances["1"]


@pytest.mark.parametrize(
    ("clip", "least", "most"), [("dropped-unseen", 0.9, 1), ("laid-down", 0, 0.6)]
)
def test_the_hands_height_tells_a_hidden_throw_from_dice_set_down(clip, least, most):
    watcher = Watcher(reader("pips"))
    trays = [tray for shot in clip_frames(CUTS / f"{clip}.mp4") if (tray := watcher.watch(*shot))]
    chances = [each.thrown for each in trays[-1].arrivals if each.thrown]
    assert least < min(chances) <= max(chances) < most


def test_a_die_that_is_flicked_along_is_not_thrown(camera):
    camera.film.reach((SIX.x + 0.03, SIX.y + 0.27))
    for y in (0.28, 0.23, 0.2, 0.19):
        camera.film.dice = (TWO, FIVE, replace(SIX, x=SIX.x - 2 * (SIX.y - y), y=y))
        camera.film.wait(0.05)
    camera.film.leave()
    assert len(camera.roll().arrivals) == 3
    assert "thrown" not in camera.news().values()


def may_be_knocked_over(tray):
    dice = zip(tray.reading.faces, tray.arrivals, strict=True)
    return {face for face, arrival in dice if arrival.knocked_over}


def test_a_die_nudged_by_another_is_the_same_die(camera):
    camera.film.throw(ONE, knocks=(TWO, replace(TWO, x=0.21, y=0.28, angle=40)))
    assert len(camera.roll().arrivals) == 4
    assert camera.news() == {"1": "thrown"}


def test_a_die_knocked_onto_another_face_is_not_taken_for_a_thrown_one(camera):
    camera.film.throw(FOUR, knocks=(TWO, DrawnDie("3", 0.18, 0.24, 40)))
    assert "3" in may_be_knocked_over(camera.roll())
    assert camera.news()["3"] != "thrown" == camera.news()["4"]


def test_a_die_that_shows_a_knocked_ones_face_far_from_its_place_may_be_the_thrown_one(camera):
    camera.film.throw(replace(TWO, x=0.45, y=0.25), knocks=(TWO, DrawnDie("3", 0.16, 0.24, 40)))
    assert may_be_knocked_over(camera.roll()) == {"2", "3"}


def test_a_die_tidied_after_landing_is_still_the_thrown_one(camera):
    camera.film.throw(ONE)
    landed = camera.roll(0.4)
    camera.film.slide(ONE, replace(ONE, **CORNER)).leave()
    assert set(camera.roll().arrivals) == set(landed.arrivals)


def test_a_throw_is_read_while_a_hand_is_already_coming_for_it():
    camera = Camera()
    camera.film.throw(ONE, TWO).reach((0.7, 1.0)).reach((0.7, 0.8)).take(ONE, TWO).leave()
    assert camera.roll().reading.faces == ()
    assert {tuple(sorted(tray.reading.faces)) for tray in camera.trays} == {(), ("1", "2")}


def test_a_hand_over_the_dice_covers_them_and_moves_none(camera):
    camera.film.reach((0.5, 0.6))
    camera.roll(2)
    assert camera.watcher.motion == "covered"
    camera.film.leave()
    assert camera.roll().arrivals == camera.first.arrivals


def test_a_hand_that_has_rested_in_the_tray_is_seen_when_it_comes_again(camera):
    camera.film.reach((0.75, 0.85)).wait(4).leave().wait(0.5).reach((0.75, 0.85))
    camera.roll(0.5)
    assert camera.watcher.motion == "covered"


def test_fingers_on_the_rim_hold_nothing_up():
    camera = Camera()
    camera.film.throw(ONE).reach((0.5, 1.19))
    camera.roll(0.8)
    assert (camera.watcher.motion, camera.news()) == ("rest", {"1": "thrown"})


@pytest.mark.parametrize(
    ("corners", "colour"),
    [
        (((70, 55), (170, 160)), (170, 70, 40)),
        (((0, 60), (290, 270)), (170, 70, 40)),
        (((0, 0), SIZE), (120, 150, 210)),
        (((0, 0), SIZE), (6, 6, 8)),
    ],
    ids=["cup", "sleeve", "palm on the lens", "lamp out"],
)
@pytest.mark.parametrize("seconds", [1, 7])
def test_dice_that_were_only_hidden_are_not_thrown(camera, corners, colour, seconds):
    camera.sees(cv2.rectangle(STILL.copy(), *corners, colour, cv2.FILLED), seconds)
    assert camera.roll(1.5).reading.faces == ("2", "5", "6")
    assert (camera.watcher.motion, "thrown" in camera.news().values()) == ("rest", False)


@pytest.mark.parametrize("colour", [(170, 70, 40), (120, 150, 210)], ids=["book", "glove"])
def test_something_left_in_the_tray_becomes_scenery(colour):
    camera = Camera()
    camera.look = lambda picture: cv2.line(picture.copy(), (0, 230), (130, 200), colour, 70)
    camera.film.wait(4).throw(ONE)
    camera.roll()
    assert (camera.watcher.motion, camera.news()) == ("rest", {"1": "thrown"})


def test_light_and_focus_move_no_die(camera):
    drifting = [lit(STILL, gain) for gain in (0.95, 0.88, 1.05, 1.15, 0.5)]
    passing = [shadowed(STILL, x) for x in (-0.1, 0.15, 0.4, 0.65, 0.9)]
    twitching = [cv2.GaussianBlur(shifted(STILL, zoom=1.012, across=2), (0, 0), 1.2)]
    for picture in drifting + passing + twitching:
        camera.sees(picture, 0.4)
    camera.roll()
    assert {tray.arrivals for tray in camera.trays} == {camera.first.arrivals}


def test_a_throw_is_seen_in_a_dim_and_grainy_picture():
    rng = np.random.default_rng(0)
    grains = [cv2.resize(rng.normal(0, 7, (180, 240, 3)), SIZE) for _ in range(5)]

    def grainy(picture):
        grains.append(grains.pop(0))
        return cv2.add(lit(picture, 0.4), grains[0], dtype=cv2.CV_8U)

    camera = Camera([TWO], look=grainy)
    camera.film.throw(FOUR)
    camera.roll()
    assert (camera.watcher.motion, camera.news()) == ("rest", {"4": "thrown"})


@pytest.mark.parametrize("knock", [{"across": 22}, {"turn": 7}, {"zoom": 1.12}])
def test_a_knocked_camera_is_noticed_and_is_no_throw(knock):
    camera = Camera(DICE, tray=None, look=lambda picture: on_table(picture, 1))
    camera.sees(shifted(on_table(STILL, 1), **knock), 1.5)
    assert (camera.watcher.knocked, "thrown" in camera.news().values()) == (True, False)
    camera.roll(1.5)
    assert (camera.watcher.knocked, "thrown" in camera.news().values()) == (False, False)


def test_sliding_the_box_is_no_throw_even_if_a_die_tumbles_and_the_next_throw_is_one():
    camera = Camera(DICE, Tray((0.15, 0.16, 0.85, 0.84)), lambda picture: on_table(picture, 0))
    for step in range(1, 6):
        dice = [replace(die, x=die.x - 0.015 * step) for die in DICE]
        camera.film.dice = (*dice[:2], replace(dice[2], face=str(6 - step // 2)))
        camera.look = lambda picture, step=step: on_table(picture, step)
        camera.roll(0.05 if step < 5 else 1)
    assert (camera.watcher.knocked, "thrown" in camera.news().values()) == (False, False)
    camera.film.throw(ONE)
    camera.roll()
    assert camera.news()["1"] == "thrown"


def test_a_cut_in_a_film_is_a_throw(camera):
    camera.film.dice = (TWO, ONE, replace(SIX, y=0.6))
    camera.roll()
    assert camera.news() == {"1": "thrown", "6": "thrown"}


def test_what_happens_outside_the_tray_is_ignored():
    camera = Camera([TWO], Tray((0.0, 0.0, 0.5, 1.0), TRAY.die_size))
    camera.film.dice += (FOUR,)
    assert (camera.roll(), camera.watcher.motion) == (camera.first, "rest")


@pytest.mark.parametrize("die_size", [None, 0.02, 0.25])
def test_a_stale_die_size_misleads_nobody(die_size):
    camera = Camera([TWO], Tray(die_size=die_size))
    camera.film.throw(FOUR)
    camera.roll()
    assert camera.news() == {"4": "thrown"}


@pytest.mark.parametrize(
    "interrupt", [lambda w: w.start_again(), lambda w: w.use(reader("pips"), TRAY)]
)
def test_what_landed_while_nobody_watched_was_found(camera, interrupt):
    interrupt(camera.watcher)
    camera.film.dice = (ONE,)
    assert min(camera.roll().identities) > max(camera.first.identities)
    assert camera.news() == {"1": "found"}


def test_the_same_frames_give_the_same_reports():
    cameras = [Camera([TWO]), Camera([TWO])]
    for camera in cameras:
        camera.film.throw(ONE)
        camera.roll()
    assert cameras[0].trays == cameras[1].trays


@pytest.mark.parametrize("size", [(16, 16), (3000, 16), (16, 3000), (40, 700)])
def test_a_picture_of_any_shape_can_be_watched(size):
    camera = Camera(tray=Tray((0.5, 0.5, 0.5, 0.5)))
    for grain in np.random.default_rng(0).integers(0, 256, (2, size[1], size[0], 3), np.uint8):
        camera.sees(grain, 0.5)
    assert camera.trays[-1].reading.dice == ()
