"""Buttons, phones and faults, all at one table."""

import pytest

from dicetable.app.platform import FAULT_FILE, Platform
from dicetable.errors import DicetableError, StaleError
from dicetable.panel.screens.corrections import HistoryMenu
from dicetable.referee.typed_moves import TypeLine
from dicetable.storage import layout
from support.party import Party


@pytest.fixture
def lcr(party):
    party.start("lcr", dice="lcr")
    return party


def test_two_phones_and_the_button_count_one_throw_once(lcr):
    lcr.throw("L C .")
    revision = lcr.state["revision"]
    first = lcr.table.send(TypeLine("L C ."), if_revision=revision)
    second = lcr.table.press("ok", if_revision=revision)
    lcr.press("ok")
    assert lcr.moves == ["L C dot"]
    assert first.result().snapshot.view.revision == revision + 1
    assert isinstance(second.exception(), StaleError)


def test_a_phone_and_the_button_undo_one_move_for_one_mistake(lcr):
    lcr.throws("L . .", "C . .")
    lcr.type("undo")
    lcr.press("back", after=0.3)
    assert lcr.moves == ["L dot dot"]
    lcr.press("back", after=1.2)
    assert (lcr.screen[0], lcr.moves) == ("Undo one more?", ["L dot dot"])
    lcr.choose("Yes")
    assert lcr.moves == []


@pytest.mark.parametrize("apart", [0.1, 0.9])
def test_a_phone_and_the_panel_that_both_pause_leave_the_game_paused(lcr, apart):
    lcr.hold("ok")
    lcr.press("right", "right")
    assert "> Pause" in lcr.screen
    lcr.type("pause")
    lcr.press("ok", after=apart)
    assert lcr.view.paused
    assert "OK: play on" in lcr.text


@pytest.mark.parametrize("remote_first", [True, False])
def test_back_on_a_phone_and_on_the_box_undoes_one_move(lcr, remote_first):
    lcr.throws("L . .", "C . .")
    presses = [lambda: lcr.press("back", after=0.2), lambda: lcr.ask(lcr.table.press("back"))]
    for press in presses[:: -1 if remote_first else 1]:
        press()
    assert lcr.moves == ["L dot dot"]


def test_a_phone_cannot_accept_a_guess_that_the_button_has_only_just_raised(lcr):
    lcr.throws("L C? .")
    lcr.ask(lcr.table.press("ok"))
    assert lcr.moves == []


def test_a_script_may_press_as_quickly_as_it_is_answered(lcr):
    lcr.throw("L C? .")
    for button in ("ok", "ok"):
        lcr.ask(lcr.table.press(button))
    assert lcr.moves == ["L C dot"]


def test_a_press_that_waits_for_dice_is_refused_when_the_table_stops(lcr):
    lcr.see("moving")
    answer = lcr.table.press("ok")
    lcr.settle()
    lcr.switch_off()
    assert "stopped" in str(answer.exception(0))


def test_time_running_out_leaves_the_last_throw_on_the_screen(party):
    party.start("lcr", dice="lcr", rules=("time-cap=5",))
    party.throws("L . .")
    party.wait(301)
    assert {"L dot dot", "Ann gives 1 to Bob", "Time is up: last throw"} <= set(party.screen)


def test_a_remote_press_is_answered_only_when_the_dice_have_settled(lcr):
    lcr.see("moving")
    answer = lcr.table.press("ok")
    lcr.wait(1)
    assert not answer.done()
    lcr.throw("C . .")
    assert answer.result(0).snapshot.view.published()["pot"] == 1


def test_a_refused_remote_move_changes_nothing_on_the_panel(lcr):
    before = lcr.state
    with pytest.raises(DicetableError, match="3 dice"):
        lcr.type("L")
    assert lcr.state == before


def test_the_display_dims_then_goes_dark_and_the_waking_press_only_wakes(lcr):
    lcr.throws("C . .")
    lcr.wait(4 * 60)
    lcr.picture()
    assert lcr.glass.dimmed
    lcr.wait(20 * 60)
    assert lcr.picture().getbbox() is None
    lcr.press("back")
    assert lcr.moves == ["C dot dot"]
    assert lcr.picture() == lcr.table.snapshot.image


def test_a_throw_wakes_the_display_so_that_ok_counts_it(lcr):
    lcr.wait(20 * 60)
    lcr.throws("C . .")
    assert lcr.moves == ["C dot dot"]


def test_play_goes_on_while_the_display_is_unplugged_and_it_comes_back(lcr):
    lcr.glass.unplug()
    lcr.throws("C . .")
    lcr.until(lambda: lcr.devices.faults)
    lcr.glass.plug()
    lcr.until(lambda: lcr.glass.picture() == lcr.table.snapshot.image)
    assert lcr.turn == "Bob"


def test_a_stuck_button_is_named_and_the_others_work(lcr):
    lcr.glass.push(27)
    lcr.glass.skip(60)
    lcr.throws("C . .")
    assert "A button is stuck" in lcr.screen
    assert lcr.moves == ["C dot dot"]


def test_the_time_cap_runs_out_by_itself_but_not_while_paused(party):
    party.start("lcr", dice="lcr", rules=("time-cap=5",))
    party.menu("Pause")
    party.wait(600)
    party.press("ok")
    party.wait(280)
    assert party.moves == []
    party.wait(30)
    assert party.text.count("Time is up: last throw") == 1
    party.throws("L . .")
    assert party.state["winners"] == ["Bob"]


def test_a_move_that_the_disk_refuses_is_refused_aloud_and_can_be_made_later(lcr):
    with lcr.failing_disk():
        lcr.throws("C . .")
    assert (lcr.screen[0], lcr.moves) == ("Not done", [])
    assert "Not saved" in lcr.text
    lcr.press("ok", "ok")
    assert lcr.moves == ["C dot dot"]


def test_a_damaged_journal_is_set_aside_and_the_screen_says_so(lcr):
    lcr.throws("C . .")
    lcr.switch_off()
    (lcr.data / layout.JOURNAL).write_bytes(b"noise" * 1000)
    lcr.switch_on()
    assert lcr.screen[0] == "Stored data"
    assert lcr.moves == ["C dot dot"]


def test_a_bug_in_one_screen_shows_an_error_and_keeps_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(HistoryMenu, "draw", lambda *_: 1 / 0)
    with Party(tmp_path, machine=Platform) as party:
        party.start()
        party.throws("C . .")
        party.menu("History")
        assert party.screen[0] == "Sorry, a fault"
        party.press("ok")
        party.throws("C C .")
        assert party.chips == (2, 1, 3, 3)
    assert "ZeroDivisionError" in (tmp_path / FAULT_FILE).read_text()


def test_a_virtual_table_never_powers_its_computer_off(lcr):
    lcr.menu("Power off", "Yes")
    assert "This table is virtual" in lcr.text
