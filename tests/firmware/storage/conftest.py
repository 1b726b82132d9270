import shutil
from itertools import count

import pytest

from dicetable.scoring.new_game import start_game
from dicetable.storage import layout
from dicetable.storage.backups import BackupScheduler
from support.nights import lcr, types


@pytest.fixture
def path(data):
    return data / layout.JOURNAL


@pytest.fixture
def played(keeper, data):
    """A box switched off 3 changes after its last backup, which holds one finished game."""
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC")
    keeper.flush()
    types(keeper, "again", "L . .", "R . .")
    keeper.close()
    (data / layout.BACKUPS / f"auto-{keeper.view.revision}.sqlite3").unlink()
    return keeper.view


@pytest.fixture
def killed(tmp_path):
    """Gives a copy of a running box's folder, as a kill would leave it."""
    numbers = count()

    def killed(keeper):
        keeper.flush()
        return shutil.copytree(keeper.data, tmp_path / f"killed {next(numbers)}")

    return killed


@pytest.fixture
def no_backups(monkeypatch):
    """For tests that open hundreds of folders once: backing each up would take most of the time."""
    monkeypatch.setattr(BackupScheduler, "request", lambda *_, **__: None)
