"""Gives every source's photographs the same kind of box, by an earlier round's networks.

The sources drew their boxes loosely, tightly, around the pips alone or not at all. The faces
stay as they were given; the new boxes are model-labelled.
"""

import math
from dataclasses import replace

import numpy as np

from dicetable_vision.reading import Tray
from dicetable_vision.recognition.classifier import Classifier
from dicetable_vision.recognition.confidence import StockScorer
from dicetable_vision.recognition.detector import Detector
from dicetable_vision.recognition.fusion import Detection, DieFinder
from dicetable_vision.recognition.preprocess import Place
from training import photos
from training.photos import Photo


def _seen_at(box: Place, detections: list[Detection]) -> Place | None:
    for place in (detection.place for detection in detections):
        if math.hypot(place.x - box.x, place.y - box.y) < 0.35 * place.size:
            return place
    return None


def _tightened(box: Place, seen: Place | None) -> Place:
    if seen is None or not 0.7 < seen.size / box.size < 1.3:
        return box
    return Place(*np.average((box, seen), axis=0, weights=(1, 2)))


def _boxed(photo: Photo, detections: list[Detection]) -> Photo | None:
    given = [Place(*box) for box in photo.boxes]
    if photo.source in photos.BOX_SCALES:
        boxes = [_tightened(box, _seen_at(box, detections)) for box in given]
        return replace(photo, boxes=np.array(boxes)) if boxes else None
    if given:
        found = [place for box in given if (place := _seen_at(box, detections))]
        agree = len(set(found)) == len(given) >= sum(detection.certain for detection in detections)
        return replace(photo, boxes=np.array(found)) if agree else None
    dice = sorted(detections, key=lambda detection: -detection.evidence)[: len(photo.faces)]
    faces = [die.face_score.face for die in dice]
    if not faces or sorted(faces) != sorted(photo.faces):
        return None
    return replace(photo, faces=faces, boxes=np.array([die.place for die in dice]))


def boxed(every: list[Photo], detector: Detector, classifier: Classifier) -> list[Photo]:
    """The photographs whose labels and dice could be matched, with whole-die boxes."""
    finder = DieFinder(detector, classifier, StockScorer("pips"))
    matched = (_boxed(photo, finder.find(photos.load(photo.path), Tray())) for photo in every)
    return [photo for photo in matched if photo]
