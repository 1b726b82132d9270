"""Pairs of frames from ray-traced evenings, in which the tracer knows what each pixel shows."""

from collections.abc import Iterator
from dataclasses import replace
from random import choice, choices, uniform

import cv2
import numpy as np

from dicetable_vision.watcher.segmenter import Part
from films import habits, render
from films.evening import Evening
from films.hand import INDEX, THUMB
from films.look import RATE, Look, props
from films.screenplays import random_screenplay
from films.stage import Take
from films.variety import random_look
from training import paint
from training.paint import Array

FIRST_SEED = 50_000
"""No film that is measured has a room from the seeds that follow this one closely."""
ROOMS_AN_EVENING, THROWS = 10, 8
RUNS_A_ROOM = 36
"""A run is three frames, and so two pairs."""
TRACED_WIDTH, SIZE = 384, (192, 144)
MOVED_METRES, TURNED = 0.0012, 0.06
"""A die moves between two frames if its place, or its quaternion, changes by this much."""
CLEAR_METRES = 0.013
"""The middles of a raised hand's fingertip and thumb tip are this far above a lying die."""
HANDLING = (habits.pass_along, habits.handed_over, habits.put_back, habits.tidied, habits.fiddled)
"""These are most easily taken for a throw, so they come more often."""


def traced_pairs(number: int) -> Array:
    """Returns one evening's pairs, in several rooms, with seven channels: the earlier frame, the
    later one and its parts."""
    seed = FIRST_SEED + number * ROOMS_AN_EVENING
    paint.seed(seed)
    usual = random_screenplay(seed)
    line = (*choices(HANDLING, k=2), *usual.habits)
    evening = Evening(replace(usual, habits=line, throws=THROWS, plain_every=4, pot_from=4))
    take = evening.stage.take()
    rooms = (_redecorated(usual.look, room) for room in range(seed, seed + ROOMS_AN_EVENING))
    return np.array([pair for look in rooms for pair in _pairs(evening, take, look)])


def _moment(evening: Evening) -> float:
    """Picks a time to look at, often just as dice are let go."""
    if paint.chance(0.4):
        return choice(evening.stage.let_go) + uniform(-0.15, 0.7)
    return uniform(evening.screenplay.aiming[1], evening.stage.landed)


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


def _pairs(evening: Evening, take: Take, look: Look) -> Iterator[Array]:
    camera = look.camera
    last = render.frame_count(look, take) - 9
    times = [_moment(evening) for _ in range(RUNS_A_ROOM)]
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
    poses, clear = take.things[round(now * RATE)], 2 * look.die + CLEAR_METRES
    for number, hand in enumerate(evening.stage.hands):
        tips = hand.bones(take.hands[round(now * RATE), number][None]).end[0, [INDEX, THUMB]]
        is_raised = tips[:, 2].min() > clear
        parts[render.FIRST_HAND + number] = Part.RAISED_HAND if is_raised else Part.HAND
    let_go = max((time for time in evening.stage.let_go if time <= now), default=np.inf)
    landings = (event["landed"] for event in evening.events if "landed" in event)
    falling = let_go <= now and before <= min((t for t in landings if t > let_go), default=0)
    change = np.abs(poses - take.things[round(before * RATE)])
    for number, (prop, thing) in enumerate(zip(props(look), evening.stage.things, strict=True)):
        moved = change[number, :3].max() > MOVED_METRES or change[number, 3:].max() > TURNED
        if prop.role == "cup":
            parts[1 + number] = Part.CUP
        elif prop.role == "die" and (thing.held(np.array([now]))[0] or (moved and not falling)):
            is_raised = poses[number, 2] > clear
            parts[1 + number] = Part.RAISED_HAND if is_raised else Part.HAND
        elif prop.role == "die":
            parts[1 + number] = Part.ROLLING if moved else Part.LYING
    return parts
