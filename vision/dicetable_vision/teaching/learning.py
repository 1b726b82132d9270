"""Learns a set of dice from a few pictures of each face, with nothing but numpy."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from dicetable_vision.reading import Tray, VisionError
from dicetable_vision.recognition.classifier import Classifier, Prediction, die_crop
from dicetable_vision.recognition.confidence import FLAWS, FOREIGN, UNCLEAR, FaceScore
from dicetable_vision.recognition.detector import Detector
from dicetable_vision.recognition.fusion import DieFinder
from dicetable_vision.recognition.preprocess import Array
from dicetable_vision.teaching.discriminant import Discriminant

VIEWS_OF_A_FACE = 30
"""How many turned and zoomed copies are made of each face's crops, however few those are."""
TINT_WEIGHT = 0.25
"""The weight of colour beside an embedding of length 1: enough to tell faces apart by itself."""
SURE = 0.995
"""The probability that a taught face needs. It is strict, since the odds rest on few pictures."""
FAMILIAR = 0.7
"""With less than this share of its examples' likeness, a face is none of those taught."""
ALIKE = 2.0
"""Faces with fewer standard deviations than this between each and halfway get mixed up."""
FLAWED = 0.3
"""How much likelier than in its examples a flaw must be: a strange face can resemble one."""


@dataclass(frozen=True)
class TaughtSet:
    name: str
    like: str
    """The kind of dice that these stand in for."""
    crops: Mapping[str, tuple[Array, ...]]
    """Each face's pictures, from `DieCropper`. They suit any model."""


class _AnyFaceScorer:
    """Scores only whether something is a die, whatever is on its face."""

    def score(self, prediction: Prediction) -> FaceScore:
        # The classifier has not met this design, so it may not overrule a sure detector.
        presence = max(1 - prediction.probability("not a die"), 0.5)
        # Part of a die would spoil the lesson, so a box around the whole of it must win.
        covered = prediction.probability("covered")
        return FaceScore(
            "", 1, presence * (1 - covered), FLAWS["covered"] if covered > 0.5 else None
        )


class DieCropper:
    """Cuts the dice out of pictures that show one face, whatever its design."""

    def __init__(self) -> None:
        self._finder = DieFinder(Detector(), Classifier(), _AnyFaceScorer())

    def crops(self, picture: Array, *, tray: Tray | None = None) -> list[Array]:
        """Return a square crop of each die."""
        detections = self._finder.find(picture, tray or Tray())
        detections = [detection for detection in detections if not detection.outside]
        certain = [detection for detection in detections if detection.certain]
        # Whoever teaches is showing a die, so the best of the doubtful ones will do.
        shown = certain or sorted(detections, key=lambda detection: detection.evidence)[-1:]
        return [die_crop(picture, detection.place) for detection in shown]


def _features(prediction: Prediction) -> Array:
    rooted = np.sqrt(np.maximum(prediction.embedding, 0))
    return np.concatenate((rooted / (np.linalg.norm(rooted) + 1e-9), prediction.tint * TINT_WEIGHT))


def _from_all_angles(classifier: Classifier, crops: tuple[Array, ...]) -> list[Prediction]:
    zooms = (1, 0.9, 1.1, 0.95, 1.05, 0.85, 1.15)
    # The golden angle spreads any number of views evenly.
    return [
        classifier.classify_turned(crops[view % len(crops)], view * 137.5, zooms[view % len(zooms)])
        for view in range(max(VIEWS_OF_A_FACE, len(crops)))
    ]


class TaughtScorer:
    """Scores the faces of a taught set, by the classifier's embedding of its crops."""

    def __init__(self, taught: TaughtSet, classifier: Classifier) -> None:
        self._faces = [face for face, crops in taught.crops.items() if crops]
        if len(self._faces) < 2:
            raise VisionError(f"{taught.name} has fewer than two faces: teach it again.")
        self._usual: list[Prediction] = []
        points: list[Array] = []
        labels: list[tuple[int, int]] = []
        for number, face in enumerate(self._faces):
            crops = taught.crops[face]
            predictions = _from_all_angles(classifier, crops)
            self._usual.append(Prediction.mean(predictions))
            points += map(_features, predictions)
            # A lone crop cannot be left out whole, so its views stand in for examples.
            examples = len(crops) if len(crops) > 1 else len(predictions)
            labels += [(number, view % examples) for view in range(len(predictions))]
        self._discriminant = Discriminant(np.array(points), *np.array(labels).T)

    @property
    def lookalikes(self) -> list[tuple[str, str]]:
        pairs = combinations(enumerate(self._faces), 2)
        return [(a, b) for (i, a), (j, b) in pairs if self._discriminant.separations[i, j] < ALIKE]

    def score(self, prediction: Prediction) -> FaceScore:
        number, confidence, likeness = self._discriminant.classify(_features(prediction))
        face, usual = self._faces[number], self._usual[number]
        presence = 1 - prediction.probability("not a die")
        if likeness >= FAMILIAR:
            presence = min(1, presence + 2 * usual.probability("not a die"))
        flaws = {
            doubt: prediction.probability(flaw) - usual.probability(flaw)
            for flaw, doubt in FLAWS.items()
        }
        if (flawed := sum(flaws.values())) > FLAWED:
            likeliest = max(flaws, key=flaws.__getitem__)
            return FaceScore(face, confidence * (1 - flawed), presence, likeliest)
        if likeness < FAMILIAR:
            return FaceScore(face, confidence * max(likeness, 0), presence, FOREIGN)
        sure = confidence >= SURE and not any(face in pair for pair in self.lookalikes)
        return FaceScore(face, confidence, presence, None if sure else UNCLEAR)


def lookalikes(taught: TaughtSet) -> list[tuple[str, str]]:
    """Return the pairs of faces that the reader cannot keep apart, and so will always ask about."""
    return TaughtScorer(taught, Classifier()).lookalikes
