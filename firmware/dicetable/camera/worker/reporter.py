"""The child's work: turns frames and orders into reports."""

from collections.abc import Callable
from dataclasses import replace

from dicetable.camera import protocol
from dicetable.camera.events import CameraEvent, CameraStatus, Preview
from dicetable.camera.worker.lesson import Lesson
from dicetable_vision.aiming import advise, propose_tray
from dicetable_vision.media.annotate import as_jpeg, mark
from dicetable_vision.media.frames import Frame, as_image, shrunk
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Reading, SettledTray, Tray, VisionError
from dicetable_vision.teaching.dice_sets import load_dice
from dicetable_vision.watcher import Watcher, empty_rest

PICTURE_SIDE = 800
PICTURE_BYTES = 60_000
"""Small enough to keep with a correction, and to send to phones over a Pi's hotspot."""


class Reporter:
    def __init__(self, setup: protocol.Setup, send: Callable[[protocol.Report], None]) -> None:
        self.aiming = setup.aiming
        self._data = setup.data
        self._send = send
        self._serial = setup.serial
        self._tray = setup.tray
        self._fixed_camera = setup.source != "virtual"
        self._watcher = Watcher(None)
        self._lesson = Lesson(setup.data)
        self._reader: Reader | None = None
        self._aiming_reader: Reader | None = None
        self._dice_fault: str | None = None
        self._camera_fault: str | None = None
        self._told: CameraStatus | None = None
        """The last sight sent, unless an order has made it stale."""
        self._use(setup.dice)

    @property
    def at_rest(self) -> bool:
        return self._watcher.motion == "rest"

    def report(
        self, event: CameraEvent | None = None, *, slow: bool = False, idle: bool = False
    ) -> None:
        self._send(protocol.Report(self._serial, event, slow, idle))

    def obey(self, order: protocol.Order) -> None:
        """Do what does not depend on the kind of source."""
        self._serial += 1
        self.report(slow=True)
        match order:
            case protocol.Use(dice):
                self._use(dice)
            case protocol.SetTray(tray):
                self._tray = tray
                self._watcher.use(self._reader, tray)
                self._told = None
            case protocol.Aim(on):
                self.aiming = on
                self._aiming_reader = None
                self._watcher.take_aim()
            case protocol.Show():
                self._told = None
            case protocol.Learn(face):
                frame = self._watcher.frame if self.at_rest else None
                self.report(self._lesson.learn(face, frame, self._tray))
            case protocol.FinishTeaching(name, like, overwrite):
                self.report(self._lesson.finish(name, like, replace=overwrite))
            case protocol.CancelTeaching():
                self._lesson.forget()

    def watch(self, frame: Frame, now: float) -> None:
        self._camera_fault = None
        self._tell(self._watcher.watch(frame, now))

    def show(self, frame: Frame | None) -> None:
        """A still, or None before there has been one."""
        self._camera_fault = None
        self._tell(empty_rest() if frame is None else self._watcher.show(frame))

    def go_blind(self, fault: str) -> None:
        self._camera_fault = fault
        self._watcher.lose_sight()
        self._tell(None)

    def leave(self) -> None:
        """Tells the parent that this process is about to end on purpose."""
        self._send(protocol.Report(self._serial, leaving=True))

    def preview(self, frame: Frame, focus: float | None) -> None:
        """The whole picture is read, since the old tray may be what is wrong."""
        self._aiming_reader = self._aiming_reader or self._reader or Reader("pips")
        reading = self._aiming_reader.read(frame)
        tray = propose_tray(frame, reading)
        self.report(Preview(_picture(frame, reading, tray), advise(frame, reading), tray, focus))

    def _use(self, dice: str | None) -> None:
        self._reader = self._aiming_reader = self._dice_fault = self._told = None
        try:
            self._reader = None if dice is None else Reader(load_dice(self._data, dice))
        except VisionError as error:
            self._dice_fault = str(error)
        self._watcher.use(self._reader, self._tray)

    def _tell(self, rest: SettledTray | None) -> None:
        sight = self._sight(rest)
        if sight is not None and sight != self._told:
            self._told = sight
            self.report(sight)

    def _sight(self, rest: SettledTray | None) -> CameraStatus | None:
        """None if there is no news."""
        if fault := self._camera_fault or self._dice_fault:
            return CameraStatus("blind", fault=fault)
        if self._reader is None:
            said = self._told is not None and self._told.state == "rest"
            return None if said else CameraStatus("rest", empty_rest())
        knocked = self._watcher.knocked and self._fixed_camera
        if rest is None:
            return None if self.at_rest else CameraStatus(self._watcher.motion, knocked=knocked)
        if self.aiming:
            rest = replace(rest, thrown=False)  # dice put in the corners are no throw
        frame = self._watcher.frame
        picture = None if frame is None else _picture(frame, rest.reading)
        return CameraStatus("rest", rest, picture, knocked=knocked)


def _picture(frame: Frame, reading: Reading, tray: Tray | None = None) -> bytes:
    image = as_image(shrunk(frame, PICTURE_SIDE))
    area = tray.area if tray else None
    marked = mark(image, reading, scale=image.width / frame.shape[1], area=area)
    return as_jpeg(marked, PICTURE_BYTES)
