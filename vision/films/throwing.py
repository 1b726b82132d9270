"""Gets dice out of a fist or a cup and into the tray, in the several ways that people do."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from films.hand import ActorHand
from films.look import Array, towards
from films.physics import UP, Mishap
from films.stage import FilmStage
from films.things import Thing

IN_CUP = np.array(
    [
        [0.010, -0.017, -0.026],
        [-0.010, -0.017, -0.024],
        [0.0, -0.02, -0.004],
        [0.019, -0.009, 0.0],
        [-0.019, -0.01, 0.002],
    ]
)
"""Five dice lie at these places in a cup's frame."""
CUP = np.array([0.084, 0.019, -0.049])
"""A cup's middle is held at this place in a right hand's frame."""


class UnfitError(Exception):
    """A habit does not suit the throw that is due."""


@dataclass
class Attempt:
    """One hand's attempt to throw the dice that are due."""

    stage: FilmStage
    hand: ActorHand
    due: list[Thing]
    mishap: Mishap = Mishap.NONE
    """A habit sets this before the dice are let go."""
    hurry: bool = False
    """A habit sets this to make the next player's hand arrive as OK is pressed."""

    @property
    def spare(self) -> list[Thing]:
        """Lists the dice in the tray that are not to be thrown."""
        return [die for die in self.stage.dice() if die not in self.due]

    @property
    def opposite(self) -> ActorHand:
        """Returns the hand of somebody across the table, who is not the one by the box."""
        return self.stage.hands[(3, 3, 0, 0, 1)[self.hand.seat]]

    @property
    def corner(self) -> Array:
        """Returns the tray's corner that is nearest to the thrower."""
        return np.asarray(np.sign(self.hand.outward[:2]) * self.stage.look.corner)

    def needs(self, condition: object) -> None:
        if not condition:
            raise UnfitError


Style = Callable[[Attempt], None]
"""A style begins with the dice in the fist, and ends with the open hand over the tray."""


def edge(hand: ActorHand, beyond: float, height: float) -> Array:
    """Returns a spot on the line from the middle to a hand's seat, measured from the wall."""
    wall = 1 / float(np.abs(hand.outward[:2] / hand.look.corner).max())
    return np.asarray(hand.outward * (wall + beyond) + UP * height)


def wind_up(attempt: Attempt, shake: float) -> None:
    """Shakes the fist for this many seconds, and waits until the last throw has been judged."""
    stage, hand = attempt.stage, attempt.hand
    if shake:
        spot = edge(hand, stage.between(0.02, 0.13), stage.between(0.06, 0.1))
        stage.hover(hand, spot, "fist", roll=stage.between(0.5, 1.5))
        stage.now -= 0.1
        stage.rattle(hand, shake)
    stage.now = max(stage.now, stage.quiet - 0.4)


def swing(attempt: Attempt, way: Array, seconds: float, spin: float) -> None:
    """Moves the fist along `way`, and opens it a little before halfway."""
    stage, hand = attempt.stage, attempt.hand
    hand.by(stage.now, seconds, way)
    with stage.meanwhile(stage.now + seconds * 0.42 - 0.09):
        stage.grip(hand, "flat" if stage.rng.random() < 0.45 else "loose", 0.15)
    with stage.meanwhile(stage.now + seconds * 0.42):
        stage.release(attempt.due, -hand.outward * 0.1 - UP * 0.1, spin, mishap=attempt.mishap)
    stage.now += seconds * 0.8


def drop(attempt: Attempt) -> None:
    """The hand opens over the tray."""
    stage, hand = attempt.stage, attempt.hand
    spot = edge(hand, -stage.between(0.025, 0.06), stage.between(0.055, 0.08))
    stage.hover(hand, spot, "fist", roll=stage.between(0, 0.5))
    swing(attempt, -hand.outward * stage.between(0.015, 0.04) + UP * 0.008, 0.3, 16)


def toss(attempt: Attempt) -> None:
    """The hand is held thumb up, and the wrist flicks."""
    stage, hand = attempt.stage, attempt.hand
    spot = edge(hand, -0.005, 0.066) - hand.inward * 0.035
    stage.hover(hand, spot, "fist", 0.1, stage.between(1.0, 1.4))
    hand.by(stage.now, 0.3, np.array([0, 0, 0, 0.15 * hand.side, 0, -0.25]))
    swing(attempt, -hand.outward * stage.between(0.045, 0.07) + hand.inward * 0.015, 0.3, 20)


def hard(attempt: Attempt) -> None:
    """The dice are flung at the far wall."""
    stage, hand = attempt.stage, attempt.hand
    stage.hover(hand, edge(hand, 0.035, 0.062), "fist", 0.0, stage.between(0.3, 0.8))
    swing(attempt, -hand.outward * stage.between(0.085, 0.105) - UP * 0.008, 0.23, 28)


def low_roll(attempt: Attempt) -> None:
    """The hand turns up and opens, and the dice run off the fingertips."""
    stage, hand = attempt.stage, attempt.hand
    stage.hover(hand, edge(hand, stage.between(0.0, 0.03), 0.078), "fist", 0.12, 2.75)
    with stage.meanwhile(stage.now - 0.12):
        stage.grip(hand, "cupped", 0.2)
    stage.wait(0.1, 0.3)
    hand.by(stage.now, 0.42, np.array([*(-hand.outward * 0.035 + UP * 0.012), 0, 0.36, 0]))
    with stage.meanwhile():
        stage.grip(hand, "flat", 0.2)
    dice = sorted(attempt.due, key=lambda die: float(stage.spot(die) @ hand.outward))
    base, axes = hand.frame(np.array([stage.now]))
    for n, die in enumerate(dice):
        pose, into = die.pose(stage.now), axes[0].inv()
        tips = np.array([0.215 * hand.actor.size, into.apply(pose[:3] - base[0])[1] * 1.3, -0.04])
        tumble = Rotation.from_rotvec([0, -2.8, 0]) * into * Rotation.from_quat(pose[3:])
        die.go(stage.now + 0.06 + 0.025 * n, 0.4, tips, tumble, hand)
    stage.wait(0.31)
    stage.release(dice, np.zeros(3), 14, gap=0.025, mishap=attempt.mishap)
    stage.wait(0.12)


def throw(attempt: Attempt, style: Style | None = None, shake: float | None = None) -> None:
    """Throws what is in the fist, takes the hand away, and waits until the dice are still."""
    stage, styles = attempt.stage, (drop, toss, toss, hard, low_roll)
    wind_up(attempt, stage.between(0.2, 0.8) if shake is None else shake)
    (style or styles[stage.rng.integers(len(styles))])(attempt)
    stage.wait(0.0, 0.15)
    stage.leave(attempt.hand)
    stage.now = max(stage.now, stage.landed)


def pour_cup(attempt: Attempt) -> None:
    """Shakes the dice in a cup, and pours them out."""
    stage, hand = attempt.stage, attempt.hand
    cup, yaw = _fill_cup(attempt), stage.between(-0.75, -0.45)
    mouth = towards(hand.facing + (yaw + np.pi / 2) * hand.side)
    spot = hand.outward * 0.02 - mouth * 0.075 + UP * 0.068
    stage.move(hand, hand.posed(spot, CUP * hand.mirror, "cup", yaw, 0, -0.4), 0.5)
    stage.now -= 0.16
    for die, place in zip(attempt.due, IN_CUP, strict=False):
        die.go(stage.now, 0.36, place * (1, hand.side, 1) + UP * 0.11, None, cup)
    stage.wait(0.17)
    stage.release(attempt.due[::-1], np.zeros(3), 15, gap=0.009)
    hand.by(stage.now + 0.05, 0.35, UP * 0.02 - mouth * 0.02)
    stage.wait(0.25, 0.4)
    _put_cup_away(attempt, cup)


def turn_cup_over(attempt: Attempt) -> None:
    """Shakes the dice in a cup, bangs it down mouth first, and lifts it off them."""
    stage, hand, count = attempt.stage, attempt.hand, len(attempt.due)
    cup = _fill_cup(attempt)
    spot = stage.free_spot(hand.outward * 0.01, room=0.05, margin=0.045)
    down = hand.posed(spot + UP * 0.034, CUP * hand.mirror, "cup", 0.1, 0, -np.pi / 2)
    stage.move(hand, down, 0.42, arc=0.03)
    stage.let_go.append(stage.now - 0.1)
    stage.jolts.append((stage.now - 0.03, 0.002))
    with stage.meanwhile(stage.now - 0.05):
        first = stage.between(0, 7)
        for n, die in enumerate(attempt.due):
            radius = (0.0195 if count > 3 else stage.between(0.014, 0.02)) * stage.look.die / 0.008
            stage.lay(die, spot + towards(first + 2 * np.pi * n / count) * radius, 0.1)
    stage.wait(0.4, 0.9)
    stage.shown |= {die: stage.face(die) for die in attempt.due}
    hand.by(stage.now, 0.3, UP * 0.035)
    stage.wait(0.2)
    stage.landed = stage.now + 0.3
    _put_cup_away(attempt, cup)


def _at_cup(hand: ActorHand, cup: Thing) -> Array:
    """Returns the pose that holds a cup just above its place on the table."""
    return hand.posed(np.array(cup.prop.at) + UP * 0.03, CUP * hand.mirror, "cup", 0, 0, np.pi / 2)


def _fill_cup(attempt: Attempt) -> Thing:
    """Fills the thrower's cup out of the camera's sight, and shakes it at the tray's edge."""
    stage, hand = attempt.stage, attempt.hand
    cup, own = stage.all("cup")[hand.seat], CUP * hand.mirror
    stage.gather(hand, attempt.due)
    stage.move(hand, _at_cup(hand, cup), arc=0.05)
    cup.go(stage.now, 0.2, own, Rotation.from_rotvec([-np.pi / 2 * hand.side, 0, 0]), hand)
    for die, place in zip(attempt.due, IN_CUP, strict=False):
        turn = Rotation.from_rotvec(stage.rng.normal(0, 0.1, 3))
        die.go(stage.now - 0.05, 0.2, place * (1, hand.side, 1), turn, cup)
    stage.wait(0.2, 0.4)
    stage.move(hand, hand.posed(edge(hand, stage.between(0.05, 0.1), 0.085), own, "cup", 0, 0, 1.3))
    stage.rattle(hand, stage.between(0.4, 0.8))
    stage.now = max(stage.now, stage.quiet - 0.3)
    return cup


def _put_cup_away(attempt: Attempt, cup: Thing) -> None:
    stage, hand = attempt.stage, attempt.hand
    with stage.meanwhile():
        stage.move(hand, _at_cup(hand, cup), 0.8, arc=0.02)
        cup.go(stage.now, 0.2, np.array(cup.prop.at), cup.levelled(stage.now))
        stage.wait(0.2)
        stage.leave(hand)
    stage.now = max(stage.now + 0.3, stage.landed)
