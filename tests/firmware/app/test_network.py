import ifaddr
import pytest

from dicetable.app import network
from dicetable.app.network import HOTSPOT_ADDRESS, hotspot, local_address
from dicetable.app.platform import Platform
from dicetable.errors import DicetableError
from dicetable.web.keys import Keys


def connect(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(ip, 24, name)]
        )
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("addresses", "reachable"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4"}, None),
        ({"tailscale0": "100.64.0.9", "eth0": "192.168.1.5"}, "192.168.1.5"),
        ({"eth0": "192.168.1.5", "wlan0": "192.168.2.7"}, "192.168.2.7"),
        ({"wlan1": "192.168.2.7", "wlan0": HOTSPOT_ADDRESS}, HOTSPOT_ADDRESS),
    ],
)
def test_the_address_is_one_that_a_phone_can_reach(monkeypatch, addresses, reachable):
    connect(monkeypatch, **addresses)
    assert local_address() == reachable


def test_the_hotspot_is_offered_only_while_it_is_up(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "HOTSPOT_FILE", tmp_path / "hotspot")
    connect(monkeypatch, wlan0=HOTSPOT_ADDRESS)
    assert hotspot() is None
    network.HOTSPOT_FILE.write_text("dicetable-ab23\nsecret2345\n")
    assert (hotspot().name, hotspot().password) == ("dicetable-ab23", "secret2345")
    connect(monkeypatch, wlan0="192.168.2.7")
    assert hotspot() is None


@pytest.mark.parametrize(
    ("board", "firmware", "capacity"),
    [
        ("Zero 2 W Rev 1.0", "minimal", 7),
        ("3 Model B Rev 1.2", "minimal", 7),
        ("3 Model B Plus Rev 1.3", "minimal", 19),
        ("4 Model B Rev 1.4", "minimal", 19),
        ("5 Model B Rev 1.0", "minimal", 19),
        ("5 Model B Rev 1.0", "standard", 7),
    ],
)
def test_the_hotspot_is_full_at_what_its_radio_takes(
    monkeypatch, tmp_path, board, firmware, capacity
):
    for name in ("HOTSPOT_FILE", "STATIONS", "BOARD_MODEL", "RADIO_FIRMWARE"):
        monkeypatch.setattr(network, name, tmp_path / name)
    connect(monkeypatch, wlan0=HOTSPOT_ADDRESS)
    network.HOTSPOT_FILE.write_text("dicetable-ab23\nsecret2345\n")
    network.BOARD_MODEL.write_text(f"Raspberry Pi {board}\0")
    network.RADIO_FIRMWARE.symlink_to(f"cyfmac43455-sdio-{firmware}.bin")
    for phones, full in ((capacity - 1, False), (capacity, True)):
        network.STATIONS.write_text("Station 02:00:00:00:00:01 (on wlan0)\n\trx: 9\n" * phones)
        assert (hotspot().phones, hotspot().is_full) == (phones, full)


def test_with_no_network_a_laptop_opens_its_own_page_and_a_box_waits(monkeypatch, tmp_path):
    connect(monkeypatch, lo="127.0.0.1")
    laptop, box = (Platform(tmp_path, Keys(tmp_path), is_box=each) for each in (False, True))
    laptop.serving = box.serving = ("0.0.0.0", 8080)
    assert laptop.address() == "127.0.0.1:8080"
    with pytest.raises(DicetableError, match="No network yet"):
        box.address()
