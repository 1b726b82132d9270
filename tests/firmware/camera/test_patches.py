"""Frames come back from their patches, and a still tray costs none."""

import random

import cv2
import pytest

from dicetable.camera.worker.patches import WHOLE_EVERY_S, FrameAssembler, PatchCutter
from dicetable_vision.drawing import scatter
from dicetable_vision.drawing.film import FRAME_S, Film
from dicetable_vision.media.frames import as_frame
from support.tray_pictures import noisy


@pytest.mark.parametrize("size", [(480, 360), (483, 353)])
def test_a_throw_comes_back_and_is_sharp_once_still(size):
    dice = scatter("25", random.Random(0))
    film = Film("pips").wait(0.1).throw(*dice).wait(0.4).reach((0.5, 0.5)).leave().wait(0.3)
    cutter, canvas, shots = PatchCutter(), FrameAssembler(), []
    for number, staged in enumerate(film.shots):
        clean = as_frame(staged.draw("pips", size))
        shots.append(cutter.cut("frame", noisy(clean, number), number * FRAME_S))
        again = canvas.add(shots[-1])
        assert cv2.PSNR(again, clean) > 28
    assert cv2.PSNR(again, clean) > 33
    assert [shot.whole for shot in shots] == [True] + [False] * (len(shots) - 1)
    assert any(shot.passing for shot in shots)
    assert shots[-1].lasting == shots[-1].passing == ()
    assert cutter.cut("frame", clean, WHOLE_EVERY_S + 1).whole
