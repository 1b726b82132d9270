"""Pairs of frames from ray-traced evenings, in which the tracer knows what each pixel shows."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import choice, choices
from typing import Literal

import cv2
import numpy as np

from dicetable_vision.watcher.segmenter import Part
from films import habits, render
from films.evening import Evening, Screenplay
from films.habits import Habit
from films.look import RATE, Look, props
from films.screenplays import LCR_HABITS, POKER_HABITS
from films.stage import Take
from films.variety import random_look
from training import paint
from training.paint import Array

FIRST_SEED = 5000
"""No film that is measured has a room from this seed on."""
ROOMS_AN_EVENING, THROWS = 14, 9
RUNS_A_ROOM = 30
"""A run is three frames, and so two pairs."""
TRACED_WIDTH, SIZE = 384, (192, 144)
MOVED_METRES, TURNED = 0.0012, 0.06
"""A die moves between two frames if its place, or its quaternion, changes by this much."""


def throwing_pairs() -> Array:
    """Returns pairs from evenings of every habit, as often as not just as dice are let go."""
    paint.seed(FIRST_SEED)

    def evening(look: Look, seed: int) -> tuple[Evening, list[float]]:
        own = (habits.cup_turned_over, habits.stops_under_the_hand, habits.tidied, habits.fiddled)
        usual = LCR_HABITS if look.count == 3 else POKER_HABITS
        played = _played(look, seed, (*choices(own, k=2), *choices(usual, k=THROWS)), None)
        return played, played.stage.let_go

    return _traced(range(FIRST_SEED, FIRST_SEED + 200, ROOMS_AN_EVENING), evening)


def handling_pairs() -> Array:
    """Returns pairs of what is most easily taken for a throw: sliding, setting down and chips."""
    paint.seed(FIRST_SEED + 500)

    def evening(look: Look, seed: int) -> tuple[Evening, list[float]]:
        line = (habits.pass_along, habits.set_aside, habits.put_back, habits.tidied, habits.fiddled)
        played = _played(look, seed, tuple(choices(line, k=THROWS)), 0)
        times = np.arange(8, played.stage.now, 0.1)
        dice = played.stage.all("die")
        speeds = np.abs(np.diff([die.poses(times)[:, :2] for die in dice], axis=1)).max(axis=2)
        low = np.array([die.poses(times[1:])[:, 2] for die in dice]) < 2 * look.die
        return played, (times[1:][((speeds > 0.002) & low).any(axis=0)] - 0.3).tolist()

    return _traced(range(FIRST_SEED + 500, FIRST_SEED + 612, ROOMS_AN_EVENING), evening)


def _played(look: Look, seed: int, line: tuple[Habit, ...], pot_from: int | None) -> Evening:
    game: Literal["lcr", "poker"] = "lcr" if look.count == 3 else "poker"
    return Evening(Screenplay(look, game, line, seed, THROWS, plain_every=4, pot_from=pot_from))


def _traced(seeds: range, play: Callable[[Look, int], tuple[Evening, list[float]]]) -> Array:
    """Returns pairs of seven channels: the earlier frame, the later one and its parts.

    `play` gives an evening, and the times around which it is worth looking at.
    """
    pairs: list[Array] = []
    for first in seeds:
        look = random_look(first)
        evening, moments = play(look, first)
        take = evening.stage.take()
        for room in range(first, first + ROOMS_AN_EVENING):
            pairs += _pairs(evening, take, _redecorated(look, room), moments)
        print(f"{len(pairs)} traced pairs", flush=True)
    return np.array(pairs)


def _redecorated(look: Look, room: int) -> Look:
    """Returns another room, in which everything has the size that it had."""
    other = random_look(room, count=look.count)
    people = tuple(
        replace(new, size=old.size, left_handed=old.left_handed)
        for old, new in zip(look.people, other.people, strict=True)
    )
    camera = replace(other.camera, height=look.camera.height).resized(TRACED_WIDTH)
    sizes = {name: getattr(look, name) for name in ("tray", "wall", "die", "chip")}
    return replace(other, people=people, camera=camera, **sizes)


def _pairs(evening: Evening, take: Take, look: Look, moments: list[float]) -> Iterator[Array]:
    camera = look.camera
    last = render.frame_count(look, take) - 9
    times = [choice(moments) + np.random.uniform(-0.15, 0.7) for _ in range(RUNS_A_ROOM // 2)]
    times += [choice(moments) - np.random.uniform(0, 4) for _ in range(RUNS_A_ROOM // 2)]
    frames = []
    for start in sorted(min(round(time * camera.fps), last) for time in times):
        frames += (start + np.cumsum([0, *choices((1, 2, 3), (7, 2, 1), k=2)])).tolist()
    shots = [_small(rgb[..., ::-1]) for rgb in render.pictures(look, take, frames)]
    later = [place for place in range(len(frames)) if place % 3]
    things = render.labels(look, take, (frames[place] for place in later), step=2)
    for place, thing in zip(later, things, strict=True):
        middle = (camera.exposure + camera.readout) / 2
        before, now = (frames[each] / camera.fps + middle for each in (place - 1, place))
        parts = _small(_parts(evening, take, look, before, now)[thing], cv2.INTER_NEAREST)
        yield np.dstack((shots[place - 1], shots[place], parts))


def _small(picture: Array, way: int = cv2.INTER_AREA) -> Array:
    """Returns the middle of a picture at `SIZE`."""
    height, width = picture.shape[:2]
    spare = (width - height * SIZE[0] // SIZE[1]) // 2
    return cv2.resize(picture[:, spare : width - spare], SIZE, interpolation=way)


def _parts(evening: Evening, take: Take, look: Look, before: float, now: float) -> Array:
    """Returns the `Part` of each number that the tracer labels pixels with."""
    parts = np.zeros(256, np.uint8)
    parts[render.FIRST_HAND :] = Part.HAND
    let_go = max((time for time in evening.stage.let_go if time <= now), default=np.inf)
    landings = (event["landed"] for event in evening.events if "landed" in event)
    falling = let_go <= now and before <= min((t for t in landings if t > let_go), default=0)
    change = np.abs(take.things[round(now * RATE)] - take.things[round(before * RATE)])
    for number, (prop, thing) in enumerate(zip(props(look), evening.stage.things, strict=True)):
        moved = change[number, :3].max() > MOVED_METRES or change[number, 3:].max() > TURNED
        if prop.role == "cup":
            parts[1 + number] = Part.CUP
        elif prop.role == "die" and (thing.held(np.array([now]))[0] or (moved and not falling)):
            parts[1 + number] = Part.HAND
        elif prop.role == "die":
            parts[1 + number] = Part.ROLLING if moved else Part.LYING
    return parts
