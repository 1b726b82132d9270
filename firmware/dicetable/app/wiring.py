"""Puts a table together. The real one, the virtual one and those of the tests differ only below."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Event as Flag
from threading import Thread

from dicetable.app.devices import Devices, open_devices
from dicetable.app.loop import Event, Table
from dicetable.app.platform import Platform
from dicetable.app.settings import Settings
from dicetable.camera.client import CameraClient
from dicetable.panel.controller import PanelController
from dicetable.panel.toolkit.context import ScreenContext
from dicetable.recording.destination import Destination
from dicetable.recording.recorder import Recorder
from dicetable.referee import port
from dicetable.referee.calibration import FOCUS
from dicetable.referee.referee import Referee
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.web.keys import Keys
from dicetable_hardware.virtual import VirtualPanel

VIRTUAL_CAMERA = "virtual"


@contextmanager
def open_table(
    data: Path,
    devices: Devices,
    events: SimpleQueue[Event],
    platform: port.PlatformPort,
    *,
    source: str,
    size: tuple[int, int] | None = None,
    clock: Callable[[], float] = time.monotonic,
    chance: random.Random | None = None,
    record: Destination | None = None,
) -> Iterator[Table]:
    """A table for the calling thread to `step`. `devices` must put its presses on `events`."""
    with ExitStack() as parts:
        keeper = parts.enter_context(Scorekeeper(data, clock=clock, chance=chance))
        focus = keeper.preference(FOCUS)
        recorder = parts.enter_context(Recorder(data, clock, record))
        camera = CameraClient(
            events.put, source=source, data=data, size=size, focus=focus, on_shot=recorder.add_shot
        )
        # Before the camera opens, so that a resumed game's secret dice are never looked at.
        referee = Referee(keeper, camera, clock)
        recorder.listen_to(referee)
        parts.enter_context(camera)
        context = ScreenContext(
            referee=referee,
            archive=Archive(data),
            devices=devices,
            platform=platform,
            clock=clock,
            worker=parts.enter_context(ThreadPoolExecutor(1, "panel")),
            redraw=lambda: events.put(None),
        )
        controller = PanelController(context, first_run=source != VIRTUAL_CAMERA)
        table = Table(referee, controller, events, clock)
        parts.callback(table.close)
        yield table


@contextmanager
def virtual_table(
    data: Path, *, panel: VirtualPanel | None = None, keys: Keys | None = None
) -> Iterator[Table]:
    """A whole table with no hardware, running on a thread of its own. Use it as a `Remote`."""
    events: SimpleQueue[Event] = SimpleQueue()
    opened: Future[Table] = Future()
    stop = Flag()
    platform = Platform(data, keys or Keys(data), is_box=False)

    def run() -> None:
        try:
            with (
                open_devices(Settings(), events.put, virtual=panel or VirtualPanel()) as devices,
                open_table(data, devices, events, platform, source=VIRTUAL_CAMERA) as table,
            ):
                opened.set_result(table)
                while not stop.is_set():
                    table.step()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)

    thread = Thread(target=run, name="table", daemon=True)
    thread.start()
    try:
        yield opened.result()
    finally:
        stop.set()
        events.put(None)
        thread.join()
