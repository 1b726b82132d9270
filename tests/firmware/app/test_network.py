import ifaddr
import pytest

from dicetable.app import network
from dicetable.app.network import HOTSPOT_ADDRESS, hotspot, local_address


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
    assert hotspot() == ("dicetable-ab23", "secret2345")
    connect(monkeypatch, wlan0="192.168.2.7")
    assert hotspot() is None
