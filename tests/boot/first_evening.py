"""A new box, from the installer to powering off. The steps share one machine, in this order.

Each step sets up what it needs, so any can be run alone: make boot-test ONLY=hotspot
"""

import json

import pytest

from dicetable.app.network import HOTSPOT_ADDRESS

LCR = {"game": "lcr", "players": ["Ann", "Bob", "Cy"], "first": "Ann", "dice": "pips"}
LCR |= {"stake": "0.25", "abandon": True}
GAME_FIELDS = ("game", "turn", "dice", "chips", "pot", "over")
# With what a shell, nmcli's output and its password file would each take for their own.
HOME = "-Zoë's: $HOME\\net"
HOME_PASSWORD = " two\\ $ix:es # "
NODES = {"buttons": "/dev/gpiochip0", "display": "/dev/i2c-1", "camera": "/dev/video0"}


@pytest.fixture(scope="module")
def box(new_box):
    with new_box("first-evening") as box:
        box.power_on()
        refused = box.install("current", "--country", "UK")
        assert (refused.status, "--country GB" in refused.errors) == (2, True)
        installed = box.install("current", "--country", "GB")
        assert installed.status == 0, installed
        assert installed.output.endswith(b"sudo reboot\n")
        box.reboot()
        box.wait_for_table()
        yield box


def game(box):
    state = box.api("state")
    return {field: state[field] for field in GAME_FIELDS}


def faulty_parts(box):
    """Those of NODES that the doctor finds fault with."""
    said = box.as_ann("dicetable", "doctor", *(f"--only={part}" for part in NODES))
    assert said.output, said
    lines = map(str.split, said.output.decode().splitlines())
    return {words[1] for words in lines if words[0] == "fault"}


def press_changes_screen(box, button, *, hold=False):
    before = box.api("state")["screen"]
    box.press(button, hold=hold)
    box.until(lambda: box.api("state")["screen"] != before, f"{button} to be noticed", seconds=20)


def count(box, throw):
    """Throws dice under the webcam and presses OK. If the table asks, tells it to count them."""
    before = game(box)
    box.throw(throw)
    for presses in range(1, 6):
        question = box.api("page")["question"]
        actions = [each["action"] for each in question["choices"]] if question else []
        if "count" in actions:
            for _ in range((actions.index("count") - question["default"]) % len(actions)):
                box.press("right")
        box.press("ok")
        if box.within(10, lambda: game(box) != before):
            print(f"[{throw}: counted at OK {presses}]", end=" ")
            return game(box)
    pytest.fail(f"{throw} was not counted: {box.api('state')['screen']}")


def test_the_table_starts_by_itself_and_the_doctor_finds_no_fault(box):
    box.until(lambda: box.service("StatusText") == "Running", "every part to work")
    doctor = box.as_ann("dicetable", "doctor")
    assert doctor.status == 0, doctor
    assert box.service("NRestarts") == "0"
    numpy = box.run("/opt/dicetable/venv/bin/python -c 'import numpy; print(numpy.__file__)'")
    assert numpy.startswith("/usr/lib/"), "pip has hidden the numpy that picamera2 needs"


def test_the_i2c_bus_carries_the_screen_pixel_for_pixel(box):
    box.until(box.glass_is_current, "the display")


def test_each_button_is_heard_through_its_bounces(box):
    box.api("game", LCR)
    box.api("move", {"move": "3 3 5"})
    for button in ("right", "left"):
        press_changes_screen(box, button)
    box.api("move", {"move": "3 5 5"})
    box.press("back")
    box.until(lambda: game(box)["pot"] != 3, "the undo", seconds=20)
    assert game(box)["pot"] == 2, "One press undid more than one throw"
    press_changes_screen(box, "ok", hold=True)
    assert game(box)["pot"] == 2


def test_a_phone_joins_the_hotspot_and_needs_the_key(box):
    box.join_hotspot()
    status, page = box.request("/")
    assert (status, b"<html" in page) == (200, True)
    assert box.request("/api/state", key="a-guess")[0] == 401


def test_a_hand_is_played_with_the_webcam_and_one_button(box):
    box.api("game", LCR)
    assert count(box, "1 2 5")["chips"] == {"Ann": 1, "Bob": 4, "Cy": 4}
    assert count(box, "3 3 6")["chips"] == {"Ann": 1, "Bob": 2, "Cy": 4}
    assert count(box, "3 3 3")["chips"] == {"Ann": 1, "Bob": 2, "Cy": 1}
    for move in ("3", "5 5", "3"):
        state = box.api("move", {"move": move})
    assert state["winners"] == ["Bob"]
    box.until(lambda: box.level("buzzer") == 0, "the buzzer's pin to rest low", seconds=20)
    tally = json.loads(box.as_ann("dicetable", "tally", "--json").output)
    assert {each["name"]: each["net"] for each in tally["players"]} == {
        "Ann": -75,
        "Bob": 150,
        "Cy": -75,
    }


def test_a_wrong_wifi_password_brings_the_hotspot_back_and_the_right_one_is_kept(box):
    box.start_router(HOME, HOME_PASSWORD)
    box.until(box.address, "the hotspot")
    # It comes back by itself, having seen the router.
    box.run("nmcli connection down dicetable-hotspot")
    box.join_hotspot()
    wifi = box.api("wifi")
    assert (wifi["hotspot"], [each["name"] for each in wifi["networks"]]) == (True, [HOME])

    box.api("wifi", {"name": HOME, "password": "not the password"})
    box.until(lambda: box.address() != HOTSPOT_ADDRESS, "the hotspot to step aside")
    box.join_hotspot()
    assert box.api("wifi")["reason"] == "wrong_password"

    box.until(lambda: not box.api("wifi")["joining"], "the box to be ready for another try")
    box.api("wifi", {"name": HOME, "password": HOME_PASSWORD})
    box.join_home(HOME, HOME_PASSWORD)
    wifi = box.until(lambda: (now := box.api("wifi"))["current"] and now, "the box to have joined")
    assert (wifi["current"], wifi["problem"]) == (HOME, None)
    assert HOME_PASSWORD.strip() not in box.run("journalctl --boot")

    box.pull_plug()
    box.power_on()
    box.start_router(HOME, HOME_PASSWORD)
    box.wait_for_table()
    box.join_home(HOME, HOME_PASSWORD)
    box.api("wifi/hotspot", {})
    box.join_hotspot()
    assert box.api("wifi")["hotspot"]


def test_a_power_cut_loses_no_throw_that_was_shown(box):
    box.api("game", LCR)
    shown = box.api("move", {"move": "1 3 5"})
    box.pull_plug()
    box.power_on()
    box.wait_for_table()
    assert game(box) == {field: shown[field] for field in GAME_FIELDS}
    box.until(box.glass_is_current, "the display")
    assert box.api("move", {"move": "3 5 5"})["pot"] == 2


def test_parts_that_get_their_permissions_late_heal_and_say_so(box):
    box.run(f"systemctl stop dicetable; chgrp root {' '.join(NODES.values())}")
    box.run("systemctl start dicetable")
    process = box.service("MainPID")
    for part in NODES:
        box.until(lambda part=part: part in box.service("StatusText"), f"the {part}'s fault")
        assert part in box.log()
    assert faulty_parts(box) == set(NODES)

    box.run(f"udevadm trigger --action add --settle {' '.join(NODES.values())}")
    box.until(lambda: box.service("StatusText") == "Running", "every part to heal")
    assert not faulty_parts(box)
    box.api("game", LCR)
    assert count(box, "3 3 6")["pot"] == 2
    box.until(box.glass_is_current, "the display")
    assert box.service("MainPID") == process


def test_a_display_that_is_pulled_out_is_set_up_again(box):
    box.plug_display(plugged=False)
    box.api("game", LCR)
    box.until(lambda: "display" in box.service("StatusText"), "the display to be missed")
    box.plug_display(plugged=True)
    box.until(box.glass_is_current, "the display")


def test_a_table_that_hangs_is_started_again(box):
    box.api("game", LCR)
    before, process = game(box), box.service("MainPID")
    box.run(f"kill -STOP {process}")
    box.until(lambda: box.service("MainPID") not in (process, "0"), "the watchdog")
    box.wait_for_table()
    assert game(box) == before


def test_the_tables_user_may_power_the_box_off(box):
    code = "from dicetable.app.power import power_off; power_off()"
    box.start(f"systemd-run --uid dicetable /opt/dicetable/venv/bin/python -c '{code}'")
    box.wait_until_off()
