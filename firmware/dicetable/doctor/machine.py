"""Checks of the computer itself: service, power, models, data and network."""

import os
import random
import shutil
from collections.abc import Iterator

from dicetable.app.network import hotspot, hotspot_capacity, local_address
from dicetable.app.platform import FAULT_FILE
from dicetable.doctor.finding import Finding, Installation, ask
from dicetable.storage import health

LOG = "`journalctl -u dicetable -n 50`"
# Bits of `vcgencmd get_throttled`.
LOW_VOLTAGE_NOW, LOW_VOLTAGE_SINCE_BOOT, THROTTLED_NOW = 1 << 0, 1 << 16, 1 << 2
# Room for a long evening's journal, its backups and its pictures.
ENOUGH_MB = 100


def service(box: Installation) -> Iterator[Finding]:
    unit = box.service
    if unit.get("LoadState") != "loaded":
        remedy = " For a table that starts by itself, run `sudo systemd/install.sh`."
        yield Finding("note", "Not installed." + (remedy if box.is_pi else ""))
        return
    state, restarts = unit.get("ActiveState"), int(unit.get("NRestarts") or 0)
    if state == "failed" or (state == "activating" and restarts):
        yield Finding("fault", f"The table does not start. The reason is in {LOG}.")
    elif not box.in_service:
        yield Finding("note", "Stopped. Start it with `sudo systemctl start dicetable`.")
    elif restarts:
        yield Finding("note", f"Running, but it has had to restart. The reason is in {LOG}.")
    else:
        yield Finding("ok", "Running.")
    if unit.get("UnitFileState") != "enabled":
        yield Finding("fault", "It will not start at boot. Run `sudo systemctl enable dicetable`.")


def power(_: Installation) -> Iterator[Finding]:
    answer = ask("vcgencmd", "get_throttled")
    if not answer.startswith("throttled="):
        return
    flags = int(answer.removeprefix("throttled="), 16)
    remedy = "Use a stronger supply, or a shorter and thicker cable."
    if flags & LOW_VOLTAGE_NOW:
        yield Finding("fault", f"The voltage is too low. {remedy}")
    elif flags & LOW_VOLTAGE_SINCE_BOOT:
        yield Finding("note", f"The voltage has dipped since the Pi started. {remedy}")
    elif flags & THROTTLED_NOW:
        yield Finding("note", "The Pi has slowed down to keep cool. Give it air or a heat sink.")
    else:
        yield Finding("ok", "Steady.")


def models(_: Installation) -> Iterator[Finding]:
    from dicetable_vision import Reader
    from dicetable_vision.drawing import draw_tray, scatter
    from dicetable_vision.media.frames import as_frame

    faces = ["2", "3", "5"]
    tray = draw_tray(scatter(faces, random.Random(1)), "pips")
    reading = Reader("pips").read(as_frame(tray))
    if sorted(die.face for die in reading.dice) == faces:
        yield Finding("ok", "A drawn throw is read right.")
    else:
        yield Finding("fault", "A drawn throw is misread. Install dicetable again.")


def data(box: Installation) -> Iterator[Finding]:
    folder = box.data
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        yield Finding(
            "fault",
            f"Nothing can be stored in {folder}. If you have just installed, log in again; "
            "otherwise check its owner, and that the card has not become read-only.",
        )
        return
    free_mb = shutil.disk_usage(nearest).free // 1_000_000
    if free_mb < ENOUGH_MB:
        yield Finding("fault", f"Only {free_mb} MB are free. Make room: `sudo apt clean` may do.")
    else:
        yield Finding("ok", f"{folder} has {free_mb:,} MB free.")
    for level, text, public in health.examine(folder):
        yield Finding(level, text, public=public)
    if (folder / FAULT_FILE).exists():
        yield Finding("note", "A screen has failed. Please send `dicetable doctor --report`.")


def network(box: Installation) -> Iterator[Finding]:
    web = box.settings.web
    address = local_address() if web.host == "0.0.0.0" else web.host
    if box.health and (faults := box.health.faults.get("network")):
        yield from (Finding("fault", fault) for fault in faults)
    elif not web.enabled:
        yield Finding("note", "The pages for phones are switched off in the settings.")
    elif address is None:
        yield Finding(
            "note",
            "No network, so no phones; the table plays without. For the hotspot, "
            "run the installer with --country and your country's two letters.",
        )
    else:
        own = hotspot()
        wifi = f", on the box's own Wi-Fi {own.name}" if own else ""
        text = f"The QR code leads phones to {address}, port {web.port}{wifi}."
        yield Finding("ok", text, public="On its own Wi-Fi." if own else "On a network.")
        if own and own.is_full:
            yield Finding("note", f"The box's own Wi-Fi is full: {own.occupancy}")
        elif box.is_pi:
            yield Finding("ok", f"The box's own Wi-Fi takes about {hotspot_capacity()} phones.")
