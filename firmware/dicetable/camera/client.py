"""The table's hold on the camera. Importing this loads no OpenCV or numpy."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from dicetable.camera import protocol
from dicetable.camera.events import CameraEvent, CameraStatus, Preview, Taught, WifiCode
from dicetable.camera.process import REAP_SECONDS, ChildProcess, Outbox
from dicetable.camera.shots import ShotListener
from dicetable.camera.virtual_tray import VirtualTray, load_tray, save_tray
from dicetable.structs import replace
from dicetable_vision.reading import Tray, VisionError

PATIENCE_SECONDS = 6.0
"""The silence after which a child that waits for the camera counts as hung."""
SLOW_PATIENCE_SECONDS = 30.0
"""The same for starting, opening the camera, loading models and reading, on a slow machine."""
RESTART_SECONDS = (0.2, 1.0, 2.0, 5.0, 15.0)
"""The pause after each failure in a row."""
HEALTHY_SECONDS = 60.0
"""A child that lived this long ends a row of failures."""

NO_CAMERA = "no camera is in use: enter throws by hand"
HUNG = "the camera is not answering: check its cable"
DIED = "the camera stopped: starting it again"

IDENTITIES_A_CHILD = 1 << 32


class CameraClient:
    """Watches the tray and tells `on_event`, from any thread, what it sees.

    `source` is "auto", "csi", a device, a video file, "none", or "virtual" for the tray given
    to `show`. No method waits for the child, and any may be called before `start`. Until `use`
    says otherwise, the dice are pips. `on_shot` is given each picture that was watched.
    """

    def __init__(
        self,
        on_event: Callable[[CameraEvent], None],
        *,
        source: str,
        data: Path,
        size: tuple[int, int] | None = None,
        focus: float | None = None,
        on_shot: ShotListener = lambda *_: None,
    ) -> None:
        self._on_event, self._on_shot = on_event, on_shot
        lying = load_tray(data) if source == protocol.VIRTUAL else VirtualTray()
        self._setup = protocol.CameraSetup(source, data, size, focus, virtual_tray=lying)
        self._tray_writer = ThreadPoolExecutor(1, "virtual-tray")
        self._outbox = self._new_outbox()
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep_alive, name="camera", daemon=True)
        self._child: ChildProcess | None = None
        self._status = CameraStatus("starting")
        self._fresh_from = 0
        """Statuses from before the child took up this request are stale."""
        self._unanswered: deque[str | None] = deque()
        """The `face` of each `Taught` that is owed."""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def start(self) -> None:
        if self._setup.source == "none":
            self._emit(CameraStatus("blind", fault=NO_CAMERA))
            return
        self._emit(self._status)
        self._keeper.start()

    def close(self) -> None:
        """End the child. No event follows."""
        with self._lock:
            self._closed.set()
        if self._child is not None:
            self._child.stop()
        if self._keeper.is_alive():
            self._keeper.join(REAP_SECONDS)
        self._tray_writer.shutdown()

    def use(self, dice: str | None) -> None:
        """Read these dice from now on, starting with those that lie there.

        With None nothing is read: the tray is reported once as empty, and then only faults are.
        """
        with self._lock:
            self._setup = replace(self._setup, dice=dice)
            self._look_again(protocol.Use(dice))

    def set_tray(self, tray: Tray | None) -> None:
        with self._lock:
            self._setup = replace(self._setup, tray=tray)
            self._look_again(protocol.SetTray(tray))

    def aim(self, on: bool) -> None:
        """Focus once, then send previews until told to stop."""
        with self._lock:
            self._setup = replace(self._setup, aiming=on)
            self._request(protocol.SetAiming(on))

    def scan(self, on: bool) -> None:
        """Look for a Wi-Fi network's QR code, and send a `WifiCode` whenever one is seen."""
        with self._lock:
            self._setup = replace(self._setup, scanning=on)
            self._request(protocol.Scan(on))

    def show(self, tray: VirtualTray) -> None:
        """Change what lies under the virtual camera. Raises `VisionError` if it is a real one."""
        if self._setup.source != protocol.VIRTUAL:
            raise VisionError("only the virtual table takes pictures: try `dicetable demo`")
        self._tray_writer.submit(save_tray, self._setup.data, tray)
        with self._lock:
            self._setup = replace(self._setup, virtual_tray=tray)
            self._fresh_from = self._request(protocol.Show(tray))
            self._emit(CameraStatus("moving"))

    def learn(self, face: str) -> None:
        """Add the dice now at rest as examples of `face`. Answered by a `Taught`."""
        self._ask(protocol.Learn(face), face)

    def finish_teaching(self, name: str, like: str, *, replace: bool = False) -> None:
        """Store the examples as a set of the kind `like`. Answered by a `Taught`."""
        self._ask(protocol.FinishTeaching(name, like, replace), None)

    def cancel_teaching(self) -> None:
        self._request(protocol.CancelTeaching())

    def _request(self, request: protocol.Request) -> int:
        with self._lock:
            self._setup = replace(self._setup, serial=self._setup.serial + 1)
            if self._setup.source != "none":
                self._outbox.put(request)
            return self._setup.serial

    def _look_again(self, request: protocol.Request) -> None:
        self._fresh_from = self._request(request)
        if self._status.state not in ("starting", "blind"):
            self._emit(CameraStatus("moving", knocked=self._status.knocked))

    def _ask(self, request: protocol.Request, face: str | None) -> None:
        with self._lock:
            if self._setup.source == "none":
                self._emit(Taught(face, 0, problem="teaching needs a camera"))
                return
            self._unanswered.append(face)
            self._request(request)

    def _emit(self, event: CameraEvent) -> None:
        with self._lock:
            if isinstance(event, CameraStatus):
                self._status = event
            if not self._closed.is_set():
                self._on_event(event)

    def _new_outbox(self) -> Outbox:
        outbox = Outbox()
        outbox.put(self._setup)
        return outbox

    def _keep_alive(self) -> None:
        failures = 0
        while not self._closed.is_set():
            born = time.monotonic()
            self._run_child()
            failures = 1 if time.monotonic() - born > HEALTHY_SECONDS else failures + 1
            self._closed.wait(RESTART_SECONDS[min(failures, len(RESTART_SECONDS)) - 1])

    def _run_child(self) -> None:
        try:
            child = ChildProcess(self._outbox)
        except OSError as error:
            self._go_blind(f"the camera cannot be started: {error.strerror}")
            return
        try:
            with self._lock:
                if self._closed.is_set():
                    return
                self._child = child
            self._go_blind(self._listen(child))
        finally:
            child.close()

    def _listen(self, child: ChildProcess) -> str:
        """Pass on the child's reports until it fails, and say how it did."""
        last = protocol.Report(0, slow=True)
        while True:  # `close` ends the child: leaving first would kill it with the camera open.
            resting = last.idle and last.serial == self._setup.serial
            try:
                report = child.receive(SLOW_PATIENCE_SECONDS if last.slow else PATIENCE_SECONDS)
            except EOFError:
                break
            if report is not None:
                self._pass_on(last := report)
            elif not resting:
                return HUNG
        return (last.leaving and self._status.fault) or DIED

    def _pass_on(self, report: protocol.Report) -> None:
        if report.shot:
            self._on_shot(report.shot, lambda: self._setup.serial - report.serial)
        with self._lock:
            match report.event:
                case CameraStatus() as status if (
                    report.serial >= self._fresh_from and status != self._status
                ):
                    self._emit(status)
                case Preview() as preview if (
                    self._setup.aiming and report.serial >= self._fresh_from
                ):
                    self._setup = replace(self._setup, focus=preview.focus)
                    self._emit(preview)
                case WifiCode() as code:
                    self._emit(code)
                case Taught() as taught:
                    self._unanswered.popleft()
                    self._emit(taught)

    def _go_blind(self, fault: str) -> None:
        with self._lock:
            first = self._setup.first_identity + IDENTITIES_A_CHILD
            self._setup = replace(self._setup, first_identity=first)
            self._outbox = self._new_outbox()
            if self._status.fault != fault:
                self._emit(CameraStatus("blind", fault=fault))
            while self._unanswered:
                problem = "the camera restarted: teach the dice again"
                self._emit(Taught(self._unanswered.popleft(), 0, problem=problem))
