import random

import pytest

from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from support.nights import Clock


@pytest.fixture
def data(tmp_path):
    return tmp_path / "nights #1?"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def restart(data, clock):
    """Switches the box off, if it is on, and on again."""
    running = []

    def restart():
        for keeper in running:
            keeper.close()
        running.append(Scorekeeper(data, clock=clock, chance=random.Random(1)))
        return running[-1]

    yield restart
    for keeper in running:
        keeper.close()


@pytest.fixture
def keeper(restart):
    return restart()


@pytest.fixture
def archive(data):
    return Archive(data)
