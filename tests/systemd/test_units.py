import shutil
import subprocess

import pytest

from support.scratch_pi import SYSTEMD

BOOT_TEST = SYSTEMD.parent / "tests/boot"


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def complaints(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode and done.stdout + done.stderr


def test_the_scripts_pass_shellcheck():
    assert not complaints(tool("shellcheck"), *SYSTEMD.glob("*.sh"), *BOOT_TEST.rglob("*.sh"))


@pytest.mark.parametrize("name", ["dicetable.service", "dicetable-hotspot.service"])
def test_systemd_accepts_every_line_of_the_unit(tmp_path, name):
    # verify insists that the program exists.
    for program in (tmp_path / "venv/bin/dicetable", tmp_path / "hotspot.sh"):
        program.parent.mkdir(parents=True, exist_ok=True)
        program.touch(0o755)
    unit = tmp_path / name
    unit.write_text((SYSTEMD / name).read_text().replace("/opt/dicetable", str(tmp_path)))
    assert not complaints(tool("systemd-analyze"), "verify", "--recursive-errors=no", unit)


def test_the_unit_is_watched_and_none_of_its_hardening_hides_the_hardware():
    lines = (SYSTEMD / "dicetable.service").read_text().splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line)
    assert (unit["Type"], unit["Restart"], unit["WatchdogSec"]) == ("notify", "always", "30")
    assert not unit.keys() & {"PrivateDevices", "DeviceAllow", "ProtectClock", "ProcSubset"}
    assert "AF_NETLINK" in unit["RestrictAddressFamilies"]
    assert unit["WorkingDirectory"] == f"/run/{unit['RuntimeDirectory']}"
