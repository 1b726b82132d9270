"""The screens about the box itself: power-on, aiming, phones, taught dice and faults."""

import shutil
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dicetable.camera.events import Preview, Taught
from dicetable.panel.screens.aiming import PICTURE
from dicetable.referee.commands import Aim, GetLastMinute, SetSwitch, StartLesson, Switch
from dicetable.referee.wifi import Failure, Hotspot, Reason
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_vision.reading import Tray
from support.released import RELEASE


def test_power_on_with_a_night_open_offers_to_resume(party):
    party.start()
    party.throws("L C .")
    shown = party.screen
    party.switch_on()
    party.rest()
    assert party.screen[1:] == ("> Resume", "Close it and show the tally")
    party.press("ok")
    assert party.screen == shown


def test_aiming_from_a_phone_comes_before_the_first_runs_panel_test(party):
    party.switch_on()
    party.send(Aim(on=True))
    party.events.put(Preview(b"", None, Tray((0.1, 0.1, 0.9, 0.9), 0.05), None))
    party.press("ok")
    assert (party.view.aiming, party.view.aimed) == (False, True)


def test_the_first_run_tests_the_panel_and_aims_the_camera_once(party):
    party.switch_on()
    party.rest()
    assert "Frame on all four sides?" in party.screen
    party.press("ok", "right")
    assert "That was RIGHT." in party.screen
    party.press("left", "right", "back", "ok")
    tray = Tray((0.1, 0.1, 0.9, 0.9), 0.05)
    party.events.put(Preview(b"", "too dark: add light", tray, 4.0))
    party.press("ok")
    assert party.screen[:2] == ("Aim the camera", "Too dark: add light")
    party.events.put(Preview(b"", None, tray, 4.0))
    party.press("ok")
    party.switch_on()
    assert (party.screen[0], party.view.aimed) == ("dicetable", True)
    party.start()
    party.rest(knocked=True)
    assert "Camera moved: aim it again" in party.screen


def test_a_lesson_outlasts_a_typed_throw_and_its_warning_outlasts_the_dice_being_read(party):
    party.start()
    party.menu("Set-up", "Teach", "Pip")
    party.type(". . .")
    assert party.screen[0] == "Teach it dice"
    party.events.put(Taught(None, 54, done=True, alike=(("2", "3"),)))
    party.settle()
    party.throw("L C .")
    assert "2 and 3 look alike" in party.text


def scan(party):
    pixels = np.array(party.picture().convert("L"))
    return cv2.QRCodeDetector().detectAndDecode(np.kron(pixels, np.ones((6, 6), np.uint8)))[0]


def test_the_phone_code_decodes_from_the_displays_own_pixels(party):
    party.menu("Phone", "Host")
    first = party.machine.passes.box_code(host=True)
    assert scan(party) == f"http://192.168.100.100:8080/?k={first}"
    party.machine.passes.note_use(first, "192.168.100.7")
    party.settle()
    party.press("right", "back")
    assert scan(party).startswith("http://192.168.100.100:8080/?k=")
    assert first not in scan(party)
    assert party.table.snapshot.secret
    party.press("back")
    party.choose("Guests")
    assert scan(party).endswith(f"?k={party.machine.passes.box_code(host=False)}")


def test_a_television_is_let_in_and_put_out_on_the_box(party):
    passes = party.machine.passes
    party.menu("Phone", "Television")
    assert "192.168.100.100:8080/tv" in party.screen
    television = passes.wait_for_host("192.168.100.7")
    party.press("right")
    assert party.screen[0] == "Television 1"
    party.choose("Let it in")
    assert [phone.asks for phone in passes.phones()] == [None]
    party.choose("Who is in")
    party.choose("Television 1")
    party.choose("Yes")
    assert not passes.holds(television)


def test_aiming_says_where_to_put_the_dice_and_shows_the_area_that_it_took(party):
    party.menu("Set-up", "Aim the camera")
    assert "Put a die in each corner of the tray" in party.text
    party.events.put(Preview(b"", None, Tray((0.5, 0.0, 1.0, 1.0)), None))
    party.settle()
    left, top, right, bottom = PICTURE
    middle, picture = (top + bottom) // 2, party.picture()
    assert picture.getpixel((right - 8, middle))
    assert not picture.getpixel((left + 8, middle))


def test_the_link_can_be_read_as_text(party):
    party.menu("Phone", "Host")
    party.press("right")
    code = party.machine.passes.box_code(host=True)
    assert party.screen[2:] == ("192.168.100.100:8080", f"/?k={code}")
    assert party.table.snapshot.secret


def test_the_hotspot_code_decodes(party):
    party.machine.hotspot = lambda: Hotspot("dice;table", "pass:word", 6, 7)
    party.menu("Phone")
    assert "6 of 7 phones" in party.text
    party.choose("Join the box's Wi-Fi")
    assert scan(party) == r"WIFI:T:WPA;S:dice\;table;P:pass\:word;;"


def test_a_full_hotspot_says_so_and_what_to_do(party):
    party.machine.hotspot = lambda: Hotspot("dicetable-ab23", "secret2345", 7, 7)
    party.menu("Phone")
    assert party.screen[0] == "Wi-Fi is full"
    assert "house Wi-Fi" in party.text


def test_guests_are_given_leave_to_enter_their_throws(party):
    party.menu("Phone", "Guests enter throws")
    assert Switch.GUESTS in party.view.switches


@pytest.mark.parametrize(("row", "forgets"), [("Use own Wi-Fi", False), ("Forget this", True)])
def test_a_failed_join_is_explained_and_the_box_can_go_back_to_its_own_wifi(party, row, forgets):
    started = []
    failure = Failure("Home", Reason.WRONG_PASSWORD)
    party.machine.radio = SimpleNamespace(
        failure=failure, start_hotspot=lambda forget: started.append(forget)
    )
    party.menu("Phone")
    assert failure.text in party.text
    party.press("ok")
    party.choose(row)
    assert not started
    party.choose("Yes")
    assert started == [forgets]


def test_the_last_minute_is_saved_from_the_menu(party):
    party.start(dice="lcr")
    party.throws("L . .")
    party.menu("Save the last minute")
    assert party.screen[0] == "Saved"
    assert party.send(GetLastMinute()).is_file()


def test_no_currency_is_not_called_by_its_code(party):
    party.menu("Set-up", "Currency")
    assert "> No symbol" in party.screen
    party.press("back")
    assert "> Currency None" in party.screen


@pytest.mark.parametrize(("kind", "wild"), [("LCR dice", False), ("LCR dice with a wild", True)])
def test_teaching_asks_only_for_the_faces_that_the_set_has(party, kind, wild):
    party.menu("Set-up", "Teach it dice", kind)
    assert ("wild" in party.view.lesson.faces) == wild


def test_a_lesson_survives_a_stray_press_and_a_change_from_another_phone(party):
    party.send(StartLesson("lcr"))
    party.hold("back")
    party.press("ok")
    party.send(SetSwitch(Switch.MUTED, on=True))
    assert party.screen[0] == "Teach it dice"
    party.press("back")
    party.choose("Yes")
    assert party.view.lesson is None


def test_taught_sets_are_listed_renamed_and_removed(party):
    party.switch_off()
    shutil.copytree(RELEASE / "data" / "dice", party.data / "dice")
    party.switch_on()
    (name,) = party.view.taught_sets
    party.menu("Set-up", "Taught dice", name, "Rename")
    party.spell("Ab")
    party.choose("Ab", "Remove")
    assert list(party.view.taught_sets) == ["Ab"]
    party.choose("Yes")
    assert not party.view.taught_sets


def test_news_about_the_stored_data_is_shown_when_it_comes_and_kept_under_faults(
    party, monkeypatch
):
    party.start()
    monkeypatch.setattr(Scorekeeper, "notice", "The disk is full.")
    party.type("L . .")
    assert party.screen == ("Stored data", "The disk is full.")
    party.press("ok")
    assert party.screen[0] == "Bob"
    party.menu("Set-up", "Faults")
    assert "The disk is full." in party.screen
