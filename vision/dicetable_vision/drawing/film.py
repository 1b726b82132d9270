"""Stages what hands and dice do in the drawn tray, a frame at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from PIL import Image

from dicetable_vision.drawing.dice import draw_dice
from dicetable_vision.drawing.hand import draw_hand
from dicetable_vision.drawing.layout import DrawnDie
from dicetable_vision.drawing.tray import empty_tray
from dicetable_vision.reading import FACES

Spot = tuple[float, float]

FRAME_S = 0.05
AWAY: Spot = (0.5, 1.35)
"""Where the hand waits, out of the picture."""
RELEASE: Spot = (0.5, 1.05)
REACH_FRAMES = 4
ROLL_FRAMES = 6
TOSS = 0.7
"""How far a tossed die rolls, as a share of the picture's height."""
PALM = 0.08
"""How far the hand's middle is below the dice that it holds, as a share of the picture's height."""


@dataclass(frozen=True)
class DrawnFrame:
    dice: tuple[DrawnDie, ...]
    hand: Spot | None = None

    def draw(self, kind: str, size: tuple[int, int]) -> Image.Image:
        picture = empty_tray(size).copy()
        draw_dice(picture, self.dice, kind)
        if self.hand:
            draw_hand(picture, self.hand)
        return picture


class Film:
    """A drawn film. Each act adds to `shots`, which are `FRAME_S` apart, and returns the film."""

    def __init__(self, kind: str, dice: Sequence[DrawnDie] = ()) -> None:
        self.kind = kind
        self.dice = tuple(dice)
        self.shots: list[DrawnFrame] = []
        self._hand = AWAY

    def wait(self, seconds: float) -> "Film":
        for _ in range(round(seconds / FRAME_S)):
            self._shoot()
        return self

    def reach(self, to: Spot) -> "Film":
        for _ in self._glide(to):
            self._shoot()
        return self

    def leave(self) -> "Film":
        return self.reach(AWAY)

    def take(self, *dice: DrawnDie) -> "Film":
        for die in dice:
            self.reach((die.x, die.y + PALM)).wait(2 * FRAME_S)
            self.dice = self._without(die)
        return self

    def scoop(self, *dice: DrawnDie) -> "Film":
        """Takes these dice, if there are any, in one handful."""
        if dice:
            self.reach((fmean(die.x for die in dice), fmean(die.y for die in dice) + PALM))
            self.dice = tuple(die for die in self.dice if die not in dice)
        return self

    def put(self, die: DrawnDie) -> "Film":
        self.reach((die.x, die.y + PALM)).wait(4 * FRAME_S)
        self.dice += (die,)
        return self

    def slide(self, die: DrawnDie, to: DrawnDie) -> "Film":
        self.reach((die.x, die.y + PALM))
        others = self._without(die)
        for done in self._glide((to.x, to.y + PALM)):
            self.dice = (*others, _between(die, to, done))
            self._shoot()
        self.dice = (*others, to)
        return self

    def throw(self, *dice: DrawnDie, knocks: tuple[DrawnDie, DrawnDie] | None = None) -> "Film":
        """The dice tumble to their places. `knocks` is a lying die, and where it is sent."""
        self.reach(RELEASE)
        lying = self._without(knocks[0]) if knocks else self.dice
        retreat = self._glide(AWAY)
        for frame in range(1, ROLL_FRAMES + 1):
            next(retreat, None)
            done = 1 - (1 - frame / ROLL_FRAMES) ** 1.5
            struck = (_between(*knocks, max(0.0, 3 * done - 2)),) if knocks else ()
            self.dice = (*lying, *struck, *(self._tumbling(die, done) for die in dice))
            self._shoot()
        self.dice = (*lying, *(knocks[1:] if knocks else ()), *dice)
        return self

    def toss(self, *dice: DrawnDie) -> "Film":
        """The dice roll in side by side, from a hand that stays out of view."""
        lying = self.dice
        for frame in range(1, ROLL_FRAMES):
            done = 1 - (1 - frame / ROLL_FRAMES) ** 1.5
            rolling = (
                replace(self._tumbling(die, done), x=die.x, y=die.y + TOSS * (1 - done))
                for die in dice
            )
            self.dice = (*lying, *rolling)
            self._shoot()
        self.dice = (*lying, *dice)
        return self.wait(FRAME_S)

    def _tumbling(self, die: DrawnDie, done: float) -> DrawnDie:
        faces = FACES[self.kind]
        turns = math.floor(5 * (1 - done))
        face = faces[(faces.index(die.face) + turns) % len(faces)]
        start = DrawnDie(face, (RELEASE[0] + die.x) / 2, 0.85, die.angle - 200)
        return _between(start, die, done)

    def _glide(self, to: Spot) -> Iterator[float]:
        (x, y), (to_x, to_y) = self._hand, to
        for frame in range(1, REACH_FRAMES + 1):
            done = frame / REACH_FRAMES
            self._hand = to if done == 1 else (x + (to_x - x) * done, y + (to_y - y) * done)
            yield done

    def _without(self, die: DrawnDie) -> tuple[DrawnDie, ...]:
        return tuple(other for other in self.dice if other != die)

    def _shoot(self) -> None:
        self.shots.append(DrawnFrame(self.dice, None if self._hand == AWAY else self._hand))


def _between(start: DrawnDie, end: DrawnDie, done: float) -> DrawnDie:
    return replace(
        start,
        x=start.x + (end.x - start.x) * done,
        y=start.y + (end.y - start.y) * done,
        angle=start.angle + (end.angle - start.angle) * done,
    )
