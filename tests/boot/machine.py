"""A virtual machine with a small Pi's memory and no network card, driven through QEMU's agent."""

import base64
import json
import secrets
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

MEMORY_MB = 512
# The machine's clock counts an instruction as a nanosecond. To itself it is then a steady 1 GHz
# processor, and the table's own time limits hold however slow or busy this computer is.
STEADY_CLOCK = {"-icount": "shift=0,sleep=on", "-rtc": "clock=vm"}
# By the machine's clock: longer than the hotspot, the watchdog or NetworkManager ever wait.
PATIENCE_S = 180
LOOK_EVERY_S = 2
# By this computer's clock, for a boot or one command. It only catches a hang.
HANG_S = 3600
# Every question takes time from the emulated processor, so they are asked ever more rarely.
FIRST_POLL_S, LAST_POLL_S = 0.1, 3
# No I2C bus of the PC's own, and radios named as on a Pi.
KERNEL_OPTIONS = (
    "root=/dev/vda rw console=ttyS0 quiet net.ifnames=0 mitigations=off "
    "module_blacklist=i2c_piix4,floppy,ata_piix,ata_generic,pcspkr "
    "systemd.journald.forward_to_console=1"
)


class Finished(NamedTuple):
    status: int
    output: bytes
    errors: str


class Machine:
    """Writes only to its own overlay on the image. Its system log goes to `folder`/console.log."""

    def __init__(self, image, share, folder):
        self._image, self._share, self._folder = image, share, folder
        self._qemu = None
        # A socket's path must be short.
        self._sockets = tempfile.TemporaryDirectory()
        self._agent = Path(self._sockets.name, "agent")
        self._disk = folder / "disk.qcow2"
        folder.mkdir(parents=True)
        overlay = ["-f", "qcow2", "-F", "raw", "-b", image / "disk.img", self._disk]
        subprocess.run(["qemu-img", "create", "-q", *overlay], check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pull_plug()
        self._sockets.cleanup()

    def power_on(self):
        """Returns once the machine takes commands, which may be before the table has started."""
        options = {
            "-accel": "tcg",
            **STEADY_CLOCK,
            "-cpu": "Nehalem",  # The least that numpy's and OpenCV's wheels run on.
            "-m": MEMORY_MB,
            "-nic": "none",
            "-display": "none",
            "-kernel": self._image / "vmlinuz",
            "-initrd": self._image / "initrd.img",
            "-append": KERNEL_OPTIONS,
            "-drive": f"file={self._disk},if=virtio",
            "-virtfs": f"local,path={self._share},mount_tag=share,security_model=none,readonly=on",
            "-serial": "chardev:console",
        }
        command = ["qemu-system-x86_64", "-nodefaults", "-no-reboot"]
        command += [str(word) for option in options.items() for word in option]
        command += ["-chardev", f"file,id=console,path={self._folder / 'console.log'},append=on"]
        command += ["-chardev", f"socket,id=agent,path={self._agent},server=on,wait=off"]
        command += ["-device", "virtio-rng", "-device", "virtio-serial"]
        command += ["-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0"]
        self._qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        deadline = time.monotonic() + HANG_S
        while not self._answers():
            assert time.monotonic() < deadline, "The machine does not boot"
            time.sleep(LAST_POLL_S)

    def pull_plug(self):
        """Loses whatever the machine has not yet written to its disk."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def wait_until_off(self):
        self._qemu.wait(HANG_S)

    def reboot(self):
        self.start("systemctl reboot")
        self.wait_until_off()
        self.power_on()

    def start(self, script, stdin=b""):
        """Starts a shell script as root, and returns its process id."""
        command = {
            "path": "/bin/bash",
            "arg": ["-ec", script],
            "env": ["PATH=/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C.UTF-8", "HOME=/root"],
            "input-data": base64.b64encode(stdin).decode(),
            "capture-output": True,
        }
        return self._ask("guest-exec", command)["pid"]

    def attempt(self, script, stdin=b""):
        """Runs a shell script as root, which may fail."""
        pid, deadline = self.start(script, stdin), time.monotonic() + HANG_S
        pause = FIRST_POLL_S
        while not (state := self._ask("guest-exec-status", {"pid": pid}))["exited"]:
            assert time.monotonic() < deadline, f"Still running after {HANG_S} s: {script}"
            time.sleep(pause)
            pause = min(pause * 1.5, LAST_POLL_S)
        output, errors = (
            base64.b64decode(state.get(f"{each}-data", "")) for each in ("out", "err")
        )
        return Finished(state.get("exitcode", -1), output, errors.decode(errors="replace"))

    def run(self, script, stdin=b""):
        """Runs a shell script as root, which must succeed, and returns what it printed."""
        status, output, errors = self.attempt(script, stdin)
        printed = output.decode(errors="replace").strip()
        assert status == 0, f"{script}\nended with {status}:\n{printed}\n{errors}"
        return printed

    def within(self, seconds, look):
        """Calls `look` until it gives something true or `seconds` have passed on the machine."""
        for _ in range(seconds // LOOK_EVERY_S):
            if seen := look():
                return seen
            self.run(f"sleep {LOOK_EVERY_S}")
        return look()

    def until(self, look, what, *, seconds=PATIENCE_S):
        seen = self.within(seconds, look)
        assert seen, f"Waited {seconds} s in vain for {what}"
        return seen

    def _answers(self):
        assert self._qemu.poll() is None, "QEMU has stopped"
        try:
            self._ask("guest-ping", {}, timeout=3)
        except OSError:
            return False
        return True

    def _ask(self, command, arguments, *, timeout=HANG_S):
        request = {"execute": command, "arguments": arguments, "id": secrets.token_hex(4)}
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(timeout)
            line.connect(str(self._agent))
            line.sendall(json.dumps(request).encode() + b"\n")
            # Answers to requests that timed out may come first.
            for answer in map(json.loads, line.makefile("rb")):
                if answer.get("id") == request["id"]:
                    assert "error" not in answer, answer
                    return answer["return"]
        raise ConnectionError("The machine has gone off")
