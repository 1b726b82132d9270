"""Home-made dice: stickers that no model was trained on."""

import math

import cv2
import numpy as np
import pytest

from dicetable_vision.reader import Reader
from dicetable_vision.teaching.learning import DieCropper, TaughtSet, lookalikes
from support.tray_pictures import SIZE, frame, laid, lit, noisy

INK, ORANGE, GREEN, BLUE = (30, 30, 30), (20, 130, 245), (60, 170, 40), (220, 120, 30)
ROUND = [(math.cos(n / 4), math.sin(n / 4)) for n in range(26)]
TRIANGLE = [(0, -1.1), (1, 0.8), (-1, 0.8)]
BOW = [(-1, -0.9), (1, 0.9), (1, -0.9), (-1, 0.9)]
BAR = [(-1.1, -0.45), (1.1, -0.45), (1.1, 0.45), (-1.1, 0.45)]
SHAPES = {"L": (TRIANGLE, INK), "C": (BOW, INK), "R": (BAR, INK), "dot": (ROUND, INK)}
COLOURS = {"L": (ROUND, ORANGE), "C": (ROUND, GREEN), "R": (ROUND, BLUE), "dot": (ROUND, INK)}


def stickered(stickers, angle=10):
    dice = laid("1 " * len(stickers), angle=angle)
    picture = frame(dice)
    for die, (outline, colour) in zip(dice, stickers, strict=True):
        centre, turn = np.multiply((die.x, die.y), SIZE), math.radians(die.angle)
        cv2.circle(picture, centre.astype(int), 12, (232, 240, 243), -1, cv2.LINE_AA)
        rotation = [(math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))]
        corners = centre + 14 * np.array(outline) @ rotation
        cv2.fillPoly(picture, [(corners * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)
    return picture


def taught(design):
    cropper = DieCropper()
    crops = {
        face: tuple(cropper.crops(stickered([sticker] * 5))) for face, sticker in design.items()
    }
    return TaughtSet("stickers", "lcr", crops)


@pytest.mark.parametrize("design", [SHAPES, COLOURS], ids=["by shape", "by colour alone"])
def test_five_dice_a_face_teach_a_set_that_is_read_in_other_light(design):
    dice = taught(design)
    assert (lookalikes(dice), {len(crops) for crops in dice.crops.values()}) == ([], {5})
    throw = stickered([design[face] for face in ("C", "R", "L")], angle=47)
    reading = Reader(dice).read(noisy(lit(throw, 0.7), 0))
    assert (reading.faces, reading.reason) == (("C", "R", "L"), None)


def test_a_face_that_was_not_taught_is_doubted():
    reader = Reader(taught(SHAPES))
    assert [reader.read(frame(laid(face))).sure for face in "3456"] == [False] * 4


def test_faces_that_look_alike_are_named_and_always_asked_about():
    dice = taught(SHAPES | {"R": SHAPES["L"]})
    assert lookalikes(dice) == [("L", "R")]
    reading = Reader(dice).read(stickered([SHAPES["L"], SHAPES["C"]]))
    assert [die.doubt for die in reading.dice] == ["unclear face: check it", None]
