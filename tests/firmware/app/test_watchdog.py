import socket
import sys
import tempfile
import uuid

import pytest

from dicetable.app.watchdog import Watchdog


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
    monkeypatch.setattr("dicetable.app.watchdog.socket", None)
    assert Watchdog().ready() is None
