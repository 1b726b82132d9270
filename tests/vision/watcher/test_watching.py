"""The watcher in front of a camera."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from dicetable_vision.reader import Reader
from dicetable_vision.reading import Die, Reading, Tray
from dicetable_vision.watcher import Watcher
from support.tray_pictures import SIZE, frame, laid, lit, noisy, on_table, reader, shadowed, shifted

DICE = laid("2 5 6")
OTHERS = laid("1 4", first=3)
FRAME_SECONDS = 0.1


class Camera:
    def __init__(self, first, tray=None):
        self.watcher = Watcher(reader("pips"), tray)
        self._frames = 0
        self._now = 0.0
        self.first = self.settles_on(first)

    def sees(self, *pictures, seconds=FRAME_SECONDS):
        """The rests that these frames bring."""
        rests = []
        for picture in pictures:
            self._frames += 1
            self._now += seconds
            rests.append(self.watcher.watch(noisy(picture, self._frames), self._now))
        return [rest for rest in rests if rest]

    def stares_at(self, picture, seconds=0.5):
        return self.sees(*[picture] * 5, seconds=seconds / 5)

    def settles_on(self, picture):
        (rest,) = self.stares_at(picture)
        return rest

    def after_a_hand(self, picture):
        assert not self.sees(frame(DICE, hand=True))
        return self.settles_on(picture)


@pytest.fixture
def camera():
    return Camera(frame(DICE))


def new_faces(rest, before):
    dice = zip(rest.reading.faces, rest.identities, strict=True)
    return sorted(face for face, identity in dice if identity not in before.identities)


def grainy(picture, rng):
    """As a cheap webcam sees a dim room."""
    return cv2.add(picture, cv2.resize(rng.normal(0, 7, (240, 320, 3)), SIZE), dtype=cv2.CV_8U)


def test_dice_that_lay_there_from_the_start_are_no_throw(camera):
    assert (camera.first.reading.faces, camera.first.thrown) == (("2", "5", "6"), False)


def test_a_throw_is_read_once_as_it_settles():
    camera = Camera(frame([]))
    rolling = [frame([replace(die, x=die.x - back) for die in DICE]) for back in (0.09, 0.06, 0.03)]
    assert not camera.sees(rolling[0], rolling[1], rolling[1], rolling[2])
    assert camera.watcher.motion == "moving"
    rest = camera.settles_on(frame(DICE))
    assert (rest.thrown, rest.scene) == (True, camera.first.scene)
    assert not camera.stares_at(frame(DICE), seconds=10)


def test_a_die_spinning_on_the_spot_is_still_moving(camera):
    spinning = (frame([replace(DICE[0], angle=31 * step), *DICE[1:]]) for step in range(1, 8))
    assert not camera.sees(*spinning)


@pytest.mark.parametrize("light", [1, 0.4])
def test_a_grainy_picture_comes_to_rest_and_still_shows_one_die_turning(light):
    rng, watcher = np.random.default_rng(0), Watcher(None)

    def motion(dice, now):
        watcher.watch(grainy(lit(frame(dice), light), rng), now)
        return watcher.motion

    assert [motion(DICE, now) for now in range(8)][2:] == ["rest"] * 6
    assert motion([replace(DICE[0], angle=40), *DICE[1:]], 8) == "moving"


def test_grain_on_bare_felt_is_not_taken_for_another_table():
    rng, watcher, rests = np.random.default_rng(0), Watcher(reader("pips")), []
    for now, dice in enumerate([DICE] * 4 + [OTHERS] * 8):
        felt = lit(cv2.resize(frame(dice)[50:-50, 60:-60], SIZE), 0.4)
        rests.append(watcher.watch(grainy(felt, rng), now))
    assert [rest.thrown for rest in rests if rest] == [False, True]


def test_light_and_focus_do_not_disturb_a_rest(camera):
    still = frame(DICE)
    drifting = [lit(still, gain) for gain in (0.95, 0.88, 1.05, 1.15)]
    passing = [shadowed(still, x) for x in (-0.1, 0.15, 0.4, 0.65, 0.9)]
    twitching = [shifted(still, zoom=1.012, across=2), still]
    for picture in drifting + passing + twitching:
        assert not camera.sees(picture)
        assert camera.watcher.motion == "rest"


@pytest.mark.parametrize(
    "change",
    [
        lambda picture: picture,
        lambda picture: lit(picture, 0.4),
        lambda picture: shadowed(picture, 0.4),
        lambda picture: cv2.GaussianBlur(shifted(picture, zoom=1.01), (0, 0), 1.2),
    ],
    ids=["same", "dimmed", "shadow", "refocused"],
)
def test_a_hand_passing_over_moves_no_die(camera, change):
    rest = camera.after_a_hand(change(frame(DICE)))
    assert (rest.identities, rest.scene) == (camera.first.identities, camera.first.scene)
    assert not rest.thrown


def test_picking_dice_up_is_no_throw(camera):
    rest = camera.after_a_hand(frame(DICE[:1]))
    assert (rest.identities, rest.thrown) == (camera.first.identities[:1], False)


def test_dice_left_lying_are_not_part_of_the_next_throw(camera):
    rest = camera.after_a_hand(frame(DICE[:1] + OTHERS))
    assert (new_faces(rest, camera.first), rest.thrown) == (["1", "4"], True)


def test_the_same_faces_thrown_again_are_new(camera):
    rest = camera.after_a_hand(frame(laid("2 5 6", first=3)))
    assert (new_faces(rest, camera.first), rest.thrown) == (["2", "5", "6"], True)


def test_a_die_nudged_by_another_is_the_same_die(camera):
    nudged = replace(DICE[0], x=DICE[0].x + 0.017, angle=DICE[0].angle + 9)
    rest = camera.after_a_hand(frame([nudged, *DICE[1:], OTHERS[0]]))
    assert new_faces(rest, camera.first) == ["1"]


@pytest.mark.parametrize(
    "landing",
    [{"x": 0.29}, {"x": 0.268}, {"angle": 45}, {"face": "3"}],
    ids=["half a die off", "a quarter off", "turned", "one more pip"],
)
def test_a_die_thrown_back_to_nearly_the_same_spot_is_new(camera, landing):
    again = replace(DICE[0], **landing)
    rest = camera.after_a_hand(frame([again, *DICE[1:]]))
    assert (new_faces(rest, camera.first), rest.thrown) == ([again.face], True)


@pytest.mark.parametrize("sleeve", [False, True])
def test_a_hand_held_still_covers_the_tray(camera, sleeve):
    held = frame(OTHERS, hand=True)
    if sleeve:
        cv2.rectangle(held, (125, 420), (240, 480), (150, 60, 40), cv2.FILLED)
    assert not camera.stares_at(held, seconds=20)
    assert camera.watcher.motion == "covered"
    assert camera.settles_on(frame(OTHERS)).thrown


@pytest.mark.parametrize("colour", [(120, 150, 210), (6, 6, 8)], ids=["palm", "dark"])
def test_a_hand_over_the_lens_covers_the_tray(camera, colour):
    assert not camera.stares_at(np.full_like(frame([]), colour), seconds=10)
    assert camera.watcher.motion == "covered"
    assert camera.settles_on(frame(DICE)).identities == camera.first.identities


def with_a_book(picture):
    return cv2.rectangle(picture, (0, 200), (240, 280), (170, 70, 40), cv2.FILLED)


def test_something_left_for_good_becomes_scenery_and_may_be_taken_away(camera):
    assert not camera.stares_at(with_a_book(frame(DICE)), seconds=2)
    assert camera.watcher.motion == "covered"
    (rest,) = camera.stares_at(with_a_book(frame(DICE)), seconds=5)
    assert (rest.identities, rest.thrown) == (camera.first.identities, False)
    assert camera.settles_on(with_a_book(frame(OTHERS))).thrown
    assert not camera.settles_on(frame(OTHERS)).thrown


@pytest.mark.parametrize(
    "corners",
    [((90, 75), (230, 215)), ((0, 80), (380, 360)), ((0, 80), (165, 360)), ((0, 0), SIZE)],
    ids=["cup", "sleeve", "half over a die", "lid"],
)
def test_dice_that_were_only_hidden_are_the_same_dice(camera, corners):
    hidden = cv2.rectangle(frame(DICE), *corners, (170, 70, 40), cv2.FILLED)
    assert camera.stares_at(hidden, seconds=10)
    rest = camera.settles_on(frame(DICE))
    assert (rest.identities, rest.scene) == (camera.first.identities, camera.first.scene)
    assert not rest.thrown


def test_dice_that_were_seen_to_be_gone_are_new_even_in_their_old_places(camera):
    camera.after_a_hand(frame([]))
    rest = camera.settles_on(frame(DICE))
    assert (new_faces(rest, camera.first), rest.thrown) == (["2", "5", "6"], True)


def test_even_what_looks_like_a_hand_does_not_block_for_ever(camera):
    (rest,) = camera.stares_at(frame(laid("1 4 3", first=3), hand=True), seconds=50)
    assert not rest.thrown


def test_a_hand_in_the_first_picture_is_not_missed_once_it_has_gone():
    assert Camera(frame(DICE, hand=True)).settles_on(frame(DICE)).reading.sure


@pytest.mark.parametrize("knock", [{"across": 30}, {"down": -22}, {"turn": 7}, {"zoom": 1.12}])
def test_a_knocked_camera_is_noticed_and_is_no_throw(knock):
    camera = Camera(on_table(frame(DICE), 1))
    rest = camera.settles_on(shifted(on_table(frame(DICE), 1), **knock))
    assert (new_faces(rest, camera.first), rest.thrown) == ([], False)
    assert camera.watcher.knocked
    camera.settles_on(on_table(frame(DICE), 1))
    assert not camera.watcher.knocked


def test_sliding_the_box_is_no_throw_and_no_knock_even_if_the_dice_tumble():
    camera = Camera(on_table(frame(DICE), 1))
    rest = camera.settles_on(on_table(frame(laid("2 5 3", first=2)), 2))
    assert (rest.scene != camera.first.scene, rest.thrown) == (True, False)
    assert not camera.watcher.knocked


def test_dice_that_all_slide_together_are_no_throw_and_stay_the_same_dice(camera):
    rest = camera.settles_on(frame([replace(die, x=die.x + 0.06) for die in DICE]))
    assert (rest.identities, rest.scene) == (camera.first.identities, camera.first.scene)
    assert not rest.thrown


def test_a_throw_after_a_gentle_slide_still_counts():
    camera = Camera(on_table(frame(DICE), 1), Tray((0.17, 0.18, 0.83, 0.82)))
    (rest,) = camera.stares_at(on_table(frame(DICE), 2), seconds=4)
    assert (rest.identities, rest.thrown) == (camera.first.identities, False)
    rest = camera.settles_on(on_table(frame(DICE[:1] + OTHERS), 2))
    assert (new_faces(rest, camera.first), rest.thrown) == (["1", "4"], True)


def test_what_happens_outside_the_tray_is_ignored():
    camera = Camera(frame(DICE), Tray((0.0, 0.0, 0.62, 1.0)))
    assert camera.first.reading.faces == ("2", "5")
    assert not camera.stares_at(frame(DICE[:2] + OTHERS[1:]))
    assert camera.watcher.motion == "rest"


@pytest.mark.parametrize("die_size", [0.02, 1 / 12, 0.25])
def test_a_stale_die_size_misleads_nobody(die_size):
    camera = Camera(frame(DICE), Tray(die_size=die_size))
    assert camera.first.reading.faces == ("2", "5", "6")
    assert camera.settles_on(frame(OTHERS)).reading.faces == ("1", "4")


def test_other_dice_are_read_at_once_from_the_same_rest():
    camera = Camera(frame(laid("L dot"), "lcr"))
    camera.watcher.use(reader("lcr"), None)
    (rest,) = camera.sees(frame(laid("L dot"), "lcr"))
    assert (rest.reading.faces, rest.thrown) == (("L", "dot"), False)
    assert rest.identities[-1] == camera.first.identities[-1]


def test_what_landed_while_no_dice_were_read_is_no_throw(camera):
    camera.watcher.use(None, None)
    camera.settles_on(frame(OTHERS))
    camera.watcher.use(reader("pips"), None)
    assert not camera.after_a_hand(frame(OTHERS)).thrown


def test_what_landed_while_the_camera_was_out_is_no_throw(camera):
    camera.watcher.lose_sight()
    camera.sees(lit(frame(OTHERS), 0.3))  # a camera starts badly exposed
    rest = camera.settles_on(frame(OTHERS))
    assert (new_faces(rest, camera.first), rest.thrown) == (["1", "4"], False)


def test_a_doubtful_die_is_read_again_when_a_shadow_has_passed(monkeypatch):
    doubtful = Reading((Die("3", 0.5, (130, 115, 190, 175), "unclear face"),))
    with monkeypatch.context() as dim:
        dim.setattr(Reader, "read", lambda *_, **__: doubtful)
        camera = Camera(shadowed(frame(DICE), 0.25))
        assert not camera.stares_at(shadowed(frame(DICE), 0.25))
    rest = camera.settles_on(frame(DICE))
    assert (rest.reading.faces, rest.thrown) == (("2", "5", "6"), False)
