"""Debian's own Firefox and WebKit, which Playwright cannot drive, by their WebDriver commands."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from support.eventually import eventually

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
"""The standard's name for a reference to an element."""
_ROUTES = {
    "Navigate": ("POST", "/url"),
    "Refresh": ("POST", "/refresh"),
    "ExecuteScript": ("POST", "/execute/sync"),
    "FindElement": ("POST", "/element"),
    "ElementClick": ("POST", "/element/{id}/click"),
    "SetWindowRect": ("POST", "/window/rect"),
    "TakeScreenshot": ("GET", "/screenshot"),
}
"""Where each of Firefox's commands lies in WebDriver over HTTP."""
_WAITS = {"timeouts": {"implicit": 60_000}}


class Browser:
    """One window. `send(command, **fields)` gives a command's value, or fails the test."""

    def __init__(self, send):
        self._send = send
        send("SetWindowRect", width=500, height=800)

    def open(self, link):
        self._send("Navigate", url=link)

    def reload(self):
        self._send("Refresh")

    def click(self, selector):
        found = self._send("FindElement", using="css selector", value=selector)
        self._send("ElementClick", id=found[_ELEMENT])

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
        return self._send("ExecuteScript", script=script, args=[selector])

    def screenshot(self):
        return base64.b64decode(self._send("TakeScreenshot", full=False))


@contextmanager
def firefox(folder):
    """Debian has no geckodriver, so this speaks to Firefox as that would: by Marionette."""
    port = _free_port()
    # With no DNS, it cannot call its makers.
    settings = f'user_pref("marionette.port", {port}); user_pref("network.dns.disabled", true);'
    (folder / "user.js").write_text(settings)
    with (
        _listening(port, folder, "firefox-esr", "--headless", "--marionette", "--profile", folder),
        socket.create_connection(("127.0.0.1", port)) as connection,
        connection.makefile("rb") as answers,
    ):

        def receive():
            return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1), b":")))))

        def send(command, **fields):
            message = json.dumps([0, 1, f"WebDriver:{command}", fields]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            _, _, error, answer = receive()
            assert error is None, error
            return answer.get("value")

        receive()  # Its greeting.
        send("NewSession", **_WAITS)
        yield Browser(send)


@contextmanager
def webkit(folder):
    port, opener = _free_port(), build_opener(ProxyHandler({}))

    def call(method, path, fields):
        body = json.dumps(fields).encode() if method == "POST" else None
        try:
            with opener.open(Request(f"http://127.0.0.1:{port}{path}", body, method=method)) as got:
                return json.load(got)["value"]
        except HTTPError as refusal:
            pytest.fail(refusal.read().decode())

    def send(command, **fields):
        method, path = _ROUTES[command]
        return call(method, f"/session/{session}{path.format(**fields)}", fields)

    _require("WebKitWebDriver")
    with _listening(port, folder, "xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"):
        session = call("POST", "/session", {"capabilities": {"alwaysMatch": _WAITS}})["sessionId"]
        yield Browser(send)


@contextmanager
def _listening(port, home, *command):
    """Runs a program until the block ends, which begins once the program listens on that port."""

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    _require(command[0])
    environment = {**os.environ, "HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as program:
        try:
            eventually(listens)
            yield
        finally:
            os.killpg(program.pid, signal.SIGTERM)


def _require(program):
    if shutil.which(program) is None:
        pytest.fail(f"{program} is missing: apt install firefox-esr webkit2gtk-driver xvfb xauth")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
