"""Killed processes, second writers, disks that take no writes, and newer data."""

import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from dicetable.games import GAMES
from dicetable.scoring.cash_out import cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import pause
from dicetable.scoring.new_game import abandon, play_again, start_game
from dicetable.scoring.night import end_night
from dicetable.scoring.roster import add_person
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo
from dicetable.storage import backups, commit_log, journal, layout
from dicetable.storage.errors import DamagedError, InUseError, NewerDataError, NotSavedError
from dicetable.storage.records import FORMAT, StoredRecord, StoredRow
from dicetable.structs import replace
from support import nights
from support.damage import PAGE, files, run_sql
from support.full_disk import no_room
from support.nights import chips, lcr, type_move, types


def test_100_kills_lose_no_acknowledged_move_and_leave_no_half_move(tmp_path):
    tests = Path(nights.__file__).parents[1]
    command = [sys.executable, "-m", nights.__name__, tmp_path, "100"]
    changes = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tests)})
    assert int(changes) > 150


def test_commits_are_synced_as_a_power_cut_needs(keeper):
    start_game(keeper, lcr())
    pragma = keeper.store._writer._db.execute
    assert pragma("PRAGMA journal_mode").fetchone() == ("wal",)
    assert pragma("PRAGMA synchronous").fetchone() == (2,)
    assert pragma("PRAGMA fullfsync").fetchone() == (1,)


def test_a_second_writer_is_refused_while_readers_hold_nothing_up(keeper, data, path):
    start_game(keeper, lcr())
    with pytest.raises(InUseError, match="already keeping score"):
        Scorekeeper(data)
    with journal.reading(path) as found:
        type_move(keeper, "LLL")
        assert found.revision == 1


def test_a_disk_that_takes_no_writes_refuses_every_change_until_it_does(keeper, restart):
    start_game(keeper, lcr())
    entry = type_move(keeper, "L . .")
    before = keeper.view
    changes = [partial(verb, keeper) for verb in (undo, abandon, end_night, add_person, pause)]
    changes += [lambda: type_move(keeper, "CCC"), lambda: cash_out(keeper, "Ann")]
    changes += [lambda: correct(keeper, entry.id, "LLL"), lambda: keeper.remember("muted", True)]
    for change in changes:
        with no_room(), pytest.raises(NotSavedError, match="Not saved"):
            change()
    assert (keeper.view, keeper.preference("muted")) == (before, None)
    type_move(keeper, "R . .")
    assert chips(restart()) == (3, 3, 3, 0)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_the_refusal_names_what_is_wrong_with_the_disk(keeper, pragma, cause):
    start_game(keeper, lcr())
    keeper.store._writer._db.execute(f"PRAGMA {pragma}")
    with pytest.raises(NotSavedError, match=cause):
        keeper.remember("large", "x" * 3 * PAGE)
    type_move(keeper, "LLL")
    assert chips(keeper) == (0, 6, 3, 0)


def test_a_box_starts_on_a_full_disk_and_shows_the_night(played, restart, archive):
    with no_room():
        view, games = restart().view, archive.tally().games
    assert (view, games) == (played, 1)


def test_a_box_starts_on_a_full_disk_after_a_pulled_plug(keeper, killed):
    start_game(keeper, lcr())
    type_move(keeper, "L . .")
    cut_off = killed(keeper)
    with no_room():
        resumed = Scorekeeper(cut_off)
        resumed.flush()
    with resumed:
        assert (resumed.view, resumed.notice) == (keeper.view, None)
        type_move(resumed, "R . .")


def test_neither_ending_a_night_nor_starting_waits_for_a_copy(keeper, restart, data, monkeypatch):
    slow_card, copy = threading.Event(), backups.copy
    monkeypatch.setattr(backups, "copy", lambda *a, **k: slow_card.wait(10) and copy(*a, **k))
    start_game(keeper, lcr())
    types(keeper, "CCC", "CCC", "end", "again", "CCC", "CCC", "end")
    assert not backups.numbered(data, backups.AUTO)
    slow_card.set()
    keeper.close()
    assert next(backups.readable(data)).revision == keeper.view.revision

    slow_card.clear()
    backups.remove(data / layout.BACKUPS)
    backups.remove(data / layout.COMMIT_LOG)
    keeper = restart()
    assert not backups.numbered(data, backups.AUTO)
    slow_card.set()
    keeper.flush()
    assert next(backups.readable(data)).revision == keeper.view.revision


@pytest.mark.parametrize(
    "change",
    [
        (f"PRAGMA user_version = {FORMAT + 1}",),
        ("PRAGMA user_version = 99",),
        ("REPLACE INTO rows VALUES (?, ?, ?, ?)", *StoredRow.of(6, "side-bet", "{}")),
        ("REPLACE INTO rows VALUES (?, ?, ?, ?)", *StoredRow.of(2, "undo", '{"steps":0,"by":1}')),
        ("REPLACE INTO records VALUES (?, ?, ?, ?)", *StoredRecord.of("league/1", 6, "{}")),
    ],
    ids=["next format", "later format", "a kind", "a field", "a record"],
)
def test_newer_data_is_refused_untouched(played, data, path, archive, tmp_path, change):
    run_sql(path, *change)
    before = files(data)
    for attempt in (
        lambda: Scorekeeper(data),
        archive.tally,
        lambda: archive.back_up(tmp_path / "b"),
    ):
        with pytest.raises(NewerDataError, match="upgrade"):
            attempt()
    assert before.items() <= files(data).items()
    assert set(files(data)) - set(before) <= {"journal.sqlite3-wal", "journal.sqlite3-shm"}


def test_a_value_that_no_later_start_could_read_is_never_stored(keeper, restart):
    start_game(keeper, lcr())
    before = keeper.view
    with pytest.raises(ValueError, match="seconds"):
        keeper.commit(replace(keeper.state, seconds="soon"))
    assert (keeper.view, restart().view.revision) == (before, before.revision)


def test_tonights_tally_needs_no_other_nights_record(keeper, path, archive):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "end", "again", "CCC", "CCC")
    keeper.close()
    before = archive.tally()
    run_sql(path, "UPDATE records SET crc = crc + 1 WHERE key = 'night/1'")
    assert archive.tally() == before
    with pytest.raises(DamagedError):
        archive.all_time()


def test_a_burst_of_commits_shares_a_sync_of_the_log_and_none_is_left_out(
    keeper, data, monkeypatch
):
    start_game(keeper, lcr())
    keeper.flush()
    synced = []
    monkeypatch.setattr(commit_log, "DELAY_S", 60)
    monkeypatch.setattr(commit_log, "sync", lambda path: synced.append(path.read_bytes()))
    types(keeper, *["..."] * 10)
    keeper.flush()
    assert len(synced) <= 2
    assert synced[-1] == (data / layout.COMMIT_LOG).read_bytes()


def test_new_rules_never_rewrite_a_result_or_replay_an_old_game(
    played, restart, archive, monkeypatch
):
    before = archive.report()
    monkeypatch.setattr(GAMES["lcr"], "about", replace(GAMES["lcr"].about, version=2))
    keeper = restart()
    assert (keeper.view.game, keeper.view.can_undo) == (None, False)
    assert "does not count" in keeper.notice
    assert archive.report() == before
    play_again(keeper)
    assert (keeper.notice, archive.tally().players) == (None, before.tally.players)
