"""Backups of the whole box, and restoring them."""

import os
import shutil
import tracemalloc
from pathlib import Path

import pytest

from dicetable.model.errors import RefusedError
from dicetable.reports.archive import Archive
from dicetable.scoring.new_game import start_game
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage import backups, journal, layout
from dicetable.storage.errors import NewerDataError, NotSavedError
from dicetable.structs import replace
from support.damage import PAGE, everything, files, flip_in, run_sql, teach
from support.full_disk import no_room
from support.nights import chips, lcr, restore, types
from support.released import RELEASE

OLD_AIM = {"area": [0.1, 0.1, 0.9, 0.9], "die_size": 0.06}
OWN_AIM = OLD_AIM | {"die_size": 0.08}


@pytest.fixture
def backup(tmp_path):
    """Of another box: aimed, muted, with two taught sets, one game won and one open."""
    with Scorekeeper(tmp_path / "old box") as old:
        teach(old.data, "Dad's dice", b"old")
        teach(old.data, "Blue", b"blue")
        for key, value in (("tray", OLD_AIM), ("focus", 2.5), ("muted", "old")):
            old.remember(key, value)
        start_game(old, lcr(stake=10))
        types(old, "CCC", "CCC", "again", "L . .")
        Archive(old.data).back_up(tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def used(keeper, data):
    teach(data, "DAD\N{RIGHT SINGLE QUOTATION MARK}S DICE", b"own")
    teach(data, "Green", b"green")
    keeper.remember("tray", OWN_AIM)
    start_game(keeper, lcr("Di Ed Flo Gus"))
    types(keeper, *["..."] * 9)
    keeper.flush()
    return keeper


def test_a_new_box_gets_nights_people_preferences_and_dice_but_not_the_aim(
    backup, keeper, tmp_path
):
    restore(keeper, backup)
    assert [keeper.preference(key) for key in ("muted", "tray", "focus")] == ["old", None, None]
    assert files(keeper.data / "dice") == files(tmp_path / "old box/dice")
    assert Archive(keeper.data).tally() == Archive(tmp_path / "old box").tally()
    types(keeper, "undo")
    assert chips(keeper) == (3, 3, 3, 0)


def test_the_preview_says_what_is_replaced_and_changes_nothing(backup, used, archive, data):
    before, today = files(data), used.state.night.opened
    assert archive.preview(backup).lines() == [
        f"The backup holds 1 night up to {today}, 1 game and 3 people.",
        "It brings the taught dice Blue and Dad's dice.",
        f"It replaces this box's 1 night up to {today}, 0 games and 4 people, "
        "with the night that is open.",
        "It replaces this box's own DAD\N{RIGHT SINGLE QUOTATION MARK}S DICE.",
        "This box keeps its aim, focus and keys.",
    ]
    assert files(data) | {"journal.sqlite3-shm": 0} == before | {"journal.sqlite3-shm": 0}


def test_a_restore_keeps_the_boxs_own_and_can_be_taken_back(backup, used, data, restart):
    before, dice = used.view, files(data / "dice")
    restore(used, backup)
    keeper = restart()
    assert (keeper.preference("tray"), keeper.notice) == (OWN_AIM, None)
    assert keeper.view.revision == before.revision + 1
    assert sorted(files(data / "dice")) == ["Blue.zip", "Dad's dice.zip", "Green.zip"]
    restore(keeper, *data.glob("backups/replaced-*"))
    assert keeper.view == replace(before, revision=before.revision + 2)
    assert dice.items() < files(data / "dice").items()


def test_a_reader_never_holds_up_the_first_move_after_a_restore(backup, used):
    restore(used, backup)
    with journal.reading_live(used.data):
        types(used, "CCC")
    assert chips(used)[-1] == 3


def test_moves_made_while_a_backup_is_staged_are_kept_with_what_it_replaces(backup, used, archive):
    with archive.staged(backup) as staged:
        types(used, "CCC")
        used.restore(staged)
    used.flush()
    restore(used, *used.data.glob("backups/replaced-*"))
    assert chips(used)[-1] == 3


def test_a_backup_of_the_first_release_leaves_the_taught_dice_alone(used, data):
    dice = files(data / "dice")
    restore(used, RELEASE / "backup.sqlite3")
    assert (files(data / "dice"), used.preference("tray")) == (dice, OWN_AIM)


def test_a_restore_killed_at_any_step_is_all_or_nothing_and_leaves_no_draft(
    backup, used, data, tmp_path, monkeypatch, no_backups
):
    def outcome(keeper):
        return everything(keeper), files(keeper.data / "dice"), keeper.notice

    def rename_after_a_kill(path, target):
        kills.append(shutil.copytree(data, tmp_path / f"kill {len(kills)}"))
        os.replace(path, target)  # noqa: PTH105

    before, kills, restored = outcome(used), [], []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", rename_after_a_kill)
        restore(used, backup)
    for folder in kills:
        with Scorekeeper(folder) as keeper:
            assert outcome(keeper) in (before, outcome(used))
            restored.append(outcome(keeper) != before)
        assert not [*folder.rglob("*draft*"), *folder.glob("incoming*")]
    assert restored == sorted(restored)
    assert set(restored) == {False, True}


def test_a_full_card_refuses_a_restore_and_changes_nothing(backup, used, data):
    before = everything(used)
    with no_room(), pytest.raises(NotSavedError):
        restore(used, backup)
    assert (everything(used), list(data.glob("*draft*"))) == (before, [])


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda file: file.write_bytes(b""), RefusedError),
        (lambda file: file.write_text("Name,Net"), RefusedError),
        (lambda file: file.unlink(), RefusedError),
        (lambda file: os.truncate(file, 3 * PAGE), RefusedError),
        (lambda file: run_sql(file, "UPDATE rows SET crc = 0"), RefusedError),
        (lambda file: run_sql(file, "DELETE FROM rows WHERE id = 2"), RefusedError),
        (lambda file: run_sql(file, "DELETE FROM records WHERE key = 'person/2'"), RefusedError),
        (lambda file: flip_in(file, b"blue"), RefusedError),
        (lambda file: run_sql(file, "UPDATE dice SET file = '../' || file"), RefusedError),
        (lambda file: run_sql(file, "CREATE VIEW extra AS SELECT 1"), RefusedError),
        (lambda file: run_sql(file, "PRAGMA application_id = 7"), RefusedError),
        (lambda file: run_sql(file, "PRAGMA user_version = 4"), NewerDataError),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(backup, used, data, spoil, error):
    spoil(backup)
    before = used.view, files(data)
    with pytest.raises(error):
        restore(used, backup)
    assert (used.view, files(data)) == before


def test_a_backup_and_a_restore_take_far_less_memory_than_the_journal(keeper, restart, tmp_path):
    start_game(keeper, lcr())
    types(keeper, *["..."] * 30, "end")
    keeper.close()
    run_sql(keeper.data / layout.JOURNAL, "INSERT INTO dice VALUES ('', 0, zeroblob(20000000))")
    run_sql(keeper.data / layout.JOURNAL, "DELETE FROM dice")
    keeper = restart()
    tracemalloc.start()
    Archive(keeper.data).back_up(tmp_path / "backup")
    restore(keeper, tmp_path / "backup")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < (tmp_path / "backup").stat().st_size / 10


def test_the_newest_backup_from_before_a_restore_outlives_later_ones(backup, used, data):
    types(used, "end")
    used.flush()
    newest = backups.numbered(data, backups.AUTO)[0]
    restore(used, backup)
    for _ in range(backups.KEPT + 1):
        types(used, "end", "again")
        used.flush()
    assert backups.numbered(data, backups.AUTO)[backups.KEPT :] == [newest]


def test_a_set_that_was_removed_on_purpose_does_not_come_back(used, restart, data):
    used.close()
    (data / "dice/Green.zip").rename(data / "dice/Green.zip.removed")
    assert (restart().notice, (data / "dice/Green.zip").exists()) == (None, False)
