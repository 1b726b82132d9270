"""Tumbles dice and chips in the tray, and finds a fall that ends as the script wants.

A path is indexed by tick and then by body, and holds poses.
"""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cache

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from films.hand import ease, unit
from films.look import RATE, Array, Look, Prop, Shape
from films.things import nearest_square

STEPS = 12
"""The simulation takes this many steps in a tick."""
LONGEST_FALL = round(2.2 * RATE)
NORMALS = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0], [0, -1, 0], [-1, 0, 0], [0, 0, -1]], float)
"""These point out of a die's sides, in the order of the pips."""
UP = np.array([0.0, 0.0, 1.0])


class Mishap(Enum):
    """Something that may go wrong in a throw."""

    NONE = "Every die lands flat in the tray, and no lying die is turned."
    ESCAPE = "The first die jumps the wall."
    KNOCK = "A lying die is knocked onto another face."
    ON_WALL = "A thrown die stops cocked against the wall."
    ON_DIE = "A thrown die stops cocked against another die."


@dataclass(frozen=True)
class RigidBody:
    prop: Prop
    pose: Array
    speed: Array
    """The body moves along the table's axes, and then turns about them, at these speeds."""
    tick: int = 0
    """The body is let go at this tick."""


def top_side(pose: Array) -> int:
    """Returns which side of a die is most nearly up, from 0 to 5."""
    return int(np.argmax(NORMALS @ Rotation.from_quat(pose[3:]).as_matrix()[2]))


def lies_flat(look: Look, pose: Array) -> bool:
    upright = np.abs(Rotation.from_quat(pose[3:]).as_matrix()[2]).max()
    return bool(upright > 0.998 and pose[2] < 1.1 * look.die)


@dataclass(frozen=True)
class Fall:
    """A simulated throw of bodies into a tray, where others lie loose or fixed."""

    look: Look
    thrown: list[RigidBody]
    lying: list[RigidBody]
    fixed: list[RigidBody]

    def find(self, spin: float, mishap: Mishap, rng: np.random.Generator) -> Array | None:
        """Returns a path of the thrown and lying bodies with this mishap alone, if it finds one."""
        for _ in range(8 if mishap is Mishap.NONE else 25):
            thrown = [
                replace(body, speed=body.speed + rng.normal(0, [0.06] * 3 + [spin] * 3))
                for body in self.thrown
            ]
            if mishap is Mishap.ESCAPE:
                thrown[0].speed[:3] *= rng.uniform(1.1, 1.7)
            if mishap is Mishap.KNOCK and not self._aim(thrown[0], rng):
                return None
            path = _tumble(self.look, thrown + self.lying, self.fixed)
            if path is None or not self._ends_well(path[-1], mishap):
                continue
            if mishap not in (Mishap.ON_WALL, Mishap.ON_DIE) or self._cock(path, mishap, rng):
                return path
        return None

    def _aim(self, body: RigidBody, rng: np.random.Generator) -> bool:
        """Steers a body at the top of a lying die, if one lies roughly where it was going."""
        for target in self.lying:
            way = target.pose[:2] - body.pose[:2] + rng.normal(0, 0.003, 2)
            drop, rise = max(body.pose[2] - 2.2 * self.look.die, 0.001), body.speed[2]
            speed = way * 9.81 / (rise + np.sqrt(rise**2 + 2 * 9.81 * drop))
            if unit(way) @ unit(body.speed[:2]) > 0.7 and 0.4 < np.linalg.norm(speed) < 1.5:
                body.speed[:2] = speed
                return True
        return False

    def _ends_well(self, end: Array, mishap: Mishap) -> bool:
        escapes = mishap is Mishap.ESCAPE
        beyond = (np.abs(end[0, :2]) - self.look.corner).max()
        # A die that has escaped must be within reach, and not behind the box.
        if escapes and not (0.02 < beyond < 0.16 and end[0, 1] <= 0.06):
            return False
        turned = sum(
            top_side(pose) != top_side(body.pose)
            for pose, body in zip(end[len(self.thrown) :], self.lying, strict=True)
        )
        return (
            turned == (mishap is Mishap.KNOCK)
            and all(lies_flat(self.look, pose) for pose in end)
            and all(map(self.look.in_tray, end[int(escapes) :]))
        )

    def _cock(self, path: Array, mishap: Mishap, rng: np.random.Generator) -> bool:
        """Bends the end of one die's path so that it leans on what it stopped beside, if any did.

        A simulated die stops cocked too seldom to wait for it.
        """
        half, end = self.look.die, path[-1]
        lean = np.radians(rng.uniform(40, 50))
        rounding = self.look.rounding
        reach = (half - rounding) * (np.cos(lean) + np.sin(lean)) + rounding
        for n in range(len(self.thrown)):
            others = np.delete(end, n, axis=0)
            near = [*others, *(body.pose for body in self.fixed)]
            for touch, away in self._supports(end[n], others, mishap):
                place = (touch + away * reach) * (1, 1, 0) + UP * reach
                crowd = sum(np.linalg.norm((pose[:3] - place)[:2]) < 3.2 * half for pose in near)
                if (
                    np.linalg.norm(place - end[n, :3]) < 1.1 * half
                    and crowd == (mishap is Mishap.ON_DIE)
                    and (np.abs(place[:2]) < self.look.corner - reach + 1e-6).all()
                ):
                    _lean(path[:, n], place, away, lean)
                    return True
        return False

    def _supports(self, pose: Array, others: Array, mishap: Mishap) -> list[tuple[Array, Array]]:
        """Lists upright surfaces that a die could lean on, each as a point and its normal."""
        if mishap is Mishap.ON_WALL:
            corner = np.array([*self.look.tray, 0])
            return [(pose[:3] * (1 - np.abs(side)) + side * corner, -side) for side in NORMALS[1:5]]
        return [
            (other[:3] + side * self.look.die, side)
            for other in others
            for side in Rotation.from_quat(other[3:]).apply(NORMALS)
            if abs(side[2]) < 0.1
        ]


def _lean(poses: Array, place: Array, away: Array, lean: float) -> None:
    """Changes a die's last 0.2 s of movement, so that it ends at `place`, tipped towards `away`."""
    heading = Rotation.from_rotvec(UP * np.arctan2(away[1], away[0]))
    flat = Rotation.from_quat(poses[-1, 3:])
    square = heading * nearest_square(heading.inv() * flat)
    change = Rotation.from_rotvec(np.cross(UP, away) * lean) * square * flat.inv()
    stops = last_movement(poses)
    share = ease((np.arange(len(poses)) - stops) / (0.2 * RATE) + 1)[:, None]
    poses[:, :3] += share * (place - poses[-1, :3])
    turns = Rotation.from_rotvec(share * change.as_rotvec()) * Rotation.from_quat(poses[:, 3:])
    poses[:, 3:] = turns.as_quat()


def last_movement(path: Array) -> int:
    """Returns the tick from which nothing on a path can be seen to move."""
    change = np.abs(path - path[-1]).reshape(len(path), -1).max(axis=1)
    return int(np.flatnonzero(change > 0.002)[-1]) + 1


def _tumble(look: Look, bodies: list[RigidBody], fixed: list[RigidBody]) -> Array | None:
    """Returns the bodies' path until all are still, or None if that takes too long."""
    free_props, fixed_props = (tuple(body.prop for body in each) for each in (bodies, fixed))
    model = _world(look.tray, look.wall, free_props, fixed_props)
    data = mujoco.MjData(model)
    places, speeds = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6)
    # MuJoCo's quaternions have the scalar first.
    for n, body in enumerate(fixed):
        data.mocap_pos[n], data.mocap_quat[n] = body.pose[:3], np.roll(body.pose[3:], 1)
    # Until it is let go, a body waits far from the tray.
    places[:, 0], places[:, 2] = 2 + np.arange(len(bodies)), 0.5
    path, last = [], max(body.tick for body in bodies)
    for tick in range(LONGEST_FALL):
        for n, body in enumerate(bodies):
            if body.tick == tick:
                spin = Rotation.from_quat(body.pose[3:]).inv().apply(body.speed[3:])
                places[n] = [*body.pose[:3], *np.roll(body.pose[3:], 1)]
                speeds[n] = [*body.speed[:3], *spin]
        path.append(places[:, [0, 1, 2, 4, 5, 6, 3]])
        still = np.abs(speeds[:, :3]).max() < 0.004 and np.abs(speeds[:, 3:]).max() < 0.5
        if still and tick > last + 6:
            return np.array(path)
        mujoco.mj_step(model, data, STEPS)
    return None


def _geometry(prop: Prop) -> str:
    if prop.shape is Shape.CHIP:
        return f"""<geom type="cylinder" size="{prop.half[0]} {prop.half[2]}" mass=".004"
            condim="6" friction=".5 .001 .0003"/>"""
    # A margin around a smaller box rounds its edges.
    core, scale = prop.half[0] - prop.rounding, prop.half[0] / 0.008
    inertia = f"{2e-7 * scale**5} " * 3
    return f"""<inertial pos="0 0 0" mass="{0.0048 * scale**3}" diaginertia="{inertia}"/>
        <geom type="box" size="{core} {core} {core}" margin="{prop.rounding}"/>"""


@cache
def _world(
    tray: tuple[float, float], wall: float, free: tuple[Prop, ...], fixed: tuple[Prop, ...]
) -> mujoco.MjModel:
    x, y = tray[0] + 0.004, tray[1] + 0.004
    walls = [
        f"""<geom type="box" pos="{at} 0" size="{size} {wall}"
            priority="1" friction=".3" solref=".004 .19"/>"""
        for sign in (-1, 1)
        for at, size in ((f"{sign * x} 0", f".004 {y}"), (f"0 {sign * y}", f"{x} .004"))
    ]
    bodies = [f"<body><freejoint/>{_geometry(prop)}</body>" for prop in free]
    bodies += [f'<body mocap="true">{_geometry(prop)}</body>' for prop in fixed]
    return mujoco.MjModel.from_xml_string(f"""<mujoco>
        <option timestep="{1 / RATE / STEPS}"/>
        <default><geom friction=".7" solref=".004 .185"/></default>
        <worldbody><geom type="plane" size="1 1 .1"/>{"".join(walls + bodies)}</worldbody>
        </mujoco>""")
