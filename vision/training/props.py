"""Everything that is rendered ahead of training, so that a training picture is only pasting."""

from dataclasses import dataclass, fields
from pathlib import Path
from random import choice

import cv2
import numpy as np

from dicetable_vision.recognition.labels import LABELS
from training import clutter, cubes, faces, photos, tables
from training.paint import Array, chance

CLASSES = (*LABELS[:-1], *(f"symbol {symbol}" for symbol in faces.SYMBOLS))
"""What the classifier is trained on. The symbols are summed into "other" when it is exported."""


@dataclass(frozen=True)
class Props:
    dice: Array
    classes: Array
    leans: Array
    tilts: Array
    top_points: Array
    small_things: Array
    large_things: Array
    tables: Array

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for field in fields(self):
            np.save(folder / f"{field.name}.npy", getattr(self, field.name))

    @classmethod
    def load(cls, folder: Path) -> "Props":
        """Maps the props rather than reading them, so that both trainings share one copy."""
        paths = (folder / f"{field.name}.npy" for field in fields(cls))
        return cls(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))


def _tables(folder: Path, count: int) -> list[Array]:
    scenery, real = photos.scenery(), photos.dice_photos(folder)
    by_source = [[p for p in real if p.source == s] for s in sorted({p.source for p in real})]
    made: list[Array] = []
    while len(made) < count:
        if chance(0.52):
            made.append(tables.drawn_table())
        elif chance(0.55):
            made.append(tables.piece_of(choice(scenery)))
        elif (piece := photos.bare_piece(choice(choice(by_source)))) is not None:
            made.append(piece)
    return made


def render_props(folder: Path, count: int) -> Props:
    """Renders `count` dice, and tables and clutter in proportion."""
    art, hands = photos.poker_art(folder), photos.hands(folder)
    shapes = [cubes.any_pose() for _ in range(count // 30)]
    poses = [choice(shapes) for _ in range(count)]
    dice, classes = np.empty((count, cubes.SIDE, cubes.SIDE, 4), np.uint8), []
    for index, pose in enumerate(poses):
        design = faces.any_design(art)
        dice[index] = cubes.render(design, pose)
        classes.append(CLASSES.index(design.faces[0].label))
    surfaces = _tables(folder, count // 20)
    small = (clutter.small_thing(choice(surfaces), choice(shapes)) for _ in range(count // 7))
    large = [choice(hands) if chance(0.15) else clutter.large_thing() for _ in range(count // 60)]
    return Props(
        dice=dice,
        classes=np.array(classes),
        leans=np.array([pose.lean for pose in poses]),
        tilts=np.array([pose.tilt for pose in poses]),
        top_points=np.array([pose.top_points for pose in poses], np.float32),
        small_things=np.array(
            [cv2.resize(s, (80, 80), interpolation=cv2.INTER_AREA) for s in small]
        ),
        large_things=np.array(large),
        tables=np.array(surfaces),
    )
