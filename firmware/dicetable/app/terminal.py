"""A referee with no camera and no panel, for keeping score in a terminal."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dicetable.camera.client import CameraClient
from dicetable.referee.referee import Referee
from dicetable.scoring.scorekeeper import Scorekeeper


def referee_for(keeper: Scorekeeper) -> Referee:
    camera = CameraClient(lambda _: None, source="none", data=keeper.data)
    return Referee(keeper, camera, time.monotonic)


@contextmanager
def open_referee(data: Path) -> Iterator[Referee]:
    with Scorekeeper(data) as keeper:
        yield referee_for(keeper)
