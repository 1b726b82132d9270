"""The film maker: what its events say must be what its pictures show, and what the rules allow."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest

from dicetable.games import GAMES
from dicetable.games.values import THROW, Move, Setup
from dicetable_vision.reader import Reader
from films.look import RATE, props
from films.variety import random_look

for needed in ("mujoco", "scipy"):
    pytest.importorskip(needed, reason="making films needs: pip install -e '.[films]'")

from films import habits, render  # noqa: E402
from films.evening import Evening, Screenplay  # noqa: E402
from films.physics import lies_flat, top_side  # noqa: E402
from films.screenplays import CLIPS, KITCHEN, PUB  # noqa: E402

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="the tracer is built with g++")


def throws(events):
    return [event for event in events if "press" in event]


def dice_at(evening, seconds):
    """The poses of the dice that are played with."""
    return [die.pose(seconds) for die in evening.stage.all("die")[: evening.stage.look.count]]


def faces_at(evening, seconds):
    return sorted(str(top_side(pose) + 1) for pose in dice_at(evening, seconds))


@pytest.fixture(scope="module")
def lcr():
    plan = (habits.plain_toss, habits.cocked_on_the_wall, habits.cocked_on_a_die, habits.fiddled)
    return Evening(Screenplay(KITCHEN, "lcr", plan, seed=1, throws=7, plain_every=None, tempo=0.75))


@pytest.fixture(scope="module")
def poker():
    """A kept die is knocked over, which takes luck, so several seeds may be tried."""
    screenplay = Screenplay(PUB, "poker", (habits.knocked_over,), 0, throws=3, plain_every=3)
    evenings = (Evening(replace(screenplay, seed=seed)) for seed in range(20))
    return next(e for e in evenings if any(t["habit"] == "knocked_over" for t in throws(e.events)))


@pytest.fixture(scope="module")
def standing():
    """Everybody stands on their first throw, so the sixth opens another round."""
    return Evening(Screenplay(PUB, "poker", (), seed=4, throws=6, plain_every=1, stands=1))


def test_a_seed_decides_a_look():
    assert random_look(7) == random_look(7)
    looks = [random_look(seed) for seed in range(60)]
    assert len({look.felt for look in looks}) == 60
    assert {(look.dice, look.count) for look in looks} == {("lcr", 3), ("pips", 3), ("pips", 5)}
    assert {look.camera.fps for look in looks} == {15, 20}


def test_a_screenplay_decides_a_film():
    screenplay = replace(CLIPS["cup-and-hand"], throws=2)
    assert Evening(screenplay).events == Evening(screenplay).events


@pytest.mark.parametrize("name", ["lcr", "poker", "standing"])
def test_each_throw_is_the_one_that_the_rules_await(name, request):
    _, start, *events = request.getfixturevalue(name).events
    setup = start["game"]
    game = GAMES[setup["game"]].start(
        Setup(tuple(setup["players"]), setup["dice"], tuple(setup.get("rules", ())), first=0)
    )
    for event in events:
        assert (game.waiting.seat, game.waiting.dice) == (event["seat"], len(event["faces"]))
        game, _ = game.play(Move(THROW, tuple(event["faces"])))
        if event["stands"]:
            game, _ = game.play(game.waiting.stand)
    assert any(event["stands"] for event in events) == (name == "standing")


@pytest.mark.parametrize("name", ["lcr", "poker"])
def test_a_throw_is_judged_after_its_press_and_well_before_the_next_lands(name, request):
    for one, following in pairwise(throws(request.getfixturevalue(name).events)):
        assert max(one["at"], one["landed"]) + 0.7 < one["until"] < following["at"]
        assert one["until"] + 1 < following["landed"]


def test_a_die_leans_until_it_is_judged_exactly_in_the_throws_that_are_marked_cocked(lcr):
    for event in throws(lcr.events):
        time = event["until"] if event["cocked"] else event["landed"] + 0.1
        leaning = [pose for pose in dice_at(lcr, time) if not lies_flat(KITCHEN, pose)]
        assert len(leaning) == event["cocked"]
    marked = {event["habit"] for event in throws(lcr.events) if event["cocked"]}
    assert marked == {"cocked_on_the_wall", "cocked_on_a_die"}


def test_a_kept_die_that_is_knocked_over_counts_as_it_was_and_is_turned_back(poker):
    event = next(event for event in throws(poker.events) if event["habit"] == "knocked_over")
    assert faces_at(poker, event["landed"]) != sorted(event["faces"])
    later = np.arange(event["at"], event["at"] + 3, 0.2)
    assert sorted(event["faces"]) in [faces_at(poker, time) for time in later]


@needs_compiler
@pytest.mark.parametrize("look", [KITCHEN, PUB], ids=["kitchen", "pub"])
def test_pictures_and_labels_show_the_dice_that_the_event_names(look):
    look = replace(look, camera=look.camera.resized(768))
    game = "lcr" if look.count == 3 else "poker"
    evening = Evening(Screenplay(look, game, (), seed=1, throws=1, aiming=(0, 0.1)))
    take, (event,) = evening.stage.take(), throws(evening.events)
    at_rest = round(event["until"] * look.camera.fps)
    in_hand = round(evening.stage.let_go[0] * look.camera.fps)

    (picture,) = render.pictures(look, take, [at_rest])
    assert sorted(Reader().read(picture[..., ::-1].copy()).faces) == sorted(event["faces"])

    resting, throwing = render.labels(look, take, [at_rest, in_hand])
    dice = [n + 1 for n, prop in enumerate(props(look)) if prop.role == "die"][: look.count]
    assert np.isin(dice, resting).all()
    assert render.FIRST_HAND not in resting
    assert render.FIRST_HAND in throwing
    with pytest.raises(ValueError, match="has no frame"):
        next(render.labels(look, take, [len(take.lamps) * look.camera.fps // RATE]))


@needs_compiler
def test_the_command_makes_a_film_of_the_size_and_rate_asked_for(tmp_path):
    options = ["--throws", "1", "--fps", "7", "--width", "160", "--folder", tmp_path]
    subprocess.run([sys.executable, "-m", "films", "make", "cup-and-hand", *options], check=True)
    (event,) = throws(json.loads(Path(tmp_path, "cup-and-hand.json").read_text()))
    with av.open(tmp_path / "cup-and-hand.mp4") as film:
        times = [frame.time for frame in film.decode() if (frame.width, frame.height) == (160, 120)]
    assert np.diff(times) == pytest.approx(1 / 7, abs=0.001)
    assert times[-1] > event["until"]
