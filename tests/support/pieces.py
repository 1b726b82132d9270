"""Draws dominoes, and the pairs of touching dice that most resemble them, on varied tables."""

import cv2
import numpy as np

SIZE = (320, 280)
_FINE = 2
"""Drawn this many times too large, and shrunk to smooth the edges."""
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = [[], [(0, 0)], _CORNERS[:2], [*_CORNERS[:2], (0, 0)], _CORNERS, [*_CORNERS, (0, 0)]]
_PIPS.append([*_CORNERS, (0, -1), (0, 1)])
_IVORY, _WHITE, _BLACK = (185, 220, 230), (235, 235, 235), (25, 25, 25)
_LOOKS = [(_IVORY, _BLACK), (_WHITE, _BLACK), (_WHITE, (150, 60, 20)), (_BLACK, _WHITE)]
_LOOKS += [((40, 40, 190), _WHITE), ((110, 160, 200), _BLACK)]
"""Body and ink."""
_TABLES = [(70, 120, 30), (60, 100, 150), (215, 215, 215), (45, 45, 45), (140, 80, 50)]


class _Table:
    """Lengths are in sides of a face. `along` runs through both faces, from between them."""

    def __init__(self, rng):
        self.rng = rng
        self.body, self.ink = (np.array(each, np.float32) for each in rng.choice(_LOOKS))
        self.side = rng.uniform(32, 90) * _FINE
        self.rows, self.columns = np.indices((SIZE[1] * _FINE, SIZE[0] * _FINE), np.float32)
        self.pixels = np.full((*self.rows.shape, 3), rng.choice(_TABLES), np.float32)
        self.turn = rng.uniform(0, 2 * np.pi)
        self.lean = [rng.uniform(-0.1, 0.1) for _ in range(2)]
        self.light = [rng.uniform(-0.15, 0.15) for _ in range(2)]
        self.spread, self.pip = rng.uniform(0.23, 0.3), rng.uniform(0.07, 0.11)

    def axes(self, along=0.0, across=0.0, turn=0.0):
        x = (self.columns - self.columns.mean()) / self.side
        y = (self.rows - self.rows.mean()) / self.side
        cos, sin = np.float32(np.cos(self.turn)), np.float32(np.sin(self.turn))
        u, v = x * cos + y * sin - along, y * cos - x * sin - across
        return u + v * turn, v - u * turn

    def paint(self, colour, distance, softness=0.01, opacity=1.0):
        share = np.clip(0.5 - distance / softness, 0, 1) * opacity
        self.pixels = cv2.blendLinear(
            np.full_like(self.pixels, colour), self.pixels, share, 1 - share
        )

    def slabs(self, frames, length, rounding):
        for u, v in frames:
            shadow = _slab(u - self.light[0], v - self.light[1], length, 1, rounding)
            self.paint(0, shadow, 0.2, 0.5)
        for u, v in frames:
            wall = _slab(u - self.lean[0], v - self.lean[1], length, 1, rounding)
            self.paint(self.body * 0.6, wall)
        for u, v in frames:
            top = _slab(u, v, length, 1, rounding)
            self.paint(self.body * 0.7 + 15, top)
            self.paint(self.body, top + rounding / 4, rounding / 2)

    def pips(self, u, v, count):
        for x, y in _PIPS[count]:
            self.paint(self.ink, np.hypot(u - x * self.spread, v - y * self.spread) - self.pip)

    def photo(self):
        lamp = 0.85 + self.rng.uniform(-0.3, 0.3) * (self.columns / self.columns.max() - 0.5)
        small = cv2.resize(self.pixels * lamp[..., None], SIZE, interpolation=cv2.INTER_AREA)
        grain = np.random.default_rng(self.rng.randrange(1000)).normal(0, 3, small.shape)
        return cv2.convertScaleAbs(
            cv2.GaussianBlur(small, (0, 0), self.rng.uniform(0.4, 1)) + grain
        )


def _slab(u, v, length, width, rounding):
    """The distance from a rounded rectangle, negative inside."""
    x, y = np.abs(u) - length / 2 + rounding, np.abs(v) - width / 2 + rounding
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    return outside + np.minimum(np.maximum(x, y), 0) - rounding


def domino(rng):
    """A tile with a painted bar or a groove, perhaps with a pin, and perhaps beside another."""
    table = _Table(rng)
    frames = [table.axes(), table.axes(rng.choice([0, 0.5, 1]), rng.uniform(1.02, 1.3))]
    frames = frames[: rng.choice([1, 1, 2])]
    table.slabs(frames, 2, rng.uniform(0.05, 0.16))
    bar, reach, pin = rng.uniform(0.025, 0.08), rng.choice([0.7, 0.8, 0.88, 1]), rng.random() < 0.3
    paint = rng.choice([1, 1, 0.6])
    for u, v in frames:
        table.pips(u + 0.5, v, rng.randint(1, 6))
        table.pips(u - 0.5, v, rng.randint(0, 6))
        table.paint(table.ink, _slab(u, v, bar, reach, 0.01), opacity=paint)
        if pin:
            table.paint((60, 150, 190), np.hypot(u, v) - 0.06)
    return table.photo()


def touching_dice(rng):
    """Two dice pushed together, as players line up those that they keep."""
    table = _Table(rng)
    other = table.axes(rng.uniform(0.5, 0.58), rng.gauss(0, 0.05), rng.gauss(0, 0.03))
    frames = [table.axes(-0.5), other]
    table.slabs(frames, 1, rng.uniform(0.08, 0.25))
    for u, v in frames:
        table.pips(u, v, rng.randint(1, 6))
    return table.photo()
