"""The table as a program: first screen, start-up, the loop, and a clean stop.

Little is imported until the first screen is up, which on a small Pi saves seconds of darkness.
"""

import logging
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from threading import Event as Flag
from typing import TYPE_CHECKING

from PIL.Image import Image

from dicetable.app.devices import Devices, open_devices
from dicetable.app.health import HealthReporter
from dicetable.app.settings import Settings
from dicetable.app.watchdog import Watchdog
from dicetable.errors import DicetableError
from dicetable.panel.screens.splash import failure, splash
from dicetable.recording.destination import Destination
from dicetable_hardware.virtual import VirtualPanel

if TYPE_CHECKING:
    from dicetable.app.loop import Event, Table
    from dicetable.app.platform import Platform

log = logging.getLogger(__name__)

SWITCH_INTERVAL_S = 0.0005
"""How long a busy thread, such as one checking a backup, keeps Python from the loop. A press asks
for it back dozens of times, so the default 5 ms adds up to a noticeable wait."""


def serve(
    data: Path,
    settings: Settings,
    *,
    source: str,
    virtual: bool,
    key: str | None = None,
    record: Destination | None = None,
    on_ready: Callable[["Platform"], None],
) -> None:
    """Runs until it is told to stop. With `virtual`, the panel is a page in a browser."""
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    events: SimpleQueue[Event] = SimpleQueue()
    panel = VirtualPanel() if virtual else None
    stop, watchdog = _stop_on_signals(events), Watchdog()
    with ExitStack() as parts:
        devices = parts.enter_context(open_devices(settings, events.put, virtual=panel, data=data))
        devices.display.show(splash())
        devices.display.flush()
        watchdog.status("Starting")

        from dicetable.app.platform import Platform
        from dicetable.app.wiring import open_table
        from dicetable.web.keys import Keys

        try:
            platform = Platform(data, Keys(data, fixed=key), is_box=not virtual)
            table = parts.enter_context(
                open_table(
                    data,
                    devices,
                    events,
                    platform,
                    source=source,
                    size=settings.camera.size,
                    record=record,
                )
            )
        except DicetableError as error:
            _leave_on_display(devices, error)
            raise
        if notice := table.snapshot.view.notice:
            log.warning("%s", notice)
        pages_fault = None
        if settings.web.enabled or panel:
            glass = _glass(devices, panel) if panel else None
            pages_fault = _serve_pages(parts, table, platform, data, settings, glass, source)
        watchdog.ready()
        on_ready(platform)
        health = HealthReporter(watchdog.status)
        while not stop.is_set():
            camera = _camera_faults(table, source)
            health.update({**devices.faults_by_part, **camera, "network": [pages_fault]})
            table.step()
            watchdog.pet()
        watchdog.stopping()
        devices.display.close(keep=platform.powering_off)


def _camera_faults(table: "Table", source: str) -> dict[str, list[str | None]]:
    """Gives the camera's fault, unless it is still starting or the owner has switched it off."""
    camera = table.snapshot.view.camera
    return {} if source == "none" or camera.state == "starting" else {"camera": [camera.fault]}


def show_bad_settings(error: DicetableError, data: Path) -> None:
    """Shows the error on a display with the default wiring, since the settings are unusable."""
    with open_devices(Settings(), lambda _: None, data=data) as devices:
        _leave_on_display(devices, error)


def _leave_on_display(devices: Devices, error: DicetableError) -> None:
    devices.display.show(failure(str(error)))
    devices.display.close(keep=True)


def _stop_on_signals(events: "SimpleQueue[Event]") -> Flag:
    stop = Flag()

    def ask_to_stop(*_: object) -> None:
        stop.set()
        events.put(None)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)
    return stop


def _serve_pages(
    parts: ExitStack,
    table: "Table",
    platform: "Platform",
    data: Path,
    settings: Settings,
    glass: Callable[[], Image] | None,
    source: str,
) -> str | None:
    """Starts the web server, or returns why it could not.

    A box plays on without its pages; a virtual panel cannot.
    """
    from dicetable.app.wiring import VIRTUAL_CAMERA
    from dicetable.web.server import WebServer

    server = WebServer(
        table,
        data=data,
        keys=platform.keys,
        host=settings.web.host,
        port=settings.web.port,
        virtual=source == VIRTUAL_CAMERA,
        glass=glass,
        wifi=platform.radio,
    )
    try:
        parts.enter_context(server)
    except DicetableError as error:
        if glass:
            raise
        platform.not_serving = str(error)
        return str(error)
    platform.serving = (settings.web.host, server.port)
    return None


def _glass(devices: Devices, panel: VirtualPanel) -> Callable[[], Image]:
    def glass() -> Image:
        devices.display.flush()
        return panel.picture()

    return glass
