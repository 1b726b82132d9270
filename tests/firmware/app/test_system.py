import socket
import sys
import tempfile
import uuid

import ifaddr
import pytest

from dicetable.app import system
from dicetable.app.system import HOTSPOT_ADDRESS, Watchdog, hotspot, local_address, power_off
from dicetable.errors import DicetableError


@pytest.fixture(params=["path", "abstract"])
def systemd(request, monkeypatch):
    """A real notify socket."""
    if request.param == "abstract" and sys.platform != "linux":
        pytest.skip("Only Linux has abstract sockets")
    with (
        tempfile.TemporaryDirectory() as folder,  # pytest's own are too long for a socket.
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        name = f"{folder}/notify" if request.param == "path" else f"@dicetable-{uuid.uuid4()}"
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", name)
        monkeypatch.setenv("WATCHDOG_USEC", "20000000")
        yield listener


def test_systemd_hears_ready_four_pets_a_timeout_and_stopping(systemd):
    now = 0
    watchdog = Watchdog(clock=lambda: now)
    watchdog.ready()
    for now in range(20):  # noqa: B007
        watchdog.pet()
    watchdog.stopping()
    assert [systemd.recv(99) for _ in range(6)] == [b"READY=1", *[b"WATCHDOG=1"] * 4, b"STOPPING=1"]
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


def test_a_systemd_that_has_gone_does_not_stop_the_table(systemd):
    watchdog = Watchdog()
    systemd.close()
    assert watchdog.pet() is None


def test_a_systemd_that_has_stopped_reading_is_not_waited_for(systemd):
    watchdog = Watchdog()
    for _ in range(10_000):  # Far more than the socket holds. Any wait would outlast the suite.
        watchdog.ready()
    assert systemd.recv(99) == b"READY=1"


def test_without_systemd_nothing_is_sent(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr(system, "socket", None)
    assert Watchdog().ready() is None


@pytest.fixture
def systemctl(monkeypatch, tmp_path):
    """Leaves nothing on the PATH but a stand-in, so the real command cannot be reached."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return write


def test_power_off_asks_systemd(systemctl, tmp_path):
    systemctl(f'echo "$@" > {tmp_path}/asked')
    power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


def test_a_refusal_to_power_off_is_passed_on(systemctl):
    with pytest.raises(DicetableError, match="systemd does not answer"):
        power_off()
    systemctl("echo Interactive authentication required. >&2; exit 1")
    with pytest.raises(DicetableError, match=r"authentication required\. Run the installer"):
        power_off()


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
    monkeypatch.setattr(system, "HOTSPOT_FILE", tmp_path / "hotspot")
    connect(monkeypatch, wlan0=HOTSPOT_ADDRESS)
    assert hotspot() is None
    system.HOTSPOT_FILE.write_text("dicetable-ab23\nsecret2345\n")
    assert hotspot() == ("dicetable-ab23", "secret2345")
    connect(monkeypatch, wlan0="192.168.2.7")
    assert hotspot() is None
