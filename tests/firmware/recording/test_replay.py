"""Whole evenings, recorded and played again."""

import zipfile
from dataclasses import replace

import pytest

from dicetable.model.view import Plan
from dicetable.recording import last_minute
from dicetable.referee import commands
from dicetable.web import tray as moves
from dicetable_vision.reader import Reader
from support.recordings import RecordedParty, records_in, replayed, run_replay, told


def save_last_minute(party):
    return party.send(commands.SaveLastMinute()).result(30)


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    with RecordedParty(folder) as party:
        party.send(commands.Aim(on=True))
        party.arrange(moves.marked_out(party.tray, "1234", party.chance))
        party.press("ok")
        party.send(commands.StartGame(Plan("lcr", ("Ann", "Bob", "Cy"))))
        party.until_seen()
        party.throws("L C C")
        party.press("ok", "ok")
        party.type("R R .", ". . .")
        party.wait(100)
        party.send(commands.StartGame(Plan("poker", ("Ann", "Bob"), first="Bob"), abandon=True))
        party.throws("K K 9 10 J")
        party.wait(100)
        party.arrange(moves.sliding(party.tray, [0, 1]))
        party.throw("A A Q", keep=[0, 1])
        party.send(commands.PressOk())
        minute = save_last_minute(party)
        party.switch_on()
        party.until_seen()
        party.press("ok")
        party.throw("9 9", keep=[0, 1, 2])
        party.press("ok")
    return folder, minute


def test_each_press_does_what_it_did_at_the_table(evening):
    presses = replayed(evening[0] / "recording")
    assert told(presses) == [
        *("", "C C L", "Nothing moved", "", "10 9 J K K", "A A K K Q"),
        *("", "9 9 A K K"),
    ]
    assert told(press["live"] for press in presses) == told(presses)
    assert [press["button"] for press in presses[4:6]] == ["ok", "phone"]
    assert presses == sorted(presses, key=lambda press: press["at"])


def test_the_last_minute_begins_in_the_game_as_it_stood_and_is_the_same_each_time(evening):
    folder, minute = evening
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert minute.path == folder / "data/minutes/minute-1.zip"
    assert told(presses := replayed(minute.path))[-1] == "A A K K Q"
    assert "C C L" not in told(presses)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before
    zipfile.ZipFile(minute.path).extractall(folder / "unpacked")
    assert replayed(folder / "unpacked") == presses


def test_secret_dice_are_not_recorded_before_the_call(tmp_path):
    def pictures():
        return sum(record.kind == "picture" for record in records_in(save_last_minute(party).path))

    with RecordedParty(tmp_path) as party:
        party.until_seen()
        party.start("liar", ("Ann", "Bob"))
        before = pictures()
        party.throw("2 2 3 4 5")
        party.type("bid 2 3")
        assert pictures() == before
        party.type("call Bob")
        party.until_seen()
        party.press("ok")
        assert pictures() > before
    kinds = [each.fields.get("verb", each.kind) for each in records_in(tmp_path / "recording")]
    assert kinds[: kinds.index("call")].count("picture") == before
    assert told(replayed(tmp_path / "recording")) == ["2 2 3 4 5"]


def test_a_recording_stops_at_its_limit_and_play_goes_on(tmp_path):
    with RecordedParty(tmp_path, most_bytes=700_000) as party:
        party.start()
        party.send(commands.SetSwitch(commands.Switch.HANDS_FREE, on=True))
        party.throw("L . .")
        party.send(commands.SetSwitch(commands.Switch.HANDS_FREE, on=False))
        party.throws("L . .", "L . .")
        party.switch_on()
        assert len(party.moves) == 3
    assert sum(path.stat().st_size for path in (tmp_path / "recording").iterdir()) <= 700_000
    result = run_replay(tmp_path / "recording")
    assert "hands-free  counted" in result.stdout
    assert "reached its size limit" in result.stderr


class Unrecorded(RecordedParty):
    source = "none"

    def switch_on(self):
        self.record = None
        super().switch_on()


def test_nothing_is_written_until_asked_and_only_a_few_minutes_are_kept(tmp_path):
    with Unrecorded(tmp_path) as party:
        party.start()
        party.press("ok")
        party.enter("L C .")
        assert party.send(commands.GetLastMinute()) is None
        assert not (party.data / "minutes").exists()
        saved = [save_last_minute(party).path for _ in range(last_minute.KEPT + 2)]
        assert sorted((party.data / "minutes").iterdir()) == saved[2:]
        assert party.send(commands.GetLastMinute()) == saved[-1]
    assert told(replayed(saved[-1]))[-1] == "C L dot"


def test_a_count_unlike_the_tables_is_shown_once_and_spoils_no_later_press(tmp_path, monkeypatch):
    with RecordedParty(tmp_path) as party:
        party.start()
        party.throws("C . .", ". . .")
        party.type(". . .")
        party.throws("L .")

    def doubting_c(reader, *picture, read=Reader.read, **how):
        reading = read(reader, *picture, **how)
        dice = (replace(die, doubt="blurred") if die.face == "C" else die for die in reading.dice)
        return replace(reading, dice=tuple(dice))

    monkeypatch.setattr(Reader, "read", doubting_c)
    lines = run_replay(tmp_path / "recording").stdout.splitlines()
    assert 'asked "Is this right?"  (at the table: counted' in lines[0]
    assert lines[-1] == "Presses: 3. Unlike at the table: 1."


def test_throws_go_to_the_same_players_after_catching_up_and_second_thoughts(tmp_path):
    with RecordedParty(tmp_path) as party:
        party.start("lcr", dice="lcr")
        party.until_seen()
        party.menu("Catch up", "Who won?", "Bob")
        party.type("winner Cy", "again", "end", "reopen", "seats Cy, Bob, Ann")
        party.send(commands.Holding(((2, 2), (0, 1))))
        party.throws("L C")
    presses = [press for press in replayed(tmp_path / "recording") if press["counted"]]
    assert told(presses) == ["C L"]
    assert "Unlike at the table: 0" in run_replay(tmp_path / "recording").output


def test_households_ticks_and_groups_replay_so_that_undo_takes_back_the_same_things(tmp_path):
    with RecordedParty(tmp_path) as party:
        party.start("lcr", dice="lcr", stake=10)
        party.type("won Ann", "again", "banker Bob", "Cy paid Bob", "Ann pays for Cy", "group Pub")
        party.type("undo", "undo", "undo")
        party.until_seen()
        party.throws("L C C")
    stored = [one.fields["do"] for one in records_in(tmp_path / "recording") if "do" in one.fields]
    assert {"banker", "tick", "household", "group"} <= set(stored)
    assert told(replayed(tmp_path / "recording")) == ["C C L"]


def test_a_replay_lists_each_time_that_hands_free_play_asked(tmp_path):
    with RecordedParty(tmp_path) as party:
        party.start()
        party.send(commands.SetSwitch(commands.Switch.HANDS_FREE, on=True))
        party.throw("L . . C")
        assert party.screen[0] == "Not counted"
    assert 'hands-free  asked "Not counted"' in run_replay(tmp_path / "recording").stdout
