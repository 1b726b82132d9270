"""Crops of photographs for the classifier: real dice, real dice reprinted, and false alarms."""

from dataclasses import dataclass
from random import choices, uniform

import cv2
import numpy as np

from dicetable_vision.recognition.classifier import CROP_SPAN, Classifier
from dicetable_vision.recognition.detector import TRAY_SIZE, Detector
from dicetable_vision.recognition.preprocess import Place, cut
from training import faces, paint, photos
from training.paint import Array
from training.photos import Photo

SIDE = 80
PRINTED = 12000


@dataclass(frozen=True)
class Crop:
    picture: Array
    label: str
    source: str


@dataclass(frozen=True)
class _Blank:
    """A real die that showed a 1, with its pip painted out."""

    picture: Array
    centre: tuple[float, float]
    body: Array
    source: str


def real_crops(real: list[Photo]) -> list[Crop]:
    crops = []
    for photo in real:
        picture = photos.load(photo.path)
        height, width = picture.shape[:2]
        for face, box in zip(photo.faces, photo.boxes, strict=True):
            place = Place(*box)
            margin = min(place.x, place.y, width - place.x, height - place.y)
            if margin > place.size * 0.45 and place.size > 22:
                crop = cut(picture, place, CROP_SPAN, SIDE)
                crops.append(Crop(crop, f"pips {face}", photo.source))
    return crops


def _blanked(crop: Crop) -> _Blank | None:
    """Paints out a 1's pip, if it is plain, round and central, so that the top faces the camera."""
    body = np.median(crop.picture[26:54, 26:54].reshape(-1, 3), 0)
    contrast = np.abs(crop.picture - body).max(2)
    peak = contrast[34:46, 34:46].max()
    _, regions, stats, centres = cv2.connectedComponentsWithStats(
        (contrast > peak * 0.4).view(np.uint8)
    )
    region = 1 + int(np.hypot(*(centres[1:] - SIDE / 2).T).argmin()) if len(centres) > 1 else 0
    (x, y), (_, _, width, height, area) = centres[region], stats[region]
    is_round = area > 0.6 * width * height and 5 <= min(width, height) > 0.75 * max(width, height)
    if peak < 50 or not is_round or width > 17 or np.hypot(x - SIDE / 2, y - SIDE / 2) > 5:
        return None
    pip = cv2.dilate((regions == region).view(np.uint8), np.ones((3, 3), np.uint8), iterations=3)
    picture = cv2.inpaint(crop.picture, pip, 3, cv2.INPAINT_TELEA)
    return _Blank(picture, (x, y), body / 255, crop.source)


def _printed(blank: _Blank, face: faces.Face, colour: Array) -> Crop:
    ink = cv2.resize(face.ink, (48, 48), interpolation=cv2.INTER_AREA)
    matrix = cv2.getRotationMatrix2D((23.5, 23.5), uniform(0, 360), uniform(0.66, 0.82))
    matrix[:, 2] += np.array(blank.centre) - 23.5
    share = cv2.warpAffine(ink, matrix, (SIDE, SIDE)).astype(np.float32) / 255
    picture = paint.mix(blank.picture.astype(np.float32) / 255, colour, share * uniform(0.8, 1))
    return Crop(paint.to_bytes(picture), face.label, "printed")


def printed_crops(real: list[Crop], art: dict[str, Array]) -> list[Crop]:
    """Prints every kind of face on real dice, lest the classifier learn that they have pips."""
    blanks = [blank for crop in real if crop.label == "pips 1" and (blank := _blanked(crop))]
    weights = photos.levelling_weights([blank.source for blank in blanks])
    crops = []
    for blank in choices(blanks, cum_weights=weights, k=PRINTED):
        pale = blank.body.min() > 0.4
        if pale and paint.chance(0.6):
            face = faces.poker_die(art).faces[0]
            crops.append(_printed(blank, face, face.colour * blank.body.max()))
        else:
            design = choices((faces.lcr_die, faces.symbol_die, faces.pip_die), (6, 2, 1))[0]()
            crops.append(_printed(blank, design.faces[0], paint.contrasting(blank.body)))
    return crops


def false_alarms(tables: Array, detector: Detector, classifier: Classifier) -> list[Crop]:
    """What the detector takes for dice on tables that have none."""
    crops = []
    for table in tables:
        for place, _ in detector.find(table, TRAY_SIZE / uniform(0.4, 1))[:5]:
            # A few photographs hold dice that their source did not label.
            if (
                classifier.classify(table, place).probability(*(f"pips {n}" for n in range(2, 7)))
                < 0.95
            ):
                crops.append(Crop(cut(table, place, CROP_SPAN, SIDE), "not a die", "false alarms"))
    return crops
