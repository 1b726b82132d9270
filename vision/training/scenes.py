"""The detector's training pictures: small tiles of rendered or real tables."""

import math
from functools import cache
from pathlib import Path
from random import choice, choices, randint, randrange, sample, uniform

import cv2
import numpy as np

from dicetable_vision.recognition.decode import CELL, LEVELS, UNIT
from dicetable_vision.recognition.preprocess import OUTSIDE, Place, cut
from training import camera, pasting, photos
from training.paint import Array, chance, log_uniform
from training.pasting import Tabletop, pick
from training.photos import Photo
from training.props import Props

SIDE = 128
SMALLEST, LARGEST = 10, 84
"""The boxes that one pass must find, in pixels. Others are neither rewarded nor punished."""
REAL_SHARE = 0.27

_CENTRES = (np.indices((SIDE // CELL,) * 2, np.float32)[::-1] + 0.5) * CELL
_load = cache(photos.load)


def _any_size() -> float:
    return log_uniform(*choices(((11, 40), (40, 90), (90, 220)), (75, 21, 4))[0])


def _spots(count: int, size: float, stretch: float) -> list[tuple[float, float]]:
    """Places for things of one size, many of them touching."""
    spots: list[tuple[float, float]] = []
    huddle, wide = uniform(0, 0.9), stretch**0.5
    for _ in range(count * 2):
        x, y = uniform(0, SIDE), uniform(0, SIDE)
        if spots and chance(huddle):
            (x, y), turn, gap = choice(spots), uniform(0, 2 * math.pi), size * uniform(0.78, 1.1)
            x, y = x + gap * math.cos(turn) * wide, y + gap * math.sin(turn) / wide
        elif size > 50 and not spots:
            x, y = uniform(35, 93), uniform(35, 93)
        if all(math.hypot((x - u) / wide, (y - v) * wide) > size * 0.77 for u, v in spots):
            spots.append((x, y))
    return spots[:count]


def _packed(props: Props, table: Tabletop, size: float) -> list[Place]:
    """Dice pushed flush together, in rows."""
    die, degrees = pick(props.dice), uniform(0, 360)
    outlines, _ = cv2.findContours(
        (die[..., 3] > 127).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    corners = cv2.boxPoints(cv2.minAreaRect(np.vstack(outlines)))
    axes = (corners[1:3] - corners[:2]) * uniform(0.93, 1.02)
    steps = axes @ table.matrix(len(die), 0, 0, size, degrees)[:, :2].T
    cells = [
        (row, column + row * uniform(-0.1, 0.1)) for row in (-1, 0, 1) for column in (-1, 0, 1)
    ]
    spots = np.array(sample(cells, randint(3, 8))) @ steps + np.random.uniform(44, 84, 2)
    return [table.lay(die, x, y, size, degrees).place(die) for x, y in spots]


def rendered_scene(props: Props) -> tuple[Array, list[Place]]:
    table, size = Tabletop.bare(props, SIDE), _any_size()
    twin = randrange(len(props.dice)) if chance(0.25) else None
    if twin is not None and chance(0.6):
        table.match(props.dice[twin])
    if chance(0.07):
        pasting.dust(table.picture)
    for _ in range(choice((0, 0, 1, 1, 2))):
        x, y, large = uniform(0, SIDE), uniform(0, SIDE), min(300, size * uniform(2.5, 8))
        table.lay(pick(props.large_things), x, y, large, uniform(0, 360))
    spots = _spots(randint(1, max(1, min(11, round(260 / size)))), size * 1.05, table.stretch)
    junk_share = choice((0, 0.15, 0.4, 0.8))
    places: list[Place] = []
    if size < 60 and chance(0.08):
        spots, places = [], _packed(props, table, size * 1.2)
    are_junk = [chance(junk_share) for _ in spots]
    for junk, (x, y) in sorted(zip(are_junk, spots, strict=True), key=lambda spot: not spot[0]):
        if junk:
            table.lay(pick(props.small_things), x, y, size * log_uniform(0.6, 2.4), uniform(0, 360))
            continue
        die = pick(props.dice) if twin is None else props.dice[twin]
        places.append(table.lay(die, x, y, size * uniform(1.05, 1.25), uniform(0, 360)).place(die))
    if places and chance(0.05):
        near = choice(places)
        x, y = (centre + math.copysign(size * 0.5, centre - 64) for centre in near[:2])
        pasting.finger(table.picture, x, y, size * uniform(0.3, 0.5))
    picture = camera.photographed(table.picture, min(2, 0.45 + size / 45), any_hue=True)
    return _framed(picture, places)


def _framed(picture: Array, places: list[Place]) -> tuple[Array, list[Place]]:
    """Sometimes ends the picture early, or right around one die as a close-up does."""
    edges = np.array((0.0, 0, SIDE, SIDE))
    if places and places[0].size > 28 and chance(0.25):
        x, y, width, height = places[0]
        edges = (x, y, x, y) + np.array((-width, -height, width, height)) * np.random.uniform(
            0.46, 0.85, 4
        )
    elif chance(0.15):
        edges += np.random.uniform(0, 40, 4) * (1, 1, -1, -1) * np.random.randint(0, 2, 4)
    pasting.frame(picture, *edges)
    left, top, right, bottom = edges
    return picture, [p for p in places if left - 2 < p.x < right + 2 and top - 2 < p.y < bottom + 2]


def real_scene(photo: Photo) -> tuple[Array, list[Place]]:
    picture, boxes = _load(photo.path), photo.boxes.copy()
    anchor = Place(*pick(boxes))
    span = min(SIDE * anchor.size / _any_size(), max(picture.shape) * 1.2)
    x, y = anchor.x + span * uniform(-0.4, 0.4), anchor.y + span * uniform(-0.4, 0.4)
    if chance(0.3):
        x, y = uniform(0, picture.shape[1]), uniform(0, picture.shape[0])
    wide = pasting.any_stretch() ** 0.3
    window = Place(x, y, span * wide, span / wide)
    tile = cut(picture, window, 1, SIDE)
    boxes = (boxes - (x, y, 0, 0)) * SIDE / np.tile(window[2:], 2) + (SIDE / 2, SIDE / 2, 0, 0)
    if chance(0.5):
        tile, boxes = cv2.transpose(tile), boxes[:, (1, 0, 3, 2)]
    for axis in (0, 1):
        if chance(0.5):
            tile, boxes[:, axis] = cv2.flip(tile, 1 - axis), SIDE - boxes[:, axis]
    return camera.photographed(tile, 0.7, any_hue=True), [Place(*box) for box in boxes]


def targets(places: list[Place]) -> Array:
    """Gives each cell's targets: whether it is a centre, the box, and a weight for each."""
    wanted = np.zeros((7, *_CENTRES.shape[1:]), np.float32)
    wanted[1] = 1
    nearest = np.full(_CENTRES.shape[1:], np.inf)
    for place in places:
        if max(abs(place.x - SIDE / 2), abs(place.y - SIDE / 2)) > SIDE / 2 + place.size / 2:
            continue
        way = np.array(place[:2])[:, None, None] - _CENTRES
        distance = np.hypot(*way)
        near = (distance < max(0.36 * place.size, 7.5)) & (distance < nearest)
        core = near & (distance <= max(0.2 * place.size, 4.5, distance.min()))
        nearest = np.minimum(nearest, distance)
        wanted[1, near] = 0
        if SMALLEST <= place.size <= LARGEST and 0 < place.x < SIDE and 0 < place.y < SIDE:
            wanted[0, core], wanted[1, core] = 1, 2 / max(1, core.sum()) ** 0.5
        if SMALLEST * 0.8 <= place.size <= LARGEST * 1.5:
            wanted[2:4, near] = way[:, near] / place.size
            wanted[4:6, near] = np.log(np.array(place[2:])[:, None] / UNIT)
            wanted[6, near] = (0.5 + core[near]) / max(1, near.sum())
    return wanted


class Scenes:
    def __init__(self, props_folder: Path, real: list[Photo]) -> None:
        self._props = Props.load(props_folder)
        self._real, self._weights = real, photos.levelling_weights([p.source for p in real])

    def example(self) -> tuple[Array, Array]:
        if chance(REAL_SHARE):
            picture, places = real_scene(choices(self._real, cum_weights=self._weights)[0])
        else:
            picture, places = rendered_scene(self._props)
        return (picture.astype(np.float32) - OUTSIDE) / LEVELS, targets(places)
