"""What watching costs, on one thread, through a drawn game and over a still tray.

Frames go through the camera process's own pipeline, as often as it asks for them. Drawing and
capturing them is left out. The figures are processor time, so a busy machine changes them little.
"""

import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from statistics import median

import cv2

from dicetable.bench.figure import Figure
from dicetable.bench.reader import yardstick
from dicetable.camera.protocol import CameraSetup
from dicetable.camera.worker.pipeline import Pipeline
from dicetable.structs import replace
from dicetable_vision.drawing import scatter
from dicetable_vision.drawing.film import FRAME_S, DrawnFrame, Film
from dicetable_vision.drawing.layout import DIE_SIDE
from dicetable_vision.media.frames import Frame, as_frame
from dicetable_vision.reading import FACES, Tray

FRAME = (1152, 864)
"""The size of the frames that a camera module sends."""
TRAY = Tray((0.04, 0.05, 0.96, 0.95), 1.2 * DIE_SIDE)
STILL_S = 10.0
WARM_UP_S = 1.0


def measure(quick: bool) -> Iterator[Figure]:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with tempfile.TemporaryDirectory() as data:
            yield from _measure(Path(data), throws=1 if quick else 12)
    finally:
        cv2.setNumThreads(threads)


def _measure(data: Path, throws: int) -> Iterator[Figure]:
    pipeline = Pipeline(CameraSetup("0", data, FRAME, None, dice="lcr", tray=TRAY), lambda _: None)
    game = _game(throws).shots
    camera = _DrawnCamera(pipeline)
    camera.share_of_a_core(game[:1] * round(WARM_UP_S / FRAME_S))
    playing = camera.share_of_a_core(game)
    still = camera.share_of_a_core(game[-1:] * round(STILL_S / FRAME_S))
    unit = median(_processor_seconds(yardstick(_drawn(game[-1]))) for _ in range(5))
    yield Figure("yardstick, median", 1000 * unit, "ms")
    yield Figure("a game, a throw every 5 s: share of a core", 100 * playing, "%", limit=4)
    yield Figure("a game: yardsticks a second", playing / unit, "times")
    yield Figure("a still tray: share of a core", 100 * still, "%", limit=2)
    yield Figure("a still tray: yardsticks a second", still / unit, "times")


def _game(throws: int) -> Film:
    """Draws a game in which every second player slides a die aside, and throws the other two."""
    chance = random.Random(0)
    film = Film("lcr", scatter(["L", "C", "R"], chance))
    for turn in range(throws):
        due = film.dice
        if turn % 2:
            (aside,) = scatter([due[0].face], chance, avoid=due)
            film.slide(due[0], replace(aside, angle=due[0].angle))
            due = due[1:]
        film.take(*due).leave().wait(1.0)
        faces = chance.choices(FACES["lcr"][:4], k=len(due))
        film.throw(*scatter(faces, chance, avoid=film.dice)).wait(2.5)
    return film


class _DrawnCamera:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._now = 0.0

    def share_of_a_core(self, shots: Sequence[DrawnFrame]) -> float:
        start, spent = self._now, 0.0
        while (place := round((self._now - start) / FRAME_S)) < len(shots):
            spent += self._watch(_drawn(shots[place]))
            self._now += self._pipeline.pause
        return spent / (self._now - start)

    def _watch(self, frame: Frame) -> float:
        return _processor_seconds(lambda: self._pipeline.watch(frame, self._now))


@lru_cache(maxsize=1)
def _drawn(shot: DrawnFrame) -> Frame:
    return as_frame(shot.draw("lcr", FRAME))


def _processor_seconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    work()
    return time.thread_time() - started
