"""Reads the dice in one picture, and says when it cannot be sure."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from dicetable_vision.reading import (
    AT_EDGE,
    CUT_OFF,
    DOMINO,
    FACES,
    NOT_A_DIE,
    Box,
    Die,
    Reading,
    Tray,
    VisionError,
)
from dicetable_vision.recognition.classifier import Classifier
from dicetable_vision.recognition.confidence import Scorer, StockScorer
from dicetable_vision.recognition.detector import Detector
from dicetable_vision.recognition.dominoes import is_half_a_domino
from dicetable_vision.recognition.fusion import Detection, DieFinder
from dicetable_vision.recognition.preprocess import Array, Place
from dicetable_vision.teaching.learning import TaughtScorer, TaughtSet

MOST_DICE = 30
DARKEST = 24
"""The grey level that something in the picture must reach for the faces to outweigh the noise."""
SMALLEST_DIE = 20
"""The smallest box that is read, in pixels. Below it, the pips of a six run together."""
HIDDEN_SHARE = 0.12
"""The share of a box beyond the picture's edge that could hide a pip."""


class Reader:
    """Reads one kind of dice: "pips", "lcr", "poker" or a taught set. Use it on one thread."""

    def __init__(
        self, dice: str | TaughtSet = "pips", *, on_read: Callable[[], None] = lambda: None
    ) -> None:
        """`on_read` is called as each reading begins."""
        self._on_read = on_read
        self.kind = dice if isinstance(dice, str) else dice.like
        if self.kind not in FACES:
            raise VisionError(f"There are no {self.kind!r} dice: choose from {', '.join(FACES)}.")
        classifier = Classifier()
        scorer: Scorer = (
            StockScorer(dice) if isinstance(dice, str) else TaughtScorer(dice, classifier)
        )
        self._finder = DieFinder(Detector(), classifier, scorer)

    def read(
        self,
        picture: Array,
        *,
        expect: int | None = None,
        tray: Tray | None = None,
        any_size: bool = False,
    ) -> Reading:
        """Reads a BGR picture. `expect` only checks the count: it never chooses among dice.

        `any_size` also looks for dice of other sizes than the tray's.
        """
        if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or not picture.size:
            raise VisionError("A picture must be a height x width x 3 array of BGR bytes.")
        self._on_read()
        found = self._finder.find(picture, tray or Tray(), any_size=any_size)
        dice = tuple(_die(seen, picture) for seen in found)
        return Reading(dice, picture_doubt(picture, dice, expect))


def _die(detection: Detection, picture: Array) -> Die:
    place, face_score = detection.place, detection.face_score
    box = _box(place, picture)
    shown = min((box[2] - box[0]) / place.width, (box[3] - box[1]) / place.height)
    doubt = face_score.doubt
    if detection.outside:
        doubt = AT_EDGE
    elif shown < 1 - HIDDEN_SHARE:
        doubt = CUT_OFF
    elif not detection.certain:
        doubt = NOT_A_DIE
    elif place.size < SMALLEST_DIE:
        doubt = "dice look too small: move closer"
    elif doubt is None and is_half_a_domino(picture, place):
        doubt = DOMINO
    return Die(face_score.face, face_score.confidence, box, doubt)


def _box(place: Place, picture: Array) -> Box:
    height, width = picture.shape[:2]
    return (
        max(0, round(place.x - place.width / 2)),
        max(0, round(place.y - place.height / 2)),
        min(width, round(place.x + place.width / 2)),
        min(height, round(place.y + place.height / 2)),
    )


def _too_dark(picture: Array) -> bool:
    step = max(1, max(picture.shape) // 100)
    lit_so_far = accumulate(np.count_nonzero(row >= DARKEST) for row in picture[::step, ::step])
    return all(lit < 6 for lit in lit_so_far)


def picture_doubt(picture: Array, dice: tuple[Die, ...], expect: int | None) -> str | None:
    if _too_dark(picture):
        return "too dark: add some light"
    if not dice:
        return "no dice in view"
    if any(die.doubt == AT_EDGE for die in dice):
        return None  # the count is unknown until that die is moved, and its own doubt says so
    if expect is not None and len(dice) != expect:
        return f"{len(dice)} {'die' if len(dice) == 1 else 'dice'} in view, {expect} expected"
    if len(dice) > MOST_DICE:
        return f"over {MOST_DICE} dice: take some out"
    return None
