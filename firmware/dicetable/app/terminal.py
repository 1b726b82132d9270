"""A referee with no camera and no panel, for keeping score in a terminal."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dicetable.camera.client import CameraClient
from dicetable.referee.referee import Referee
from dicetable.scoring.scorekeeper import Scorekeeper


@contextmanager
def open_referee(data: Path) -> Iterator[Referee]:
    with Scorekeeper(data) as keeper:
        camera = CameraClient(lambda _: None, source="none", data=data)
        yield Referee(keeper, camera, time.monotonic)
