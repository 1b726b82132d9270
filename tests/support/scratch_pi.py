"""A scratch root for the scripts in systemd/, from which no real system command can be reached."""

import shutil
import subprocess
from pathlib import Path

SYSTEMD = Path(__file__).parents[2] / "systemd"

HARMLESS = "cat chmod dirname env grep head ln mkdir mv readlink rm sed tail tr"
SILENT = "apt-get chown groupadd iw nmcli sync systemctl usermod"
BOOT_CONFIG = "dtparam=audio=on\n[pi4]\narm_boost=1\n[all]\n"

# Makes a venv by copying itself, and fails at whatever the file `python-fails` names.
PYTHON = """
[ -e "$ROOT/python-fails" ] && case "$*" in *"$(cat "$ROOT/python-fails")"*) exit 1;; esac
case "$*" in
*"import numpy"*) echo 1.24.2;;
"-m venv"*) for venv; do :; done; mkdir -p "$venv/bin"; ln -sf "$0" "$venv/bin/python";;
esac
"""
# Fails even when it has worked, as it is reported to on Trixie.
RASPI_CONFIG = """
case $2 in do_wifi_country) echo "$3" > "$ROOT/../country"; exit 1;; esac
cat "$ROOT/../country"
"""
COUNTRIES = "# Codes, as used in the UK\nDE\tGermany\nGB\tBritain (UK)\nUA\tUkraine\n"


class ScratchPi:
    def __init__(self, folder):
        self.root = folder / "root"
        self._bin = folder / "bin"
        self._log = folder / "calls"
        self._bin.mkdir()
        for tool in HARMLESS.split():
            (self._bin / tool).symlink_to(shutil.which(tool))
        for command in SILENT.split():
            self.stand_in(command)
        self.stand_in("dpkg", "echo arm64")
        self.stand_in("raspi-config", RASPI_CONFIG)
        self.stand_in("useradd", f": > {folder}/user")
        self.stand_in("id", f'if [ "$1" = -u ]; then echo 0; else [ -e {folder}/user ]; fi')
        self.stand_in("python3", PYTHON)
        (self.root / "usr/bin").mkdir(parents=True)
        (self._bin / "python3").rename(self.root / "usr/bin/python3")
        self.write("boot/firmware/config.txt", BOOT_CONFIG)
        self.write("usr/share/zoneinfo/iso3166.tab", COUNTRIES)

    def restart(self):
        shutil.rmtree(self.root / "run")

    def stand_in(self, command, script=""):
        path = self._bin / command
        path.write_text(f'#!/bin/sh\necho "{command} $*" >> {self._log}\n{script}\n')
        path.chmod(0o755)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def read(self, name):
        return (self.root / name).read_text()

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {str(path.relative_to(self.root)): path.read_text() for path in paths}

    def run(self, script, *options):
        """Runs one of the scripts. `calls` then lists the system commands that it gave."""
        self._log.write_text("")
        root = str(self.root)
        done = subprocess.run(
            ["/bin/bash", SYSTEMD / script, *options],
            env={"PATH": str(self._bin), "SUDO_USER": "ann"}
            | {"DICETABLE_INSTALL_ROOT": root, "ROOT": root, "RUNTIME_DIRECTORY": root},
            capture_output=True,
            text=True,
            check=False,
        )
        self.calls = self._log.read_text().splitlines()
        return done

    def called(self, words):
        return [call for call in self.calls if words in call]
