"""The child's work: turns frames and requests into reports.

It reads no clock and knows no process, so a recording can be played through it, the same each time.
"""

from collections.abc import Callable
from itertools import count

from dicetable.camera import protocol
from dicetable.camera.events import CameraEvent, CameraStatus, Preview
from dicetable.camera.worker.lesson import Lesson
from dicetable_vision.aiming import OPTIONAL_ADVICE, advise, propose_tray
from dicetable_vision.media.annotate import annotate, as_jpeg
from dicetable_vision.media.frames import Frame, as_image, shrunk
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Motion, Reading, SettledTray, Tray, VisionError
from dicetable_vision.teaching.dice_sets import load_dice
from dicetable_vision.watcher import StillWatcher, Watcher

PICTURE_SIDE = 800
PICTURE_BYTES = 60_000
"""Small enough to keep with a correction, and to send to phones over a Pi's hotspot."""
EMPTY = SettledTray(Reading(()))


class Pipeline:
    """`send` is given each report, in the order in which the table must hear them."""

    def __init__(self, setup: protocol.Setup, send: Callable[[protocol.Report], None]) -> None:
        self.aiming = setup.aiming
        self._data = setup.data
        self._send = send
        self._serial = setup.serial
        self._tray = setup.tray
        numbers = count(setup.first_identity)
        kind = StillWatcher if setup.source == "virtual" else Watcher
        self._watcher: Watcher | StillWatcher = kind(None, numbers=numbers)
        self._lesson = Lesson(setup.data)
        self._reader: Reader | None = None
        self._aiming_reader: Reader | None = None
        self._dice_fault: str | None = None
        self._camera_fault: str | None = None
        self._told: CameraStatus | None = None
        """The last status sent, unless a request has made it stale."""
        self._use(setup.dice)

    @property
    def pause(self) -> float:
        """Seconds from the start of one frame until the next is wanted."""
        return self._live.pause

    @property
    def _live(self) -> Watcher:
        assert isinstance(self._watcher, Watcher), "a virtual camera has no frames"
        return self._watcher

    def report(
        self, event: CameraEvent | None = None, *, slow: bool = False, idle: bool = False
    ) -> None:
        self._send(protocol.Report(self._serial, event, slow, idle))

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
            case protocol.Aim(on):
                self.aiming = on
                self._aiming_reader = None
                if isinstance(self._watcher, Watcher):
                    self._watcher.take_aim()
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
        self._camera_fault = None
        self._tell(self._live.watch(frame, now))

    def show(self, frame: Frame | None, *, restored: bool) -> None:
        """Takes the virtual camera's picture, or None before there has been one."""
        assert isinstance(self._watcher, StillWatcher), "a real camera takes no stills"
        if frame is None:
            self._tell(EMPTY, "rest")
        else:
            self._tell(self._watcher.show(frame, restored=restored))

    def go_blind(self, fault: str) -> None:
        self._camera_fault = fault
        self._live.start_again()
        self._tell(None)

    def leave(self) -> None:
        """Tells the parent that this process is about to end on purpose."""
        self._send(protocol.Report(self._serial, leaving=True))

    def preview(self, frame: Frame, focus: float | None) -> None:
        """The whole picture is read, since the old tray may be what is wrong."""
        self._aiming_reader = self._aiming_reader or self._reader or Reader("pips")
        reading = self._aiming_reader.read(frame)
        tray, advice = propose_tray(frame, reading), advise(frame, reading)
        optional = tray is not None and advice in OPTIONAL_ADVICE
        self.report(Preview(_picture(frame, reading, tray), advice, tray, focus, optional))

    def _use(self, dice: str | None) -> None:
        self._reader = self._aiming_reader = self._dice_fault = self._told = None
        try:
            self._reader = None if dice is None else Reader(load_dice(self._data, dice))
        except VisionError as error:
            self._dice_fault = str(error)
        self._watcher.use(self._reader, self._tray)

    def _tell(self, dice: SettledTray | None, motion: Motion | None = None) -> None:
        status = self._status(dice, motion or self._watcher.motion)
        if status is not None and status != self._told:
            self._told = status
            self.report(status)

    def _status(self, dice: SettledTray | None, motion: Motion) -> CameraStatus | None:
        """None if there is no news."""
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
