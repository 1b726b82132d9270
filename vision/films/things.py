"""Keeps where each prop is at every time. A pose is a place and a quaternion, scalar last."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from films.hand import ActorHand, ease
from films.look import RATE, Array, Look, Prop

CUBE = Rotation.create_group("O")
"""These are the 24 ways to turn a cube onto itself."""


class Spell(NamedTuple):
    """From `start` until the next spell, a thing takes its poses from one function of time."""

    start: float
    poses: Callable[[Array], Array]
    held: bool


class Thing:
    """A thing is a prop together with its history."""

    def __init__(self, prop: Prop, look: Look) -> None:
        self.prop, self.look = prop, look
        self.spells: list[Spell] = []
        self.follow(-1.0, np.array([[*prop.at, 0, 0, 0, 1]]))

    @property
    def in_hand(self) -> bool:
        """Says whether the thing is carried at the end of its history so far."""
        return self.spells[-1].held

    def poses(self, times: Array) -> Array:
        poses, which = np.empty((len(times), 7)), self._which(times)
        for n in np.unique(which):
            poses[which == n] = self.spells[n].poses(times[which == n])
        return poses

    def pose(self, time: float) -> Array:
        return np.asarray(self.poses(np.array([time]))[0])

    def held(self, times: Array) -> Array:
        return np.array([spell.held for spell in self.spells])[self._which(times)]

    def frame(self, times: Array) -> tuple[Array, Rotation]:
        """Returns the origin and the axes of the thing's own frame at these times."""
        poses = self.poses(times)
        return poses[:, :3], Rotation.from_quat(poses[:, 3:])

    def follow(self, start: float, path: Array) -> None:
        """Takes these poses, one a tick, and stays at the last."""

        def poses(times: Array) -> Array:
            ticks: Array = np.round((times - start) * RATE).astype(int).clip(0, len(path) - 1)
            return path[ticks]

        self._begin(Spell(start, poses, held=False))

    def go(
        self,
        start: float,
        seconds: float,
        at: Array,
        turn: Rotation | None = None,
        carrier: "ActorHand | Thing | None" = None,
    ) -> None:
        """Eases to a place in the carrier's frame, or on the table if there is no carrier.

        Without `turn`, the thing keeps its angle to that frame.
        """
        before = self.spells[self._which(np.array([start]))[0]]

        def frame(times: Array) -> tuple[Array, Rotation]:
            if carrier:
                return carrier.frame(times)
            return np.zeros((len(times), 3)), Rotation.identity(len(times))

        # This is worked out late, because the carrier's own moves may not all be known yet.
        @cache
        def origin() -> tuple[Array, Rotation]:
            pose, (base, axes) = before.poses(np.array([start]))[0], frame(np.array([start]))
            into = axes[0].inv()
            return into.apply(pose[:3] - base[0]), into * Rotation.from_quat(pose[3:])

        def poses(times: Array) -> Array:
            (first, angle), (base, axes) = origin(), frame(times)
            share = ease((times - start) / seconds)[:, None]
            swing = (turn * angle.inv()).as_rotvec() if turn is not None else np.zeros(3)
            places = base + axes.apply(first + (at - first) * share)
            turns = axes * Rotation.from_rotvec(swing * share) * angle
            return np.hstack([self._kept_clear(places, turns), turns.as_quat()])

        self._begin(Spell(start, poses, held=carrier is not None))

    def squared(self, time: float, hand: ActorHand, rng: np.random.Generator) -> Rotation:
        """Returns the nearest angle to the hand at which dice pack together."""
        angle = hand.frame(np.array([time]))[1][0].inv() * Rotation.from_quat(self.pose(time)[3:])
        return Rotation.from_rotvec(rng.normal(0, 0.09, 3)) * nearest_square(angle)

    def levelled(self, time: float) -> Rotation:
        """Returns the nearest angle at which the thing lies flat."""
        turn = Rotation.from_quat(self.pose(time)[3:])
        axes = np.vstack([turn.as_matrix().T, -turn.as_matrix().T])
        return Rotation.align_vectors([0, 0, 1], axes[np.argmax(axes[:, 2])])[0] * turn

    def _kept_clear(self, places: Array, turns: Rotation) -> Array:
        """Drags a die along the felt or up the wall, where it would have gone through them."""
        if self.prop.role == "die":
            corner, half = self.look.corner, self.look.die
            depth = np.abs(turns.as_matrix()[:, 2]) @ self.prop.half - 0.0008
            places[:, 2] = np.maximum(places[:, 2], np.maximum(depth, half))
            within = (np.abs(places[:, :2]) < corner + 0.002).all(axis=1, keepdims=True)
            low = np.clip((self.look.wall + 0.012 - places[:, 2:]) / 0.012, 0, 1) * within
            places[:, :2] += low * (
                places[:, :2].clip(half - corner, corner - half) - places[:, :2]
            )
        return places

    def _which(self, times: Array) -> Array:
        return np.searchsorted([spell.start for spell in self.spells], times + 1e-6) - 1

    def _begin(self, spell: Spell) -> None:
        self.spells = [*(each for each in self.spells if each.start <= spell.start), spell]


def nearest_square(turn: Rotation) -> Rotation:
    """Returns the nearest angle at which a cube's edges run along the axes."""
    return CUBE[int(np.argmin((CUBE * turn.inv()).magnitude()))]
