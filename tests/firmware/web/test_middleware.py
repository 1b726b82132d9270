"""Who may do what, and what happens at each limit."""

import io
import re
import socket
from contextlib import ExitStack, closing, suppress
from http.client import IncompleteRead

import pytest
from PIL import Image

from dicetable.errors import DicetableError
from dicetable.web import limits
from dicetable.web.limits import RateLimit
from dicetable.web.routes import ROUTES
from dicetable.web.server import WebServer

EXAMPLES = {"{name:.+}": "css/base.css", "{entry}": "1", "{format}": "csv"}
EVERY_ROUTE = [
    (route.method, re.sub(r"{.*}", lambda part: EXAMPLES.get(part[0], "1"), route.path))
    for route in ROUTES
    if route.role
]
CHANGES = [path for method, path in EVERY_ROUTE if method == "POST"]
BODIES = {"/api/guest/claim": {"id": 1}, "/api/guest/move": {"move": "C C C"}}


def is_cut_off(line):
    try:
        return line.recv(1) == b""
    except ConnectionError:
        return True


@pytest.mark.parametrize("key", [None, "guess", "é"])
def test_nothing_of_the_table_is_served_without_a_key(box, monkeypatch, key):
    monkeypatch.setattr(limits, "WRONG_KEY_RATE", 100)
    box.serve()
    for method, path in [*EVERY_ROUTE, ("GET", "/nothing"), ("PUT", "/"), ("OPTIONS", "/api/move")]:
        answer = box.call(method, path, key=key)
        assert (answer.status, list(answer.json)) == (401, ["error"]), path


def test_only_the_pages_files_and_the_ways_in_need_no_key():
    assert {route.path for route in ROUTES if not route.role and "/api/" in route.path} == {
        "/api/pass",
        "/api/tv",
    }


def test_the_watch_key_changes_nothing(box):
    before = box.start()
    assert {box.post(path, BODIES.get(path), key=box.keys.watch).status for path in CHANGES} == {
        403
    }
    assert box.get("/api/state", key=box.keys.watch).json == before


def test_a_watcher_gets_no_backup_and_no_live_camera(box):
    for path in ("/api/backup", "/api/keys", "/api/misreads.zip", "/api/camera.jpg", "/api/plans"):
        assert box.get(path, key=box.keys.watch).status == 403, path


def test_a_watcher_cannot_read_the_hosts_key_off_the_display(box):
    box.start()
    box.choose("Phone", "Host's code")

    watch = {"key": box.keys.watch}
    assert box.get("/api/screen.png", **watch).status == 403
    assert box.get("/api/state", **watch).json["screen"] == []
    assert box.post("/api/move", **watch).json["screen"] == []
    with box.following(box.keys.watch) as states:
        assert "screen" not in next(states)
    assert Image.open(io.BytesIO(box.get("/api/screen.png").body)).size == (128, 64)


def test_what_a_browser_sends_by_itself_can_only_look(box):
    cookie = {"Cookie": f"dicetable-8080={box.keys.watch}"}
    assert box.get("/api/state", key=None, headers=cookie).status == 401
    assert "Max-Age=0" in box.get("/", key=None, headers=cookie).headers["Set-Cookie"]
    assert box.get(f"/api/state?k={box.keys.host}", key=None).status == 200
    assert box.get(f"/api/backup?k={box.keys.host}", key=None).status == 403
    assert box.post(f"/api/move?k={box.keys.host}", {"move": "undo"}, key=None).status == 401


def test_another_site_is_refused_even_with_the_key(box):
    before = box.start()
    answer = box.post("/api/move", {"move": "L L L"}, headers={"Origin": "http://pub.example"})
    assert answer.status == 403
    assert "Access-Control-Allow-Origin" not in answer.headers
    assert box.state == before


def test_pages_cannot_be_framed_and_pass_their_address_to_nobody(box):
    headers = box.get("/").headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize("name", ["../keys.py", "%2e%2e/keys.py", "js", "css/%00.css"])
def test_only_the_pages_own_files_are_served(box, name):
    assert box.get(f"/static/{name}").status == 404


def test_a_new_key_cuts_off_every_open_page(box):
    old = box.keys.host
    with box.following() as hosts, box.following(box.keys.watch) as watchers:
        next(hosts), next(watchers)
        new = box.do("/api/keys/replace")
        for states in (hosts, watchers):
            # A page that was left connected would keep this waiting until the test timed out.
            with suppress(ConnectionError, IncompleteRead):
                list(states)
    assert box.get("/api/state", key=old).status == 401
    assert box.get("/api/state", key=new["host"]).status == 200


def test_wrong_keys_are_throttled_and_the_right_one_still_works(box, monkeypatch):
    monkeypatch.setattr(limits, "BURST_SECONDS", 1)
    box.serve()
    assert 429 in {box.get("/api/state", key="guess").status for _ in range(50)}
    assert box.get("/api/state").status == 200


def test_a_rate_limit_refills_and_is_for_one_address():
    now = 0.0
    limit = RateLimit(2, lambda: now)
    assert sum(limit.allows("a") for _ in range(100)) == 2 * limits.BURST_SECONDS
    assert limit.allows("b")
    now = 1.0
    assert sum(limit.allows("a") for _ in range(100)) == 2


def test_idle_strangers_cannot_crowd_out_the_host(box, monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS", 4)
    with ExitStack() as open_lines, box.following() as states:
        address = ("127.0.0.1", box.server.port)
        idle = [open_lines.enter_context(socket.create_connection(address, 60)) for _ in range(8)]
        assert is_cut_off(idle[0])
        revision = box.start()["revision"]
        assert any(state["revision"] == revision for state in states)


def test_a_connection_that_shows_no_key_is_dropped(box, monkeypatch):
    monkeypatch.setattr(limits, "STRANGER_SECONDS", 0.05)
    with socket.create_connection(("127.0.0.1", box.server.port), 60) as line:
        line.sendall(b"GET / HTTP/1.1\r\n")
        assert is_cut_off(line)


def test_watchers_cannot_use_up_the_hosts_pages(box, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 1)
    with box.following(box.keys.watch), box.following() as states:
        answer = box.get("/api/events", key=box.keys.watch)
        assert (answer.status, answer.error) == (
            503,
            "too many pages are open: try again in a moment",
        )
        assert next(states)["role"] == "host"


def test_watchers_cannot_use_up_the_hosts_connections(box, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    with box.following(box.keys.watch):
        assert box.get("/api/state", key=box.keys.watch).status == 503
        assert box.get("/api/state").status == 200


@pytest.mark.parametrize("path", ["/api/move", "/api/tray", "/api/restore"])
def test_too_large_a_body_is_refused_before_it_is_sent(box, path):
    answer = box.call("POST", path, headers={"Content-Length": str(10**10)})
    assert answer.status == 413
    assert "send a smaller one" in answer.error


def test_too_large_a_body_of_unstated_length_is_refused(box):
    assert box.call("POST", "/api/move", iter([b" " * 40_000] * 2)).status == 413


def test_a_body_that_stops_arriving_is_given_up_on(box, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.05)
    assert box.call("POST", "/api/tray", b"half", headers={"Content-Length": "8"}).status == 408


def test_the_key_stays_out_of_the_log(box, caplog):
    caplog.set_level("DEBUG")
    box.get(f"/?k={box.keys.host}", key=None)
    with socket.create_connection(("127.0.0.1", box.server.port), 60) as line:
        line.sendall(f"GET /?k={box.keys.host} HTTP/9\r\n\r\n".encode())
        assert b" 400 " in line.recv(100)
    assert box.keys.host not in caplog.text


def test_a_port_that_is_taken_is_named(box):
    second = WebServer(
        box.table, data=box.data, keys=box.keys, host="127.0.0.1", port=box.server.port
    )
    with closing(second), pytest.raises(DicetableError, match=f"port {box.server.port} is in use"):
        second.start()
