"""The child's work: turns frames and requests into reports.

It reads no clock and knows no process, so a recording can be played through it, the same each time.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TypeVar

from dicetable.camera import protocol
from dicetable.camera.events import CameraEvent, CameraStatus, Preview
from dicetable.camera.shots import STILLS, ShotKind
from dicetable.camera.worker.lesson import LessonExamples
from dicetable.camera.worker.patches import PatchCutter
from dicetable.camera.worker.wifi_code import find_wifi_code
from dicetable_vision.aiming import OPTIONAL_ADVICE, advise, propose_tray
from dicetable_vision.media.annotate import annotate, as_jpeg
from dicetable_vision.media.frames import Frame, as_image, shrunk
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Motion, Reading, SettledTray, Tray, VisionError
from dicetable_vision.teaching.dice_sets import load_dice
from dicetable_vision.teaching.learning import TaughtSet
from dicetable_vision.watcher import StillWatcher, Watcher

PREVIEW_SECONDS = 0.5
PICTURE_SIDE = 640
PICTURE_BYTES = 60_000
"""The most bytes in a reading's picture, which is kept with corrections and sent to phones."""
SCAN_SECONDS = 0.5
EMPTY = SettledTray(Reading(()))

W = TypeVar("W", Watcher, StillWatcher)


class Pipeline:
    """Turns frames and requests into reports, and gives them to `send` in order.

    Unless they are `recorded`, the pictures are not passed on.
    """

    def __init__(
        self,
        setup: protocol.CameraSetup,
        send: Callable[[protocol.Report], None],
        *,
        recorded: bool = True,
    ) -> None:
        self.aiming = setup.aiming
        self._next_scan = 0.0 if setup.scanning else None
        """When to look for a Wi-Fi code next. It is None unless the camera is scanning."""
        self.is_warm = False
        """The reader has run since it was loaded. Its first reading is by far the slowest."""
        self._data = setup.data
        self._send = send
        self._serial = setup.serial
        self._tray = setup.tray
        self._numbers = count(setup.first_identity)
        self._watcher: Watcher | StillWatcher = Watcher(None, numbers=self._numbers)
        self._cutter = PatchCutter() if recorded else None
        self._drawn_dice: SettledTray | None = None
        """The watcher's latest report of the virtual tray."""
        self._lesson = LessonExamples(setup.data)
        self._reader: Reader | None = None
        self._aiming_reader: Reader | None = None
        self._dice_fault: str | None = None
        self._camera_fault: str | None = None
        self._told: CameraStatus | None = None
        """The last status sent, unless a request has made it stale."""
        self._next_preview = 0.0
        self._is_known_alive = False
        self._use(setup.dice)

    @property
    def pause(self) -> float:
        """Seconds from the start of one frame until the next is wanted."""
        return self._watching(Watcher).pause

    @property
    def motion(self) -> Motion:
        return self._watcher.motion

    @property
    def kind(self) -> str | None:
        """The kind of the dice that are being read."""
        return self._reader.kind if self._reader else None

    def report(
        self, event: CameraEvent | None = None, *, slow: bool = False, idle: bool = False
    ) -> None:
        self._is_known_alive = False
        self._send(protocol.Report(self._serial, event, slow, idle))

    def report_alive(self) -> None:
        """Ends a frame's work. A shot says as much, so most frames cost the table one report."""
        if not (self._is_known_alive and self.is_warm):
            self.report(slow=not self.is_warm)
        self._is_known_alive = False

    def handle(self, request: protocol.Request) -> None:
        """Do what does not depend on the kind of source."""
        self._serial += 1
        self.report(slow=True)
        match request:
            case protocol.Use(dice):
                self._use(dice)
            case protocol.SetTray(tray):
                self._tray = tray
                self._watcher.use(self._reader, tray)
                self._told = None
            case protocol.SetAiming(on):
                self.aiming = on
                self._aiming_reader = None
                if isinstance(self._watcher, Watcher):
                    self._watcher.take_aim()
            case protocol.Scan(on):
                self._next_scan = 0.0 if on else None
            case protocol.Show():
                self._told = None
            case protocol.Learn(face):
                frame = self._watcher.frame if self._watcher.motion == "rest" else None
                self.report(self._lesson.learn(face, frame, self._tray))
            case protocol.FinishTeaching(name, like, overwrite):
                self.report(self._lesson.finish(name, like, replace=overwrite))
            case protocol.CancelTeaching():
                self._lesson.forget()

    def watch(self, frame: Frame, now: float) -> None:
        """Takes a camera's next frame. `now` is in seconds, from any start."""
        self.take("frame", frame, now)

    def take(self, kind: ShotKind, frame: Frame, now: float) -> None:
        """Takes any source's next picture."""
        self._camera_fault = None
        if self._next_scan is not None and (now >= self._next_scan or kind in STILLS):
            self._next_scan = now + SCAN_SECONDS
            self.report(find_wifi_code(frame))
        if kind == "frame":
            self._tell(self._watching(Watcher).watch(frame, now))
        self._pass_on(kind, frame, now)
        if kind in STILLS:
            self._tell(self._watching(StillWatcher).show(frame, restored=kind == "found"))
        elif kind != "frame":
            self._drawn_dice = self._watching(Watcher).watch(frame, now) or self._drawn_dice
            if kind == "last-drawn":
                self._tell(self._drawn_dice if self.motion == "rest" else None)

    def _watching(self, kind: type[W]) -> W:
        """The watcher, which is a new one if the last picture was of the other kind."""
        watcher = self._watcher
        if not isinstance(watcher, kind):
            self._watcher = watcher = kind(self._reader, self._tray, numbers=self._numbers)
        return watcher

    def _pass_on(self, kind: ShotKind, frame: Frame, now: float) -> None:
        """Sends the picture to be recorded, unless the dice in it may be secret."""
        if self._cutter and self._reader:
            unchanged = kind == "frame" and self._watching(Watcher).is_unchanged
            shot = self._cutter.cut(kind, frame, now, unchanged=unchanged)
            self._send(protocol.Report(self._serial, shot=shot))
            self._is_known_alive = True

    def go_blind(self, fault: str) -> None:
        self._camera_fault = fault
        self._watching(Watcher).start_again()
        self._tell(None)

    def leave(self) -> None:
        """Tells the parent that this process is about to end on purpose."""
        self._send(protocol.Report(self._serial, leaving=True))

    def preview_if_due(self, frame: Frame, now: float, focus: float | None) -> None:
        if self.aiming and now >= self._next_preview:
            self._next_preview = now + PREVIEW_SECONDS
            self.preview(frame, focus)

    def preview(self, frame: Frame, focus: float | None) -> None:
        """The whole picture is read, since the old tray may be what is wrong."""
        self._aiming_reader = self._aiming_reader or self._reader or self._new_reader("pips")
        reading = self._aiming_reader.read(frame)
        tray, advice = propose_tray(frame, reading), advise(frame, reading)
        optional = tray is not None and advice in OPTIONAL_ADVICE
        self.report(Preview(_picture(frame, reading, tray), advice, tray, focus, optional))

    def _new_reader(self, dice: str | TaughtSet) -> Reader:
        # A processor that is slow to read dice must not pass for a camera that has hung.
        return Reader(dice, on_read=partial(self.report, slow=True))

    def _use(self, dice: str | None) -> None:
        self._reader = self._aiming_reader = self._dice_fault = self._told = None
        try:
            self._reader = None if dice is None else self._new_reader(load_dice(self._data, dice))
        except VisionError as error:
            self._dice_fault = str(error)
        self._watcher.use(self._reader, self._tray)
        self.is_warm = False
        if self._cutter:
            self._cutter.start_again()

    def _tell(self, dice: SettledTray | None) -> None:
        self.is_warm |= dice is not None
        status = self._status(dice, self.motion)
        if status is not None and status != self._told:
            self._told = status
            self.report(status)

    def _status(self, dice: SettledTray | None, motion: Motion) -> CameraStatus | None:
        """Returns the camera's new status, or None if it has not changed."""
        if fault := self._camera_fault or self._dice_fault:
            return CameraStatus("blind", fault=fault)
        if self._reader is None:
            return CameraStatus("rest", EMPTY)
        knocked = isinstance(self._watcher, Watcher) and self._watcher.knocked
        if dice is None:
            return None if motion == "rest" else CameraStatus(motion, knocked=knocked)
        frame = self._watcher.frame
        picture = None if frame is None else _picture(frame, dice.reading)
        return CameraStatus(motion, dice, picture, knocked=knocked)


def _picture(frame: Frame, reading: Reading, tray: Tray | None = None) -> bytes:
    image = as_image(shrunk(frame, PICTURE_SIDE))
    area = tray.area if tray else None
    marked = annotate(image, reading, scale=image.width / frame.shape[1], area=area)
    return as_jpeg(marked, PICTURE_BYTES)
