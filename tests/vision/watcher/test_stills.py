"""The watcher, shown one picture after another."""

import json

import cv2
import numpy as np
import pytest

from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reading import Tray
from dicetable_vision.watcher import StillWatcher
from support.onlooker import how_it_came
from support.shared import shared_photos
from support.tray_pictures import frame, laid, reader


class Table:
    """Takes as the throw those dice that were newer than the last that were counted."""

    def __init__(self, kind):
        self._watcher = StillWatcher(reader(kind))
        self._counted = -1

    def throw(self, picture):
        self.rest = self._watcher.show(picture)
        if self.rest is None:
            return self._watcher.motion
        dice = zip(self.rest.reading.faces, self.rest.arrivals, strict=True)
        new = [(face, past) for face, past in dice if past.identity > self._counted]
        self._counted = max([self._counted, *self.rest.identities])
        self.arrivals = {how_it_came(past) for _, past in new}
        return sorted(face for face, _ in new)


def test_each_moment_of_a_hand_of_lcr_gives_the_dice_that_were_thrown():
    folder, table = shared_photos("sequence/lcr"), Table("lcr")
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        throw = table.throw(open_picture(folder / label["file"]).bgr())
        if label.get("covered"):
            assert throw == "covered"
        else:
            assert (throw, table.arrivals - {"thrown"}) == (label["thrown"], set()), label["note"]


def test_each_real_photo_is_a_whole_new_throw_but_only_once():
    table = Table("pips")
    for source in sorted(shared_photos("check/pips").iterdir()):
        for photo in sorted(source.glob("*.jpg"))[:3]:
            picture = open_picture(photo).bgr()
            assert table.throw(picture) == sorted(table.rest.reading.faces), photo
        assert table.throw(picture) == [], photo


def test_a_hand_covers_the_dice_however_often_it_is_shown():
    table = Table("pips")
    table.throw(frame([]))
    for _ in range(3):
        assert table.throw(frame(laid("3 4"), hand=True)) == "covered"
    assert table.throw(frame(laid("3 4"))) == ["3", "4"]


def test_what_stays_put_through_a_throw_is_no_hand():
    def with_a_plank(dice):
        return cv2.rectangle(frame(dice), (0, 200), (240, 280), (120, 160, 210), cv2.FILLED)

    table = Table("pips")
    table.throw(frame([]))
    assert table.throw(with_a_plank(laid("3 4"))) == "covered"
    assert table.throw(with_a_plank(laid("1 6", first=3))) == ["1", "6"]


def test_dice_that_were_taken_out_are_new_even_in_their_old_places():
    table = Table("pips")
    throws = [table.throw(frame(laid(faces))) for faces in ("3 4", "", "3 4")]
    assert throws == [["3", "4"], [], ["3", "4"]]


@pytest.mark.parametrize("size", [(16, 16), (3000, 16), (16, 3000), (40, 700)])
def test_a_picture_of_any_shape_can_be_watched(size):
    grain = np.random.default_rng(0).integers(0, 256, (2, size[1], size[0], 3), np.uint8)
    watcher = StillWatcher(reader("pips"), Tray((0.5, 0.5, 0.5, 0.5)))
    assert watcher.show(grain[0]).reading.dice == watcher.show(grain[1]).reading.dice == ()
