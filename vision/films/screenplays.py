"""Defines every film by name."""

from dataclasses import replace
from random import Random
from typing import Literal

from films import habits as h
from films.evening import Screenplay
from films.look import WEBCAM, Actor, Lamp, Look, Optics, kit_lamp
from films.variety import random_look

LIVING_ROOM = Look(
    people=(
        Actor("fair", 0.88, sleeve=(0.35, 0.05, 0.07), cuff=0.05, ring=True),
        Actor("olive", 1.0, watch=True, pace=0.9),
        Actor("pale", 0.8, left_handed=True, pace=0.85),
        Actor("dark", 0.97, sleeve=(0.5, 0.5, 0.47), cuff=0.03),
        Actor(
            "fair", 0.9, sleeve=(0.03, 0.05, 0.13), cuff=0.08, polish=(0.45, 0.02, 0.04), pace=1.15
        ),
    ),
    lamps=(
        Lamp((0.35, -0.45, 1.15), (0.35, 0.35), (1.0, 0.72, 0.42)),
        Lamp((-1.1, -0.3, 0.75), (0.3, 0.3), (0.8, 0.5, 0.24)),
        kit_lamp((0.6, 0.55, 0.45)),
    ),
    room=(0.3, 0.22, 0.14),
    dice="lcr",
    mark=0.36,
)
KITCHEN = Look(
    people=(
        Actor("brown", 0.98, watch=True),
        Actor("pale", 0.87, sleeve=(0.08, 0.2, 0.1), cuff=0.02, ring=True, pace=1.1),
        Actor("fair", 1.02, pace=0.9),
        Actor("olive", 0.78, pace=0.85),
        Actor("fair", 0.9, left_handed=True, sleeve=(0.05, 0.12, 0.3), cuff=0.06),
    ),
    lamps=(
        Lamp((-0.25, -0.35, 1.4), (0.7, 0.12), (0.95, 1.0, 0.95)),
        Lamp((0.55, -0.2, 0.9), (0.1, 0.1), (0.55, 0.42, 0.27)),
        Lamp((-1.5, 0.5, 0.7), (1.0, 0.8), (0.4, 0.52, 0.75)),
    ),
    room=(0.28, 0.29, 0.3),
    camera=replace(WEBCAM, exposure=1 / 100, noise=0.011),
    felt=(0.04, 0.11, 0.33),
    rim=(0.55, 0.55, 0.53),
    table=(0.45, 0.04, 0.04),
    cloth=0.04,
    bodies=((0.82, 0.82, 0.8),),
)
PUB = Look(
    people=(
        Actor("fair", 1.03, sleeve=(0.02, 0.02, 0.025), cuff=0.03, ring=True),
        Actor("dark", 1.0, watch=True, pace=0.9),
        Actor("pale", 0.88, sleeve=(0.3, 0.2, 0.04), cuff=0.06),
        Actor("olive", 0.97, left_handed=True, pace=1.1),
        Actor("brown", 0.9, sleeve=(0.15, 0.03, 0.03), cuff=0.1),
    ),
    lamps=(
        Lamp((0.2, -0.28, 0.85), (0.12, 0.12), (0.5, 0.32, 0.14)),
        Lamp((-1.2, -0.8, 0.9), (0.5, 0.3), (0.12, 0.17, 0.3)),
        kit_lamp((0.3, 0.26, 0.2)),
    ),
    room=(0.07, 0.045, 0.028),
    camera=Optics(tilt=(-1.6, 1.0, -1.4), noise=0.028, softness=0.7),
    count=5,
    felt=(0.24, 0.04, 0.045),
    rim=(0.16, 0.08, 0.035),
    table=(0.1, 0.045, 0.02),
    bodies=((0.78, 0.72, 0.56),),
    rounding=0.0028,
    chip=0.0195,
)
LCR_HABITS = (
    h.set_aside,
    h.put_back,
    h.set_aside_and_think,
    h.cup_poured,
    h.pass_along,
    h.early_press,
    h.bounced_out,
    h.lean_over,
    h.pointing,
    h.one_at_a_time,
    h.chip_dropped,
    h.late_press,
    h.shaken_above,
    h.lamp_switched,
    h.chips_across,
    h.cup_turned_over,
    h.two_peoples_hands,
    h.hand_on_the_rim,
    h.lifted_out,
)
POKER_HABITS = (
    h.cup_poured,
    h.set_aside,
    h.cup_turned_over,
    h.lifted_out,
    h.cup_poured,
    h.pointing,
    h.bounced_out,
    h.cup_turned_over,
    h.set_aside_and_think,
    h.lean_over,
    h.cup_poured,
    h.early_press,
    h.pass_along,
    h.shaken_above,
    h.cup_poured,
    h.two_peoples_hands,
    h.cup_turned_over,
    h.chips_across,
    h.hand_on_the_rim,
)

TUNING = {
    "living-room": Screenplay(LIVING_ROOM, "lcr", LCR_HABITS, seed=1, throws=38),
    "kitchen": Screenplay(
        KITCHEN, "lcr", LCR_HABITS[:3] + LCR_HABITS[:2:-1], seed=2, throws=38, pot_from=29
    ),
    "pub": Screenplay(PUB, "poker", POKER_HABITS, seed=3, throws=39),
    "cellar": Screenplay(
        random_look(11, dice="lcr", dim=True),
        "lcr",
        (
            h.knocked_over,
            h.stops_under_the_hand,
            h.cup_turned_over,
            h.fiddled,
            h.late_press,
            h.tidied,
            h.put_back,
            h.cup_poured,
            h.lamp_switched,
            h.early_press,
            h.one_at_a_time,
        ),
        seed=11,
        plain_every=3,
        once=(h.cocked_on_the_wall, h.cocked_on_a_die),
        tempo=0.75,
    ),
    "club": Screenplay(
        random_look(12, count=5, dim=False),
        "poker",
        (
            h.lifted_out_together,
            h.knocked_over,
            h.one_lifted_out,
            h.stops_under_the_hand,
            h.lifted_out,
            h.cup_turned_over,
            h.tidied,
            h.cup_poured,
        ),
        seed=12,
        plain_every=4,
        once=(h.cocked_on_a_die, h.cocked_on_the_wall),
        tempo=1.2,
        whims=0.4,
        stands=0.25,
    ),
}
"""The watcher may be tuned on these films."""

EITHER_GAME = (
    h.set_aside,
    h.set_aside_and_think,
    h.lifted_out,
    h.pass_along,
    h.handed_over,
    h.shaken_above,
    h.stops_under_the_hand,
    h.cup_poured,
    h.cup_turned_over,
    h.bounced_out,
    h.knocked_over,
    h.early_press,
    h.tidied,
    h.hand_on_the_rim,
    h.chips_across,
    h.lean_over,
    h.pointing,
    h.two_peoples_hands,
    h.lamp_switched,
)
HABITS_OF = {
    "lcr": (*EITHER_GAME, h.put_back, h.fiddled, h.one_at_a_time, h.late_press, h.chip_dropped),
    "poker": (*EITHER_GAME, h.one_lifted_out, h.lifted_out_together),
}


def random_screenplay(seed: int) -> Screenplay:
    """Returns an evening of any habits in any room. Every third seed gives Poker Dice."""
    chance = Random(seed)
    game: Literal["lcr", "poker"] = "lcr" if seed % 3 else "poker"
    return Screenplay(
        random_look(seed, count=3 if game == "lcr" else 5),
        game,
        tuple(chance.sample(HABITS_OF[game], len(HABITS_OF[game]))),
        seed,
        once=chance.choice([(), (), (h.cocked_on_the_wall,), (h.cocked_on_a_die,)]),
        tempo=chance.uniform(0.75, 1.3),
        pot_from=chance.choice([None, None, None, 16]),
        whims=0.3,
    )


PRACTICE = {f"practice-{n}": random_screenplay(300 + n) for n in range(1, 61)}
"""The watcher may be tuned on these too."""
HELD_OUT = {f"held-{n}": random_screenplay(940_000 + n) for n in range(1, 7)}
"""These films only measure. Nothing may be tuned or trained on their seeds or looks."""


def _clip(look: Look, seed: int, *habits: h.Habit) -> Screenplay:
    """Returns a small film that has one throw with each of these habits."""
    return Screenplay(
        replace(look, camera=look.camera.resized(640)),
        "lcr" if look.count == 3 else "poker",
        habits,
        seed,
        throws=len(habits),
        plain_every=None,
        aiming=(1.5, 5.5),
        bit_rate=200_000,
    )


CLIPS = {
    "cup-and-hand": _clip(
        LIVING_ROOM, 21, h.cup_turned_over, h.stops_under_the_hand, h.plain_low_roll
    ),
    "late-and-cocked": _clip(
        replace(KITCHEN, camera=Optics()), 22, h.late_press, h.plain_toss, h.cocked_on_a_die
    ),
    "kept-dice": _clip(
        replace(PUB, camera=Optics()),
        23,
        h.plain_toss,
        h.one_lifted_out,
        h.lifted_out,
        h.plain_drop,
    ),
}
"""These films are kept in tests/fixtures/films."""

SCREENPLAYS = TUNING | PRACTICE | HELD_OUT | CLIPS
