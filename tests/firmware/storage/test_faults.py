"""Pulled plugs, full disks, damaged and newer journals, backups."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from dicetable.games import GAMES
from dicetable.model.errors import RefusedError
from dicetable.reports.archive import Archive
from dicetable.scoring.cash_out import cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import pause
from dicetable.scoring.new_game import abandon, play_again, start_game
from dicetable.scoring.night import end_night
from dicetable.scoring.roster import add_person
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo
from dicetable.storage import backups, journal, store
from dicetable.storage.errors import DamagedError, InUseError, NewerDataError, NotSavedError
from support import nights
from support.full_disk import no_room
from support.nights import chips, lcr, type_move, types

PAGE = 4096


def files(data):
    return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchone()


def overwrite(path, offset, garbage):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(garbage)


@pytest.fixture
def path(data):
    return data / journal.FILE


@pytest.fixture
def played(keeper, data):
    """A box switched off 3 changes after its last backup, which holds one finished game."""
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC")
    keeper.flush()
    types(keeper, "again", "L . .", "R . .")
    keeper.close()
    backups.numbered(data / backups.FOLDER, "auto")[0].unlink()
    return keeper.view


def test_200_kills_lose_no_acknowledged_move_and_leave_no_half_move(tmp_path):
    tests = Path(nights.__file__).parents[1]
    command = [sys.executable, "-m", nights.__name__, tmp_path, "200"]
    changes = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tests)})
    assert int(changes) > 300


def test_commits_are_synced_as_a_power_cut_needs(keeper):
    start_game(keeper, lcr())
    pragma = keeper.store._writer._db.execute
    assert pragma("PRAGMA journal_mode").fetchone() == ("wal",)
    assert pragma("PRAGMA synchronous").fetchone() == (2,)


def test_a_second_writer_is_refused_while_readers_hold_nothing_up(keeper, data, path):
    start_game(keeper, lcr())
    with pytest.raises(InUseError, match="already keeping score"):
        Scorekeeper(data)
    with journal.reading(path) as db:
        type_move(keeper, "LLL")
        assert journal.read_revision(db) == 1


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


def test_a_box_starts_on_a_full_disk_after_a_pulled_plug(keeper, data, tmp_path):
    start_game(keeper, lcr())
    type_move(keeper, "L . .")
    cut_off = shutil.copytree(data, tmp_path / "cut off")
    with no_room():
        resumed = Scorekeeper(cut_off)
    with resumed:
        assert resumed.view == keeper.view
        type_move(resumed, "R . .")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(random.Random(1).randbytes(9999)),
        lambda path: path.write_bytes(b""),
        lambda path: os.truncate(path, 2 * PAGE),
        lambda path: overwrite(path, PAGE, b"\xff" * 5 * PAGE),
        lambda path: path.write_bytes(path.read_bytes().replace(b'["R",', b'["L",')),
        lambda path: path.write_bytes(path.read_bytes().replace(b"Bob", b"Bib")),
        lambda path: path.unlink(),
    ],
    ids=["noise", "emptied", "cut short", "bad blocks", "a changed face", "a changed name", "gone"],
)
def test_a_damaged_journal_is_set_aside_for_the_last_backup(played, restart, data, path, damage):
    damage(path)
    damaged = [path.read_bytes()] if path.exists() else []
    keeper = restart()
    assert keeper.notice == (
        "The journal was damaged. Back to night 1, after 1 game. Missing: 3 later moves."
    )
    assert keeper.view.revision > played.revision
    assert [one.read_bytes() for one in data.glob("backups/damaged-*.sqlite3")] == damaged
    types(keeper, "again", "CCC")
    keeper = restart()
    assert (keeper.notice, chips(keeper)) == (None, (3, 0, 3, 3))


def test_a_damaged_backup_is_passed_over(keeper, restart, data, path):
    start_game(keeper, lcr())
    for _ in range(5):
        types(keeper, "CCC", "CCC", "end", "again")
    keeper.close()
    kept = backups.numbered(data / backups.FOLDER, "auto")
    assert len(kept) == backups.KEPT
    for one in (path, kept[0]):
        overwrite(one, 0, b"noise")
    assert "the end of night 5. Missing: 1 later move." in restart().notice


def test_with_no_backup_the_box_starts_afresh_and_says_so(played, restart, data, path):
    shutil.rmtree(data / backups.FOLDER)
    overwrite(path, 0, b"noise")
    keeper = restart()
    assert "no backup" in keeper.notice
    assert (keeper.view.roster, keeper.view.revision > played.revision) == ((), True)


def test_damage_in_an_old_night_of_a_large_journal_does_not_cost_tonight(
    keeper, restart, archive, path, monkeypatch
):
    monkeypatch.setattr(store, "CHECK_AT_START_BYTES", 0)
    start_game(keeper, lcr(stake=10))
    types(keeper, "R . .", "CCC", "...", "CC", "end")
    keeper.close()
    path.write_bytes(path.read_bytes().replace(b'["R",', b'["L",'))
    keeper = restart()
    types(keeper, "again", "CCC", "CCC", "again", "L . .")
    with pytest.raises(DamagedError):
        archive.tally(1)
    mended = restart()
    assert "Nothing is missing" in mended.notice
    assert replace(mended.view, revision=keeper.view.revision) == keeper.view
    assert (archive.tally(1).games, archive.all_time().games) == (1, 2)


def test_damage_met_by_a_move_refuses_it_and_goes_back_at_once(played, restart, path):
    keeper = restart()
    overwrite(path, 0, b"noise")
    with pytest.raises(NotSavedError, match="Missing: 3 later moves"):
        type_move(keeper, "CCC")
    play_again(keeper)
    assert chips(keeper) == (3, 3, 3, 0)


def test_newer_data_is_refused_untouched(played, data, path, archive):
    run_sql(path, "PRAGMA user_version = 2")
    before = files(data)
    for attempt in (lambda: Scorekeeper(data), archive.tally, archive.backup):
        with pytest.raises(NewerDataError, match="upgrade"):
            attempt()
    assert files(data) == before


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


def test_a_backup_taken_during_play_restores_on_another_box(keeper, archive, tmp_path):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "again", "L . .")
    with Scorekeeper(tmp_path / "other") as other:
        other.restore(archive.backup())
        assert other.view == replace(keeper.view, revision=keeper.view.revision + 1)
        undo(other)
    assert Archive(tmp_path / "other").tally() == archive.tally()


def test_a_restore_keeps_what_it_replaces_and_the_revision_rising(keeper, archive, data):
    start_game(keeper, lcr())
    backup = archive.backup()
    types(keeper, "L . .", "L . .", "L . .", "C . .")
    later = keeper.view
    keeper.restore(backup)
    assert (chips(keeper), keeper.view.revision) == ((3, 3, 3, 0), later.revision + 1)
    keeper.restore(*data.glob("backups/replaced-*"))
    assert keeper.view == replace(later, revision=later.revision + 2)


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda file: file.write_bytes(b""), RefusedError),
        (lambda file: file.write_text("Name,Net"), RefusedError),
        (lambda file: file.unlink(), RefusedError),
        (lambda file: os.truncate(file, 3 * PAGE), RefusedError),
        (lambda file: run_sql(file, "UPDATE rows SET crc = 0"), RefusedError),
        (lambda file: run_sql(file, "DROP TABLE totals"), RefusedError),
        (lambda file: run_sql(file, "PRAGMA application_id = 7"), RefusedError),
        (lambda file: run_sql(file, "PRAGMA user_version = 2"), NewerDataError),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(keeper, archive, data, tmp_path, spoil, error):
    start_game(keeper, lcr())
    file = tmp_path / "backup"
    file.write_bytes(archive.backup())
    spoil(file)
    before = keeper.view, files(data)
    with pytest.raises(error):
        keeper.restore(file)
    assert (keeper.view, files(data)) == before
