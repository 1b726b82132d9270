"""Power cuts in which writes that were not synced are really dropped or torn."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dicetable.scoring.scorekeeper import Scorekeeper
from support import power_cut
from support.nights import Clock

pytestmark = [
    pytest.mark.skipif(
        sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a C compiler"
    ),
    pytest.mark.usefixtures("no_backups"),
]


def after_each_cut(folder, cuts, card):
    """For each cut: whether all that was acknowledged is there, and the box's notice."""
    source, hook = Path(power_cut.__file__).with_name("sync_hook.c"), folder / "hook.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-nostdlib", "-o", hook, source], check=True)
    environment = os.environ | {"LD_PRELOAD": str(hook), "PYTHONPATH": str(source.parents[1])}
    command = [sys.executable, "-m", power_cut.__name__, folder, str(cuts), card]
    night = json.loads(subprocess.check_output(command, env=environment))
    for cut, acknowledged in enumerate(night["acknowledged"]):
        with Scorekeeper(folder / "cuts" / str(cut), clock=Clock()) as keeper:
            revision = keeper.view.revision
            as_shown = power_cut.fingerprint(keeper) == night["shown"].get(str(revision))
            yield as_shown and revision >= acknowledged, keeper.notice


def test_200_power_cuts_lose_no_acknowledged_move_and_need_no_repair(tmp_path):
    outcomes = list(after_each_cut(tmp_path, 200, "honest"))
    assert len(outcomes) >= 200
    assert {cut: one for cut, one in enumerate(outcomes) if one != (True, None)} == {}


def test_the_same_cuts_do_lose_moves_on_a_card_that_ignores_syncs(tmp_path):
    assert not all(whole for whole, _ in after_each_cut(tmp_path, 12, "lying"))
