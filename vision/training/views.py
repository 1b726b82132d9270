"""The classifier's training pictures: one die, or one thing that is not a die, close up."""

import math
from pathlib import Path
from random import choice, choices, randint, randrange, uniform

import cv2
import numpy as np

from dicetable_vision.recognition.classifier import CROP_SPAN
from dicetable_vision.recognition.preprocess import (
    VIEW_SIDE,
    VIEW_SPAN,
    Place,
    cut,
    standardised,
    turned,
)
from training import camera, paint, pasting, photos
from training.crops import Crop
from training.paint import Array, chance, log_uniform
from training.pasting import Tabletop, pick
from training.props import CLASSES, Props

SIDE = 88
COCKED_LEANS = (0.56, 0.76)
"""The leans at which a die is certainly flat and certainly cocked: a side's size beside the
top's."""
UPRIGHT_COCKED_LEANS = (0.75, 0.95)
"""Those leans where the sides show below the top, as they do to a camera held by hand."""
FAINTEST_MARKS = 9
"""The least spread of grey levels over the middle of a die that counts as legible."""
POKER_CLASSES = range(CLASSES.index("nine"), CLASSES.index("ace") + 1)
"""The classes whose colour is part of their meaning, so that their hue is left alone."""


def _answer(label: str) -> Array:
    answer = np.zeros(len(CLASSES), np.float32)
    answer[CLASSES.index(label)] = 1
    return answer


def _doubted(answer: Array, label: str, share: float) -> Array:
    share = min(max(share, 0), 1)
    return answer * (1 - share) + _answer(label) * share if share else answer


def as_detected(place: Place) -> Place:
    """A box with the errors that the detector makes."""
    x, y, wide, high, both = np.random.standard_normal(5) * choice((0.025, 0.025, 0.055))
    both *= choice((1.3, 1.3, 2))
    return Place(
        place.x + x * place.width,
        place.y + y * place.height,
        place.width * math.exp(wide + both),
        place.height * math.exp(high + both),
    )


def _legible(view: Array, softness: float, *, any_hue: bool) -> Array:
    """Photographs a die so that something is left to read, lest blank patches be given faces."""
    for _ in range(4):
        taken = camera.photographed(view, softness, any_hue=any_hue)
        if paint.blur(taken[12:-12, 12:-12], 0.8).reshape(-1, 3).std(0).max() > FAINTEST_MARKS:
            return taken
    return view


def _coarsened(view: Array, smallest: int) -> Array:
    """Makes a die look as one of few pixels does."""
    if chance(0.7):
        return view
    side = randint(smallest, VIEW_SIDE)
    return cv2.resize(cv2.resize(view, (side, side), interpolation=cv2.INTER_AREA), view.shape[:2])


def crowd(props: Props, table: Tabletop, size: float, die: Array) -> None:
    for _ in range(choice((0, 0, 0, 1, 1, 2))):
        turn, gap = uniform(0, 2 * math.pi), size * uniform(0.68, 0.95)
        x, y = SIDE / 2 + gap * math.cos(turn), SIDE / 2 + gap * math.sin(turn)
        thing = choice((die, pick(props.dice), pick(props.small_things)))
        table.lay(thing, x, y, size, uniform(0, 360))


def _hide_part(props: Props, table: Tabletop, place: Place, top_points: Array) -> int:
    """Covers some of the die, and counts the points of its top face that are hidden."""
    before, turn = table.picture.copy(), uniform(0, 2 * math.pi)
    gap = place.size * uniform(0.3, 0.95)
    x, y = place.x + gap * math.cos(turn), place.y + gap * math.sin(turn)
    table.shadow_depth = 0
    if chance(0.4):
        pasting.finger(table.picture, x, y, place.size * uniform(0.25, 0.5))
    elif chance(0.5):
        table.lay(pick(props.small_things), x, y, place.size * uniform(0.9, 1.5), uniform(0, 360))
    else:
        edges = np.array((0.0, 0, SIDE, SIDE))
        edge = randrange(4)
        edges[edge] = place[edge % 2] + place.size * uniform(0, 0.55) * (1 if edge > 1 else -1)
        pasting.frame(table.picture, *edges)
    xs, ys = np.clip(top_points, 0, SIDE - 1).astype(int).T
    return int((cv2.absdiff(before, table.picture)[ys, xs].max(1) > 6).sum())


def rendered_die(props: Props) -> tuple[Array, Array]:
    index, table, size = randrange(len(props.dice)), Tabletop.bare(props, SIDE), uniform(54, 66)
    die, label = props.dice[index], int(props.classes[index])
    if chance(0.15):
        table.match(die)
    crowd(props, table, size, die)
    degrees = uniform(-30, 30) if chance(0.2) else uniform(-180, 180)
    laid = table.lay(die, SIDE / 2, SIDE / 2, size, degrees)
    place = laid.place(die)
    flat, cocked = UPRIGHT_COCKED_LEANS if abs(degrees) < 45 else COCKED_LEANS
    answer = _doubted(
        _answer(CLASSES[label]), "cocked", (props.leans[index] - flat) / (cocked - flat)
    )
    if chance(0.09):
        hidden = _hide_part(props, table, place, laid.points(props.top_points[index]))
        answer = _doubted(answer, "covered", hidden / 4)
    elif chance(0.06):  # a close-up, which ends just beyond the die
        x, y, width, height = place
        reach = np.array((-width, -height, width, height)) * np.random.uniform(0.47, 0.6, 4)
        pasting.frame(table.picture, *(reach + np.array((x, y, x, y))))
    view = cut(table.picture, as_detected(place), VIEW_SPAN, VIEW_SIDE)
    if chance(0.02):
        view = (
            camera.smeared(view, uniform(11, 24))
            if chance(0.6)
            else paint.blur(view, uniform(3.2, 6))
        )
        answer = _answer("blurred")
    view = _coarsened(view, 24 if label < 6 else 32)
    return _legible(view, 1.0, any_hue=label not in POKER_CLASSES), answer


def not_a_die(props: Props) -> tuple[Array, Array]:
    table, size, kind = Tabletop.bare(props, SIDE), uniform(46, 66), uniform(0, 1)
    place = Place(SIDE / 2, SIDE / 2, 50, 50)
    if kind < 0.55:
        thing = pick(props.small_things)
        crowd(props, table, size, thing)
        table.lay(thing, SIDE / 2, SIDE / 2, size, uniform(0, 360))
    elif kind < 0.7:
        x, y = uniform(10, 78), uniform(10, 78)
        table.lay(pick(props.large_things), x, y, uniform(110, 300), uniform(0, 360))
    elif kind < 0.75:  # a whole tray, with its dice
        table.lay(pick(props.large_things), SIDE / 2, SIDE / 2, size, 90 * randint(0, 3))
        for _ in range(randint(1, 6)):
            table.lay(pick(props.dice), uniform(28, 60), uniform(28, 60), size / 7, uniform(0, 360))
    elif kind < 0.83:  # the gap between dice
        die, turn = pick(props.dice), uniform(0, 2 * math.pi)
        for step in (0, uniform(2, 4.2)):
            x, y = math.cos(turn + step), math.sin(turn + step)
            table.lay(
                die, SIDE / 2 + x * size * 0.6, SIDE / 2 + y * size * 0.6, size, uniform(0, 360)
            )
    elif kind < 0.9:
        pasting.dust(table.picture)
    if chance(0.3):  # the detector seldom boxes clutter neatly
        place = Place(uniform(36, 52), uniform(36, 52), uniform(32, 58), uniform(32, 58))
    view = _coarsened(cut(table.picture, as_detected(place), VIEW_SPAN, VIEW_SIDE), 12)
    return camera.photographed(view, 1.1, any_hue=True), _answer("not a die")


def real_die(crop: Crop) -> tuple[Array, Array]:
    picture = crop.picture
    if crop.label.startswith("pips") and chance(0.5):
        picture = cv2.flip(picture, 1)
    degrees = uniform(-20, 20) + (0 if crop.source in photos.OBLIQUE else 90 * randint(0, 3))
    shift = np.array([[1, 0, uniform(-3, 3)], [0, 1, uniform(-3, 3)]])
    picture = cv2.warpAffine(picture, shift, picture.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    view = turned(picture, degrees, CROP_SPAN / VIEW_SPAN * log_uniform(0.86, 1.14))
    any_hue = CLASSES.index(crop.label) not in POKER_CLASSES
    return _legible(view, 0.9, any_hue=any_hue), _answer(crop.label)


class Views:
    def __init__(self, props_folder: Path, crops: list[Crop]) -> None:
        self._props = Props.load(props_folder)
        self._crops, self._weights = crops, photos.levelling_weights([c.source for c in crops])

    def example(self) -> tuple[Array, Array]:
        kind = uniform(0, 1)
        if kind < 0.27:
            view, answer = real_die(choices(self._crops, cum_weights=self._weights)[0])
        else:
            view, answer = (not_a_die if kind < 0.43 else rendered_die)(self._props)
        return standardised(view), answer
