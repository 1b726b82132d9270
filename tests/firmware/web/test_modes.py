"""Aiming and lessons are shown to all, end with their page, and show no secret."""

import io
from contextlib import closing, contextmanager

import pytest
from PIL import Image

from dicetable.referee.commands import Mode
from dicetable.web import modes
from support.eventually import eventually

BEGIN = {
    Mode.AIMING: ("/api/aim", {"on": True}),
    Mode.LESSON: ("/api/teach/start", {"like": "lcr"}),
}
TAB = {modes.PAGE_HEADER: "one"}
OTHER_TAB = {modes.PAGE_HEADER: "two"}


@pytest.fixture(autouse=True)
def _no_mode_is_left_on(box):
    yield
    box.do("/api/aim", on=False)
    box.do("/api/teach/cancel")


@contextmanager
def open_page(box, tab):
    with closing(box.connect()) as connection:
        headers = {"Authorization": f"Bearer {box.keys.host}", **tab}
        connection.request("GET", "/api/events", headers=headers)
        with connection.getresponse() as response:
            response.readline()
            yield


def mode(box):
    return box.table.snapshot.view.mode


@pytest.mark.parametrize("begun", BEGIN)
def test_a_mode_shows_everywhere_outlasts_other_taps_and_ends_with_its_page(
    box, begun, monkeypatch
):
    monkeypatch.setitem(modes.GRACE_SECONDS, Mode.LESSON, 0.05)
    box.start()
    with open_page(box, TAB):
        assert box.post(*BEGIN[begun], headers=TAB).status == 200
        shown = box.state["screen"][0]
        with open_page(box, OTHER_TAB):
            for request in BEGIN.values():
                box.post(*request, headers=OTHER_TAB)
            box.moves("L C .", "undo")
            game = {"game": "lcr", "players": ["Di", "Ed", "Flo"], "abandon": True}
            box.post("/api/game", game, headers=OTHER_TAB)
        box.moves("end")
        assert box.get("/api/page", key=box.keys.watch).json["mode_text"] == begun.text
        assert (mode(box), box.state["screen"][0]) == (begun, shown)
    eventually(lambda: mode(box) is None)


def test_a_scripts_game_ends_its_aiming(box):
    box.do("/api/aim", on=True)
    assert box.start()["screen"][0] == "Ann"
    assert mode(box) is None


def test_no_mode_and_no_guests_route_shows_liar_dice_before_a_call(box):
    box.do("/api/aim", on=True)
    box.start("liar")
    box.do("/api/tray/lay", faces=["6", "6", "6"], kind="pips")
    for request in (*BEGIN.values(), ("/api/teach/learn", {"face": "6"})):
        assert "secret" in box.post(*request).error
    assert box.get("/api/camera.jpg").status == 404
    watch = {"key": box.keys.watch}
    assert box.get("/api/page", **watch).json["tray"]["dice"] == []
    assert box.get("/api/tray.jpg", **watch).body == box.get("/api/tray.jpg?empty").body


def test_a_guest_sees_only_the_tray_in_the_picture_behind_a_reading(box):
    box.start()
    box.do("/api/tray/throw")
    box.do("/api/count")
    path = f"/api/readings/{box.table.snapshot.view.history[-1].id}.jpg"

    def size(**who):
        return Image.open(io.BytesIO(box.get(path, **who).body)).size

    eventually(lambda: box.get(path).status == 200)
    box.serve(virtual=False)
    assert box.get(path, key=box.keys.watch).status == 403, "the tray's place is not known"
    box.serve()
    box.do("/api/aim", on=True)
    box.do("/api/tray/throw")
    eventually(lambda: (preview := box.table.snapshot.view.preview) and preview.tray)
    box.do("/api/aim/keep")
    (left, top, right, bottom), (width, height) = box.table.snapshot.view.area, size()
    tray = ((right - left) * width, (bottom - top) * height)
    assert size(key=box.keys.watch) == pytest.approx(tray, abs=1)
    assert size(key=box.keys.watch) < (width, height)
