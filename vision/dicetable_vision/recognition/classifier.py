"""Says what mark a die shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dicetable_vision.recognition.labels import MARKS
from dicetable_vision.recognition.network import MODELS, Network
from dicetable_vision.recognition.preprocess import (
    VIEW_SIDE,
    VIEW_SPAN,
    Array,
    Place,
    cut,
    standardised,
    turned,
)

CROP_SPAN = 1.6
"""How many boxes wide a die's crop is: room to turn it. Taught sets are stored this way."""
CROP_SIDE = 128
"""The side of a die's crop, in pixels: more than any small model will want."""
SECOND_LOOKS = ((17, 1.07), (-17, 0.93), (0, 0.85))
"""Degrees and zoom. Small turns only: in a steep view, the top face is the upper one."""

_MIDDLE = slice(VIEW_SIDE * 3 // 8, VIEW_SIDE * 5 // 8)
_FACE = slice(VIEW_SIDE // 5, VIEW_SIDE * 4 // 5)


@dataclass(frozen=True)
class Look:
    """What the classifier made of one or more views of a die."""

    marks: Array
    """The mean probability of each of MARKS."""
    embedding: Array
    tint: Array
    """The colour of the face's middle against the whole face, which the embedding plays down."""

    @property
    def colourless(self) -> bool:
        """As only a grey picture is."""
        return bool(np.abs(self.tint).max() < 1e-4)

    def of(self, *marks: str) -> float:
        return float(sum(self.marks[MARKS.index(mark)] for mark in marks))

    @classmethod
    def mean(cls, looks: Sequence["Look"]) -> "Look":
        return cls(
            np.mean([look.marks for look in looks], axis=0),
            np.mean([look.embedding for look in looks], axis=0),
            np.mean([look.tint for look in looks], axis=0),
        )


def die_crop(picture: Array, place: Place) -> Array:
    return cut(picture, place, CROP_SPAN, CROP_SIDE)


class Classifier:
    def __init__(self, model: Path = MODELS / "classifier.onnx") -> None:
        self._network = Network(model)

    def glance(self, picture: Array, place: Place) -> Look:
        return self._look(cut(picture, place, VIEW_SPAN, VIEW_SIDE))

    def study(self, picture: Array, place: Place, glance: Look) -> Look:
        """Adds more views to a glance that did not settle the matter."""
        crop = die_crop(picture, place)
        return Look.mean([glance, *(self.turn(crop, *view) for view in SECOND_LOOKS)])

    def turn(self, crop: Array, degrees: float, zoom: float) -> Look:
        return self._look(turned(crop, degrees, zoom * CROP_SPAN / VIEW_SPAN))

    def _look(self, view: Array) -> Look:
        levels = standardised(view)
        answer = self._network.run(levels)
        tint = np.subtract(cv2.mean(levels[_MIDDLE, _MIDDLE]), cv2.mean(levels[_FACE, _FACE]))[:3]
        return Look(answer[: len(MARKS)], answer[len(MARKS) :], tint - tint.mean())
