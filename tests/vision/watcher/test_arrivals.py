"""Pairing new dice with old ones, from landings that are hard to stage in a film."""

from itertools import count

import numpy as np

from dicetable_vision.reading import Die, Tray
from dicetable_vision.watcher.arrivals import Arrivals
from dicetable_vision.watcher.landing import Landing, Moment
from dicetable_vision.watcher.trail import Trail
from dicetable_vision.watcher.viewport import Viewport

FRAME = np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8)
VIEWPORT = Viewport(FRAME, Tray())


def rolled(face, x, *, landed, read):
    nothing = np.zeros(VIEWPORT.shape, np.uint8)
    moment = Moment(read, VIEWPORT.view(FRAME), nothing, nothing, nothing, False, False)
    trail = Trail(Die(face, 1.0, (x, 200, x + 50, 250)), VIEWPORT, moment)
    trail.landing = Landing(landed - 0.05, landed, free=True, rolling=True)
    return trail


def test_a_nudged_die_that_is_traced_back_to_its_own_throw_is_not_thrown_again():
    arrivals, lying = Arrivals(count()), rolled("4", 300, landed=1.0, read=5.0)
    arrivals.explain([lying], [])
    lying.give_up(5.1)
    arrivals.note_departure(lying)
    nudged, thrown = rolled("4", 280, landed=1.0, read=5.5), rolled("5", 200, landed=5.2, read=5.5)
    arrivals.explain([nudged, thrown], [])
    assert (nudged.history, thrown.history.arrival) == (lying.history, "thrown")
