"""The real photographs: dice with their boxes, poker artwork, hands and bare tables."""

import json
from collections import Counter
from dataclasses import dataclass
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from random import randint, uniform
from typing import Any

import cv2
import numpy as np

from training import paint, tables
from training.cubes import sprite
from training.paint import Array

BOX_SCALES = {
    "byler": 0.92,
    "epanemu": 0.97,
    "roboflow-dice": 1.0,
    "rune-cup": 0.88,
    "rune-trays": 0.88,
    "shutthebox": 0.78,
}
"""The sources whose boxes hold whole dice, and what makes those boxes tight."""
OBLIQUE = ("epanemu", "matteop", "roboflow-dice", "rune-trays")
"""The sources taken from the side. They are never turned far, since the top face is the upper
one."""
SCENERY = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "motorcycle_left.png"),
    *("motorcycle_right.png", "page.png", "rocket.jpg", "text.png"),
)
"""Pictures that come with scikit-image."""
SAMPLE_FOLDER = Path("/usr/share/doc/opencv-doc/examples/data")
SAMPLES = (
    *("aero1.jpg", "aloeL.jpg", "basketball1.png", "board.jpg", "box_in_scene.png", "home.jpg"),
    *("building.jpg", "butterfly.jpg", "fruits.jpg", "graf1.png", "left.jpg", "left01.jpg"),
    *("leuvenA.jpg", "pca_test1.jpg", "right.jpg", "right07.jpg", "rubberwhale1.png"),
    *("smarties.png", "starry_night.jpg", "stuff.jpg", "sudoku.png", "ela_original.jpg"),
)
"""Pictures that come with Debian's opencv-doc."""


@dataclass(frozen=True)
class Photo:
    source: str
    path: Path
    faces: list[str]
    boxes: Array
    """Each face's centre x, centre y, width and height. It is empty if the source gave none."""


def load(path: Path) -> Array:
    picture = cv2.imread(str(path))
    if picture is None:
        raise SystemExit(f"{path} is missing or is not a picture.")
    return picture


def _labels(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


def dice_photos(folder: Path) -> list[Photo]:
    photos = []
    for source in (*BOX_SCALES, "damiantab", "matteop", "skovy"):
        for label in _labels(folder / source):
            boxes = label.get("boxes", [])
            corners = np.array([box[:4] for box in boxes], np.float32).reshape(-1, 2, 2)
            sizes = np.abs(corners[:, 1] - corners[:, 0]) * BOX_SCALES.get(source, 1)
            faces = [box[4] for box in boxes] or label["faces"]
            path = folder / source / label["file"]
            photos.append(Photo(source, path, faces, np.hstack((corners.mean(1), sizes))))
    return photos


def poker_art(folder: Path) -> dict[str, Array]:
    """The court figures and the ace, as masks."""
    marks, art = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}, {}
    for label in _labels(folder / "poker-art"):
        if mark := marks.get(label["faces"][0]):
            darkest = load(folder / "poker-art" / label["file"]).min(2)
            ink = np.clip((215.0 - darkest) * 2, 0, 255).astype(np.uint8)
            inside = np.zeros_like(ink)
            paint.disc(inside, 0.5, 0.5, 1.12)
            art[mark] = paint.trimmed((ink & inside)[5:-5, 7:-7])
    return art


def hands(folder: Path) -> list[Array]:
    """Sprites cut from the green screen."""
    cut = []
    for label in _labels(folder / "hands"):
        picture = cv2.resize(load(folder / "hands" / label["file"]), (128, 86)).astype(np.float32)
        alpha = np.clip((picture[..., 2] - picture[..., 1] + 5) / 15, 0, 1)
        if alpha.mean() > 0.1:
            cut.append(np.pad(sprite(picture / 255, alpha), ((21, 21), (0, 0), (0, 0))))
    return cut


def scenery() -> list[Array]:
    paths = [Path(str(files("skimage") / "data" / name)) for name in SCENERY]
    return [load(path) for path in paths + [SAMPLE_FOLDER / name for name in SAMPLES]]


def bare_piece(photo: Photo) -> Array | None:
    """A square of the photograph that is well clear of its dice, if one turns up."""
    picture = load(photo.path)
    height, width = picture.shape[:2]
    reach = np.maximum(photo.boxes[:, 2:] * 0.6, 0 if photo.source in BOX_SCALES else 80)
    for _ in range(10 * bool(len(photo.boxes))):
        side = round(min(height, width) * uniform(0.2, 0.55))
        left, top = randint(0, width - side), randint(0, height - side)
        apart = np.abs(photo.boxes[:, :2] - (left + side / 2, top + side / 2)) > reach + side / 2
        if apart.any(1).all():
            piece = picture[top : top + side, left : left + side]
            return cv2.resize(piece, (tables.SIDE, tables.SIDE), interpolation=cv2.INTER_AREA)
    return None


def levelling_weights(sources: list[str]) -> list[float]:
    """Cumulative weights that keep a source of many like pictures from drowning the others."""
    counts = Counter(sources)
    return list(accumulate(counts[source] ** -0.6 for source in sources))
