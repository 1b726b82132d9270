import errno
import shutil
from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from dicetable.app import health, network, settings
from dicetable.app.display_driver import DriverChoice
from dicetable.cli import main
from dicetable.doctor import PARTS, machine, parts
from dicetable.referee.wifi import Hotspot
from support.fake_buses import FakeI2c, Sh1106
from support.fake_cameras import MODULE_2, FakePicamera2
from support.fake_lgpio import FakeLgpio


class Box:
    """A healthy Pi whose table is installed and stopped."""

    def __init__(self, monkeypatch, folder):
        self.folder = folder
        self.pins = FakeLgpio({0: "pinctrl-rp1"}).install(monkeypatch, folder / "dev")
        self.i2c = FakeI2c(monkeypatch)
        self.camera = FakePicamera2(monkeypatch, MODULE_2)
        self.adapters = [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.5", 24, "wlan0")])]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: self.adapters)
        monkeypatch.setattr(network, "BOARD_MODEL", folder / "model")
        monkeypatch.setattr(parts, "I2C_ADAPTERS", folder)
        monkeypatch.setattr(settings, "SYSTEM_SETTINGS", folder / "config.toml")
        monkeypatch.setattr(health, "RUNTIME_FOLDER", folder)
        monkeypatch.setenv("RUNTIME_DIRECTORY", str(folder))
        monkeypatch.setenv("PATH", str(folder))
        self.write("model", b"Raspberry Pi 5 Model B Rev 1.0\0")
        self.write("config.toml", b'[camera]\nsource = "csi"\nsize = "320x240"')
        self.command("vcgencmd", "throttled=0x0")
        self.service("inactive")

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)

    def command(self, name, *lines):
        self.write(name, "\n".join(["#!/bin/sh", *(f"echo {line}" for line in lines)]).encode())
        (self.folder / name).chmod(0o755)

    def service(self, state, restarts=0, boot="enabled"):
        facts = (f"ActiveState={state}", f"NRestarts={restarts}", f"UnitFileState={boot}")
        self.command("systemctl", "LoadState=loaded", *facts)

    def runs_with(self, **faults):
        self.service("active")
        health.HealthReporter(lambda _: None).update(faults)

    def doctor(self, *only, more=()):
        options = [*(word for part in only for word in ("--only", part)), *more]
        return CliRunner().invoke(main, ["doctor", "--data", f"{self.folder}/data", *options])


@pytest.fixture
def box(monkeypatch, tmp_path):
    return Box(monkeypatch, tmp_path)


def test_a_healthy_box_passes_shows_a_bordered_card_and_stores_nothing(box):
    result = box.doctor()
    assert result.exit_code == 0, result.output
    passed = {line.split()[1] for line in result.output.splitlines() if line.startswith("ok")}
    assert passed == set(PARTS) - {"service"}
    assert "hold Left, then hold Right, three times over" in result.output
    assert box.i2c.glass.picture().getbbox() == (0, 0, 128, 64)
    assert not (box.folder / "data").exists()


FAULTS = [
    ("settings", lambda box: box.write("config.toml", b"[web]\nprot = 1"), "Did you mean port?"),
    ("service", lambda box: box.service("activating", restarts=9), "journalctl -u dicetable"),
    ("service", lambda box: box.service("active", boot="disabled"), "systemctl enable"),
    ("power", lambda box: box.command("vcgencmd", "throttled=0x50005"), "stronger supply"),
    ("buttons", lambda box: box.pins.grounded.add(27), "left button reads as pressed"),
    ("buttons", lambda box: box.pins.busy.add(22), "GPIO 22 cannot be used"),
    ("display", lambda box: setattr(box.i2c, "open_error", errno.ENOENT), "do_i2c"),
    ("display", lambda box: setattr(box.i2c, "address", 0x3D), "Set address = 0x3D"),
    ("display", lambda box: box.i2c.glass.power(on=False), "Check its four wires"),
    ("camera", lambda box: box.camera.cameras.clear(), "reseat"),
    ("camera", lambda box: setattr(box.camera, "grey", 3), "Uncover the lens"),
    ("camera", lambda box: setattr(box.camera, "grey", 255), "washed out"),
    ("buttons", lambda box: box.runs_with(buttons=["Join the group gpio."]), "group gpio"),
    ("display", lambda box: box.runs_with(display=["The bus hangs."]), "The bus hangs"),
    ("camera", lambda box: box.runs_with(camera=["It is frozen."]), "It is frozen"),
    ("data", lambda box: box.write("data/journal.sqlite3", b"torn" * 999), "is damaged"),
]


@pytest.mark.parametrize(("part", "upset", "remedy"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_is_named_with_its_remedy_and_the_other_checks_go_on(box, part, upset, remedy):
    upset(box)
    result = box.doctor(part, "network")
    (fault,) = [line for line in result.output.splitlines() if line.startswith("fault")]
    assert remedy in fault
    assert "192.168.1.5" in result.output
    assert (result.exit_code, result.stderr) == (1, f"Error: To mend: {part}.\n")


@pytest.mark.parametrize(
    ("exposure", "said"), [(0.0625, "ok camera 16"), (0.1, "note camera Only 10")]
)
def test_the_cameras_real_rate_is_given(box, monkeypatch, exposure, said):
    monkeypatch.setattr(
        parts, "time", SimpleNamespace(monotonic=lambda: box.camera.frames * exposure)
    )
    assert f"{said} pictures" in " ".join(box.doctor("camera").output.split())


def test_a_full_card_is_a_fault(box, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "Only 3 MB are free" in box.doctor("data").output


def test_the_trace_of_a_bug_is_pointed_out(box):
    box.write("data/last-fault.txt", b"Traceback")
    assert "doctor --report" in box.doctor("data").output


def test_a_slow_bus_and_no_network_are_only_notes(box):
    box.write("i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    box.adapters.clear()
    result = box.doctor("display", "network")
    assert result.exit_code == 0
    assert "dtparam=i2c_arm_baudrate=400000" in result.output
    assert "--country" in result.output


def test_what_the_running_table_holds_is_left_alone(box):
    box.service("active")
    box.pins.busy.add(17)
    box.camera.busy = True
    result = box.doctor("buttons", "display", "camera")
    assert (result.exit_code, result.output.count("systemctl stop dicetable")) == (0, 3)
    assert "It answers at 0x3C" in result.output
    assert box.i2c.frames == 0


def test_a_running_table_vouches_for_the_parts_that_it_has_tried(box):
    box.runs_with(buttons=[], network=["Port 8080 is in use."])
    lines = box.doctor("buttons", "camera", "network").output.splitlines()
    assert [line.split()[:2] for line in lines[:3]] == [
        ["ok", "buttons"],
        ["note", "camera"],
        ["fault", "network"],
    ]


def test_a_camera_that_keeps_failing_is_a_fault_between_its_failures_too(box, monkeypatch):
    box.service("active")
    table, verdicts = health.HealthReporter(lambda _: None), []
    for _ in range(health.FAILURES_OF_A_FLAKY_PART):
        table.update({"camera": ["Reseat its ribbon."]})
        table.update({"camera": [None]})
        verdicts.append(box.doctor("camera").output.split()[0])
    assert verdicts == ["ok", "ok", "ok", "ok", "fault"]
    assert "keeps failing: Reseat its ribbon." in box.doctor("camera").output
    monkeypatch.setattr(health, "FLAKY_WITHIN_S", 0)
    assert box.doctor("camera").exit_code == 0


def test_the_test_card_is_drawn_with_the_driver_that_the_buttons_chose(box):
    (box.folder / "data").mkdir()
    DriverChoice("ssd1306", box.folder / "data").swap()
    box.i2c.glass = Sh1106()
    assert "SH1106, as the buttons chose" in box.doctor("display").output
    assert box.i2c.glass.picture().crop((1, 1, 127, 16)).getbbox() is None


TRACE = b"""Traceback (most recent call last):
  File "/home/zelda/dicetable/panel/people.py", line 12, in ok
    seat(name)
    ~~~~^^^^^^
KeyError: 'Quentin'
Quentin: is not seated
"""


@pytest.mark.parametrize(
    "written",
    [
        b'[camera]\nsource = "/media/Zelda Smith/films/a party.mp4"',
        b'[web]\nhost = "zelda.example"',
        b"[web]\npassword = hunter2",
    ],
)
def test_a_report_says_what_is_wrong_and_nothing_private(box, monkeypatch, written):
    monkeypatch.chdir(box.folder)
    box.write("config.toml", written)
    box.write("data/last-fault.txt", TRACE)
    box.write("data/dice/Quentin red.zip", b"")
    box.runs_with(
        buttons=["GPIO 17 cannot be used."],
        camera=[
            "There is no camera at /dev/v4l/by-id/usb-Zelda_1234.",
            "the dice Quentin red are damaged, and 'Zelda blue' are gone",
        ],
    )
    result = box.doctor("buttons", "camera", "data", "network", more=["--report"])
    report = (box.folder / "dicetable-report.txt").read_text()
    assert (result.exit_code, "dicetable-report.txt" in result.output) == (1, True)
    for fact in ("Pi 5 Model B", "gpiozero 2.", '"ok": [17]', "GPIO 17 cannot", "s: camera: "):
        assert fact in report
    assert "panel/people.py, line 12, in ok\nKeyError\n" in report
    for secret in ("zelda", "smith", "party", "quentin", "hunter2", "192.168", str(box.folder)):
        assert secret.lower() not in report.lower()


def test_a_report_leaves_out_the_hotspots_name_and_password(box, monkeypatch):
    monkeypatch.setattr(machine, "hotspot", lambda: Hotspot("zeldas-box", "hunter2222", 7, 7))
    result = box.doctor("network", more=["--report", f"{box.folder}/mine.txt"])
    report = (box.folder / "mine.txt").read_text()
    assert "zeldas-box" in result.output
    assert ("own Wi-Fi" in report, "zelda" in report, "hunter" in report) == (True, False, False)


def test_a_laptop_is_not_blamed_for_having_no_pins_or_camera(box):
    for name in ("model", "systemctl", "vcgencmd"):
        (box.folder / name).unlink()
    box.camera.cameras.clear()
    result = box.doctor("service", "power", "buttons", "display", "camera")
    assert (result.exit_code, "--panel virtual" in result.output) == (0, True)
