"""Pairing new dice with old ones, from landings that are hard to stage in a film."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from dicetable_vision.reading import Die, Tray
from dicetable_vision.watcher.arrivals import Arrivals
from dicetable_vision.watcher.known import KnownDice
from dicetable_vision.watcher.landing import Hindsight, Landing, Moment
from dicetable_vision.watcher.trail import Trail
from dicetable_vision.watcher.viewport import Viewport

FRAME = np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8)
VIEWPORT = Viewport(FRAME, Tray())
NOTHING = np.zeros(VIEWPORT.shape, np.uint8)


def still(time):
    return Moment(time, VIEWPORT.view(FRAME), NOTHING, NOTHING, NOTHING, False, False)


def rolled(face, x, *, landed, read):
    trail = Trail(Die(face, 1.0, (x, 200, x + 50, 250)), VIEWPORT, still(read))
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


@pytest.mark.parametrize(("bare_at", "arrival"), [(4.9, "unclear"), (6.8, "thrown")])
def test_a_die_that_a_faint_hand_uncovers_may_be_the_one_that_left(bare_at, arrival):
    arrivals, lying = Arrivals(count()), rolled("4", 300, landed=1.0, read=5.0)
    arrivals.explain([lying], [])
    lying.give_up(5.1)
    arrivals.note_departure(lying)
    uncovered = rolled("4", 100, landed=7.0, read=7.3)
    uncovered.landing = replace(uncovered.landing, shaded=True, bare_at=bare_at)
    arrivals.explain([uncovered], [])
    assert uncovered.history.arrival == arrival


def test_a_die_read_on_top_of_a_known_one_is_that_die_nudged():
    dice = KnownDice(VIEWPORT, count(), began_at=0.0)
    for x, now in ((300, 1.0), (320, 1.3)):
        trail = rolled("6", x, landed=now, read=now)
        earlier = [still(now - 0.1), still(now)]
        dice.add(trail, still(now), Hindsight(earlier, VIEWPORT, NOTHING), clear=True)
        report, _ = dice.explain()
    assert [(trail.die.box[0], trail.history.identity) for trail in report] == [(320, 0)]
