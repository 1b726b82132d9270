"""Holds the table while a film is scripted, with the small acts that habits are made of.

Each act begins at the stage's `now`, and moves it on.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from films.hand import GRIPS, INDEX, THUMB, ActorHand, Motion, hands, unit
from films.look import FACES, RATE, Array, Look, props
from films.physics import UP, Fall, Mishap, RigidBody, last_movement, top_side
from films.things import CUBE, Thing

IN_FIST = np.array(
    [
        [0.080, 0.0, -0.027],
        [0.077, -0.0195, -0.028],
        [0.082, 0.0195, -0.028],
        [0.059, -0.009, -0.03],
        [0.061, 0.0105, -0.032],
    ]
)
"""Five dice of 16 mm lie at these places in a right hand's frame."""
PALM = IN_FIST[0]
RAKE = np.array([0.098, 0.002, -0.052])
"""A die that is raked along the felt lies at this place in a right hand's frame."""
PRESSER = 4
"""The person in this seat is next to the box."""

Snapshot = list[tuple[object, dict[str, Any]]]


class ClumsyError(Exception):
    """An attempt at a throw did not go as its habit needs."""


class Take(NamedTuple):
    """A take holds all that the tracer needs besides the look. Each array has a row per tick."""

    hands: Array
    """These are the poses of the hands that `hand.hands` lists."""
    things: Array
    """These are the poses of the props that `look.props` lists."""
    lamps: Array
    """Each of the three lamps gives this share of its light."""
    shake: Array
    """Jolts turn the camera by these radians."""

    @property
    def seconds(self) -> float:
        return len(self.lamps) / RATE


class FilmStage:
    """The stage records every move of the hands, things and lamps, and can take moves back."""

    def __init__(self, look: Look, rng: np.random.Generator, tempo: float = 1.0) -> None:
        self.look, self.rng = look, rng
        self.tempo = tempo
        """People move and pause for this many times as long as usual."""
        self.hands = hands(look)
        self.things = [Thing(prop, look) for prop in props(look)]
        self.lamps = Motion(np.ones(3))
        self.heads = [Motion(np.array(head.prop.at)) for head in self.all("head")]
        self.in_fist: Array = PALM + (IN_FIST - PALM) * look.die / 0.008
        self.now = 0.0
        self.landed = 0.0
        """The dice that were last thrown came to rest at this time."""
        self.quiet = 0.0
        """Nothing is thrown before this time, so that the last press can be judged."""
        self.lying: list[Thing] = []
        """These dice and chips lie in the tray."""
        self.shown: dict[Thing, str] = {}
        """Each die showed this face when it was last thrown, whatever has turned it since."""
        self.let_go: list[float] = []
        """Dice were thrown at these times."""
        self.jolts: list[tuple[float, float]] = []
        """The camera was jolted at these times, by these radians."""

    def all(self, role: str) -> list[Thing]:
        return [thing for thing in self.things if thing.prop.role == role]

    def dice(self) -> list[Thing]:
        """Lists the dice that lie in the tray."""
        return [thing for thing in self.lying if thing.prop.role == "die"]

    def resting(self, thing: Thing) -> Array:
        """Returns a thing's pose now, or once it has stopped rolling."""
        return thing.pose(max(self.now, self.landed))

    def spot(self, thing: Thing) -> Array:
        return self.resting(thing)[:3]

    def face(self, die: Thing) -> str:
        return FACES[self.look.dice][top_side(self.resting(die))]

    def between(self, least: float, most: float) -> float:
        return self.rng.uniform(least, most)

    def wait(self, least: float, most: float | None = None) -> None:
        """Waits for an exact time, or for a pause within a range, which the tempo stretches."""
        self.now += self.between(least, most or least) * (self.tempo if most else 1)

    @contextmanager
    def meanwhile(self, start: float | None = None) -> Iterator[None]:
        """Lets the acts within begin at `start`, and then puts the clock back."""
        now, self.now = self.now, start or self.now
        yield
        self.now = now

    def snapshot(self) -> Snapshot:
        parts = [self, self.lamps, *self.heads, *self.hands, *self.things]
        return [(part, _copied(vars(part))) for part in parts]

    def restore(self, snapshot: Snapshot) -> None:
        """Takes back every act since the snapshot. The random numbers go on, so a retry differs."""
        for part, values in snapshot:
            vars(part).update(_copied(values))

    def free_spot(
        self, near: Array, moving: Thing | None = None, room: float = 0.024, margin: float = 0.014
    ) -> Array:
        """Finds a place for a die that is `room` from other things and `margin` from the wall."""
        half, limit = self.look.die, self.look.corner - margin
        others = [
            (self.spot(other), room + other.prop.half[0] + half - 0.016)
            for other in self.lying
            if other is not moving
        ]
        for spread in np.linspace(0.002, 0.08, 300):
            spot = np.array([*(near[:2] + self.rng.normal(0, spread, 2)).clip(-limit, limit), half])
            if all(np.linalg.norm(spot - other) > gap for other, gap in others):
                return spot
        raise ClumsyError

    # These acts move a hand alone.

    def move(
        self, hand: ActorHand, pose: Array, seconds: float | None = None, arc: float = 0.0
    ) -> None:
        """Moves a hand to a pose, along a curve that rises by `arc`."""
        way = pose[:3] - hand.goal[:3]
        if seconds is None:
            usual = 0.2 + 0.75 * float(np.linalg.norm(way)) ** 0.7
            seconds = usual * hand.actor.pace * self.tempo * self.between(0.85, 1.15)
        self.now = max(self.now, hand.free - 0.7 * seconds)
        hand.to(self.now, seconds, pose)
        bulge = UP * arc + np.cross(way, UP) * self.rng.normal(0, 0.05) * (arc > 0)
        hand.by(self.now, seconds * 0.45, bulge)
        hand.by(self.now + seconds * 0.45, seconds * 0.55, -bulge)
        self.now += seconds

    def grip(self, hand: ActorHand, grip: str, seconds: float) -> None:
        hand.to(self.now, seconds, np.array([*hand.goal[:6], *GRIPS[grip]]))
        self.now += seconds

    def easiest(
        self,
        hand: ActorHand,
        spot: Array,
        own: Array,
        grip: str,
        tilt: tuple[float, float],
        moving: Thing | None = None,
    ) -> Array:
        """Finds a pose that brings `own` to `spot`, clear of the wall, the post and other dice.

        The pose keeps near `tilt`, which is a pitch and a roll.
        """
        strays = self.rng.normal(0, (0.42, 0.18, 0.25), (32, 3))
        angles = strays + np.array([0.15, *tilt])
        poses = np.array([hand.posed(spot, own, grip, *angle) for angle in angles])
        centres, radii = hand.bones(poses).balls()
        cost = hand.sinking(poses) + self._in_post(centres, radii)
        cost += 0.004 * np.abs(strays).sum(axis=1)
        for other in self.dice():
            if other is not moving:
                gaps = np.linalg.norm(centres - self.spot(other), axis=2)
                cost += 2 * np.maximum(radii + self.look.die + 0.002 - gaps, 0).max(axis=1)
        return np.asarray(poses[np.argmin(cost)])

    def hover(
        self,
        hand: ActorHand,
        spot: Array,
        grip: str,
        pitch: float = 0.0,
        roll: float = 0.2,
        seconds: float | None = None,
    ) -> None:
        """Brings the palm to a spot."""
        pose = hand.posed(spot, PALM * hand.mirror, grip, self.rng.normal(0.15, 0.12), pitch, roll)
        self.move(hand, pose, seconds, arc=0.012)

    def leave(self, hand: ActorHand, grip: str = "loose") -> None:
        """Sends a hand home while the next act begins."""
        with self.meanwhile():
            hand.by(self.now, 0.25, UP * 0.012)
            self.wait(0.04)
            place = hand.home[:2] + self.rng.normal(0, 0.007, 2)
            self.move(hand, np.array([*place, *hand.home[2:6], *GRIPS[grip]]), arc=0.03)

    def go_home(self, hand: ActorHand) -> None:
        """Sends a hand home if it is out, and waits until it is nearly there."""
        if np.linalg.norm(hand.goal[:3] - hand.home[:3]) > 0.05:
            self.leave(hand)
        self.now = max(self.now, hand.free - 0.1)

    def rattle(self, hand: ActorHand, seconds: float) -> None:
        beat = self.between(0.085, 0.12)
        way = unit(self.rng.normal(0, 1, 3) + 1.5 * hand.outward) * self.between(0.02, 0.035)
        swing = np.array([*way, 0, 0.15, 0.3])
        for _ in range(round(seconds / beat / 2)):
            size = self.between(0.7, 1.2)
            hand.by(self.now, beat * 1.3, swing * size)
            hand.by(self.now + beat, beat * 1.3, -swing * size)
            self.now += 2 * beat

    def press(self, time: float, hand: ActorHand | None = None) -> float:
        """Presses OK at this time or as soon after as the hand can, and returns when that was."""
        hand = hand or self.hands[PRESSER]
        heading = 0.3 if hand.seat == PRESSER else min(hand.facing % (2 * np.pi), 1.45)
        yaw = ((heading - hand.facing + np.pi) % (2 * np.pi) - np.pi) * hand.side
        above = self.look.button + UP * 0.015
        with self.meanwhile(time - 0.58):
            pose = hand.posed(above, hand.tip("point", INDEX), "point", yaw, 0.15, 0.1)
            self.move(hand, pose, 0.5, arc=0.03)
            hand.by(self.now - 0.02, 0.1, UP * -0.008)
            pressed = self.now + 0.08
            self.jolts.append((pressed, 0.0009))
            self.wait(0.2, 0.3)
            self.leave(hand)
        return pressed

    # These acts move things.

    def smuggle(self, thing: Thing, into: tuple[ActorHand, Array] | None = None) -> None:
        """Passes a thing under the table, to a point in a hand at home or to its first place."""
        start, end = thing.pose(self.now), np.array([*thing.prop.at, 0, 0, 0, 1])
        if into:
            hand, own = into
            base, axes = hand.frame(np.array([self.now]))
            end = np.array([*base[0] + axes[0].apply(own), *axes[0].as_quat()])
        down = np.pad(UP, (0, 4))
        thing.follow(self.now, np.array([start - down, start - down, end - down, end - down, end]))
        if into:
            thing.go(self.now + 0.045, 0.01, own, None, hand)

    def stow(self, hand: ActorHand, thing: Thing, place: int, seconds: float = 0.22) -> None:
        """Tucks a thing into one of the five places in the fist."""
        turn = thing.squared(self.now, hand, self.rng) if thing.prop.role == "die" else None
        own = self.in_fist[place % 5] * (hand.actor.size, hand.side, 1)
        thing.go(self.now, seconds, own, turn, hand)

    def pinch(self, hand: ActorHand, thing: Thing) -> None:
        """Takes a thing between finger and thumb."""
        own = hand.tip("pinch", INDEX, THUMB)
        pose = self.easiest(hand, self.spot(thing) + UP * 0.002, own, "pinch", (0.16, 0.25), thing)
        self.move(hand, np.array([*pose[:6], *GRIPS["ready"]]), arc=0.022)
        self.now -= 0.06
        self.grip(hand, "pinch", 0.12)
        thing.go(self.now, 0.1, own, None, hand)
        self.lying = [other for other in self.lying if other is not thing]

    def pick(self, hand: ActorHand, things: list[Thing]) -> None:
        """Picks things up one after another, and closes the hand on them."""
        left, last = list(things), hand.outward
        for place in range(len(things)):
            gaps = [np.linalg.norm(self.spot(each) - last) for each in left]
            thing = left.pop(int(np.argmin(gaps)))
            last = self.spot(thing)
            self.pinch(hand, thing)
            with self.meanwhile(self.now + 0.1):
                self.stow(hand, thing, place)
        hand.by(self.now, 0.22, UP * 0.025)
        with self.meanwhile(self.now + 0.06):
            self.grip(hand, "fist", 0.22)
        self.wait(0.12)

    def scoop(self, hand: ActorHand, dice: list[Thing]) -> None:
        """Rakes dice together in one sweep, and closes the hand on them."""
        own, yaw = RAKE * hand.mirror, self.rng.normal(0.2, 0.15)
        left = sorted(dice, key=lambda die: float(self.spot(die) @ hand.outward))
        raked: list[Thing] = []
        while left:
            die = left.pop(0)
            spot = self.spot(die)
            pose = hand.posed(spot, own, "rake", yaw, 0.1, 0.12)
            if raked:
                self.now -= 0.09
                distance = float(np.linalg.norm(pose[:3] - hand.goal[:3]))
                self.move(hand, pose, 0.16 + 1.5 * distance, arc=0.004)
            else:
                self.move(hand, pose, arc=0.03)
            beside = (self.in_fist[len(raked)] - PALM) * (1, hand.side, 0)
            die.go(self.now - 0.05, 0.2, own + beside, None, hand)
            raked.append(die)
            gaps = [np.linalg.norm(self.spot(other) - spot) for other in left]
            left = [left[n] for n in np.argsort(gaps)]
        self.lying = [other for other in self.lying if other not in dice]
        hand.by(self.now + 0.04, 0.3, UP * 0.028)
        for place, die in enumerate(raked):
            self.stow(hand, die, place, 0.24)
        self.grip(hand, "fist", 0.22)

    def gather(self, hand: ActorHand, dice: list[Thing], sweeping: float = 0.6) -> None:
        """Gets dice into the fist. If they lie alone, `sweeping` gives the odds of a scoop."""
        dice = [die for die in dice if not die.in_hand]
        if len(dice) > 1 and set(dice) == set(self.lying) and self.rng.random() < sweeping:
            self.scoop(hand, dice)
        elif dice:
            self.pick(hand, dice)

    def put(self, hand: ActorHand, thing: Thing, spot: Array, turn: Rotation | None = None) -> None:
        """Sets a held thing down, at the angle `turn` or else on its nearest side."""
        own = hand.tip("pinch", INDEX, THUMB)
        thing.go(self.now, 0.3, own, None, hand)
        pose = self.easiest(hand, spot + UP * 0.002, own, "pinch", (0.16, 0.25), thing)
        self.move(hand, pose, arc=0.02)
        start = self.now - 0.07
        thing.go(start, 0.14, spot, thing.levelled(start) if turn is None else turn)
        if self.look.in_tray(spot):
            self.lying.append(thing)
        self.wait(0.08, 0.16)
        self.grip(hand, "ready", 0.1)
        hand.by(self.now - 0.03, 0.2, UP * 0.02)

    def put_handful(self, hand: ActorHand, dice: list[Thing], spot: Array) -> None:
        """Brings the fist down to the felt and opens it. The dice show any faces."""
        self.move(hand, hand.posed(spot, RAKE * hand.mirror, "rake", 0.2, 0.1, 0.12), arc=0.03)
        base, axes = hand.frame(np.array([self.now]))
        for die, place in zip(dice, self.in_fist, strict=False):
            own = (RAKE + (place - PALM) * (1.3, 1.3, 0)) * hand.mirror
            at = (base[0] + axes[0].apply(own)) * (1, 1, 0) + UP * self.look.die
            if not self.look.in_tray(np.abs(at) + 1.5 * self.look.die):
                raise ClumsyError
            die.go(self.now - 0.2, 0.2, axes[0].inv().apply(at - base[0]), None, hand)
            with self.meanwhile(self.now + 0.15):
                self.lay(die, at, 0.1)
        self.wait(0.1)
        hand.by(self.now, 0.25, UP * 0.025)
        self.grip(hand, "loose", 0.2)

    def slide(self, hand: ActorHand, die: Thing, near: Array) -> None:
        """Slides a die with a fingertip on top of it, or lifts it if something is in the way."""
        start, end, half = self.spot(die), self.free_spot(near, die), self.look.die
        way = np.linspace(start, end, 20)[2:]
        if any(
            np.linalg.norm(way - self.spot(other), axis=1).min() < other.prop.half[0] + half + 0.003
            for other in self.lying
            if other is not die
        ):
            self.pinch(hand, die)
            self.put(hand, die, end)
            return
        top = start + UP * (half + 0.0065) + hand.outward * 0.004
        pose = self.easiest(hand, top, hand.tip("point", INDEX), "point", (0.42, 0.1), die)
        self.move(hand, pose, arc=0.02)
        seconds = 0.22 + 1.6 * float(np.linalg.norm(end - start))
        hand.by(self.now, seconds, end - start)
        twist = Rotation.from_rotvec(UP * self.rng.normal(0, 0.3))
        die.go(self.now, seconds, end, twist * die.levelled(self.now))
        self.now += seconds + 0.03

    def lay(self, die: Thing, spot: Array, seconds: float) -> None:
        """Lays a die down with any face up, for when nobody can see it happen."""
        twist = Rotation.from_rotvec(UP * self.between(0, 7))
        die.go(self.now, seconds, spot, twist * CUBE[int(self.rng.integers(24))])
        self.lying.append(die)

    def release(
        self,
        things: list[Thing],
        push: Array,
        spin: float,
        gap: float = 0.012,
        mishap: Mishap = Mishap.NONE,
    ) -> None:
        """Lets go of dice or chips, `gap` seconds apart, and lets them tumble to rest."""
        start, thrown = round(self.now * RATE) / RATE, []
        for n, thing in enumerate(things):
            tick = round(n * gap * RATE)
            before, pose = thing.poses(start + np.array([tick - 1, tick]) / RATE)
            speed = np.pad((pose[:3] - before[:3]) * RATE + push, (0, 3))
            thrown.append(RigidBody(thing.prop, pose, speed, tick))
        are_dice = things[0].prop.role == "die"
        loose = self.dice() if are_dice else []
        still = {each: RigidBody(each.prop, each.pose(start), np.zeros(6)) for each in self.lying}
        fixed = [body for thing, body in still.items() if thing not in loose]
        fall = Fall(self.look, thrown, [still[thing] for thing in loose], fixed)
        path = fall.find(spin, mishap, self.rng)
        if path is None:
            raise ClumsyError
        for n, (thing, body) in enumerate(zip(things + loose, thrown + fall.lying, strict=True)):
            if thing in things or np.ptp(path[:, n, :2], axis=0).max() > 0.0003:
                thing.follow(start + body.tick / RATE, path[body.tick :, n])
        stayed = things[1:] if mishap is Mishap.ESCAPE else things
        self.lying += stayed
        self.landed = max(self.landed, start + last_movement(path) / RATE)
        if are_dice:
            self.let_go.append(start)
            self.shown |= {die: self.face(die) for die in stayed}
            places = np.abs(path[thrown[-1].tick :, : len(things), :2])
            at_wall = (places > self.look.corner - self.look.die - 0.0025).any(axis=(1, 2))
            size = 0.001 * float(np.linalg.norm(thrown[0].speed[:2]))
            self.jolts += [(start + tick / RATE, size) for tick in np.flatnonzero(at_wall)[:1]]

    # These look back over what has been scripted.

    def overlap(self, start: float) -> float:
        """Returns how deep any hand or loose die has gone into another solid since `start`."""
        times, half = np.arange(start, max(self.now, self.landed) + 0.6, 0.04), self.look.die
        busy = [hand.bones(hand.poses(times)).balls() for hand in self.hands if hand.free > start]
        dice = []
        for die in self.all("die")[: self.look.count]:
            loose = ~die.held(times) * ~die.held(times - 0.1)
            # A die that is about to be picked up may be jostled.
            weight = loose * (1 - 0.35 * (die.held(times + 0.4) | die.held(times + 1)))
            dice.append((die.poses(times)[:, :3], weight))
        depths = [0.0]
        for centres, radii in busy:
            depths.append(self._in_post(centres, radii).max() - 0.004)
            for places, weight in dice:
                gaps = np.linalg.norm(centres - places[:, None], axis=2)
                depths.append(((radii + half - gaps).max(axis=1) * weight).max())
        for (one, radii), (other, other_radii) in combinations(busy, 2):
            gaps = np.linalg.norm(one[:, 1::2, None] - other[:, None, 1::2], axis=3)
            depths.append((radii[1::2, None] + other_radii[1::2] - gaps).max() - 0.005)
        for (one, weight), (other, other_weight) in combinations(dice, 2):
            gaps = np.linalg.norm(one - other, axis=1)
            depths.append(((2 * half - gaps) * np.maximum(weight, other_weight)).max())
        return max(depths)

    def _in_post(self, centres: Array, radii: Array) -> Array:
        gaps = np.linalg.norm(centres[..., :2] - self.look.post, axis=2)
        return np.asarray(np.maximum(radii + 0.01 - gaps, 0).max(axis=1))

    def take(self) -> Take:
        """Returns everything that has moved from the start until now."""
        times = np.arange(round(self.now * RATE)) / RATE
        things = np.stack([thing.poses(times) for thing in self.things], axis=1)
        for n, (head, motion) in enumerate(zip(self.all("head"), self.heads, strict=True)):
            sway = 0.012 * np.sin(times[:, None] * (0.5, 0.37, 0.8) + 2 * n)
            things[:, self.things.index(head), :3] = motion.at(times) + sway
        shake = np.zeros((len(times), 3))
        for time, size in self.jolts:
            since = np.maximum(times - time, 0)[:, None]
            ringing = size * np.exp(-since / 0.2) * np.sin(since * (66, 81, 95))
            shake += ringing * (1, self.between(-0.7, 0.7), 0.3)
        # A few seconds at a time involve few of a hand's moves, which is much quicker.
        parts = np.array_split(times, 1 + len(times) // (5 * RATE))
        poses = [np.vstack([hand.poses(part) for part in parts]) for hand in self.hands]
        return Take(np.stack(poses, axis=1), things, self.lamps.at(times), shake)


def _copied(values: dict[str, Any]) -> dict[str, Any]:
    return {name: copy(v) if isinstance(v, list | dict) else v for name, v in values.items()}
