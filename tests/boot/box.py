"""The dice table in the machine, as people meet it: buttons, display, tray and a phone."""

import io
import json
import re
import struct
from functools import cached_property
from shlex import join, quote

from PIL import Image

from boot.machine import Machine
from dicetable.app.network import HOTSPOT_ADDRESS
from dicetable_hardware.virtual import Glass

# The kit's wiring.
PINS = {"ok": 17, "left": 27, "right": 22, "back": 23, "buzzer": 12, "led": 16}
PORT = 8080
HOME_SUBNET = "192.168.7."
TAP_S, HOLD_S = 0.2, 2
# A scene takes ten seconds to play; the rest is for the reader.
THROW_S = 14
GUEST = "/mnt/share/guest"


class Box(Machine):
    def power_on(self):
        self._glass = Glass()
        self.phone_address = None
        """Where the phone finds the box, or None while requests are made on the box itself."""
        super().power_on()

    def install(self, version, *options):
        """Runs the installer of the "current" or the "released" version, as Ann would."""
        command = join([f"/mnt/share/{version}/systemd/install.sh", *options])
        return self.attempt(f"SUDO_USER=ann {command}")

    def service(self, property_name):
        return self.run(f"systemctl show --value --property {property_name} dicetable")

    def wait_for_table(self):
        def is_up():
            assert int(self.service("NRestarts")) < 3, f"The table keeps failing:\n{self.log()}"
            return self.service("ActiveState") == "active"

        self.until(is_up, "the table to start")

    def log(self):
        return self.run("journalctl --boot --unit dicetable --output cat")

    def as_ann(self, *command):
        return self.attempt(f"cd /home/ann; runuser --user ann -- {join(command)}")

    def press(self, button, *, hold=False):
        # At real-time priority, or a busy processor would stretch a tap into a hold.
        self.run(f"chrt --fifo 50 {GUEST}/press.sh {PINS[button]} {HOLD_S if hold else TAP_S}")

    def level(self, output):
        line = f"/sys/devices/platform/gpio-sim.0/gpiochip*/sim_gpio{PINS[output]}"
        return int(self.run(f"cat {line}/value"))

    def glass(self):
        """What a display would show by now, decoded from the traffic on the I2C bus."""
        traffic = io.BytesIO(self.attempt("cat /proc/oled-wire").output)
        while length := traffic.read(2):
            control, *block = traffic.read(*struct.unpack("<H", length))
            self._glass.write_i2c_block_data(0x3C, control, block)
        return self._glass.picture()

    def glass_is_current(self):
        meant = Image.open(io.BytesIO(self.request("/api/screen.png")[1])).convert("1")
        return meant.getbbox() and self.glass().tobytes() == meant.tobytes()

    def plug_display(self, *, plugged):
        self.run(f"echo {int(plugged)} >/sys/module/oled_wire/parameters/plugged")
        if not plugged:
            self.glass()
            self._glass = Glass()

    def throw(self, faces):
        """Returns once the dice lie still under the webcam."""
        scene = quote(f"/mnt/share/scenes/{faces}")
        self.run(f"ln -sfn {scene} /run/scene; sleep {THROW_S}")

    def start_router(self, name, password):
        self.run(join([f"{GUEST}/router.sh", name, password]))

    def join_with_phone(self, name, password, box_address):
        self.run(join([f"{GUEST}/phone.sh", name, password]))
        self.phone_address = box_address

    def join_hotspot(self):
        self.until(lambda: self.address() == HOTSPOT_ADDRESS, "the hotspot")
        self.join_with_phone(*self.run("cat /etc/dicetable/hotspot").split(), HOTSPOT_ADDRESS)

    def join_home(self, name, password):
        self.until(lambda: (self.address() or "").startswith(HOME_SUBNET), "the router")
        self.join_with_phone(name, password, self.address())

    def address(self):
        """The box's own address on its Wi-Fi, or None."""
        found = re.search(r"inet ([\d.]+)", self.run("ip -4 address show dev wlan0"))
        return found and found[1]

    def request(self, path, body=None, *, key=None):
        """Returns the status and the body of the answer. `key` is the host's unless given."""
        curl = ["ip", "netns", "exec", "phone"] if self.phone_address else []
        curl += ["curl", "--silent", "--write-out", "%{http_code}", "--max-time", "120"]
        curl += ["--header", f"Authorization: Bearer {key or self._host_key}"]
        curl += [] if body is None else ["--json", "@-"]
        curl += [f"http://{self.phone_address or '127.0.0.1'}:{PORT}{path}"]
        answer = self.attempt(join(curl), json.dumps(body).encode()).output
        return int(answer[-3:]), answer[:-3]

    @cached_property
    def _host_key(self):
        """Read once, so a link that a restart or an upgrade broke would be noticed."""
        return json.loads(self.run("cat /var/lib/dicetable/keys.json"))["host"]

    def api(self, route, body=None):
        status, answer = self.request(f"/api/{route}", body)
        assert status == 200, f"{route} answered {status}: {answer}"
        return json.loads(answer)
