"""A real table behind a real server, and ways to call on it."""

import http.client
import json
import random
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import pytest

from dicetable.app.wiring import virtual_table
from dicetable.web.keys import Keys
from dicetable.web.routes import tray as tray_routes
from dicetable.web.server import WebServer
from dicetable_hardware.virtual import VirtualPanel
from support.browser import chromium, device

HOST = object()
"""Stands for whatever the host's key is just now."""


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Served:
    """The table as a script sees it."""

    def __init__(self, table, keys, data, panel):
        self.table, self.keys, self.data, self.panel = table, keys, data, panel
        self.server = None

    def serve(self, *, port=0, virtual=True, wifi=None):
        def glass():
            self.table.controller.panel.context.devices.display.flush()
            return self.panel.picture()

        self.close()
        where = {"data": self.data, "keys": self.keys, "host": "127.0.0.1", "port": port}
        self.server = WebServer(self.table, virtual=virtual, glass=glass, wifi=wifi, **where)
        self.server.start()

    def close(self):
        if self.server:
            self.server.close()

    def link(self, path="/", key=None):
        return f"http://127.0.0.1:{self.server.port}{path}?k={key or self.keys.host}"

    def connect(self, address="127.0.0.1"):
        """Each of this machine's own 127.x addresses stands for another device."""
        return http.client.HTTPConnection("127.0.0.1", self.server.port, 60, (address, 0))

    def call(self, method, path, body=None, *, key=HOST, headers=None, address="127.0.0.1"):
        key = self.keys.host if key is HOST else key
        headers = {**({"Authorization": f"Bearer {key}"} if key else {}), **(headers or {})}
        with closing(self.connect(address)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **how):
        return self.call("GET", path, **how)

    def post(self, path, fields=None, **how):
        return self.call("POST", path, json.dumps(fields or {}), **how)

    def do(self, path, **fields):
        """A request that must succeed. Gives the state."""
        answer = self.post(path, fields)
        assert answer.status == 200, answer.body
        return answer.json

    @property
    def state(self):
        return self.get("/api/state").json

    def start(self, game="lcr", players=("Ann", "Bob", "Cy"), **terms):
        return self.do("/api/game", game=game, players=players, **{"first": players[0], **terms})

    def moves(self, *moves):
        return [self.do("/api/move", move=move) for move in moves][-1]

    def ann_wins(self, **terms):
        """A whole hand, in which Bob and Cy lose their three chips each."""
        self.start(**terms)
        return self.moves(". . .", "C C C", "C C C")

    def choose(self, *labels):
        """Holds OK on the box and chooses these rows, looking behind More if need be."""
        panel = self.table.controller.panel
        panel.context.platform.serving = ("127.0.0.1", 8080)
        self.do("/api/press", button="ok", hold=True)
        for label in labels:
            shown = any(row.label == label for row in panel.top.rows())
            for wanted in [label] if shown else ["More", label]:
                rows = [row.label for row in panel.top.rows()]
                for _ in range((rows.index(wanted) - panel.top.cursor) % len(rows)):
                    self.do("/api/press", button="right")
                self.do("/api/press", button="ok")

    def phone(self, address, code):
        """Trades a link's code as a page does. Gives the arguments for that phone's requests."""
        answer = self.post("/api/pass", key=code, address=address)
        assert answer.status == 200, answer.body
        return {"key": answer.json["key"], "address": address}

    def scan(self, address, *, host=False):
        """A phone scans the code on the box."""
        return self.phone(address, self.keys.passes.box_code(host=host))

    @contextmanager
    def following(self, key=None):
        """The states that an open page is sent."""
        with closing(self.connect()) as connection:
            headers = {"Authorization": f"Bearer {key or self.keys.host}"}
            connection.request("GET", "/api/events", headers=headers)
            response = connection.getresponse()
            assert response.status == 200
            yield (json.loads(line[6:]) for line in response if line.startswith(b"data: "))


@contextmanager
def _served(data):
    keys, panel = Keys(data), VirtualPanel()
    with (
        virtual_table(data, panel=panel, keys=keys) as table,
        closing(Served(table, keys, data, panel)) as served,
    ):
        served.serve()
        yield served


@pytest.fixture(autouse=True)
def _the_same_throws_each_time(monkeypatch):
    monkeypatch.setattr(tray_routes, "_chance", random.Random(1))


@pytest.fixture
def served():
    """`with served(data)` runs a table on that folder."""
    return _served


@pytest.fixture
def new_box(tmp_path):
    """A table that has never been played on."""
    with _served(tmp_path / "data") as served:
        yield served


@pytest.fixture(scope="module")
def _shared(tmp_path_factory):
    with _served(tmp_path_factory.mktemp("data")) as served:
        yield served


@pytest.fixture
def box(_shared):
    """A table between nights. A module's tests share it, since its camera is slow to start."""
    _shared.serve()
    _shared.keys.passes.end_all()
    if _shared.table.snapshot.view.night is not None:
        _shared.moves("end")
    return _shared


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """visit(link, PHONE) opens a page on a device of its own."""
    with ExitStack() as devices:

        def open_page(link, kind, **options):
            page = devices.enter_context(device(browser, kind, **options))
            page.goto(link)
            return page

        yield open_page
