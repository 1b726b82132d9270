import json
import random

import cv2
import numpy as np
import pytest

from dicetable_vision.drawing import DrawnDie, scatter
from dicetable_vision.reader import Reader
from dicetable_vision.reading import AT_EDGE, DOMINO, FACES, Tray, VisionError
from dicetable_vision.recognition.network import MODELS, Network
from support.pieces import domino, touching_dice
from support.shared import shared_photos
from support.tray_pictures import SIZE, frame, laid, lit, noisy, reader, shifted

DIE = SIZE[0] // 13
SET_UP = Tray(die_size=0.095)


def sure_faces(reading):
    assert reading.reason is None
    return " ".join(reading.faces)


def in_a_row(faces, gap=0.14, angle=12):
    return [DrawnDie(face, 0.16 + gap * n, 0.5, angle) for n, face in enumerate(faces.split())]


@pytest.mark.parametrize("tray", [None, SET_UP], ids=["any table", "set-up table"])
@pytest.mark.parametrize("kind", FACES)
def test_every_face_is_read_from_left_to_right(kind, tray):
    faces = " ".join(FACES[kind])
    assert sure_faces(reader(kind).read(frame(in_a_row(faces), kind), tray=tray)) == faces


@pytest.mark.parametrize("kind", FACES)
def test_random_throws_are_read(kind):
    chance = random.Random(kind)
    for _ in range(6):
        dice = sorted(scatter(chance.choices(FACES[kind], k=5), chance), key=lambda die: die.face)
        reading = reader(kind).read(frame(dice, kind), expect=5)
        assert sorted(sure_faces(reading).split()) == [die.face for die in dice]


def test_a_box_surrounds_its_die():
    (die,) = reader("pips").read(frame([DrawnDie("4", 0.5, 0.5, 0)])).dice
    assert die.box == pytest.approx((295, 215, 345, 265), abs=5)


def test_touching_dice_are_each_found():
    picture = frame(in_a_row("6 6 2 5", gap=1 / 13, angle=0))
    assert sure_faces(reader("pips").read(picture)) == "6 6 2 5"


def test_thirty_dice_are_read_and_more_are_too_many():
    dice = [
        DrawnDie(str(n % 6 + 1), 0.15 + n % 7 * 0.115, 0.2 + n // 7 * 0.15, n * 7)
        for n in range(31)
    ]
    assert sorted(sure_faces(reader("pips").read(frame(dice[:30]))).split()) == sorted("123456" * 5)
    assert reader("pips").read(frame(dice)).reason == "over 30 dice: take some out"


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda picture: noisy(lit(picture, 0.3), 0), id="dim"),
        pytest.param(lambda picture: (picture * (0.5, 0.8, 1)).astype(np.uint8), id="warm lamp"),
        pytest.param(lambda picture: cv2.resize(picture, None, fx=1.4, fy=1), id="stretched"),
        pytest.param(lambda picture: picture[..., [1, 1, 1]], id="grey"),
        pytest.param(lambda picture: np.pad(picture, ((400,), (500,), (0,)), "edge"), id="far"),
    ],
)
def test_other_lamps_and_cameras_read_the_same(change):
    assert sure_faces(reader("pips").read(change(frame(in_a_row("3 6 1"))))) == "3 6 1"


@pytest.mark.parametrize("off_centre", [0, 13, 26])
def test_small_dice_on_the_seams_of_a_large_picture_are_each_read_once(off_centre):
    dice = [DrawnDie(face, 0.3 + 0.2 * n, 0.5, 12) for n, face in enumerate("361")]
    before, after = np.add(SIZE[::-1], off_centre), np.subtract(SIZE[::-1], off_centre)
    picture = np.pad(frame(dice), (*zip(before, after, strict=True), (0, 0)), "edge")
    assert sure_faces(reader("pips").read(picture)) == "3 6 1"


@pytest.mark.parametrize("stale_size", [0.02, 0.4])
def test_dice_of_any_size_are_found_whatever_was_read_before(stale_size):
    picture, used = frame(in_a_row("3 6 1")), Reader("pips")
    used.read(picture, tray=SET_UP)
    assert sure_faces(used.read(picture, tray=Tray(die_size=stale_size), any_size=True)) == "3 6 1"


def test_a_close_up_of_one_die_is_read():
    picture = frame([DrawnDie("R", 0.5, 0.5, 0)], "lcr", size=(1280, 960))[420:540, 580:700]
    assert sure_faces(reader("lcr").read(picture)) == "R"


@pytest.mark.parametrize(
    ("faces", "expect", "reason"),
    [
        ("2 5", 3, "2 dice in view, 3 expected"),
        ("2 5 4", 2, "3 dice in view, 2 expected"),
        ("2", 3, "1 die in view, 3 expected"),
        ("", None, "no dice in view"),
    ],
)
def test_a_wrong_count_is_a_doubt_and_no_die_is_dropped_for_it(faces, expect, reason):
    reading = reader("pips").read(frame(in_a_row(faces)), expect=expect)
    assert (reading.reason, " ".join(reading.faces)) == (reason, faces)


def test_a_cut_off_die_is_doubted_and_the_others_are_not():
    picture = frame(in_a_row("2 6"))[:, : round(0.3 * SIZE[0]) + DIE // 5]
    reading = reader("pips").read(picture)
    assert reading.doubt is None
    assert [die.doubt for die in reading.dice] == [None, "a die is cut off: move it in"]


@pytest.mark.parametrize("face", "23456")
def test_a_die_under_a_finger_is_never_taken_for_a_lower_face(face):
    picture = frame([DrawnDie(face, 0.5, 0.5, 0)])
    cv2.line(picture, (342, 240), (342, 480), (120, 150, 205), 40)
    cv2.line(picture, (342, 215), (342, 240), (120, 150, 205), 40)
    assert not reader("pips").read(picture, expect=1).sure


def test_a_hand_over_the_dice_is_no_throw():
    assert not reader("pips").read(frame(laid("1 2 3"), hand=True), expect=3).sure


def test_a_face_of_another_set_is_doubted():
    reading = reader("lcr").read(frame(in_a_row("5"), "pips"))
    assert reading.reason == "a die is not of this set: swap it"


def test_court_figures_in_a_grey_picture_are_never_misread():
    listing = shared_photos("check/poker/picam") / "labels.jsonl"
    for label in map(json.loads, listing.read_text().splitlines()[40:100:3]):
        grey = cv2.imread(str(listing.parent / label["file"]), cv2.IMREAD_GRAYSCALE)
        reading = reader("poker").read(cv2.merge([grey] * 3))
        assert not reading.sure or list(reading.faces) == label["faces"], label


@pytest.mark.parametrize("gain", [0.5, 1, 1.8])
def test_coins_chips_and_dominoes_in_any_light_are_never_sure_dice(gain):
    for photo in sorted(shared_photos("check/no-dice").rglob("*.jpg")):
        assert not reader("pips").read(lit(cv2.imread(str(photo)), gain)).sure, photo


def test_darkness_is_named():
    assert reader("pips").read(lit(frame(laid("1 2")), 0.05)).reason == "too dark: add some light"


@pytest.mark.parametrize("sigma", [2, 3, 4, 6, 9])
def test_blur_gives_the_right_faces_or_a_doubt(sigma):
    reading = reader("pips").read(
        cv2.GaussianBlur(frame(in_a_row("6 4 3")), (0, 0), sigma), expect=3
    )
    assert not reading.sure or (reading.faces == ("6", "4", "3") and sigma < 6)


def test_chips_are_not_dice():
    picture = frame(in_a_row("3 4"))
    for x, colour in ((200, (200, 90, 40)), (300, (40, 40, 200)), (400, (235, 235, 235))):
        cv2.circle(picture, (x, 350), 34, colour, -1, cv2.LINE_AA)
        cv2.circle(picture, (x, 350), 22, [level * 0.7 for level in colour], 2, cv2.LINE_AA)
    assert sure_faces(reader("pips").read(picture)) == "3 4"


def test_dominoes_are_doubted_and_touching_dice_are_not():
    reasons = [
        reader("pips").read(domino(random.Random(seed))).reason for seed in range(1000, 1008)
    ]
    assert reasons.count(DOMINO) >= 6
    for seed in range(1000, 1004):
        assert reader("pips").read(touching_dice(random.Random(seed)), expect=2).sure


@pytest.mark.parametrize("seed", [11, 28, 87, 114, 159, 172])
def test_a_domino_is_doubted_when_it_lies_aslant_or_has_the_tables_colour(seed):
    assert reader("pips").read(domino(random.Random(seed))).reason == DOMINO


def test_red_pips_that_run_together_on_a_dark_die_are_asked_about():
    picture = cv2.imread(str(shared_photos("train/byler") / "0082.jpg"))
    reading = reader("pips").read(picture, expect=2)
    assert not reading.sure or sorted(reading.faces) == ["1", "5"]


def test_a_spot_printed_on_a_coaster_is_no_die():
    picture = cv2.imread(str(shared_photos("check/awkward/coaster") / "0000.jpg"))
    assert sure_faces(reader("pips").read(picture)) == "2 5 5 6"


@pytest.mark.parametrize("die_size", [None, SET_UP.die_size])
@pytest.mark.parametrize("beyond", [0.005, 0.03, 0.05])
def test_a_die_just_outside_the_tray_is_reported_with_a_doubt(die_size, beyond):
    tray = Tray((0.05, 0.2, 0.44 - beyond, 0.8), die_size)
    for expect in (2, 3):
        reading = reader("pips").read(frame(in_a_row("1 2 3")), tray=tray, expect=expect)
        assert [die.doubt for die in reading.dice] == [None, None, AT_EDGE]
        assert reading.reason == AT_EDGE


@pytest.mark.parametrize("die_size", [None, SET_UP.die_size])
def test_dice_well_outside_the_tray_are_ignored(die_size):
    tray = Tray((0.25, 0.2, 0.5, 0.8), die_size)
    reading = reader("pips").read(frame(in_a_row("1 2 3 4")), tray=tray)
    assert sure_faces(reading) == "2 3"
    assert reading.dice[0].box[0] < 0.3 * SIZE[0] < reading.dice[0].box[2]


@pytest.mark.parametrize("shape", [(1, 1), (16, 16), (3, 4000), (4000, 3)])
@pytest.mark.parametrize("tray", [None, Tray(die_size=1e-4), Tray((1, 1, 1, 1), 0.9)])
def test_odd_shapes_hold_no_dice(shape, tray):
    assert reader("pips").read(np.full((*shape, 3), 200, np.uint8), tray=tray).dice == ()


@pytest.mark.parametrize(
    "picture", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)]
)
def test_an_array_that_is_no_picture_is_refused(picture):
    with pytest.raises(VisionError, match="BGR bytes"):
        reader("pips").read(picture)


def test_an_unknown_kind_is_refused():
    with pytest.raises(VisionError, match="pips, lcr, poker"):
        Reader("d20")


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "detector.onnx").write_bytes(b"not a model")
    with pytest.raises(VisionError, match=r"detector\.onnx is missing or damaged"):
        Network(tmp_path / "detector.onnx")


def test_the_models_are_small():
    sizes = {path.stem: path.stat().st_size for path in MODELS.glob("*.onnx")}
    assert max(sizes["segmenter"], sizes["lean"]) <= 400_000
    assert sizes["detector"] + sizes["classifier"] <= 3_000_000


@pytest.mark.parametrize("kind", FACES)
def test_real_photos_are_read_and_never_wrongly(kind):
    verdicts = []
    for listing in sorted(shared_photos(f"check/{kind}").rglob("labels.jsonl")):
        for label in map(json.loads, listing.read_text().splitlines()[::6]):
            picture = cv2.imread(str(listing.parent / label["file"]))
            reading = reader(kind).read(picture, expect=len(label["faces"]))
            assert not reading.sure or sorted(reading.faces) == sorted(label["faces"]), label
            verdicts.append(reading.sure)
    assert np.mean(verdicts) >= 0.85


@pytest.mark.parametrize("zoom", [3, 3.5])
def test_a_giant_die_beside_plain_ones_is_not_passed_over(zoom):
    picture = frame([DrawnDie("3", 0.17, 0.3, 12), DrawnDie("5", 0.17, 0.7, 12)])
    giant, left = shifted(frame([DrawnDie("6", 0.5, 0.5, 0)]), zoom=zoom), SIZE[0] // 4
    picture[:, left + left // 2 :] = giant[:, left - left // 2 : -left]
    assert len(reader("pips").read(picture).dice) == 3
