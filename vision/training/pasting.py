"""Lays sprites on a table, with their shadows."""

import math
from dataclasses import dataclass, field
from random import choice, randint, randrange, uniform

import cv2
import numpy as np

from dicetable_vision.recognition.preprocess import OUTSIDE, Place
from training import paint
from training.paint import Array, chance, log_uniform
from training.props import Props


def pick(pile: Array) -> Array:
    one: Array = pile[randrange(len(pile))]
    return one


def any_stretch() -> float:
    """Picks a stretch, since some cameras squeeze a wide sensor into a narrow frame."""
    return log_uniform(0.68, 1.47) if chance(0.2) else 1.0


@dataclass
class Tabletop:
    picture: Array
    stretch: float = field(default_factory=any_stretch)
    shadow_turn: float = field(default_factory=lambda: uniform(0, 2 * math.pi))
    shadow_length: float = field(default_factory=lambda: log_uniform(0.02, 0.35))
    shadow_depth: float = field(default_factory=lambda: max(uniform(-0.1, 0.8), 0))

    @classmethod
    def bare(cls, props: Props, side: int) -> "Tabletop":
        surface = pick(props.tables)
        span = round(log_uniform(side * 0.5, min(len(surface), side * 2.5)))
        top, left = randint(0, len(surface) - span), randint(0, len(surface) - span)
        piece = cv2.resize(surface[top : top + span, left : left + span], (side, side))
        return cls(np.ascontiguousarray(np.rot90(piece, randint(0, 3))))

    def match(self, sprite: Array) -> None:
        """Makes the table nearly the colour of a die, so that only its marks stand out."""
        body = np.median(sprite[20:60:4, 20:60:4, :3].reshape(-1, 3), 0)
        tint = body * uniform(0.8, 1.05) + np.random.standard_normal(3) * 8
        plain = np.tile(np.clip(tint, 0, 255).astype(np.uint8), (*self.picture.shape[:2], 1))
        self.picture = cv2.addWeighted(self.picture, 0.06, plain, 0.94, 0)
        self.shadow_depth *= 0.6

    def lay(self, sprite: Array, x: float, y: float, size: float, degrees: float) -> "Laid":
        """Puts down a square sprite, scaled to `size` pixels."""
        source = len(sprite)
        if size < source * 0.62:
            sprite = cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        if size < source * 0.3:
            sprite = cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        side, reach = len(self.picture), size * 0.95
        left, top = max(0, int(x - reach)), max(0, int(y - reach))
        window = self.picture[top : max(0, int(y + reach)), left : max(0, int(x + reach))]
        if window.size:
            matrix = self.matrix(len(sprite), x - left, y - top, size, degrees)
            self._blend(
                window, cv2.warpAffine(sprite, matrix, window.shape[1::-1]), min(size, side)
            )
        return Laid(self.matrix(source, x, y, size, degrees))

    def matrix(self, source: int, x: float, y: float, size: float, degrees: float) -> Array:
        matrix = cv2.getRotationMatrix2D((0, 0), degrees, size / source)
        matrix *= np.array([[self.stretch**0.5], [self.stretch**-0.5]])
        matrix[:, 2] = (x - 0.5, y - 0.5) - matrix[:, :2].sum(1) * (source - 1) / 2
        return matrix

    def _blend(self, window: Array, layer: Array, size: float) -> None:
        alpha = cv2.extractChannel(layer, 3)
        shadow, soft = np.zeros_like(alpha), 1 + 2 * round(size * log_uniform(0.015, 0.1))
        for turn in (0, 2.5)[: choice((1, 1, 2))]:
            length, turn = self.shadow_length * size * 0.7, turn + self.shadow_turn
            shift = np.array([[1, 0, length * math.cos(turn)], [0, 1, length * math.sin(turn)]])
            cast = cv2.warpAffine(alpha, shift, alpha.shape[::-1], flags=cv2.INTER_NEAREST)
            shadow = cv2.addWeighted(shadow, 0.5, cast, self.shadow_depth, 0)
        lit = cv2.bitwise_not(cv2.blur(shadow, (soft, soft)))
        kept = cv2.multiply(lit, cv2.bitwise_not(alpha), scale=1 / 255)
        under = cv2.multiply(window, cv2.merge([kept] * 3), scale=1 / 255)
        window[:] = cv2.add(under, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))


@dataclass(frozen=True)
class Laid:
    matrix: Array

    def points(self, in_sprite: Array) -> Array:
        on_table: Array = in_sprite @ self.matrix[:, :2].T + self.matrix[:, 2] + 0.5
        return on_table

    def place(self, sprite: Array) -> Place:
        outlines, _ = cv2.findContours(
            (sprite[..., 3] > 127).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        points = self.points(np.vstack(outlines)[:, 0] if outlines else np.eye(2) * len(sprite))
        low, high = points.min(0), points.max(0)
        return Place(*(low + high) / 2, *(high - low + 0.5))


def frame(picture: Array, left: float, top: float, right: float, bottom: float) -> None:
    """Greys out what would lie beyond the edges of a photograph."""
    picture[:, : max(0, round(left))] = picture[:, max(0, round(right)) :] = OUTSIDE
    picture[: max(0, round(top))] = picture[max(0, round(bottom)) :] = OUTSIDE


def dust(picture: Array) -> None:
    """Adds crumbs and scratches, often on a dark table, where they stand out as pips would."""
    if chance(0.6):
        picture[:] = cv2.convertScaleAbs(picture, alpha=uniform(0.1, 0.4))
    specks = np.zeros(picture.shape[:2], np.float32)
    for _ in range(randint(1, 14)):
        start = np.random.randint(0, len(picture), 2)
        end = start + np.random.randint(-1, 2, 2) * choice((1, 2, randint(2, 20)))
        cv2.line(specks, start.tolist(), end.tolist(), (uniform(0.1, 0.9),), randint(1, 5))
    colour = choice((paint.white, paint.white, paint.black))() * 255
    picture[:] = paint.mix(picture.astype(np.float32), colour, paint.blur(specks, uniform(0.6, 2)))


def finger(picture: Array, x: float, y: float, radius: float) -> None:
    """A finger that reaches in from outside to x and y."""
    skin = paint.hsv(uniform(0.01, 0.09), uniform(0.2, 0.6), uniform(0.3, 0.98))
    mask = np.zeros(picture.shape[:2], np.float32)
    away = np.array((x, y)) * 9 - np.array(picture.shape[:2]) * 4
    cv2.line(mask, (round(x), round(y)), (round(away[0]), round(away[1])), (1,), round(2 * radius))
    picture[:] = paint.mix(picture.astype(np.float32), skin * 255, paint.blur(mask, 1))
