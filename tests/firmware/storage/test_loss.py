"""A loss is told in the true number until somebody acknowledges it, and every copy is used."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.reports.archive import Archive
from dicetable.scoring.new_game import start_game
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage import backups, health, layout
from dicetable.storage.errors import NotSavedError
from support import failing_recovery
from support.damage import called_sound, everything
from support.full_disk import no_room
from support.nights import Clock, lcr, restore, types
from support.party import Party

LOSS = "The journal was damaged. Back to night 1, after 1 game. Missing: 3 later changes."


@pytest.fixture
def damaged(keeper, restart, killed):
    """A box that finished a game, made 3 changes and was killed, less its -wal file and log."""
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC")
    keeper = restart()
    types(keeper, "again", "L . .", "R . .")
    data = killed(keeper)
    for name in ("journal.sqlite3-wal", layout.COMMIT_LOG):
        (data / name).unlink()
    return data


def notice(data):
    with Scorekeeper(data) as keeper:
        return keeper.notice


def doctor(data):
    return " ".join(verdict.text for verdict in health.examine(data))


def run(*words, typed=None):
    return CliRunner().invoke(main, list(map(str, words)), input=typed, catch_exceptions=False)


def test_every_start_the_tally_and_the_doctor_tell_it_until_it_is_noted(damaged):
    assert LOSS in doctor(damaged)
    assert [notice(damaged), notice(damaged)] == [LOSS, LOSS]
    assert LOSS in run("play", "--data", damaged, typed="again\nCCC\n").stderr
    assert LOSS in run("tally", "--json", "--data", damaged).stderr
    assert (LOSS in doctor(damaged), called_sound(damaged)) == (True, False)
    assert run("play", "--data", damaged, typed="noted\n").exit_code == 0
    assert (notice(damaged), called_sound(damaged)) == (None, True)
    assert run("tally", "--data", damaged).stderr == ""


def test_the_panel_tells_it_at_each_start_and_a_stray_press_does_not_acknowledge_it(damaged):
    with Party(damaged) as party:
        assert party.screen[0] == "Play was lost"
        while "OK: read on" in party.text:
            party.press("ok")
        party.press("ok")
        party.switch_on()
        assert (party.screen[0], party.view.notice) == ("Play was lost", LOSS)
        while "OK: read on" in party.text:
            party.press("ok")
        party.press("right", "ok")
        party.switch_on()
        assert party.view.notice is None


@pytest.mark.parametrize("how", ["kill", "fail"])
def test_a_kill_or_a_failed_write_at_each_step_of_the_recovery_hides_nothing(
    damaged, tmp_path, how
):
    tests = Path(failing_recovery.__file__).parents[1]
    command = [sys.executable, "-m", failing_recovery.__name__, damaged, tmp_path / "try", how]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tests)})
    attempts = list(map(json.loads, printed.splitlines()))
    assert len(attempts) > 30
    for step, (told, diagnosis, *later) in enumerate(attempts):
        assert told == "killed" if how == "kill" else LOSS in told, (step, told)
        assert (LOSS in diagnosis, later) == (True, [LOSS, LOSS]), step
        assert "Nothing is missing" not in told + diagnosis, step


def test_on_a_full_card_the_number_stays_true_however_often_it_is_tried(damaged):
    with no_room():
        keeper = Scorekeeper(damaged)
        for _ in range(3):
            with pytest.raises(NotSavedError, match="Missing: 3 later changes"):
                types(keeper, "again")
    with keeper:
        types(keeper, "again")
        assert keeper.notice == LOSS


@pytest.mark.parametrize(("log_too", "told"), [(False, LOSS), (True, LOSS.replace("3", "5"))])
def test_a_second_failure_before_any_backup_is_counted_truly(damaged, no_backups, log_too, told):
    with Scorekeeper(damaged) as keeper:
        types(keeper, "again", "L . .")
    backups.remove(damaged / layout.JOURNAL)
    if log_too:
        (damaged / layout.COMMIT_LOG).unlink()
    assert notice(damaged) == told


def test_a_lost_change_of_settings_is_told_too(played, restart, killed):
    keeper = restart()
    keeper.remember("muted", True)
    data = killed(keeper)
    for name in ("journal.sqlite3-wal", layout.COMMIT_LOG):
        (data / name).unlink()
    assert notice(data).endswith("The last change to the settings is missing.")


@pytest.mark.parametrize("own", [True, False], ids=["its own backup", "another box's"])
def test_restored_nights_outlive_the_journal_and_the_newest_backup(keeper, killed, tmp_path, own):
    with Scorekeeper(tmp_path / "other") as other:
        for box in (keeper, other):
            start_game(box, lcr(stake=10))
            types(box, "CCC", "CCC", "end", "again", "CCC", "CCC")
            box.flush()
    Archive((keeper if own else other).data).back_up(tmp_path / "backup")
    restore(keeper, tmp_path / "backup")
    keeper.flush()
    types(keeper, "again", "L . .")
    data = killed(keeper)
    backups.remove(data / layout.JOURNAL)
    backups.remove(backups.numbered(data, backups.AUTO)[0])
    with Scorekeeper(data, clock=Clock()) as mended:
        assert mended.notice.endswith("Nothing is missing.")
        assert everything(mended) == everything(keeper)
    types(keeper, "end")
    keeper.flush()
    assert not backups.numbered(keeper.data, backups.SPARE)
