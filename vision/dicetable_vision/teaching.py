"""Learns a set of dice from a few pictures of each face, with nothing but numpy."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from dicetable_vision.classifier import Classifier, Look, die_crop
from dicetable_vision.cutting import Array
from dicetable_vision.detector import Detector
from dicetable_vision.judging import FLAWS, FOREIGN, SURE, UNCLEAR, Verdict
from dicetable_vision.reading import Tray, VisionError
from dicetable_vision.sighting import Spotter

VIEWS_OF_A_FACE = 36
"""Turned and zoomed copies that are made of each face's crops, however many those are."""
SHRINKAGE = 1.0
"""So few views give a poor covariance: this much of its mean variance is added all round."""
SHARPNESS = 12.0
"""Log odds between two faces for a die that sits right on one of them."""
FAMILIAR = 0.6
"""The likeness, as a cosine, below which a face is none of those taught."""
ALIKE = 3.0
"""Faces whose means are fewer of their own spreads apart than this get mixed up."""


@dataclass(frozen=True)
class TaughtSet:
    name: str
    like: str
    """The kind of dice that these stand in for."""
    crops: Mapping[str, tuple[Array, ...]]
    """For each face, pictures from `die_crops`. They suit any model."""


class _AnyFace:
    """Takes whatever is on a die for a face."""

    def verdict(self, look: Look) -> Verdict:
        # The classifier has not met this design, so it may not dismiss what the detector is sure of.
        return Verdict("", 1, max(1 - look.of("not a die"), 0.3), None)


def die_crops(picture: Array, *, tray: Tray | None = None) -> list[Array]:
    """Square crops of the dice in a picture that shows one face, whatever its design."""
    sightings = Spotter(Detector(), Classifier(), _AnyFace()).spot(picture, tray or Tray())
    certain = [sighting for sighting in sightings if sighting.certain]
    # Whoever teaches is showing a die, so the best of the doubtful ones will do.
    shown = certain or sorted(sightings, key=lambda sighting: sighting.evidence)[-1:]
    return [die_crop(picture, sighting.place) for sighting in shown]


def _features(look: Look) -> Array:
    rooted = np.sqrt(np.maximum(look.embedding, 0))
    return np.asarray(rooted / (np.linalg.norm(rooted) + 1e-9))


def _all_round(classifier: Classifier, crops: tuple[Array, ...]) -> list[Look]:
    count = max(VIEWS_OF_A_FACE, len(crops))
    zooms = (1, 0.9, 1.1, 0.95, 1.05, 0.85, 1.15)
    return [
        classifier.turn(crops[view % len(crops)], view * 137.5, zooms[view % len(zooms)])
        for view in range(count)
    ]


class TaughtJudge:
    """Linear discriminant analysis of the classifier's embedding."""

    def __init__(self, taught: TaughtSet, classifier: Classifier) -> None:
        self.faces = [face for face, crops in taught.crops.items() if crops]
        if len(self.faces) < 2:
            raise VisionError(f"{taught.name} has fewer than two faces: teach it again.")
        looks = [_all_round(classifier, taught.crops[face]) for face in self.faces]
        self._usual = [Look.mean(views) for views in looks]
        features = [np.array([_features(look) for look in views]) for views in looks]
        means = np.array([views.mean(0) for views in features])
        spread = np.vstack([views - mean for views, mean in zip(features, means, strict=True)])
        variances, axes = np.linalg.eigh(spread.T @ spread / len(spread))
        self._whiten = axes / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-9)
        self._means = means @ self._whiten
        self._spread = spread @ self._whiten

    def verdict(self, look: Look) -> Verdict:
        point = _features(look) @ self._whiten
        distances = ((self._means - point) ** 2).sum(1)
        best = int(distances.argmin())
        gaps = ((self._means - self._means[best]) ** 2).sum(1) + 1e-9
        margins = np.delete((distances - distances[best]) / gaps, best)
        confidence = 1 / (1 + float(np.exp(-SHARPNESS * margins).sum()))
        return Verdict(
            self.faces[best],
            confidence,
            1 - look.of("not a die"),
            None if confidence > SURE else UNCLEAR,
        )

    def separation(self, one: int, other: int) -> float:
        way = self._means[one] - self._means[other]
        return float(way @ way / ((self._spread @ way).std() + 1e-9))


def lookalikes(taught: TaughtSet) -> list[tuple[str, str]]:
    """The pairs of faces that the reader could not keep apart."""
    judge = TaughtJudge(taught, Classifier())
    pairs = combinations(enumerate(judge.faces), 2)
    return [(a, b) for (i, a), (j, b) in pairs if judge.separation(i, j) < ALIKE]
