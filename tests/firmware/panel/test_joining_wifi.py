"""The box is put on a Wi-Fi network with no password crossing the air."""

from types import SimpleNamespace

import pytest

from dicetable.camera.events import WifiCode
from dicetable.panel.screens.wifi import SCAN_SECONDS
from dicetable.referee.wifi import Security, WifiNetwork, WifiStatus


@pytest.fixture
def joined(party):
    joined = []
    networks = (WifiNetwork("Home", 80, Security.WPA), WifiNetwork("Cafe", 40, Security.OPEN))
    party.machine.radio = SimpleNamespace(
        failure=None,
        status=lambda: WifiStatus(True, networks=networks),
        join=lambda *given: joined.append(given),
    )
    party.menu("Phone", "Join a Wi-Fi")
    return joined


def test_a_code_in_the_tray_is_joined_after_a_press(party, joined):
    party.choose("Show it a code")
    party.press("ok")
    party.events.put(WifiCode("Home", "three dice"))
    party.settle()
    assert ("Join Home?" in party.text, "three" in party.text, joined) == (True, False, [])
    party.press("ok")
    assert joined == [("Home", "three dice")]
    assert (party.view.mode, party.view.wifi_code) == (None, None)


def test_looking_for_a_code_is_not_left_on(party, joined):
    party.choose("Show it a code")
    assert party.view.scanning
    party.wait(SCAN_SECONDS + 1)
    assert (party.view.mode, joined) == (None, [])


def test_a_password_is_spelt_exactly_and_kept_from_the_pages(party, joined):
    party.choose("Spell the password", "Home")
    party.press("ok")
    party.press(*["right"] * 27, "ok")
    party.press(*["left"] * 28, "ok")
    party.press(*["left"] * 11, "ok")
    assert party.table.snapshot.secret
    party.hold("ok")
    assert joined == [("Home", "aB9 ")]


def test_an_open_network_needs_no_spelling(party, joined):
    party.choose("Spell the password", "Cafe")
    assert joined == [("Cafe", "")]
