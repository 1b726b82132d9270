"""A stand-in for nmcli, with the words and escapes of NetworkManager 1.52 in the boot test."""

import json
import os
import re
import sys

HOTSPOT = {"uuid": "0-hotspot", "name": "dicetable-hotspot", "ssid": "dicetable-ab23"}
FAILED = "Error: Connection activation failed: "


class FakeNmcli:
    """Leaves nothing else on the PATH, so the real command cannot be reached."""

    def __init__(self, folder, monkeypatch):
        self._file = folder / "nmcli.json"
        self._file.write_text("{}")
        self.set(routers={}, profiles=[HOTSPOT], in_use=HOTSPOT["uuid"], refusal=None, radio=True)
        (folder / "nmcli").write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -IS "{__file__}" "{self._file}" "$@"\n'
        )
        (folder / "nmcli").chmod(0o755)
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.setattr(os, "sync", lambda: None)

    def __getattr__(self, name):
        return json.loads(self._file.read_text())[name]

    def set(self, **changes):
        """`routers` gives each network's name its password, its security and its signal."""
        self._file.write_text(json.dumps(json.loads(self._file.read_text()) | changes))

    @property
    def command_lines(self):
        return self._file.with_suffix(".json.calls").read_text()


def scan(routers):
    return [
        (name.encode().hex(), each["signal"], each["security"]) for name, each in routers.items()
    ]


def _print(rows):
    for row in rows:
        print(":".join(re.sub(r"([:\\])", r"\\\1", str(value)) for value in row))


def _connect(state, profile, options):
    state["in_use"] = None
    if profile["uuid"] != HOTSPOT["uuid"]:
        router = state["routers"].get(profile["ssid"])
        if router is None:
            return f"{FAILED}The Wi-Fi network could not be found"
        if options == ["passwd-file", "/dev/stdin"]:
            octal = sys.stdin.read().strip().removeprefix("wifi-sec.psk:").split("\\")[1:]
            profile["password"] = bytes(int(digits, 8) for digits in octal).decode()
        if profile.get("password", "") != router["password"]:
            if options:
                return "Error: Timeout expired (15 seconds)"
            return f"{FAILED}Secrets were required, but not provided"
        if router.get("no_dhcp"):
            return f"{FAILED}IP configuration could not be reserved (no available address, timeout, etc.)"  # noqa: E501
    state["in_use"] = profile["uuid"]
    return None


def _ask(state, words):
    match words:
        case ["device", "status"]:
            _print([("lo", "loopback"), *[("wlan0", "wifi")] * state["radio"]])
        case ["device", "wifi", "list"]:
            _print(scan(state["routers"]))
        case ["connection", "show"]:
            for each in state["profiles"]:
                _print([(each["uuid"], each["name"], "wlan0" * (each["uuid"] == state["in_use"]))])
        case ["connection", "show", "uuid", uuid]:
            _print([(_find(state, uuid)["ssid"],)])


def _find(state, wanted):
    return next(each for each in state["profiles"] if wanted in (each["uuid"], each["name"]))


def _change(state, words):
    """Returns nmcli's complaint, or None."""
    match words:
        case _ if state["refusal"]:
            return state["refusal"]
        case ["connection", "add", *pairs]:
            given = dict(zip(pairs[::2], pairs[1::2], strict=True))
            state["profiles"] += [
                given | {"uuid": given["connection.uuid"], "name": given["con-name"]}
            ]
        case ["connection", "modify", "uuid", uuid, key, value]:
            _find(state, uuid).update({key: value, "save": "yes"})
        case ["connection", "delete", "uuid", uuid]:
            state["profiles"].remove(_find(state, uuid))
        case ["--wait", _, "connection", "up", wanted, *options]:
            return _connect(state, _find(state, wanted), options)
    return None


def main(file, *words):
    # Without pathlib, which would double the time that each call takes.
    with open(f"{file}.calls", "a") as calls, open(file) as stored:  # noqa: PTH123
        print(*words, file=calls)
        state = json.load(stored)
    if words[0] == "--get-values":
        return _ask(state, words[2:])
    complaint = _change(state, words)
    with open(f"{file}.new", "w") as draft:  # noqa: PTH123
        json.dump(state, draft)
    os.replace(f"{file}.new", file)  # noqa: PTH105
    return complaint


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
