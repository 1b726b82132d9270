"""A box that has played on the first release is upgraded, and then uninstalled."""

import json

import pytest

LCR = {"game": "lcr", "players": ["Ann", "Bob", "Zoë"], "first": "Ann", "dice": "lcr"}
LCR |= {"stake": "0.25"}
WHOLE_HAND = ("C C C", "C C dot", "C C C")
KEPT = "/etc/dicetable/hotspot /var/lib/dicetable/keys.json"
INSTALLED = "/opt/dicetable /usr/local/bin/dicetable /etc/systemd/system/dicetable*"
INSTALLED += " /etc/polkit-1/rules.d/*dicetable* /etc/modules-load.d/dicetable*"


def remembered(box):
    """What the release promises to keep: both nights' results, the open hand, and the secrets."""
    nights = [json.loads(box.request(f"/api/night.json?night={night}")[1]) for night in (1, 2)]
    state = box.api("state")
    return {
        "nets": [[(each["name"], each["net"]) for each in night["players"]] for night in nights],
        "payments": [[(p["from"], p["to"], p["amount"]) for p in n["payments"]] for n in nights],
        "hand": [state[field] for field in ("game", "turn", "chips", "pot")],
        "secrets": box.run(f"cat {KEPT}"),
    }


@pytest.fixture(scope="module")
def box(new_box):
    with new_box("upgrade") as box:
        box.power_on()
        installed = box.install("released", "--country", "GB")
        assert installed.status == 0, installed
        box.reboot()
        box.wait_for_table()
        yield box


def test_an_upgrade_keeps_the_nights_and_the_open_hand(box):
    for ending in (["end"], ["again", "L C dot"]):
        box.api("game", LCR)
        for move in (*WHOLE_HAND, *ending):
            box.api("move", {"move": move})
    before = remembered(box)
    assert sorted(before["payments"][0]) == [("Ann", "Bob", 75), ("Zoë", "Bob", 75)]

    upgraded = box.install("current", "--display", "ssd1309")
    assert (upgraded.status, b"reboot" in upgraded.output) == (0, False), upgraded
    assert remembered(box) == before
    assert box.api("move", {"move": "C dot dot"})["pot"] == 2
    assert box.run("ls -d /opt/dicetable/venv-?") == "/opt/dicetable/venv-b"
    assert box.run("grep ^driver /etc/dicetable/config.toml") == 'driver = "ssd1309"'
    box.until(box.glass_is_current, "the display")


def test_uninstalling_leaves_only_the_nights_and_settings(box):
    box.until(box.address, "the hotspot")
    assert box.install("current", "--uninstall").status == 0
    assert box.attempt(f"ls -d {INSTALLED}").output == b""
    assert box.attempt("find /proc -maxdepth 1 -user dicetable").output == b""
    assert "dicetable" not in box.run("nmcli connection show; cat /boot/firmware/config.txt")
    box.until(lambda: not box.address(), "the hotspot to stop", seconds=20)
    box.run("test -s /var/lib/dicetable/journal.sqlite3 -a -s /etc/dicetable/config.toml")
