"""Particular harms to the journal: what comes back, and what the box says."""

import os
import random
import shutil

import pytest

from dicetable.reports.archive import Archive
from dicetable.scoring.new_game import start_game
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage import backups, commit_log, layout, store
from dicetable.storage.errors import DamagedError, NotSavedError
from support.damage import (
    PAGE,
    called_sound,
    everything,
    files,
    flip,
    flip_in,
    overwrite,
    run_sql,
    zero,
)
from support.full_disk import no_room
from support.nights import chips, lcr, type_move, types

MENDED = "The journal was damaged, and has been mended. Nothing is missing."


def leave_only_the_journal(data):
    shutil.rmtree(data / layout.BACKUPS)
    (data / layout.COMMIT_LOG).unlink()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(random.Random(1).randbytes(9999)),
        lambda path: path.write_bytes(b""),
        lambda path: os.truncate(path, 2 * PAGE),
        lambda path: overwrite(path, PAGE, b"\xff" * 3 * PAGE),
        lambda path: flip_in(path, b'["R'),
        lambda path: flip_in(path, b"Bob"),
        lambda path: flip(path, 18, bit=2),
        lambda path: flip(path, 63, bit=2),
        lambda path: path.unlink(),
    ],
    ids=["noise", "empty", "short", "blocks", "face", "name", "write version", "format", "gone"],
)
def test_a_damaged_journal_is_set_aside_and_mended_whole(played, restart, data, path, damage):
    damage(path)
    damaged = [path.read_bytes()] if path.exists() else []
    assert not called_sound(data)
    keeper = restart()
    assert (keeper.notice, keeper.view) == (MENDED, played)
    assert [one.read_bytes() for one in data.glob("backups/damaged-*/journal.sqlite3")] == damaged
    type_move(keeper, "CCC")
    keeper = restart()
    assert (keeper.notice, chips(keeper), called_sound(data)) == (None, (0, 3, 3, 3), True)


@pytest.mark.parametrize("harm", [os.unlink, zero])
def test_a_lost_wal_file_after_a_clean_stop_and_a_kill_is_noticed(played, restart, killed, harm):
    keeper = restart()
    types(keeper, "CCC", "CCC", *["again", "CCC", "CCC"] * 3, "again", "L . .")
    data = killed(keeper)
    harm(data / "journal.sqlite3-wal")
    assert not called_sound(data)
    with pytest.raises(DamagedError, match="lost its latest changes"):
        Archive(data).tally()
    with Scorekeeper(data) as resumed:
        assert (resumed.notice, resumed.view) == (MENDED, keeper.view)
        assert everything(resumed) == everything(keeper)


def test_a_journal_that_falls_behind_while_running_prunes_no_backup(played, restart, data, path):
    stale = path.read_bytes()
    keeper = restart()
    types(keeper, "CCC", "end")
    keeper = restart()
    keeper.flush()
    before = files(data / layout.BACKUPS)
    (data / layout.LAST_SHOWN).unlink()
    path.write_bytes(stale)
    keeper.store.back_up(always=True)
    keeper.flush()
    assert before.items() <= files(data / layout.BACKUPS).items()


def test_with_the_commit_log_gone_too_it_says_how_much_is_missing(played, restart, data, path):
    path.unlink()
    (data / layout.COMMIT_LOG).unlink()
    keeper = restart()
    assert keeper.notice == (
        "The journal was damaged. Back to night 1, after 1 game. Missing: 3 later changes."
    )
    assert keeper.view.revision > played.revision
    types(keeper, "noted", "again", "CCC")
    assert (restart().notice, chips(keeper)) == (None, (3, 0, 3, 3))


def test_a_damaged_backup_is_made_up_for_by_the_one_before(
    keeper, restart, data, path, monkeypatch
):
    monkeypatch.setattr(commit_log, "TRIM_BYTES", 0)
    start_game(keeper, lcr())
    for _ in range(5):
        types(keeper, "CCC", "CCC", "end")
        keeper.flush()
        types(keeper, "again")
    keeper.close()
    kept = backups.numbered(data, backups.AUTO)
    assert (len(kept), len(commit_log.read(data))) == (backups.KEPT, 2)
    for one in (path, kept[0]):
        overwrite(one, 0, b"noise")
    mended = restart()
    assert (mended.notice, mended.view) == (MENDED, keeper.view)


def test_with_no_copy_the_box_starts_afresh_and_says_so(played, restart, data, path):
    leave_only_the_journal(data)
    overwrite(path, 0, b"noise")
    keeper = restart()
    assert "no copy" in keeper.notice
    assert (keeper.view.roster, keeper.view.revision > played.revision) == ((), True)
    start_game(keeper, lcr())
    types(keeper, "noted")
    assert restart().notice is None


def test_a_flipped_name_in_a_large_journal_costs_no_move(played, restart, data, path, monkeypatch):
    monkeypatch.setattr(store, "CHECK_AT_START_BYTES", 0)
    leave_only_the_journal(data)
    flip_in(path, b"Bob")
    keeper = restart()
    assert (
        keeper.notice == "The journal was damaged. Some names or settings may be wrong or missing."
    )
    assert [person.name for person in keeper.view.roster] == ["Ann", "Lost name 2", "Cy"]
    assert [entry.move for entry in keeper.view.history] == [one.move for one in played.history]
    assert Archive(data).tally().games == 1


@pytest.mark.parametrize(
    ("row", "games", "moves", "lost"),
    [(2, 2, 3, "1 move"), (3, 1, 3, "1 move"), (4, 1, 3, "3 moves"), (9, 2, 1, "2 moves")],
    ids=["mid-game", "a winning move", "a start", "in the open game"],
)
def test_a_row_that_no_copy_holds_costs_only_what_builds_on_it(
    keeper, restart, data, path, row, games, moves, lost
):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "again", "CCC", "CCC", "again", "...", "...", "...")
    keeper.close()
    leave_only_the_journal(data)
    run_sql(path, "UPDATE rows SET body = body || ' ' WHERE id = ?", row)
    keeper = restart()
    assert f"Night 1 has lost up to {lost}" in keeper.notice
    assert (Archive(data).tally().games, len(keeper.view.history)) == (games, moves)
    types(keeper, "L . .", "noted")
    assert (restart().notice, called_sound(data)) == (None, True)


def test_a_head_that_no_copy_holds_costs_no_move(played, restart, data, path):
    leave_only_the_journal(data)
    flip_in(path, b'{"format')
    assert "may be wrong or missing" in restart().notice
    types(restart(), "noted")
    keeper = restart()
    assert (keeper.notice, keeper.view.history) == (None, played.history)


def test_a_result_is_never_credited_to_the_players_of_the_game_before(keeper, restart, data, path):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC")
    start_game(keeper, lcr("Di Ed Flo", stake=10))
    types(keeper, "CCC", "CCC")
    keeper.close()
    leave_only_the_journal(data)
    run_sql(path, "DELETE FROM rows WHERE id IN (3, 4)")
    assert "Night 1 has lost up to 4 moves" in restart().notice
    assert Archive(data).tally().games == 0


def test_a_page_that_no_copy_holds_costs_only_its_own_rows(keeper, restart, data, path):
    start_game(keeper, lcr())
    types(keeper, *["..."] * 120, "CCC", "CCC", "end", "again", "L . .")
    keeper.close()
    leave_only_the_journal(data)
    overwrite(path, path.read_bytes().index(b'{"id":60,') // PAGE * PAGE, bytes(PAGE))
    keeper = restart()
    assert "Night 1 has lost" in keeper.notice
    assert 85 < run_sql(path, "SELECT count(*) FROM rows")[0][0] < 125
    assert (Archive(data).tally(1).games, len(keeper.view.history)) == (1, 1)


@pytest.mark.parametrize("copies", [True, False])
def test_a_damaged_total_is_noticed_and_put_right(played, restart, archive, data, path, copies):
    keeper = restart()
    types(keeper, "end", "again")
    before = archive.all_time()
    keeper.close()
    if not copies:
        leave_only_the_journal(data)
    flip_in(path, b'"totals":[[1,1,0')
    with pytest.raises(DamagedError):
        archive.all_time()
    assert ("Nothing is missing" if copies else "date and currency of night 1") in restart().notice
    assert archive.all_time() == before


def test_damage_in_an_old_night_of_a_large_journal_does_not_cost_tonight(
    keeper, restart, archive, path, monkeypatch
):
    monkeypatch.setattr(store, "CHECK_AT_START_BYTES", 0)
    start_game(keeper, lcr(stake=10))
    types(keeper, "R . .", "CCC", "...", "CC", "end")
    keeper.close()
    flip_in(path, b'["R')
    keeper = restart()
    types(keeper, "again", "CCC", "CCC", "again", "L . .")
    with pytest.raises(DamagedError):
        archive.tally(1)
    mended = restart()
    assert (mended.notice, mended.view) == (MENDED, keeper.view)
    assert (archive.tally(1).games, archive.all_time().games) == (1, 2)


def test_damage_met_by_a_move_is_mended_and_the_move_stands(played, restart, path):
    keeper = restart()
    keeper.flush()
    overwrite(path, 0, b"noise")
    type_move(keeper, "CCC")
    assert (keeper.notice, chips(restart())) == (MENDED, (0, 3, 3, 3))


def test_a_damaged_journal_on_a_full_card_starts_and_says_what_is_wrong(
    played, restart, data, path
):
    overwrite(path, 0, b"noise")
    with no_room():
        keeper = restart()
        assert keeper.view == played
        assert keeper.notice.startswith("The journal is damaged, and cannot be mended yet")
        with pytest.raises(NotSavedError, match="cannot be mended yet"):
            type_move(keeper, "CCC")
    assert not list(data.glob("*draft*"))
    type_move(keeper, "CCC")
    assert (keeper.notice, chips(restart())) == (MENDED, (0, 3, 3, 3))


def test_a_reopened_night_is_still_open_after_a_rebuild(keeper, restart, path):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "end")
    keeper.flush()
    types(keeper, "reopen", "Ann paid Cy", "again", "L . .")
    keeper.close()
    backups.remove(backups.numbered(keeper.data, backups.AUTO)[0])
    path.unlink()
    mended = restart()
    assert (mended.notice, mended.state) == (MENDED, keeper.state)
