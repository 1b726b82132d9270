"""Classifies the faces of dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dicetable_vision.recognition.labels import LABELS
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
MORE_VIEWS = ((17, 1.07), (-17, 0.93), (0, 0.85))
"""The degrees and zoom of each further view. The turns are small because, in a steep view, the top
face is the upper one."""
MOST_TOGETHER = 6
"""The most views in one run of the network, which needs memory for each."""

_INDEX = {label: index for index, label in enumerate(LABELS)}
_MIDDLE = slice(VIEW_SIDE * 3 // 8, VIEW_SIDE * 5 // 8)
_FACE = slice(VIEW_SIDE // 5, VIEW_SIDE * 4 // 5)


@dataclass(frozen=True)
class Prediction:
    """The classifier's output for one or more views of a die."""

    probabilities: Array
    """The mean probability of each of LABELS."""
    embedding: Array
    levels: Array
    """The mean of the views, as the network was given them."""

    @property
    def tint(self) -> Array:
        """The colour of the face's middle against all of it, which the embedding plays down."""
        middle, face = self.levels[_MIDDLE, _MIDDLE], self.levels[_FACE, _FACE]
        tint = np.subtract(cv2.mean(middle), cv2.mean(face))[:3]
        return np.asarray(tint - sum(tint) / 3)

    @property
    def colourless(self) -> bool:
        """Whether the picture is grey."""
        return bool(np.abs(self.tint).max() < 1e-4)

    def probability(self, *labels: str) -> float:
        return float(sum(self.probabilities.item(_INDEX[label]) for label in labels))

    @classmethod
    def mean(cls, predictions: Sequence["Prediction"]) -> "Prediction":
        return cls(
            np.mean([prediction.probabilities for prediction in predictions], axis=0),
            np.mean([prediction.embedding for prediction in predictions], axis=0),
            np.mean([prediction.levels for prediction in predictions], axis=0),
        )


def die_crop(picture: Array, place: Place) -> Array:
    return cut(picture, place, CROP_SPAN, CROP_SIDE)


class Classifier:
    def __init__(self, model: Path = MODELS / "classifier.onnx") -> None:
        self._network = Network(model)

    def classify(self, picture: Array, place: Place) -> Prediction:
        return self.classify_each(picture, [place])[0]

    def classify_each(self, picture: Array, places: Sequence[Place]) -> list[Prediction]:
        return list(self._predict([cut(picture, place, VIEW_SPAN, VIEW_SIDE) for place in places]))

    def classify_more_views(self, picture: Array, place: Place, first: Prediction) -> Prediction:
        """Return the mean of a `first` prediction and those for a few turned and zoomed views."""
        crop = die_crop(picture, place)
        return Prediction.mean([first, *(self.classify_turned(crop, *view) for view in MORE_VIEWS)])

    def classify_turned(self, crop: Array, degrees: float, zoom: float) -> Prediction:
        return next(self._predict([turned(crop, degrees, zoom * CROP_SPAN / VIEW_SPAN)]))

    def _predict(self, views: Sequence[Array]) -> Iterator[Prediction]:
        for first in range(0, len(views), MOST_TOGETHER):
            batch = np.array([standardised(view) for view in views[first : first + MOST_TOGETHER]])
            for levels, answer in zip(batch, self._network.run_together(batch), strict=True):
                yield Prediction(answer[: len(LABELS)], answer[len(LABELS) :], levels)
