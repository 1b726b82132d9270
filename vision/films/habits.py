"""Plays one throw, from picking up the dice to pressing OK, with each habit that people have.

A habit returns the time at which OK is pressed. Its name is what a film's events call it.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from films import throwing
from films.hand import INDEX, MIDDLE, THUMB, ActorHand, unit
from films.look import SEATS, Array
from films.physics import UP, Mishap, lies_flat
from films.stage import PRESSER, ClumsyError, FilmStage
from films.things import CUBE, Thing
from films.throwing import Attempt, Style, drop, edge, hard, low_roll, throw, toss, wind_up

Habit = Callable[[Attempt], float]

JUDGED_AFTER = 1.6
"""A throw is judged this many seconds after its press, or after it lands if that is later."""


def _play(attempt: Attempt, style: Style | None = None) -> None:
    attempt.stage.gather(attempt.hand, attempt.due)
    throw(attempt, style)


def _press(attempt: Attempt, least: float = 0.5, most: float = 1.1) -> float:
    """The one by the box presses after a pause, or a thrower who has time to reach across."""
    stage, hand = attempt.stage, attempt.hand
    can_reach = hand.seat in (2, 3) and hand.free < stage.now + 0.3 and least >= 0.5
    own = can_reach and stage.rng.random() < 0.5
    pause = stage.between(least, most) * stage.tempo + 0.3 * own
    return stage.press(stage.now + pause, hand if own else None)


# These throws are plain: the dice are picked up and thrown, and OK is pressed.


def plain_drop(attempt: Attempt) -> float:
    _play(attempt, drop)
    return _press(attempt)


def plain_toss(attempt: Attempt) -> float:
    _play(attempt, toss)
    return _press(attempt)


def plain_hard(attempt: Attempt) -> float:
    _play(attempt, hard)
    return _press(attempt)


def plain_low_roll(attempt: Attempt) -> float:
    _play(attempt, low_roll)
    return _press(attempt)


def plain_quick(attempt: Attempt) -> float:
    """The hand sweeps the dice up and throws them at once, without leaving the tray."""
    stage = attempt.stage
    stage.now = max(stage.now, stage.quiet - 1.3)
    stage.gather(attempt.hand, attempt.due, sweeping=1)
    throw(attempt, drop if stage.rng.random() < 0.6 else toss, shake=0)
    return _press(attempt)


def plain_next_hand_coming(attempt: Attempt) -> float:
    """The next player's hand arrives as OK is pressed."""
    _play(attempt)
    attempt.hurry = True
    return _press(attempt, 0.49, 0.9)


PLAIN: tuple[Habit, ...] = (
    plain_drop,
    plain_low_roll,
    plain_hard,
    plain_quick,
    plain_toss,
    plain_next_hand_coming,
)


# These habits move dice that are not thrown, or move dice before they are thrown.


def set_aside(attempt: Attempt) -> float:
    """The spare dice are slid into a corner first."""
    _slide_spare_dice_aside(attempt)
    _play(attempt)
    return _press(attempt)


def set_aside_and_think(attempt: Attempt) -> float:
    """The spare dice are slid into a corner, and the hand leaves for a while before it throws."""
    _slide_spare_dice_aside(attempt)
    attempt.stage.leave(attempt.hand)
    attempt.stage.wait(1.0, 1.7)
    _play(attempt)
    return _press(attempt)


def _slide_spare_dice_aside(attempt: Attempt) -> None:
    attempt.needs(attempt.spare)
    for die in attempt.spare:
        attempt.stage.slide(attempt.hand, die, attempt.corner)


def put_back(attempt: Attempt) -> float:
    """Too many dice are picked up, and the spare ones are set down again."""
    stage, hand, spare = attempt.stage, attempt.hand, attempt.spare
    attempt.needs(spare and set(attempt.due) <= set(stage.lying) and stage.look.count == 3)
    stage.pick(hand, attempt.due + spare)
    wind_up(attempt, 0.3)
    for die in spare:
        stage.put(hand, die, stage.free_spot(attempt.corner, margin=0.02))
    for place, die in enumerate(attempt.due):
        stage.stow(hand, die, place)
    throw(attempt)
    return _press(attempt)


def pass_along(attempt: Attempt) -> float:
    """The neighbour pushes the dice over to the thrower."""
    stage, hand = attempt.stage, attempt.hand
    attempt.needs(stage.dice() and not attempt.spare)
    neighbour = stage.hands[(hand.seat - 1) % len(SEATS)]
    for die in sorted(stage.dice(), key=lambda die: -float(stage.spot(die) @ hand.outward)):
        stage.slide(neighbour, die, edge(hand, -0.035, 0))
    stage.leave(neighbour)
    stage.wait(0.3, 0.9)
    _play(attempt)
    return _press(attempt)


def handed_over(attempt: Attempt) -> float:
    """The neighbour picks the dice up, and lays them down in one handful for the thrower."""
    stage, hand = attempt.stage, attempt.hand
    attempt.needs(set(stage.lying) == set(attempt.due))
    neighbour, dice = stage.hands[(hand.seat - 1) % len(SEATS)], stage.dice()
    stage.gather(neighbour, dice)
    stage.put_handful(neighbour, dice, stage.free_spot(hand.outward * 0.03, margin=0.04))
    stage.leave(neighbour)
    stage.wait(0.5, 1.2)
    _play(attempt)
    return _press(attempt)


def fiddled(attempt: Attempt) -> float:
    """The thrower toys with a die, and sets it down on another face, before picking them up."""
    stage, hand, die = attempt.stage, attempt.hand, attempt.due[0]
    attempt.needs(die in stage.lying)
    near = stage.spot(die) * 0.5
    stage.pinch(hand, die)
    hand.by(stage.now, 0.25, UP * 0.02)
    stage.wait(0.2, 0.4)
    turn = CUBE[int(stage.rng.integers(24))]
    die.go(stage.now, 0.4, hand.tip("pinch", INDEX, THUMB), turn, hand)
    stage.wait(0.4)
    stage.put(hand, die, stage.free_spot(near))
    stage.leave(hand)
    stage.wait(0.9, 1.4)
    _play(attempt)
    return _press(attempt)


def lifted_out(attempt: Attempt) -> float:
    """The spare dice are set on the table outside the tray, one at a time."""
    attempt.needs(attempt.spare)
    return _lift_out(attempt, attempt.spare)


def one_lifted_out(attempt: Attempt) -> float:
    """One spare die is set outside the tray, and the others are left lying."""
    attempt.needs(len(attempt.spare) > 1)
    return _lift_out(attempt, attempt.spare[:1])


def lifted_out_together(attempt: Attempt) -> float:
    """The spare dice leave the tray in one handful."""
    spare = attempt.spare
    attempt.needs(len(spare) > 1)
    attempt.stage.pick(attempt.hand, spare)
    return _lift_out(attempt, spare)


def _lift_out(attempt: Attempt, dice: list[Thing]) -> float:
    stage, hand = attempt.stage, attempt.hand
    for die in dice:
        if not die.in_hand:
            stage.pinch(hand, die)
        stage.put(hand, die, _spot_outside(stage, hand))
    _play(attempt)
    return _press(attempt)


def _spot_outside(stage: FilmStage, hand: ActorHand) -> Array:
    """Finds the first free place in a row between the tray and a hand's seat."""
    taken = [stage.spot(die) for die in stage.all("die") if not die.in_hand]
    row = (edge(hand, 0.075, stage.look.die) + hand.inward * 0.025 * n for n in range(12))
    return next(spot for spot in row if all(np.linalg.norm(spot - at) > 0.024 for at in taken))


# These habits are ways to throw.


def one_at_a_time(attempt: Attempt) -> float:
    """Each die is let go when the one before has stopped."""
    stage, hand = attempt.stage, attempt.hand
    attempt.needs(1 < len(attempt.due) < 4)
    stage.gather(hand, attempt.due)
    wind_up(attempt, 0.3)
    for die in attempt.due:
        die.go(stage.now, 0.3, hand.tip("pinch", INDEX, THUMB), None, hand)
        spot = edge(hand, 0.0, 0.09) + stage.rng.normal(0, 0.01, 3)
        stage.hover(hand, spot, "pinch", -0.1, 0.5, 0.45)
        hand.by(stage.now, 0.3, -hand.outward * 0.035)
        stage.wait(0.07)
        stage.grip(hand, "ready", 0.07)
        stage.release([die], -hand.outward * 0.1, 20)
        stage.now = stage.landed + stage.between(0.0, 0.3)
    stage.leave(hand)
    return _press(attempt)


def shaken_above(attempt: Attempt) -> float:
    """The fist is shaken right over the tray for a second or more."""
    stage, hand = attempt.stage, attempt.hand
    stage.gather(hand, attempt.due)
    stage.hover(hand, edge(hand, -0.05, 0.085), "fist", roll=stage.between(0.6, 1.4))
    stage.rattle(hand, stage.between(0.9, 1.6))
    throw(attempt, drop, shake=0)
    return _press(attempt)


def stops_under_the_hand(attempt: Attempt) -> float:
    """The open hand stays where it let go, and hides at least one die as it stops."""
    stage, hand = attempt.stage, attempt.hand
    stage.gather(hand, attempt.due)
    wind_up(attempt, stage.between(0.2, 0.5))
    drop(attempt)
    stage.now = max(stage.now, stage.landed)
    centres, radii = hand.bones(hand.poses(np.array([stage.now]))).balls()
    eye = UP * stage.look.camera.height
    sights = np.array([unit(stage.spot(die) - eye) for die in attempt.due])
    if not (np.linalg.norm(np.cross(centres - eye, sights[:, None]), axis=2) < radii).any():
        raise ClumsyError
    stage.wait(0.2, 0.6)
    stage.leave(hand)
    stage.wait(0.25)
    return _press(attempt)


def cup_poured(attempt: Attempt) -> float:
    throwing.pour_cup(attempt)
    return _press(attempt)


def cup_turned_over(attempt: Attempt) -> float:
    throwing.turn_cup_over(attempt)
    return _press(attempt, 0.7, 1.2)


# In these throws something goes wrong.


def bounced_out(attempt: Attempt) -> float:
    """One die jumps the wall, and whoever is nearest throws it in again."""
    stage, die = attempt.stage, attempt.due[0]
    attempt.needs(len(attempt.due) > 1)
    attempt.mishap = Mishap.ESCAPE
    _play(attempt, hard)
    hand = max(stage.hands[: len(SEATS)], key=lambda hand: float(hand.outward @ stage.spot(die)))
    stage.wait(0.2, 0.5)
    stage.pick(hand, [die])
    throw(Attempt(stage, hand, [die]), drop, shake=0)
    return _press(attempt)


def knocked_over(attempt: Attempt) -> float:
    """A thrown die knocks a lying one onto another face. A kept die is turned back afterwards."""
    stage = attempt.stage
    attempt.needs(attempt.spare)
    before = {die: stage.resting(die) for die in attempt.spare}
    attempt.mishap = Mishap.KNOCK
    _play(attempt, hard if stage.rng.random() < 0.6 else toss)
    pressed = _press(attempt)
    for die, pose in before.items():
        if stage.look.count > 3 and stage.face(die) != stage.shown[die]:
            _set_right(attempt, die, Rotation.from_quat(pose[3:]), pressed + 0.5)
    return pressed


def cocked_on_the_wall(attempt: Attempt) -> float:
    """A die stops leaning on the wall. Once the throw has been judged, it is laid flat."""
    return _cocked(attempt, Mishap.ON_WALL)


def cocked_on_a_die(attempt: Attempt) -> float:
    """A die stops leaning on another. Once the throw has been judged, it is laid flat."""
    attempt.needs(len(attempt.due + attempt.spare) > 1)
    return _cocked(attempt, Mishap.ON_DIE)


def _cocked(attempt: Attempt, mishap: Mishap) -> float:
    stage = attempt.stage
    attempt.mishap = mishap
    _play(attempt)
    pressed = _press(attempt)
    die = next(die for die in attempt.due if not lies_flat(stage.look, stage.resting(die)))
    _set_right(attempt, die, die.levelled(stage.now), pressed + JUDGED_AFTER)
    return pressed


def _set_right(attempt: Attempt, die: Thing, turn: Rotation, time: float) -> None:
    """The thrower lifts a die at this time, and sets it down nearby at the angle `turn`."""
    stage, hand = attempt.stage, attempt.hand
    stage.now = max(stage.now, time)
    near = stage.spot(die) * 0.7
    stage.pinch(hand, die)
    stage.put(hand, die, stage.free_spot(near, margin=0.02), turn)
    stage.leave(hand)
    stage.wait(0.4)


# These habits get in the way between the throw and the press.


def early_press(attempt: Attempt) -> float:
    """OK is pressed while the dice still roll."""
    attempt.needs(attempt.hand.seat != PRESSER)
    _play(attempt)
    return attempt.stage.press(attempt.stage.let_go[-1] + 0.25)


def late_press(attempt: Attempt) -> float:
    """The next player has the dice by the time that OK is pressed."""
    stage = attempt.stage
    attempt.needs(attempt.hand.seat < 3 and stage.look.count == 3)
    neighbour = stage.hands[attempt.hand.seat + 1]
    _play(attempt)
    stage.wait(0.3, 0.7)
    stage.gather(neighbour, stage.dice())
    stage.leave(neighbour, "fist")
    return stage.press(stage.now + stage.between(0.3, 0.9))


def tidied(attempt: Attempt) -> float:
    """The thrower slides the thrown dice towards the middle before OK is pressed."""
    stage = attempt.stage
    _play(attempt)
    stage.wait(0.4, 0.7)
    for die in attempt.due[:2]:
        stage.slide(attempt.hand, die, np.zeros(2))
    stage.leave(attempt.hand)
    return _press(attempt)


def hand_on_the_rim(attempt: Attempt) -> float:
    """Somebody's fingers rest on the wall while OK is pressed."""
    stage, hand = attempt.stage, attempt.opposite
    _play(attempt)
    spot, own = edge(hand, -0.004, stage.look.wall + 0.005), hand.tip("loose", MIDDLE)
    stage.move(hand, hand.posed(spot, own, "loose", 0.1, -0.3, 0.1), arc=0.02)
    pressed = _press(attempt, 0.2, 0.6)
    with stage.meanwhile(pressed + stage.between(1.0, 1.6)):
        stage.leave(hand)
    stage.now = pressed + 0.9
    return pressed


def chips_across(attempt: Attempt) -> float:
    """An arm reaches across the tray just as OK is pressed."""
    stage, hand = attempt.stage, attempt.hand
    attempt.needs(hand.seat != PRESSER)
    _play(attempt)
    stage.wait(0.3, 0.5)
    across = -edge(hand, 0.04, 0) * (1, 0.5, 0) + UP * 0.055
    if hand.seat == 2:
        across[0] -= 0.09  # The post stands straight across from this seat.
    stage.hover(hand, across, "pinch", 0.0, 0.3)
    pressed = stage.press(stage.now)
    stage.wait(0.3, 0.6)
    stage.leave(hand)
    return pressed


def lean_over(attempt: Attempt) -> float:
    """A head comes between the lamp and the tray."""
    stage, lamp = attempt.stage, np.array(attempt.stage.look.lamps[0].at)
    _play(attempt)
    head = min(stage.heads, key=lambda head: float(np.linalg.norm(head.first - lamp)))
    head.to(stage.now - 0.3, 0.8, lamp * 0.39 / lamp[2] + unit(head.first * (1, 1, 0)) * 0.07)
    pressed = _press(attempt, 0.6, 1.1)
    head.to(pressed + stage.between(0.3, 1.2), 0.9, head.first)
    return pressed


def pointing(attempt: Attempt) -> float:
    """A finger goes from die to die, and is still there when OK is pressed."""
    stage, hand = attempt.stage, attempt.opposite
    _play(attempt)
    stage.wait(0.1, 0.3)
    for die in attempt.due[:3]:
        spot = stage.spot(die) + hand.outward * 0.014 + UP * stage.between(0.022, 0.035)
        pose = stage.easiest(hand, spot, hand.tip("point", INDEX), "point", (0.25, 0.2))
        stage.move(hand, pose, arc=0.008)
        stage.wait(0.05, 0.2)
    pressed = stage.press(stage.now - 0.1)
    stage.wait(0.2, 0.5)
    stage.leave(hand)
    return pressed


def two_peoples_hands(attempt: Attempt) -> float:
    """Another hand gestures over the tray's edge while the dice are picked up and thrown."""
    stage, hand, start = attempt.stage, attempt.opposite, attempt.stage.now
    _play(attempt)
    until = stage.now + stage.between(0.2, 1.0)
    with stage.meanwhile(start + 0.5):
        while stage.now < until:
            spot = edge(hand, 0.035, 0.085) + stage.rng.normal(0, 0.012, 3)
            grip = str(stage.rng.choice(["flat", "loose", "point"]))
            stage.hover(hand, spot, grip, -0.15, stage.between(0, 2.4), stage.between(0.4, 0.7))
        stage.leave(hand)
    return _press(attempt, 0.49, 1.0)


def lamp_switched(attempt: Attempt) -> float:
    """A lamp goes on or off between the throw and the press."""
    stage = attempt.stage
    _play(attempt)
    shares = np.array([1, stage.lamps.goal[1] < 0.5, 1])
    stage.lamps.to(stage.now + stage.between(-0.2, 0.4), 0.03, shares)
    return _press(attempt, 0.8, 1.4)


def chip_dropped(attempt: Attempt) -> float:
    """A chip goes into the tray before OK is pressed, and stays there for a turn or two."""
    _play(attempt)
    pay_in(attempt.stage, attempt.hand)
    return _press(attempt, 0.3, 0.8)


def pay_in(stage: FilmStage, hand: ActorHand) -> None:
    """Drops a chip into the middle of the tray, clear of the dice."""
    spare = [chip for chip in stage.all("chip") if chip not in stage.lying]
    if not spare:
        raise ClumsyError
    stage.go_home(hand)
    chip, own, landed = spare[0], hand.tip("pinch", INDEX, THUMB), stage.landed
    stage.smuggle(chip, (hand, own))
    spot = stage.free_spot(np.zeros(2), room=0.024 + chip.prop.half[0], margin=0.035)
    stage.move(hand, hand.posed(spot + UP * 0.025, own, "pinch", 0.15, 0.05, 0.25), arc=0.025)
    stage.grip(hand, "ready", 0.06)
    stage.release([chip], np.zeros(3), 5)
    stage.landed = landed
    stage.wait(0.12)
    stage.leave(hand)
    stage.wait(0.3)


def take_chips(stage: FilmStage, hand: ActorHand) -> None:
    """Clears the tray of chips."""
    if chips := [thing for thing in stage.lying if thing.prop.role == "chip"]:
        stage.pick(hand, chips)
        stage.leave(hand, "fist")
        stage.now = hand.free
        for chip in chips:
            stage.smuggle(chip)
