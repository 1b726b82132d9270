"""Learns a set of dice from a few pictures of each face, with nothing but numpy."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from dicetable_vision.reading import Tray, VisionError
from dicetable_vision.recognition.classifier import Classifier, Look, die_crop
from dicetable_vision.recognition.confidence import FLAWS, FOREIGN, UNCLEAR, Verdict
from dicetable_vision.recognition.detector import Detector
from dicetable_vision.recognition.fusion import Spotter
from dicetable_vision.recognition.preprocess import Array
from dicetable_vision.teaching.discriminant import Discriminant

VIEWS_OF_A_FACE = 30
"""Turned and zoomed copies that are made of each face's crops, however few those are."""
TINT_WEIGHT = 0.25
"""Enough to tell faces apart by colour alone, beside an embedding of length 1."""
SURE = 0.995
"""Stricter than for stock dice, since these odds rest on a few pictures."""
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
    """For each face, pictures from `DieCropper`. They suit any model."""


class _AnyFace:
    """Takes whatever is on a die for a face."""

    def verdict(self, look: Look) -> Verdict:
        # The classifier has not met this design, so it may not overrule a sure detector.
        presence = max(1 - look.of("not a die"), 0.5)
        # Part of a die would spoil the lesson, so a box around the whole of it must win.
        covered = look.of("covered")
        return Verdict("", 1, presence * (1 - covered), FLAWS["covered"] if covered > 0.5 else None)


class DieCropper:
    """Cuts the dice out of pictures that show one face, whatever its design."""

    def __init__(self) -> None:
        self._spotter = Spotter(Detector(), Classifier(), _AnyFace())

    def crops(self, picture: Array, *, tray: Tray | None = None) -> list[Array]:
        """Return a square crop of each die."""
        sightings = self._spotter.spot(picture, tray or Tray())
        sightings = [sighting for sighting in sightings if not sighting.outside]
        certain = [sighting for sighting in sightings if sighting.certain]
        # Whoever teaches is showing a die, so the best of the doubtful ones will do.
        shown = certain or sorted(sightings, key=lambda sighting: sighting.evidence)[-1:]
        return [die_crop(picture, sighting.place) for sighting in shown]


def _features(look: Look) -> Array:
    rooted = np.sqrt(np.maximum(look.embedding, 0))
    return np.concatenate((rooted / (np.linalg.norm(rooted) + 1e-9), look.tint * TINT_WEIGHT))


def _all_round(classifier: Classifier, crops: tuple[Array, ...]) -> list[Look]:
    zooms = (1, 0.9, 1.1, 0.95, 1.05, 0.85, 1.15)
    # The golden angle spreads any number of views evenly.
    return [
        classifier.turn(crops[view % len(crops)], view * 137.5, zooms[view % len(zooms)])
        for view in range(max(VIEWS_OF_A_FACE, len(crops)))
    ]


class TaughtJudge:
    """Knows a taught set by the classifier's embedding of its crops."""

    def __init__(self, taught: TaughtSet, classifier: Classifier) -> None:
        self._faces = [face for face, crops in taught.crops.items() if crops]
        if len(self._faces) < 2:
            raise VisionError(f"{taught.name} has fewer than two faces: teach it again.")
        self._usual: list[Look] = []
        points: list[Array] = []
        labels: list[tuple[int, int]] = []
        for number, face in enumerate(self._faces):
            crops = taught.crops[face]
            looks = _all_round(classifier, crops)
            self._usual.append(Look.mean(looks))
            points += map(_features, looks)
            # A lone crop cannot be left out whole, so its views stand in for examples.
            examples = len(crops) if len(crops) > 1 else len(looks)
            labels += [(number, view % examples) for view in range(len(looks))]
        self._discriminant = Discriminant(np.array(points), *np.array(labels).T)

    @property
    def lookalikes(self) -> list[tuple[str, str]]:
        pairs = combinations(enumerate(self._faces), 2)
        return [(a, b) for (i, a), (j, b) in pairs if self._discriminant.separations[i, j] < ALIKE]

    def verdict(self, look: Look) -> Verdict:
        number, confidence, likeness = self._discriminant.classify(_features(look))
        face, usual = self._faces[number], self._usual[number]
        presence = 1 - look.of("not a die")
        if likeness >= FAMILIAR:
            presence = min(1, presence + 2 * usual.of("not a die"))
        flaws = {doubt: look.of(flaw) - usual.of(flaw) for flaw, doubt in FLAWS.items()}
        if (flawed := sum(flaws.values())) > FLAWED:
            likeliest = max(flaws, key=flaws.__getitem__)
            return Verdict(face, confidence * (1 - flawed), presence, likeliest)
        if likeness < FAMILIAR:
            return Verdict(face, confidence * max(likeness, 0), presence, FOREIGN)
        sure = confidence >= SURE and not any(face in pair for pair in self.lookalikes)
        return Verdict(face, confidence, presence, None if sure else UNCLEAR)


def lookalikes(taught: TaughtSet) -> list[tuple[str, str]]:
    """The pairs of faces that the reader cannot keep apart, and so will always ask about."""
    return TaughtJudge(taught, Classifier()).lookalikes
