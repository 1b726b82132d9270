"""The installed command, as a script or systemd would run it."""

import io
import json
import os
import random
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from dicetable_vision.drawing import draw_tray, scatter

DICETABLE = [sys.executable, "-m", "dicetable"]
GAME = {"game": "lcr", "players": ["Ann", "Bob", "Cy"], "first": "Ann", "dice": "pips"}


@contextmanager
def running(*arguments, **environment):
    with subprocess.Popen(
        [*DICETABLE, *map(str, arguments)],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    ) as program:
        try:
            yield program
        finally:
            program.kill()


def routes_of(demo):
    port = int(demo.stdout.readline().rpartition(":")[2].partition("/")[0])

    def call(route, body=None):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        sent = json.dumps(body) if isinstance(body, dict) else body
        connection.request("POST" if sent else "GET", route, sent, {"Authorization": "Bearer k"})
        with connection.getresponse() as response:
            return json.load(response)

    return call


def run(*arguments):
    return subprocess.run([*DICETABLE, *map(str, arguments)], capture_output=True, text=True)


def test_a_killed_demo_resumes_at_the_last_throw_shown(tmp_path):
    demo = ("demo", "--port", 0, "--key", "k", "--data", tmp_path)
    picture = io.BytesIO()
    draw_tray(scatter(["1", "3", "5"], random.Random(0)), "pips").save(picture, "PNG")
    with running(*demo) as program:
        call = routes_of(program)
        call("/api/game", GAME)
        call("/api/tray", picture.getvalue())
        shown = call("/api/press", {"button": "ok"})
        assert (shown["chips"], shown["pot"]) == ({"Ann": 1, "Bob": 4, "Cy": 3}, 1)
        second = run(*demo)
        assert (second.returncode, "already keeping score" in second.stderr) == (1, True)
        assert run("tally", "--data", tmp_path).returncode == 0
    with running(*demo) as program:
        call = routes_of(program)
        assert "> Resume" in call("/api/state")["screen"]
        assert call("/api/press", {"button": "ok"}) == shown


def test_the_demo_keeps_its_nights_apart_from_real_ones(tmp_path):
    with running("demo", "--port", 0, "--key", "k", DICETABLE_DATA=str(tmp_path)) as program:
        routes_of(program)("/api/game", GAME)
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]


@pytest.mark.skipif(sys.platform != "linux", reason="systemd's socket is Linux's")
def test_with_no_hardware_it_reports_ready_pets_the_watchdog_and_stops_cleanly(tmp_path):
    (config := tmp_path / "config.toml").write_text("[web]\nenabled = false\n")
    name = f"dicetable-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(60)
        table = ("run", "--camera", "none", "--config", config, "--data", tmp_path)
        with running(*table, NOTIFY_SOCKET=f"@{name}", WATCHDOG_USEC="400000") as program:
            heard = [systemd.recv(99) for _ in range(5)]
            program.terminate()
            assert program.wait(60) == 0
    assert heard[:2] + heard[3:] == [b"STATUS=Starting", b"READY=1", *[b"WATCHDOG=1"] * 2]
    assert heard[2].startswith(b"STATUS=Running, with faults: [display] ")


def test_bad_settings_are_named_without_a_traceback(tmp_path):
    (config := tmp_path / "config.toml").write_text("[display]\ndriver = 'lcd'\n")
    done = run("run", "--config", config, "--data", tmp_path)
    assert done.returncode == 1
    assert "sh1106" in done.stderr
    assert "Traceback" not in done.stderr
