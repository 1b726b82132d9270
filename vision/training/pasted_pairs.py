"""Pairs of frames made by pasting, whose real hands and tables are unlike the tracer's."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from random import choice, choices, randint, uniform

import cv2
import numpy as np

from dicetable_vision.recognition.preprocess import Place, cut
from dicetable_vision.watcher.segmenter import Part
from training import clutter, paint, photos
from training.cubes import sprite
from training.paint import Array, chance, log_uniform
from training.pasting import Tabletop, pick
from training.props import Props

SIDE = 144
ARM_SIDE = 384
"""The side of an arm's sprite. Its hand is a third as long, with the fingertips in the middle."""


@dataclass(frozen=True)
class Pasted:
    """One sprite as it is in the later frame, and how far it has come since the earlier one."""

    picture: Array
    part: Part
    at: Array
    size: float
    degrees: float
    travel: Array
    spin: float = 0.0


class PastedPairs:
    def __init__(self, folder: Path, props: Props) -> None:
        self._props = props
        self._photos = [p for p in photos.dice_photos(folder) if p.source in photos.BOX_SCALES]
        self._weights = photos.levelling_weights([photo.source for photo in self._photos])
        real = photos.hands(folder)
        drawn = [np.rot90(clutter.hand())[:, :110] for _ in range(60)]
        self._arms = [_arm(choice(choice((real, real, drawn)))) for _ in range(400)]
        self._furniture = [choice((clutter.tray, clutter.card))() for _ in range(100)]

    def pair(self) -> Array:
        """Returns the earlier frame, the later one and its parts, as seven channels."""
        die = log_uniform(9, 20)
        table, parts = self._photographed_table(die) if chance(0.3) else self._drawn_table(die)
        movers = [self._rolling_die(die) for _ in range(choice((0, 0, 1, 2, 4)))]
        for _ in range(choice((0, 1, 1, 1, 2))):
            movers += self._hand(die)
        smear = choice((0, 0.3, 0.6))
        earlier, later = (_shot(table, movers, time, smear) for time in (-1, 0))
        for mover in movers:
            _label(parts, table, mover)
        return np.dstack((earlier, later, parts))

    def _photographed_table(self, die: float) -> tuple[Tabletop, Array]:
        photo = choices(self._photos, cum_weights=self._weights)[0]
        picture, anchor = photos.load(photo.path), Place(*pick(photo.boxes))
        span = min(SIDE * anchor.size / die, max(picture.shape) * 1.3)
        x, y = anchor.x + span * uniform(-0.3, 0.3), anchor.y + span * uniform(-0.3, 0.3)
        parts = np.zeros((SIDE, SIDE), np.uint8)
        for box in (photo.boxes - (x, y, 0, 0)) * SIDE / span + (SIDE / 2, SIDE / 2, 0, 0):
            cv2.ellipse(parts, (box[:2].tolist(), box[2:].tolist(), 0), (Part.LYING,), -1)
        return Tabletop(cut(picture, Place(x, y, span, span), 1, SIDE), stretch=1), parts

    def _drawn_table(self, die: float) -> tuple[Tabletop, Array]:
        table, parts = Tabletop.bare(self._props, SIDE), np.zeros((SIDE, SIDE), np.uint8)
        table.stretch = 1
        if chance(0.5):
            plain = np.full_like(table.picture, paint.any_colour() * 255)
            table.picture = cv2.addWeighted(table.picture, 0.1, plain, 0.9, 0)
        if chance(0.35):
            _lay_bare_wood(table.picture)
        if chance(0.4):
            table.lay(choice(self._furniture), *_spot(), uniform(80, 260), uniform(0, 360))
        for _ in range(choice((0, 0, 2, 6))):
            table.lay(
                pick(self._props.small_things), *_spot(), die * uniform(1, 3), uniform(0, 360)
            )
        at = np.array(_spot())
        for _ in range(randint(0, 6)):
            at = at + _heading(uniform(0, 360)) * die if chance(0.4) else np.array(_spot())
            lying = replace(self._rolling_die(die), at=at, part=Part.LYING)
            table.lay(lying.picture, at[0], at[1], lying.size, lying.degrees)
            _label(parts, table, lying)
        return table, parts

    def _rolling_die(self, die: float) -> Pasted:
        travel = _heading(uniform(0, 360)) * die * log_uniform(0.12, 3)
        picture, size = pick(self._props.dice), die * uniform(1.1, 1.4)
        return Pasted(
            picture, Part.ROLLING, np.array(_spot()), size, uniform(0, 360), travel, uniform(10, 80)
        )

    def _hand(self, die: float) -> list[Pasted]:
        """Returns an arm, over a cup or a die that it moves along with it."""
        travel = _heading(uniform(0, 360)) * die * log_uniform(0.05, 3) * chance(0.8)
        at, degrees = np.random.uniform(-10, SIDE + 10, 2), uniform(0, 360)
        arm = Pasted(choice(self._arms), Part.HAND, at, die * uniform(18, 36), degrees, travel)
        if chance(0.12):
            return [replace(arm, picture=_cup(), part=Part.CUP, size=die * uniform(3.5, 7)), arm]
        if chance(0.2) and travel.any():
            held = replace(arm, picture=pick(self._props.dice), size=die * 1.2)
            return [held, arm]
        return [arm]


def _spot() -> tuple[float, float]:
    x, y = np.random.uniform(0, SIDE, 2)
    return x, y


def _heading(degrees: float) -> Array:
    return np.array((math.cos(math.radians(degrees)), math.sin(math.radians(degrees))))


def _lay_bare_wood(picture: Array) -> None:
    """Ends the mat along a straight edge. Pale wood, tiles and card have the colours of skin."""
    colour = paint.hsv(uniform(0.01, 0.11), uniform(0.15, 0.6), uniform(0.35, 1))
    shade = 1 + paint.noise(SIDE, randint(2, 4)) * uniform(0, 0.15)
    shade += paint.noise(SIDE, randint(20, 90)) * uniform(0, 0.04)
    way = _heading(90 * randint(0, 3) + uniform(-45, 45) * chance(0.5))
    beyond = (np.indices((SIDE, SIDE)).T - SIDE / 2) @ way > uniform(-0.4, 0.4) * SIDE
    picture[beyond] = paint.to_bytes(colour * shade[..., None])[beyond]


def _arm(hand: Array) -> Array:
    """Gives a hand that points left a forearm, another skin, and perhaps a sleeve."""
    hand = hand[:, np.flatnonzero((hand[..., 3] > 127).sum(0) > 2)[0] :][:: choice((1, -1))]
    length = ARM_SIDE // 2
    arm = np.pad(hand, ((0, 0), (0, length - hand.shape[1]), (0, 0)), "edge").astype(np.float32)
    tint = paint.any_colour() * 1.4 if chance(0.15) else np.random.uniform(0.85, 1.15, 3)
    arm[..., :3] *= (
        tint * log_uniform(0.3, 1.3) * (1 + 0.08 * paint.noise(length, 14))[:128, :, None]
    )
    if chance(0.5):
        cuff, rows = randint(110, 160), np.flatnonzero(arm[:, -1, 3] > 127)
        sleeve = arm[max(rows[0] - 5, 0) : rows[-1] + 5, cuff:]
        folds = 1 + uniform(0, 0.2) * np.sin(np.arange(length - cuff) / uniform(1, 5))[:, None]
        sleeve[..., :3], sleeve[..., 3] = paint.any_colour() * 255 * folds, 255
    tip = round(np.flatnonzero(hand[:, 0, 3] > 127).mean())
    margins = ((length - tip, length - 128 + tip), (length, 0), (0, 0))
    return np.pad(arm.clip(0, 255).astype(np.uint8), margins)


def _cup() -> Array:
    """Returns a cup as it looks upside down."""
    outline, base = np.zeros((2, 128, 128), np.uint8)
    paint.disc(outline, 0.5, 0.5, 0.95)
    paint.disc(base, uniform(0.45, 0.55), uniform(0.45, 0.55), uniform(0.6, 0.9))
    colour = choice((paint.black, paint.timber, paint.red, paint.any_colour))()
    shade = 1 + paint.noise(128, 3) * 0.1 + base / 255 * uniform(-0.4, 0.5)
    return sprite((colour * shade[..., None]).astype(np.float32), outline / np.float32(255))


def _shot(table: Tabletop, movers: list[Pasted], time: float, smear: float) -> Array:
    """Returns the frame at `time`, in frames, whose exposure lasts `smear` of one."""
    exposures = []
    for moment in np.linspace(time - smear / 2, time + smear / 2, 4 if smear else 1):
        now = replace(table, picture=table.picture.copy())
        for each in movers:
            x, y = each.at + each.travel * moment
            now.lay(each.picture, x, y, each.size, each.degrees + each.spin * moment)
        exposures.append(now.picture)
    frame: Array = np.mean(exposures, axis=0).astype(np.uint8)
    return frame


def _label(parts: Array, table: Tabletop, thing: Pasted) -> None:
    matrix = table.matrix(len(thing.picture), thing.at[0], thing.at[1], thing.size, thing.degrees)
    parts[cv2.warpAffine(thing.picture[..., 3], matrix, (SIDE, SIDE)) > 127] = thing.part
