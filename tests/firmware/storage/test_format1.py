"""A folder of the first release: migrated at its first commit, and mended if it is damaged."""

import shutil

import pytest

from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage import layout, store
from dicetable.storage.records import FORMAT
from support.damage import called_sound, everything, flip_in, run_sql
from support.nights import Clock, types
from support.released import released_data


@pytest.fixture
def data(tmp_path):
    return released_data(tmp_path)


@pytest.fixture
def whole(tmp_path):
    with Scorekeeper(released_data(tmp_path / "twin"), clock=Clock()) as twin:
        return everything(twin)


def test_it_is_left_as_it_is_until_its_first_commit_which_keeps_every_row(restart, path, whole):
    stored, rows = path.read_bytes(), run_sql(path, "SELECT * FROM rows")
    restart().close()
    assert path.read_bytes() == stored
    restart().remember("muted", False)
    restart().remember("muted", True)
    assert everything(restart()) == whole
    assert run_sql(path, "PRAGMA user_version") == [(FORMAT,)]
    assert run_sql(path, "SELECT * FROM rows") == rows


def test_its_old_backup_and_the_new_commit_log_rebuild_it(restart, path, no_backups):
    keeper = restart()
    types(keeper, "3 3 3", "end")
    before = everything(keeper)
    keeper.close()
    path.unlink()
    keeper = restart()
    assert (everything(keeper), keeper.notice.endswith("Nothing is missing.")) == (before, True)


def test_a_flipped_name_costs_no_move_even_with_no_backup(restart, data, path, whole, monkeypatch):
    monkeypatch.setattr(store, "CHECK_AT_START_BYTES", 0)
    shutil.rmtree(data / layout.BACKUPS)
    flip_in(path, b"Ann")
    keeper = restart()
    assert (
        keeper.notice == "The journal was damaged. Some names or settings may be wrong or missing."
    )
    assert len(keeper.view.history) == len(whole[1].history)
    assert [Archive(data).tally(n).games for n in (3, 2, 1)] == [one.games for one in whole[2]]


def test_a_garbled_table_definition_costs_nothing(restart, path, whole):
    flip_in(path, b"CREATE TABLE people (id INTEGER")
    assert everything(restart()) == whole


@pytest.mark.parametrize("column", ["net", "net_chips", "games", "wins"])
def test_a_damaged_total_is_noticed_and_added_up_again(restart, data, path, whole, column):
    shutil.rmtree(data / layout.BACKUPS)
    run_sql(path, f"UPDATE totals SET {column} = {column} - 1 WHERE night = 1 AND wins > 0")
    assert not called_sound(data)
    keeper = restart()
    assert (everything(keeper), keeper.notice.endswith("Nothing is missing.")) == (whole, True)


def test_one_that_is_behind_its_revision_file_says_so(restart, data):
    (data / layout.LAST_SHOWN).write_text(f"{260:020}\n")
    assert not called_sound(data)
    assert restart().notice.endswith("Missing: up to 9 later changes.")


def test_an_endless_playing_time_is_damage_like_any_other(restart, path, whole):
    run_sql(path, "UPDATE box SET seconds = 9e999")
    keeper = restart()
    assert keeper.notice
    assert keeper.view.history
