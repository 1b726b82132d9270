import threading

import pytest

from dicetable.app import wifi as wifi_module
from dicetable.app.nmcli import networks_in
from dicetable.app.wifi import BoxWifi
from dicetable.referee.wifi import (
    Failure,
    NoWifi,
    Reason,
    Security,
    WifiError,
    WifiNetwork,
    WifiStatus,
)
from support.fake_nmcli import FakeNmcli, scan

HOME, PASSWORD = "-Zoë's: $HOME\\net", " two\\ $ix:es # "
ROUTERS = {
    HOME: {"password": PASSWORD, "security": "WPA2 WPA3", "signal": 80},
    "Cafe": {"password": "", "security": "", "signal": 60},
    "Office": {"password": "?", "security": "WPA2 802.1X", "signal": 40},
    "New": {"password": "newer-still", "security": "WPA3", "signal": 30},
    "Broken": {"password": "", "security": "", "signal": 20, "no_dhcp": True},
}


@pytest.fixture
def nmcli(tmp_path, monkeypatch):
    """A box on its hotspot, which saw ROUTERS before it started."""
    fake = FakeNmcli(tmp_path, monkeypatch)
    fake.set(routers=ROUTERS)
    (tmp_path / "scan").write_text("".join("{}:{}:{}\n".format(*row) for row in scan(ROUTERS)))
    monkeypatch.setattr(wifi_module, "LAST_SCAN", tmp_path / "scan")
    monkeypatch.setattr(wifi_module, "GRACE_S", 0)
    return fake


@pytest.fixture
def wifi(nmcli):
    return BoxWifi()


def settled(wifi):
    for thread in threading.enumerate():
        if thread.name == "wifi":
            thread.join()
    return wifi.status()


def joined(wifi, name, password=""):
    wifi.join(name, password)
    return settled(wifi)


def test_the_hotspot_offers_the_networks_seen_before_it_started(wifi, nmcli):
    nmcli.set(routers={})
    status = wifi.status()
    assert (status.available, status.hotspot, status.current) == (True, True, None)
    assert [each.name for each in status.networks] == list(ROUTERS)


def test_a_scan_names_each_network_once_and_leaves_out_hidden_ones():
    assert networks_in("41:20:WPA1\n:99:WPA2\n0000:98:WPA2\n41:70:WPA2\n42FF:50:WEP\n") == (
        WifiNetwork("A", 70, Security.WPA),
        WifiNetwork("B\ufffd", 50, Security.UNSUPPORTED),
    )


def test_a_joined_network_is_kept_and_its_password_is_on_no_command_line(wifi, nmcli):
    status = joined(wifi, HOME, PASSWORD)
    assert (status.current, status.hotspot, status.failure) == (HOME, False, None)
    kept = nmcli.profiles[-1]
    assert (kept["password"], kept["autoconnect"], kept["save"]) == (PASSWORD, "yes", "yes")
    assert "ix:es" not in nmcli.command_lines


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        (HOME, "one two three", Reason.WRONG_PASSWORD),
        ("Elsewhere", "one two three", Reason.NOT_FOUND),
        ("Broken", "", Reason.NO_ADDRESS),
    ],
)
def test_a_failure_brings_the_hotspot_back_and_says_why(
    wifi, nmcli, caplog, name, password, reason
):
    status = joined(wifi, name, password)
    assert (status.hotspot, status.joining, status.failure) == (True, None, Failure(name, reason))
    assert len(nmcli.profiles) == 1
    assert reason in caplog.text
    assert name not in caplog.text
    assert "two three" not in caplog.text


def test_a_failure_returns_to_the_network_in_use_or_else_to_the_hotspot(wifi, nmcli):
    joined(wifi, HOME, PASSWORD)
    assert joined(wifi, HOME, "mistyped").current == HOME
    nmcli.set(routers={})
    assert joined(wifi, "Cafe").hotspot


def test_a_new_password_replaces_the_old_and_clears_the_failure(wifi, nmcli):
    joined(wifi, HOME, PASSWORD)
    nmcli.set(routers={HOME: ROUTERS[HOME] | {"password": "changed!"}})
    assert joined(wifi, HOME, PASSWORD).failure
    assert joined(wifi, HOME, "changed!").failure is None
    assert [each.get("password") for each in nmcli.profiles] == [None, "changed!"]


@pytest.mark.parametrize(
    ("name", "password", "key_management", "hidden"),
    [
        ("Cafe", "needless", None, "no"),
        ("New", "newer-still", "sae", "no"),
        ("Attic", "a" * 64, "wpa-psk", "yes"),
    ],
)
def test_each_kind_of_network_is_joined_its_own_way(
    wifi, nmcli, name, password, key_management, hidden
):
    nmcli.set(routers=ROUTERS | {"Attic": {"password": "a" * 64, "security": "", "signal": 1}})
    assert joined(wifi, name, password).current == name
    kept = nmcli.profiles[-1]
    assert (kept.get("wifi-sec.key-mgmt"), kept["wifi.hidden"]) == (key_management, hidden)


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("", "", "1 to 32"),
        ("é" * 17, "", "1 to 32"),
        ("two\nlines", "", "one line"),
        (HOME, "", "8 to 63"),
        (HOME, "x" * 64, "8 to 63"),
        (HOME, "two\0lines", "one line"),
        ("Office", "password", "user's name"),
    ],
)
def test_what_cannot_work_is_refused_without_dropping_the_phone(
    wifi, nmcli, name, password, complaint
):
    with pytest.raises(WifiError, match=complaint):
        wifi.join(name, password)
    assert (wifi.failure, nmcli.in_use) == (None, "0-hotspot")


def test_the_call_returns_before_the_radio_moves_and_a_second_change_is_refused(wifi, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(wifi_module, "sleep", lambda _: answered.wait())
    wifi.join("Cafe", "")
    status = wifi.status()
    assert (status.joining, status.hotspot) == ("Cafe", True)
    with pytest.raises(WifiError, match="still changing"):
        wifi.start_hotspot()
    answered.set()
    assert settled(wifi).current == "Cafe"
    wifi.start_hotspot()
    assert settled(wifi).hotspot


@pytest.mark.parametrize(("forget", "known"), [(False, [HOME, "Cafe"]), (True, [HOME])])
def test_a_network_that_phones_cannot_use_is_left_or_forgotten(wifi, nmcli, forget, known):
    joined(wifi, HOME, PASSWORD)
    joined(wifi, "Cafe")
    for _ in range(2):
        wifi.start_hotspot(forget=forget)
        assert settled(wifi).hotspot
    assert [each["ssid"] for each in nmcli.profiles] == ["dicetable-ab23", *known]


def test_a_missing_permission_is_named(wifi, nmcli):
    nmcli.set(refusal="Error: Failed to add 'x' connection: Insufficient privileges")
    assert "Run the installer again" in joined(wifi, "Cafe").failure.text


def test_without_a_radio_or_networkmanager_or_a_box_there_is_no_wifi(wifi, nmcli, tmp_path):
    nmcli.set(radio=False)
    assert wifi.status() == WifiStatus()
    (tmp_path / "nmcli").unlink()
    for each in (wifi, NoWifi()):
        assert each.status() == WifiStatus()
        with pytest.raises(WifiError):
            each.join("Cafe", "")
