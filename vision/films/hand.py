"""Models a hand and forearm as 24 tapered bones, and moves them.

A hand's pose is the wrist's place, then yaw, pitch (fingers down) and roll (thumb up), and then a
grip. In a right hand's own frame, x runs to the fingers, y to the thumb, and z out of its back.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d
from scipy.spatial.transform import Rotation

from films.look import OFF_HANDS, SEATS, Array, Look, towards

GRIPS = {
    "flat": (6, 5, 7, 10, 10, 13, 14, 12, 0.75, 0.100, 0.084, -0.018),
    "loose": (16, 20, 23, 24, 24, 30, 34, 34, 0.5, 0.110, 0.062, -0.032),
    "ready": (22, 23, 34, 38, 27, 34, 72, 80, 0.5, 0.098, 0.058, -0.056),
    "pinch": (35, 31, 40, 44, 35, 42, 82, 85, 0.2, 0.108, 0.044, -0.060),
    "rake": (24, 25, 25, 22, 40, 42, 42, 38, 0.8, 0.092, 0.072, -0.048),
    "fist": (60, 62, 65, 68, 90, 88, 88, 86, 0.0, 0.104, 0.038, -0.036),
    "point": (14, 58, 66, 70, 10, 92, 95, 92, 0.1, 0.102, 0.036, -0.050),
    "cupped": (22, 22, 25, 28, 30, 32, 32, 32, 0.0, 0.108, 0.064, -0.024),
    "cup": (28, 30, 30, 26, 46, 52, 50, 42, 0.3, 0.066, 0.032, -0.090),
}
"""A grip bends four knuckles and four middle joints, spreads the fingers and places the thumb."""
KNUCKLES = np.array(
    [[0.090, 0.027, 0.0], [0.094, 0.006, 0.003], [0.088, -0.014, 0.001], [0.079, -0.032, -0.003]]
)
LENGTHS = np.array(
    [[0.042, 0.025, 0.018], [0.046, 0.028, 0.019], [0.043, 0.027, 0.018], [0.034, 0.020, 0.016]]
)
GIRTHS = np.outer([1, 1.02, 0.96, 0.87], [0.0112, 0.0100, 0.0087, 0.0077])
FAN = np.radians([11, 1, -9, -22])
THUMB_ROOT = np.array([0.024, 0.021, -0.008])
INDEX, MIDDLE, THUMB, ARM = 2, 5, 13, 21
"""These bones end in three fingertips, and begin the forearm."""


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def ease(share: Array) -> Array:
    """Goes from 0 to 1 with the least jerk, which is how people move."""
    share = np.clip(share, 0, 1)
    return np.asarray(share**3 * (10 - 15 * share + 6 * share**2))


class Bones(NamedTuple):
    """A hand's bones. Arrays are indexed by time and bone, but `radii` by bone and end."""

    start: Array
    end: Array
    up: Array
    """This points to the nail, or out of the back of the hand."""
    radii: Array

    def balls(self) -> tuple[Array, Array]:
        """Returns the centres and radii of balls that roughly fill the hand and forearm."""
        shares = [(bone, share) for bone in range(ARM) for share in (0.5, 1)]
        shares += [(ARM + n % 2, n / 14) for n in range(10)]
        bone, share = (np.array(each) for each in zip(*shares, strict=True))
        centres = self.start[:, bone] + (self.end - self.start)[:, bone] * share[:, None]
        return centres, self.radii[bone, 0] * (1 - share) + self.radii[bone, 1] * share


def _joint(start: Array, end: Array, first: float, second: float, out: Array) -> Array:
    """Places the joint between two bones of these lengths, so that it bends towards `out`."""
    span, along = np.linalg.norm(end - start, axis=-1, keepdims=True), unit(end - start)
    run = np.minimum((span**2 + first**2 - second**2) / (2 * span), first)
    rise = unit(out - along * (along @ out)[:, None]) * np.sqrt(first**2 - run**2)
    return np.asarray(start + along * run + rise)


def _own_bones(grips: Array) -> Bones:
    """Returns the bones of a right hand of size 1 in its own frame, without the arm."""
    count, top = len(grips), np.array([0.0, 0.0, 1.0])
    bones: list[tuple[Any, Any, Any, Any]] = []
    for finger in range(4):
        at, fan = KNUCKLES[finger], FAN[finger] * grips[:, 8] - KNUCKLES[finger, 1] * 1.3
        ahead = np.stack([np.cos(fan), np.sin(fan), np.zeros(count)], axis=1)
        for n, curl in enumerate((0, 1, 1.62)):
            bend = np.radians(grips[:, finger] + curl * grips[:, 4 + finger])[:, None]
            end = at + (ahead * np.cos(bend) - top * np.sin(bend)) * LENGTHS[finger, n]
            up = ahead * np.sin(bend) + top * np.cos(bend)
            bones.append((at, end, up, GIRTHS[finger, n : n + 2]))
            at = end
    tip, out, nail = grips[:, 9:], np.array([-0.35, 0.85, 0.2]), np.array([-0.1, 0.75, 0.65])
    base = _joint(THUMB_ROOT, tip, 0.046, 0.058, out)
    joint = _joint(base, tip, 0.034, 0.026, out)
    for start, end, radii in (
        (base, joint, (0.0122, 0.0106)),
        (joint, tip, (0.0106, 0.0087)),
        (THUMB_ROOT, base, (0.018, 0.0122)),
    ):
        along = unit(end - start)
        bones.append((start, end, unit(nail - along * (along @ nail)[:, None]), radii))
    for knuckle, girth in zip(KNUCKLES, GIRTHS[:, 0], strict=True):
        bones.append(((0.014, knuckle[1] * 0.42, 0), knuckle, top, (0.0135, girth * 1.08)))
    bones.append((base * 0.8 + THUMB_ROOT * 0.2, (0.068, 0.022, -0.004), top, (0.009, 0.0095)))
    bones.append(((0.022, -0.017, -0.009), (0.066, -0.030, -0.008), top, (0.0145, 0.0105)))
    starts, ends, ups = np.empty((3, count, len(bones), 3))
    for n, bone in enumerate(bones):
        starts[:, n], ends[:, n], ups[:, n] = bone[:3]
    return Bones(starts, ends, ups, np.array([bone[3] for bone in bones]))


class Motion:
    """A few numbers that change by a sum of smooth moves, which may overlap."""

    def __init__(self, first: Array) -> None:
        self.first = np.array(first, float)
        self.moves: list[tuple[float, float, Array]] = []

    @property
    def goal(self) -> Array:
        """Returns the numbers as they will be after the last move."""
        return np.asarray(self.first + np.sum([move[2] for move in self.moves], axis=0))

    @property
    def free(self) -> float:
        """Returns the time at which the last move ends."""
        return max((start + seconds for start, seconds, _ in self.moves), default=0.0)

    def by(self, start: float, seconds: float, change: Array) -> None:
        """Adds a change to the first few numbers."""
        self.moves.append((start, seconds, np.pad(change, (0, len(self.first) - len(change)))))

    def to(self, start: float, seconds: float, goal: Array) -> None:
        self.by(start, seconds, goal - self.goal)

    def at(self, times: Array) -> Array:
        """Returns a row of numbers for each of these rising times."""
        first, last = float(times[0]), float(times[-1])
        done = [change for start, seconds, change in self.moves if start + seconds <= first]
        values: Array = np.tile(self.first + np.sum(done, axis=0), (len(times), 1))
        for start, seconds, change in self.moves:
            if start + seconds > first and start < last:
                values += ease((times - start) / seconds)[:, None] * change
        return values


class ActorHand(Motion):
    """One hand of a seated person. It starts at home, out of the camera's sight."""

    def __init__(self, look: Look, seat: int, *, throws: bool) -> None:
        self.look, self.actor, self.seat = look, look.people[seat], seat
        self.facing = float(SEATS[seat] + np.pi)
        self.side = -1 if self.actor.left_handed == throws else 1
        """A right hand has 1 here, and a left hand -1."""
        self.mirror: Array = np.array([1, self.side, 1]) * self.actor.size
        self.outward = towards(SEATS[seat])
        self.inward: Array = towards(self.facing + np.pi / 2) * self.side
        """This points across the body, to where the thumb is."""
        x, y, _ = self.outward * (0.37 if throws else 0.285) - self.inward * 0.06
        yaw = self.facing + 0.2 * self.side
        self.home = np.array([x, y, 0.03, yaw, -0.2, 0.15, *GRIPS["loose"]])
        super().__init__(self.home)

    def turn(self, poses: Array) -> Rotation:
        return Rotation.from_euler("ZYX", poses[..., 3:6] * (1, 1, self.side))

    def tip(self, grip: str, *bones: int) -> Array:
        """Returns the middle of these bones' ends, in the hand's frame."""
        ends = _own_bones(np.array([GRIPS[grip]])).end[0, list(bones)]
        return np.asarray(ends.mean(axis=0) * self.mirror)

    def posed(
        self, spot: Array, own: Array, grip: str, yaw: float, pitch: float, roll: float
    ) -> Array:
        """Returns the pose that brings the hand's point `own` to `spot`. Yaw turns it inward."""
        pose = np.array([0, 0, 0, self.facing + yaw * self.side, pitch, roll, *GRIPS[grip]])
        pose[:3] = spot - self.turn(pose).apply(own)
        return pose

    def bones(self, poses: Array) -> Bones:
        """Returns the bones of the hand, forearm and sleeve in each pose, in the table's frame."""
        own, turn, size = _own_bones(poses[:, 6:]), self.turn(poses).as_matrix(), self.actor.size
        start, end, up = ((each * self.mirror) @ turn.swapaxes(1, 2) for each in own[:3])
        yaw = 0.65 * poses[:, 3] + 0.35 * self.facing
        rise = np.maximum(0.15 + 0.4 * poses[:, 4], 0.05)
        back = unit(np.stack([-np.cos(yaw), -np.sin(yaw), rise], axis=1))[:, None]
        aside, cuff, wrist = turn[:, None, :, 1] * size, self.actor.cuff + 0.025, poses[:, None, :3]
        arm_starts = [aside * 0.0095, aside * -0.0095, back * cuff]
        arm_ends = [back * 0.3 + aside * 0.012, back * 0.3 - aside * 0.012, back * 0.42]
        arm_radii = [[0.0165, 0.033], [0.016, 0.033], [0.032 + 0.055 * cuff, 0.054]]
        return Bones(
            np.concatenate([start, *arm_starts], axis=1) + wrist,
            np.concatenate([end, *arm_ends], axis=1) + wrist,
            unit(np.concatenate([up, turn[:, None, :, 2].repeat(3, axis=1)], axis=1)),
            np.vstack([own.radii, arm_radii]) * size,
        )

    def sinking(self, poses: Array) -> Array:
        """Returns how deep each pose goes into the table or the tray's wall."""
        centres, radii = self.bones(poses).balls()
        off_wall = np.abs((np.abs(centres[..., :2]) - self.look.corner - 0.002).max(axis=-1))
        floor = self.look.wall * np.clip((radii * 0.8 + 0.002 - off_wall) / 0.005, 0, 1)
        return np.asarray(np.maximum(floor + radii * 0.9 - centres[..., 2], 0).max(axis=1))

    def poses(self, times: Array) -> Array:
        """Returns the poses with a tremor, and lifted clear of the table and the wall."""
        grid = np.arange(int(times[0] * 40) - 7, int(times[-1] * 40) + 9) / 40
        lift = gaussian_filter1d(maximum_filter1d(self.sinking(self.at(grid)), 3), 1.2)
        poses, phases = self.at(times), np.arange(14) * 2.4 + self.seat + self.side
        tremor = sum(
            np.sin(times[:, None] * speed * (1 + 0.2 * np.sin(phases)) + phases) / speed
            for speed in (1.7, 4.3, 11)
        )
        poses[:, :14] += tremor * np.array([*[0.0008] * 3, *[0.012] * 3, *[2.5] * 8])
        poses[:, 2] += np.interp(times, grid, lift)
        return poses

    def frame(self, times: Array) -> tuple[Array, Rotation]:
        """Returns the origin and the axes of the hand's own frame at these times."""
        poses = self.poses(times)
        return poses[:, :3], self.turn(poses)


def hands(look: Look) -> list[ActorHand]:
    """Lists each seat's throwing hand, and then the other hands that are on the table."""
    throwing = [ActorHand(look, seat, throws=True) for seat in range(len(SEATS))]
    return throwing + [ActorHand(look, seat, throws=False) for seat in OFF_HANDS]
