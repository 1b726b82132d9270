"""Whatever a release stored opens whole."""

import pytest

from dicetable.app.settings import load_settings
from dicetable.referee.commands import Abandon, PlayAgain, Restore
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage.records import FORMAT
from dicetable.web.keys import Keys
from dicetable_vision.reader import Reader
from dicetable_vision.teaching.dice_sets import load_dice
from support.damage import run_sql
from support.nights import chips, restore, types
from support.party import Party
from support.recordings import replayed, told
from support.released import RELEASE, SECOND_RELEASE, assert_includes, expected, released_data
from support.tray_pictures import frame, laid

each_release = pytest.mark.parametrize(
    "release", [RELEASE, SECOND_RELEASE], ids=lambda path: path.name
)
NEXT_THROW = {RELEASE: ("3 3 3", (1, 2, 2, 1, 6)), SECOND_RELEASE: ("L C", (0, 0, 4, 3, 5))}


def assert_whole(keeper, release):
    view, archive, then = keeper.view, Archive(keeper.data), expected(release)
    assert_includes(view.published() | {"revision": 0}, then["state"] | {"revision": 0})
    assert view.revision >= then["state"]["revision"]
    assert view.paused
    assert [person.name for person in view.roster] == then["roster"]
    assert [entry.text for entry in view.history] == then["history"]
    assert_includes([archive.tally(night).as_json() for night in (1, 2, 3)], then["tallies"])
    assert_includes(archive.all_time().as_json(), then["all_time"])


@each_release
def test_the_journal_opens_whole_and_its_game_goes_on(tmp_path, release):
    data, (throw, after) = released_data(tmp_path, release), NEXT_THROW[release]
    with Scorekeeper(data) as keeper:
        assert_whole(keeper, release)
        assert keeper.notice is None
        assert keeper.preference("tray") == {"area": [0.1, 0.12, 0.9, 0.88], "die_size": 0.06}
        assert keeper.preference("taught-dice") == {"pips": "Dad's dice"}
        types(keeper, throw)
    with Scorekeeper(data) as keeper:
        assert (chips(keeper), keeper.notice) == (after, None)
        assert_includes(Archive(data).tally(1).as_json(), expected(release)["tallies"][0])
    assert run_sql(data / "journal.sqlite3", "PRAGMA user_version") == [(FORMAT,)]


@each_release
def test_the_backup_restores_on_a_new_box(tmp_path, release):
    with Scorekeeper(tmp_path) as keeper:
        restore(keeper, release / "backup.sqlite3")
        assert_whole(keeper, release)
        assert keeper.notice is None


def test_the_commit_log_and_an_automatic_backup_rebuild_a_lost_journal_and_dice(tmp_path):
    data = released_data(tmp_path, SECOND_RELEASE)
    (data / "journal.sqlite3").unlink()
    (data / "dice/Dad's dice.zip").unlink()
    with Scorekeeper(data) as keeper:
        assert_whole(keeper, SECOND_RELEASE)
        assert "Nothing is missing" in keeper.notice
    assert (data / "dice/Dad's dice.zip").exists()


def test_the_keys_stay_the_keys(tmp_path):
    keys = Keys(released_data(tmp_path, SECOND_RELEASE))
    assert {"host": keys.host, "watch": keys.watch} == expected(SECOND_RELEASE)["keys"]


def test_the_recording_replays():
    assert told(replayed(SECOND_RELEASE / "recording.zip")) == expected(SECOND_RELEASE)["presses"]


def test_the_taught_dice_are_read(tmp_path):
    reader = Reader(load_dice(released_data(tmp_path), "Dad's dice"))
    assert sorted(reader.read(frame(laid("2 5 6"))).faces) == ["2", "5", "6"]


@each_release
def test_the_settings_are_read(release):
    settings = load_settings(release / "config.toml")
    assert settings.display.driver == "sh1106"
    assert settings.buttons.pins["ok"] == (17, 26)
    assert (settings.camera.size, settings.web.port) == ((1280, 720), 8000)


def test_a_new_box_plays_again_with_the_taught_dice_from_a_backup(tmp_path):
    Archive(released_data(tmp_path)).back_up(tmp_path / "backup")
    with Party(tmp_path / "new box") as party:
        with party.archive.staged(tmp_path / "backup") as staged:
            party.send(Restore(staged))
        assert party.view.taught_sets == {"Dad's dice": "pips"}
        party.send(Abandon())
        party.send(PlayAgain())
        assert (party.view.plan.dice, party.view.aimed) == ("Dad's dice", False)
