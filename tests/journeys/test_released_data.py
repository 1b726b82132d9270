"""Whatever the first release stored opens whole."""

from dicetable.app.settings import load_settings
from dicetable.referee.commands import Abandon, PlayAgain, Restore
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_vision.reader import Reader
from dicetable_vision.teaching.dice_sets import load_dice
from support.nights import chips, restore, types
from support.party import Party
from support.released import EXPECTED, RELEASE, assert_includes, released_data
from support.tray_pictures import frame, laid


def assert_whole(keeper, data):
    view, archive = keeper.view, Archive(data)
    assert keeper.notice is None
    assert_includes(view.published() | {"revision": 0}, EXPECTED["state"] | {"revision": 0})
    assert view.revision >= EXPECTED["state"]["revision"]
    assert view.paused
    assert [person.name for person in view.roster] == EXPECTED["roster"]
    assert [entry.text for entry in view.history] == EXPECTED["history"]
    assert_includes([archive.tally(night).as_json() for night in (1, 2, 3)], EXPECTED["tallies"])
    assert_includes(archive.all_time().as_json(), EXPECTED["all_time"])


def test_the_journal_opens_whole_and_its_game_goes_on(tmp_path):
    data = released_data(tmp_path)
    with Scorekeeper(data) as keeper:
        assert_whole(keeper, data)
        assert keeper.preference("tray") == {"area": [0.1, 0.12, 0.9, 0.88], "die_size": 0.06}
        assert keeper.preference("taught-dice") == {"pips": "Dad's dice"}
        types(keeper, "3 3 3")
    with Scorekeeper(data) as keeper:
        assert chips(keeper) == (1, 2, 2, 1, 6)


def test_the_backup_restores_on_a_new_box(tmp_path):
    with Scorekeeper(tmp_path) as keeper:
        restore(keeper, RELEASE / "backup.sqlite3")
        assert_whole(keeper, tmp_path)


def test_the_taught_dice_are_read(tmp_path):
    reader = Reader(load_dice(released_data(tmp_path), "Dad's dice"))
    assert sorted(reader.read(frame(laid("2 5 6"))).faces) == ["2", "5", "6"]


def test_the_settings_are_read():
    settings = load_settings(RELEASE / "config.toml")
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
