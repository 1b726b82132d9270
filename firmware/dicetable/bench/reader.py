"""The reader, on one thread, beside a yardstick that any machine can run.

The yardstick is OpenCV's default blob detector on the same picture, in grey and 800 px wide.
Photos of pip dice come from the folder named in DICETABLE_BENCH_PHOTOS, if there is one.
"""

import os
import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median

import cv2

from dicetable.bench.figure import Figure, milliseconds
from dicetable.errors import DicetableError
from dicetable_vision.drawing import draw_tray, scatter
from dicetable_vision.media.frames import as_frame
from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reader import Reader
from dicetable_vision.reading import FACES, Tray
from dicetable_vision.recognition.preprocess import Array

PHOTOS_VARIABLE = "DICETABLE_BENCH_PHOTOS"
FRAME = (1640, 1232)
YARDSTICK_WIDTH = 800
TRAY_AREA = (0.08, 0.1, 0.92, 0.9)
"""The felt of the drawn tray, as its owner would mark it."""


def measure(quick: bool) -> Iterator[Figure]:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        reader, trays = Reader("pips"), 2 if quick else 30
        yield from _compare("set-up table, drawn", reader, _drawn(trays), _set_up(reader), limit=1)
        if folder := os.environ.get(PHOTOS_VARIABLE):
            yield from _compare("photos", reader, _photos(Path(folder), quick), None, limit=2)
        else:
            yield from _compare("no set-up, drawn", reader, _drawn(trays), None, limit=2)
    finally:
        cv2.setNumThreads(threads)


def _drawn(count: int) -> Iterator[Array]:
    chance = random.Random(0)
    for _ in range(count):
        dice = scatter(chance.choices(FACES["pips"], k=5), chance)
        yield as_frame(draw_tray(dice, "pips", size=FRAME))


def _photos(folder: Path, quick: bool) -> Iterator[Array]:
    paths = sorted(p for p in folder.rglob("*") if p.suffix.lower() in (".jpg", ".jpeg", ".png"))
    if not paths:
        raise DicetableError(f"{PHOTOS_VARIABLE} names {folder}, which holds no JPEG or PNG.")
    return (open_picture(path).bgr() for path in (paths[:3] if quick else paths))


def _set_up(reader: Reader) -> Tray:
    boxes = [die.box for die in reader.read(next(_drawn(1))).dice]
    return Tray(TRAY_AREA, median(right - left for left, _, right, _ in boxes) / FRAME[0])


def yardstick(picture: Array) -> Callable[[], object]:
    """Returns the blob detection that reads are compared with, ready to be timed."""
    size = (YARDSTICK_WIDTH, round(picture.shape[0] * YARDSTICK_WIDTH / picture.shape[1]))
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    blobs = cv2.SimpleBlobDetector.create()
    return lambda: blobs.detect(grey)


def _time(reader: Reader, picture: Array, tray: Tray | None) -> tuple[float, float]:
    """Times the yardstick and a read back to back, so that a busy machine slows both alike."""
    return milliseconds(yardstick(picture)), milliseconds(lambda: reader.read(picture, tray=tray))


def _compare(
    name: str, reader: Reader, pictures: Iterable[Array], tray: Tray | None, *, limit: float
) -> Iterator[Figure]:
    timings = [_time(reader, picture, tray) for picture in pictures]
    unit, read = (median(column) for column in zip(*timings, strict=True))
    yield Figure(f"{name}: yardstick, median", unit, "ms")
    yield Figure(f"{name}: read, median", read, "ms")
    yield Figure(f"{name}: read over yardstick", read / unit, "times", limit)
