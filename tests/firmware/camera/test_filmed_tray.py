"""The real watcher tells what was done in the virtual tray, from its frames alone."""

import random

import pytest

from dicetable.camera import protocol
from dicetable.camera.virtual_tray import VirtualTray, load_tray, save_tray
from dicetable.camera.worker.pipeline import Pipeline
from dicetable.camera.worker.virtual import VirtualCamera
from dicetable.structs import replace
from dicetable.web import tray as moves
from dicetable_vision.reading import Tray
from support.onlooker import how_it_came


@pytest.mark.parametrize("aim", [None, Tray((0.06, 0.08, 0.94, 0.92), 0.092)])
def test_thrown_slid_lifted_and_covered_dice(tmp_path, aim):
    def change(to):
        """By face, each die's identity and arrival. The table is told only once."""
        reports.clear()
        pipeline.handle(protocol.Show(to))
        camera.change(to)
        assert any(report.shot and report.shot.passing for report in reports)
        (status,) = (report.event for report in reports if report.event)
        if status.rest is None:
            return status.state
        dice = zip(status.rest.reading.faces, status.rest.arrivals, strict=True)
        return {face: (past.identity, how_it_came(past)) for face, past in dice}

    reports, chance = [], random.Random(3)
    pipeline = Pipeline(
        protocol.CameraSetup("virtual", tmp_path, None, None, tray=aim), reports.append
    )
    camera = VirtualCamera(pipeline, tray := VirtualTray())
    camera.look_again()

    thrown = change(tray := moves.adding(tray, "135", chance))
    assert [thrown[face][1] for face in "135"] == ["thrown"] * 3
    tray = moves.sliding(tray, [0, 1])
    assert change(tray) == thrown
    assert change(replace(tray, hand=True)) == "covered"
    tray = moves.lifting(tray, [1])
    assert change(tray) == {face: thrown[face] for face in "15"}
    again = change(tray := moves.adding(moves.holding(tray, [0]), "5", chance))
    assert (again["1"], again["5"][1]) == (thrown["1"], "thrown")
    assert again["5"] != thrown["5"]
    assert change(moves.putting_back(tray, chance))["3"][1] in ("placed", "unclear")


def test_the_tray_is_stored_whole(tmp_path):
    tray = moves.lifting(moves.adding(VirtualTray("lcr"), "LCR", random.Random(0), lost=1), [1])
    save_tray(tmp_path, tray)
    assert load_tray(tmp_path) == tray
