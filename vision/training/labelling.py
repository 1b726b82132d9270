"""Gives every source's photographs the same kind of box, by an earlier round's networks.

The sources drew their boxes loosely, tightly, around the pips alone or not at all. The faces
stay as they were given; the new boxes are model-labelled.
"""

import math
from dataclasses import replace

import numpy as np

from dicetable_vision.reading import Tray
from dicetable_vision.recognition.classifier import Classifier
from dicetable_vision.recognition.confidence import StockJudge
from dicetable_vision.recognition.detector import Detector
from dicetable_vision.recognition.fusion import Sighting, Spotter
from dicetable_vision.recognition.preprocess import Place
from training import photos
from training.photos import Photo


def _seen_at(box: Place, sightings: list[Sighting]) -> Place | None:
    for place in (sighting.place for sighting in sightings):
        if math.hypot(place.x - box.x, place.y - box.y) < 0.35 * place.size:
            return place
    return None


def _tightened(box: Place, seen: Place | None) -> Place:
    if seen is None or not 0.7 < seen.size / box.size < 1.3:
        return box
    return Place(*np.average((box, seen), axis=0, weights=(1, 2)))


def _boxed(photo: Photo, sightings: list[Sighting]) -> Photo | None:
    given = [Place(*box) for box in photo.boxes]
    if photo.source in photos.BOX_SCALES:
        boxes = [_tightened(box, _seen_at(box, sightings)) for box in given]
        return replace(photo, boxes=np.array(boxes)) if boxes else None
    if given:
        found = [place for box in given if (place := _seen_at(box, sightings))]
        agree = len(set(found)) == len(given) >= sum(sighting.certain for sighting in sightings)
        return replace(photo, boxes=np.array(found)) if agree else None
    dice = sorted(sightings, key=lambda sighting: -sighting.evidence)[: len(photo.faces)]
    faces = [die.verdict.face for die in dice]
    if not faces or sorted(faces) != sorted(photo.faces):
        return None
    return replace(photo, faces=faces, boxes=np.array([die.place for die in dice]))


def boxed(every: list[Photo], detector: Detector, classifier: Classifier) -> list[Photo]:
    """The photographs whose labels and dice could be matched, with whole-die boxes."""
    spotter = Spotter(detector, classifier, StockJudge("pips"))
    matched = (_boxed(photo, spotter.spot(photos.load(photo.path), Tray())) for photo in every)
    return [photo for photo in matched if photo]
