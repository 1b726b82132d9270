"""The pictures that the television is given, and the night's own."""

import io
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image

from dicetable.camera.footage import Footage
from dicetable.camera.shots import Patch, Shot
from dicetable_vision.reading import Tray
from support.television import film_throw


def opened(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)), int)


def share(picture, channel):
    """Of the pixels, those in which that colour is far the strongest."""
    others = np.delete(picture, channel, axis=2).max(axis=2)
    return (picture[..., channel] > others + 70).mean()


def test_the_real_dice_are_those_of_the_throw_and_in_its_order(box):
    box.start(dice="lcr")
    film_throw(box, ["L", "C", "dot"])
    film_throw(box, ["dot", "dot", "dot"])
    entry = box.table.snapshot.view.history[0]
    dice = box.get(f"/api/show/dice?entry={entry.id}", key=box.keys.watch).json["dice"]
    pictures = dict(zip(entry.faces, (opened(b64decode(die)) for die in dice), strict=True))
    assert [face for face, die in pictures.items() if share(die, 0) > 0.01] == ["C"]
    assert [face for face, die in pictures.items() if share(die, 2) > 0.01] == ["L"]

    frames = box.get(f"/api/show/replay?entry={entry.id}").json["frames"]
    assert len({frame["jpeg"] for frame in frames}) > 3
    assert share(opened(b64decode(frames[-1]["jpeg"])), 2) > 0

    box.do("/api/correct", entry=entry.id, faces=["dot", "C", "dot"])
    typed = box.moves(". . .")["revision"]
    for unseen in (entry.id, typed):
        assert box.get(f"/api/show/dice?entry={unseen}").status == 404


@pytest.mark.parametrize("aim", [Tray((0.25, 0.25, 0.75, 0.75)), None])
def test_nothing_of_the_room_around_the_tray_is_shown(aim):
    room, file = Image.new("RGB", (640, 480), "red"), io.BytesIO()
    room.paste("green", (160, 112, 480, 368))
    room.save(file, "JPEG", quality=95, subsampling=0)
    shot = Shot("frame", 0.0, (Patch((0, 0, 640, 480), file.getvalue()),), whole=True)
    footage = Footage((shot,), ((162, 122, 222, 182),), aim, ((400, 290, 460, 350),))
    for jpeg in (*footage.dice(), *(frame.jpeg for frame in footage.film())):
        assert share(opened(jpeg), 0) == 0


def test_a_guest_can_fetch_the_night_as_a_picture(box):
    box.ann_wins()
    answer = box.get("/api/night.png", key=box.keys.watch)
    assert answer.headers["Content-Type"] == "image/png"
    assert Image.open(io.BytesIO(answer.body)).width == 1000
    awards = box.get("/api/night.json").json["awards"]
    assert [award["who"] for award in awards] == ["Ann", "Bob", "Cy"]
