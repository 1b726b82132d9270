"""Makes rooms at random, so that nothing is tuned or trained on a few looks alone."""

import colorsys
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from films.look import SKINS, WEBCAM, Actor, Lamp, Look, Optics, Triple, kit_lamp

T = TypeVar("T")

WHITE: Triple = (0.8, 0.79, 0.75)
BLACK: Triple = (0.012, 0.012, 0.012)
FELTS: list[Triple] = [
    (0.045, 0.17, 0.085),
    (0.02, 0.09, 0.04),
    (0.04, 0.11, 0.33),
    (0.02, 0.035, 0.11),
    (0.24, 0.04, 0.045),
    (0.11, 0.015, 0.03),
    (0.03, 0.03, 0.033),
    (0.17, 0.17, 0.18),
    (0.33, 0.21, 0.11),
    (0.1, 0.035, 0.17),
]
WOODS: list[Triple] = [(0.3, 0.15, 0.06), (0.1, 0.045, 0.02), (0.52, 0.36, 0.19), (0.2, 0.06, 0.03)]
PLASTICS: list[Triple] = [
    (0.04, 0.045, 0.05),
    (0.02, 0.02, 0.02),
    (0.6, 0.6, 0.58),
    (0.2, 0.2, 0.2),
]
LIGHT_DICE: list[Triple] = [WHITE, WHITE, WHITE, (0.78, 0.72, 0.56), (0.8, 0.6, 0.06)]
DARK_DICE: list[Triple] = [
    (0.5, 0.02, 0.02),
    (0.02, 0.08, 0.45),
    (0.02, 0.25, 0.07),
    (0.02, 0.02, 0.022),
    (0.2, 0.03, 0.3),
]
DARK_INKS: list[Triple] = [BLACK, BLACK, BLACK, BLACK, (0.01, 0.02, 0.15), (0.25, 0.01, 0.01)]
GLOVES: list[Triple] = [(0.02, 0.02, 0.02), (0.7, 0.7, 0.68), (0.08, 0.25, 0.6), (0.4, 0.04, 0.04)]


def random_look(
    seed: int, *, dice: str | None = None, count: int | None = None, dim: bool | None = None
) -> Look:
    """Returns the same room for the same seed. Whatever is given as None is left to chance.

    In a dim room the camera gives 15 frames a second, which are dark, blurred and noisy.
    """
    draw = _Draw(seed)
    chance_dice, chance_count, chance_dim = draw.odds(0.4), draw.odds(0.5), draw.odds(0.15)
    dice = dice or ("lcr" if chance_dice and count in (None, 3) else "pips")
    tray = (draw.between(0.088, 0.113), draw.between(0.07, 0.087))
    die = draw.one_of([0.007, 0.0075, 0.008, 0.008, 0.008, 0.009])
    bodies, ink = _dice_colours(draw)
    camera, cloth = _camera(draw, tray), draw.odds(0.3)
    lamps, room = _light(draw)
    return Look(
        people=tuple(_actor(draw) for _ in range(5)),
        lamps=lamps,
        room=room,
        camera=_dimmed(draw, camera) if (chance_dim if dim is None else dim) else camera,
        dice=dice,
        count=count or (5 if chance_count and dice == "pips" else 3),
        die=die,
        bodies=bodies,
        ink=ink,
        rounding=die * draw.between(0.12, 0.38),
        mark=draw.between(0.28, 0.4) if dice == "lcr" else draw.between(0.16, 0.21),
        tray=tray,
        wall=draw.between(0.02, 0.03),
        felt=draw.near(draw.one_of(FELTS)) if draw.odds(0.85) else draw.colour(0.05, 0.4),
        rim=draw.near(draw.one_of([*PLASTICS, *WOODS, draw.colour(0.1, 0.5)])),
        table=draw.colour(0.1, 0.6) if cloth else draw.near(draw.one_of([*WOODS, *PLASTICS[1:3]])),
        cloth=draw.between(0.015, 0.09) if cloth else 0.0,
        chip=draw.one_of([0.0095, 0.011, 0.0125, 0.0195]),
        chips=(draw.colour(0.3, 0.7), draw.colour(0.05, 0.6), draw.near(WHITE)),
        cup=draw.near(draw.one_of([(0.07, 0.03, 0.015), *PLASTICS, draw.colour(0.1, 0.7)])),
    )


class _Draw:
    """Draws plain numbers, choices and colours from one seed."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def between(self, least: float, most: float) -> float:
        return float(self.rng.uniform(least, most))

    def odds(self, share: float) -> bool:
        return self.between(0, 1) < share

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[int(self.rng.integers(len(choices)))]

    def colour(self, darkest: float, brightest: float) -> Triple:
        hue, saturation = self.between(0, 1), self.between(0.1, 0.95)
        return colorsys.hsv_to_rgb(hue, saturation, self.between(darkest, brightest))

    def near(self, colour: Triple) -> Triple:
        factors = self.between(0.8, 1.2) * self.rng.uniform(0.88, 1.12, 3)
        red, green, blue = np.minimum(factors * colour, 0.85).tolist()
        return red, green, blue

    def light(self, warmth: float, weakest: float, strongest: float) -> Triple:
        """Returns light that is daylight at a warmth of 0, and a dim bulb's at 1."""
        strength = self.between(weakest, strongest)
        warmth += self.between(-0.2, 0.2)
        return strength * 1.3**warmth, strength * 0.9**warmth, strength * 0.45**warmth


def _dice_colours(draw: _Draw) -> tuple[tuple[Triple, ...], Triple]:
    """Returns the colours of the dice, and an ink that stands out from them all."""
    if draw.odds(0.65):
        return (draw.one_of(LIGHT_DICE),), draw.one_of(DARK_INKS)
    colours = 5 if draw.odds(0.25) else 1
    return tuple(draw.near(draw.one_of(DARK_DICE)) for _ in range(colours)), WHITE


def _actor(draw: _Draw) -> Actor:
    return Actor(
        skin=draw.one_of(list(SKINS)),
        size=draw.between(0.78, 1.05),
        left_handed=draw.odds(0.15),
        sleeve=draw.colour(0.02, 0.6),
        cuff=draw.between(0.01, 0.1) if draw.odds(0.6) else 0.25,
        ring=draw.odds(0.25),
        watch=draw.odds(0.25),
        polish=draw.colour(0.1, 0.7) if draw.odds(0.15) else None,
        glove=draw.near(draw.one_of(GLOVES)) if draw.odds(0.08) else None,
        pace=draw.between(0.8, 1.25),
    )


def _light(draw: _Draw) -> tuple[tuple[Lamp, Lamp, Lamp], Triple]:
    """Returns the three lamps, and the light from all around."""
    warmth = draw.between(-0.2, 1.1)

    def lamp(distance: float, height: float, colour: Triple) -> Lamp:
        # No lamp hangs behind the post, whose shadow people would not put up with.
        angle = draw.between(-np.pi - 0.5, 0.5)
        at = (distance * float(np.cos(angle)), distance * float(np.sin(angle)), height)
        return Lamp(at, (draw.between(0.08, 0.7), draw.between(0.08, 0.5)), colour)

    above = lamp(draw.between(0.3, 0.7), draw.between(0.85, 1.5), draw.light(warmth, 0.5, 1.0))
    aside = lamp(draw.between(0.6, 1.4), draw.between(0.7, 1.1), draw.light(warmth, 0.15, 0.6))
    window = lamp(1.5, 0.7, draw.light(-0.3, 0.15, 0.6))
    third = kit_lamp(draw.light(0.2, 0.25, 0.6)) if draw.odds(0.6) else window
    return (above, aside, third), draw.light(warmth, 0.08, 0.32)


def _camera(draw: _Draw, tray: tuple[float, float]) -> Optics:
    """Returns a camera whose lens takes in the whole tray and a little of the table."""
    model = WEBCAM if draw.odds(0.4) else Optics()
    height = model.height * draw.between(0.95, 1.15)
    reach = max(tray[0] / model.size[0], tray[1] / model.size[1]) * draw.between(1.24, 1.36)
    return replace(
        model,
        height=height,
        focal=height / (2 * reach),
        tilt=(draw.between(-2, 2), draw.between(-2, 2), draw.between(-3, 3)),
        barrel=draw.between(0, 0.07),
        softness=draw.between(0.5, 0.95),
        vignette=draw.between(0.08, 0.32),
        sharpen=draw.between(0.4, 1.5),
        saturation=draw.between(0.8, 1.2),
        exposure=1 / draw.one_of([30, 30, 50, 60, 100]),
        noise=draw.between(0.008, 0.022),
        target=draw.between(0.12, 0.2),
        lag=draw.between(0.2, 0.7),
        grey_world=draw.between(0.15, 0.5),
    )


def _dimmed(draw: _Draw, camera: Optics) -> Optics:
    noise, target = draw.between(0.024, 0.034), draw.between(0.045, 0.07)
    return replace(camera, fps=15, exposure=1 / 16, noise=noise, target=target, saturation=0.85)
