import errno
import shutil
from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from dicetable.app import settings
from dicetable.cli import main
from dicetable.doctor import PARTS, finding, parts
from support.fake_buses import FakeI2c
from support.fake_cameras import MODULE_2, FakePicamera2
from support.fake_lgpio import FakeLgpio


class ScreenContext:
    """A healthy Pi whose table is installed and stopped."""

    def __init__(self, monkeypatch, folder):
        self.folder = folder
        self.pins = FakeLgpio({0: "pinctrl-rp1"}).install(monkeypatch, folder / "dev")
        self.i2c = FakeI2c(monkeypatch)
        self.camera = FakePicamera2(monkeypatch, MODULE_2)
        self.adapters = [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.5", 24, "wlan0")])]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: self.adapters)
        monkeypatch.setattr(finding, "BOARD_MODEL", folder / "model")
        monkeypatch.setattr(parts, "I2C_ADAPTERS", folder)
        monkeypatch.setattr(settings, "SYSTEM_SETTINGS", folder / "config.toml")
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

    def doctor(self, *only):
        options = [word for part in only for word in ("--only", part)]
        return CliRunner().invoke(main, ["doctor", "--data", f"{self.folder}/data", *options])


@pytest.fixture
def box(monkeypatch, tmp_path):
    return ScreenContext(monkeypatch, tmp_path)


def test_a_healthy_box_passes_shows_a_bordered_card_and_stores_nothing(box):
    result = box.doctor()
    assert result.exit_code == 0, result.output
    passed = {line.split()[1] for line in result.output.splitlines() if line.startswith("ok")}
    assert passed == set(PARTS) - {"service"}
    assert 'above noise means an SH1106: set driver = "sh1106"' in result.output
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


def test_a_full_card_is_a_fault(box, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "Only 3 MB are free" in box.doctor("data").output


def test_the_trace_of_a_bug_is_pointed_out(box):
    box.write("data/last-fault.txt", b"Traceback")
    assert "data/last-fault.txt" in box.doctor("data").output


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


def test_a_laptop_is_not_blamed_for_having_no_pins_or_camera(box):
    for name in ("model", "systemctl", "vcgencmd"):
        (box.folder / name).unlink()
    box.camera.cameras.clear()
    result = box.doctor("service", "power", "buttons", "display", "camera")
    assert (result.exit_code, "--panel virtual" in result.output) == (0, True)
