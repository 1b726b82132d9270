"""Decides which of the detector's candidates are dice, and which only might be."""

import math
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from dicetable_vision.reading import Tray
from dicetable_vision.recognition.classifier import Classifier, Prediction
from dicetable_vision.recognition.confidence import FaceScore, Scorer
from dicetable_vision.recognition.decode import BoxCandidate
from dicetable_vision.recognition.detector import LIKELY, Detector
from dicetable_vision.recognition.preprocess import Array, Place, cut

CERTAIN = 5.0
"""The evidence, in summed log odds of both networks, that makes a candidate a die."""
DISMISSED = 2.0
"""A candidate with less evidence is clutter. From here up to CERTAIN, the players are asked."""
DECISIVE = 0.975
"""A face that is at least this probable in one view needs no more views."""
SWING = 2.0
"""The evidence that more views can add."""
SUREST = 0.995
"""Neither network is believed beyond this, so neither overrules a flat denial by the other."""
SIZE_RATIO = 1.45
"""Boxes of like dice differ by up to this much, with how they are turned."""
ODD_SIZE_COST = 9.0
"""The evidence lost for each further factor of e in size."""
CLOSE_UP_COST = 2.5
"""The evidence lost by a die that fills the picture: four coins on a table look much the same."""
PLAIN = 0.99
"""The probability, both of its face and of being a die, from which a candidate gains COMPANY."""
COMPANY = 1.5
"""The evidence gained by a plain face that lies beside a die: dice are thrown together."""
ODD_COLOUR = 60
"""Dice of one set differ in colour by fewer than this many levels of 255, under one lamp."""
ODD_COLOUR_COST = 1.5
"""The evidence lost by an unreadable thing of another colour than the dice, such as a print."""
EDGE_BAND = 0.75
"""A die within this many boxes of the tray's area may have been meant to be in it."""
OVERLAP = 0.5
"""Two dice cannot have centres nearer than this, in boxes of the larger."""

Area = tuple[float, float, float, float]
"""An area's left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Detection:
    place: Place
    face_score: FaceScore
    evidence: float
    outside: bool = False
    """Whether its centre is just beyond the tray's area."""

    @property
    def certain(self) -> bool:
        return self.evidence >= CERTAIN

    @property
    def clear(self) -> bool:
        return self.certain and self.face_score.doubt is None


class DieFinder:
    """Finds dice by combining the evidence of both networks."""

    def __init__(self, detector: Detector, classifier: Classifier, scorer: Scorer) -> None:
        self._detector, self._classifier, self._scorer = detector, classifier, scorer

    def find(self, picture: Array, tray: Tray, *, any_size: bool = False) -> list[Detection]:
        """Return every die in the tray, and everything that might be one, from left to right."""
        height, width = picture.shape[:2]
        left, top, right, bottom = tray.area
        area = (left * width, top * height, right * width, bottom * height)
        die_size = tray.die_size * width if tray.die_size else None
        candidates = self._candidates(picture, area, die_size, any_size)
        places = _places_foreseen(candidates)
        ready = dict(zip(places, self._classifier.classify_each(picture, places), strict=True))
        detections: list[Detection] = []
        for candidate in candidates:
            if _is_worth_classifying(candidate, [each.place for each in detections if each.clear]):
                place = candidate.place
                prediction = ready.get(place) or self._classifier.classify(picture, place)
                detections.append(self._examine(picture, candidate, prediction))
        weighed = _weighed_by_colour(_weighed_together(detections), picture)
        kept: list[Detection] = []
        for detection in sorted(weighed, key=_rank, reverse=True):
            free = not any(_overlap(other.place, detection.place) for other in kept)
            outside = _distance_outside(detection.place, area) > 0
            # Beyond the area lie the rim and people's things, so only a plain die is reported.
            if free and detection.evidence >= (CERTAIN if outside else DISMISSED):
                kept.append(replace(detection, outside=outside))
        return sorted(kept, key=lambda detection: detection.place.x)

    def _candidates(
        self, picture: Array, area: Area, die_size: float | None, any_size: bool
    ) -> list[BoxCandidate]:
        left, top, right, bottom = area
        # The detector must see most of a die that lies just beyond the area.
        margin = die_size if die_size and not any_size else picture.shape[1] / 10
        x, y = max(0, int(left - margin)), max(0, int(top - margin))
        window = picture[y : math.ceil(bottom + margin), x : math.ceil(right + margin)]
        found = self._detector.find(window, die_size, any_size=any_size) if window.size else []
        moved = (BoxCandidate(p._replace(x=p.x + x, y=p.y + y), score) for p, score in found)
        return [c for c in moved if _distance_outside(c.place, area) <= EDGE_BAND * c.place.size]

    def _examine(
        self, picture: Array, candidate: BoxCandidate, prediction: Prediction
    ) -> Detection:
        close_up = candidate.place.size > min(picture.shape[:2]) / 2
        found = _log_odds(candidate.score) - CLOSE_UP_COST * close_up

        def detection(face_score: FaceScore) -> Detection:
            return Detection(candidate.place, face_score, found + _log_odds(face_score.presence))

        first = detection(self._scorer.score(prediction))
        if first.face_score.confidence >= DECISIVE or first.evidence + SWING < DISMISSED:
            return first
        place = self._detector.refine(picture, candidate.place)
        return detection(
            self._scorer.score(self._classifier.classify_more_views(picture, place, prediction))
        )


def _distance_outside(place: Place, area: Area) -> float:
    """Return how many pixels the centre lies beyond the area's edge: negative if inside."""
    left, top, right, bottom = area
    return max(left - place.x, place.x - right, top - place.y, place.y - bottom)


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - SUREST), SUREST)
    return math.log(bounded / (1 - bounded))


def _rank(detection: Detection) -> tuple[bool, float]:
    return detection.clear, detection.evidence


def _overlap(one: Place, other: Place) -> bool:
    across = (one.x - other.x) / max(one.width, other.width)
    down = (one.y - other.y) / max(one.height, other.height)
    return math.hypot(across, down) < OVERLAP


def _places_foreseen(candidates: list[BoxCandidate]) -> list[Place]:
    """Return the places to classify if the likely ones prove to be dice, to do them in one run."""
    places: list[Place] = []
    likely: list[Place] = []
    for candidate in candidates:
        if _is_worth_classifying(candidate, likely):
            places.append(candidate.place)
            if candidate.score > LIKELY:
                likely.append(candidate.place)
    return places


def _is_worth_classifying(candidate: BoxCandidate, dice: list[Place]) -> bool:
    """Return False if it is one of `dice` again, or would be dismissed whatever it showed."""
    if any(_overlap(die, candidate.place) for die in dice):
        return False
    cost = min((_size_cost(candidate.place, die.size) for die in dice), default=0)
    return _log_odds(candidate.score) + _log_odds(1) + COMPANY - cost >= DISMISSED


def _size_cost(place: Place, usual: float) -> float:
    return ODD_SIZE_COST * max(0, abs(math.log(place.size / usual)) - math.log(SIZE_RATIO))


def _weighed_together(detections: list[Detection]) -> list[Detection]:
    """Adjust the evidence by size: dice thrown together are alike, and clutter seldom is."""
    best = max((detection.evidence for detection in detections), default=0)
    if best < CERTAIN:
        return detections
    usual = median(s.place.size for s in detections if s.evidence >= best - 1.5)

    def weighed(detection: Detection) -> Detection:
        face_score = detection.face_score
        company = COMPANY if min(face_score.confidence, face_score.presence) >= PLAIN else 0
        cost = _size_cost(detection.place, usual)
        return replace(detection, evidence=detection.evidence + company - cost)

    return [weighed(detection) for detection in detections]


def _weighed_by_colour(detections: list[Detection], picture: Array) -> list[Detection]:
    """Lower the evidence of doubtful things whose colour no clear die has."""
    dice = [each for each in detections if each.clear]
    suspects = [s for s in detections if DISMISSED <= s.evidence < CERTAIN and s.face_score.doubt]
    if len(dice) < 2 or not suspects:
        return detections
    colours = np.array([_body_colour(picture, die.place) for die in dice])
    if np.ptp(colours, axis=0).max() > ODD_COLOUR:
        return detections  # a mixed set, in which any colour may turn up
    odd = [
        each
        for each in suspects
        if np.abs(colours - _body_colour(picture, each.place)).max(1).min() > ODD_COLOUR
    ]
    return [
        replace(s, evidence=s.evidence - ODD_COLOUR_COST) if s in odd else s for s in detections
    ]


def _body_colour(picture: Array, place: Place) -> Array:
    return np.asarray(np.median(cut(picture, place, span=0.8, side=16), axis=(0, 1)))
