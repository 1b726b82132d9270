"""The examples gathered while dice are being taught at the table."""

from pathlib import Path

import cv2

from dicetable.camera.events import Taught
from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Tray, VisionError
from dicetable_vision.teaching.dice_sets import save_dice
from dicetable_vision.teaching.learning import DieCropper, lookalikes
from dicetable_vision.teaching.store import MAX_EXAMPLES, name_for_old_set
from dicetable_vision.watcher.view import WHOLE, has_moved, view_of, window


class LessonExamples:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._crops: dict[str, list[Frame]] = {}
        self._last_frame: Frame | None = None
        self._cropper: DieCropper | None = None

    def learn(self, face: str, frame: Frame | None, tray: Tray | None) -> Taught:
        """Adds the dice in `frame`, the tray at rest or else None, as examples of a face."""
        examples = self._crops.get(face, [])
        try:
            examples = [*examples, *self._examples_in(frame, tray)][-MAX_EXAMPLES:]
        except VisionError as error:
            return Taught(face, len(examples), problem=str(error))
        self._crops[face] = examples
        self._last_frame = frame
        return Taught(face, len(examples))

    def finish(self, name: str, like: str, *, replace: bool) -> Taught:
        """Stores the set. After a problem the examples are kept, so that it can be put right."""
        count = sum(map(len, self._crops.values()))
        try:
            old = None if replace else name_for_old_set(self._data, name)
            taught = save_dice(
                self._data, name, like, self._crops, replace=replace, keep_old_as=old
            )
            alike = tuple(lookalikes(taught))
        except VisionError as error:
            return Taught(None, count, problem=str(error))
        self.forget()
        return Taught(None, count, done=True, alike=alike)

    def forget(self) -> None:
        self._crops = {}
        self._cropper = None
        self._last_frame = None

    def _examples_in(self, frame: Frame | None, tray: Tray | None) -> list[Frame]:
        if frame is None:
            raise VisionError("no clear view: let the dice lie, with hands away")
        if self._last_frame is not None and _nothing_moved(self._last_frame, frame, tray):
            # Or a double press would teach one face under two names.
            raise VisionError("nothing has moved: turn the dice first")
        # New dice may be any size.
        self._cropper = self._cropper or DieCropper()
        crops = self._cropper.crops(frame, tray=tray and Tray(tray.area))
        if not crops:
            raise VisionError("no dice in view: put them in the tray")
        return crops


def _nothing_moved(before: Frame, now: Frame, tray: Tray | None) -> bool:
    """Whether the pixels are unchanged. A passing hand makes a new rest of the same dice."""
    area = tray.area if tray else WHOLE
    greys = (cv2.cvtColor(view_of(frame), cv2.COLOR_BGR2GRAY) for frame in (now, before))
    return not has_moved(*(grey[window(area, grey)] for grey in greys))
