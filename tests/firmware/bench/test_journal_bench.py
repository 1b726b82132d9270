"""The benchmarks of stored nights measure what they say that they do."""

import sys

import pytest

from dicetable.bench import backups, journal
from dicetable.reports.archive import Archive
from support.damage import called_sound


def test_the_made_up_nights_are_a_sound_journal_of_real_games(tmp_path):
    moves = journal.fill(tmp_path, nights=5, throws=80)
    archive = Archive(tmp_path)
    first, last = archive.tally(1), archive.tally(5)
    assert (moves, called_sound(tmp_path), last.players) == (400, True, first.players)
    assert archive.all_time().games == 5 * first.games > 0


def test_a_slow_undo_shows_as_over_its_target(monkeypatch):
    undo, milliseconds, undone = journal.undo, journal.milliseconds, []
    monkeypatch.setattr(journal, "undo", lambda keeper: undone.append(undo(keeper)))

    def with_an_hour_for_each_undo(work):
        undone.clear()
        return milliseconds(work) + 3.6e6 * len(undone)

    monkeypatch.setattr(journal, "milliseconds", with_an_hour_for_each_undo)
    figures = {figure.name: figure for figure in journal.measure(quick=True)}
    assert figures["undo there, over a throw"].over
    assert 0 < figures["a throw, 60 moves into a game"].value < 3.6e6


@pytest.mark.skipif(sys.platform != "linux", reason="the program is measured through /proc")
def test_the_running_table_is_pressed_through_a_real_backup_and_restore(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    figures = list(backups.measure(quick=True))
    assert sum(figure.name.startswith(("a backup", "a restore")) for figure in figures) == 2
    assert all(figure.value > 0 for figure in figures)
