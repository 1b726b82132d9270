"""A lesson: showing the camera each face of some dice, until it can read them."""

from contextlib import suppress

from dicetable.camera.client import CameraClient
from dicetable.camera.events import Taught
from dicetable.errors import DicetableError
from dicetable.games.words import listed, quote
from dicetable.model.errors import RefusedError
from dicetable.referee.calibration import Calibration
from dicetable.referee.view import LOOKS_A_FACE, Lesson
from dicetable.structs import replace
from dicetable_vision.reading import FACES, required_faces


class Teacher:
    """Holds the one lesson that the panel and every phone share."""

    def __init__(self, camera: CameraClient, calibration: Calibration) -> None:
        self._camera, self._calibration = camera, calibration
        self._saving = "", ""
        """The name and kind of the set that the camera was last asked to save."""
        self.lesson: Lesson | None = None
        """The open lesson. There is none while a script names the faces itself."""
        self.taught: Taught | None = None
        """The camera's answer to the last look, or to saving."""

    def start(self, kind: str, *, optional_faces: bool) -> None:
        if kind not in FACES:
            raise RefusedError(f"Dice are like {listed(FACES)}, not {quote(kind)}.")
        if self.lesson:
            raise RefusedError("A lesson is under way. Carry on with it, or stop it first.")
        self.cancel()
        self.lesson = Lesson(kind, FACES[kind] if optional_faces else required_faces(kind))

    def learn(self, face: str | None) -> None:
        if self.lesson and self.lesson.busy:
            return  # This is a second tap, while the camera still looks.
        self.taught = None
        self._camera.learn(face or self._asked_for().faces[0])
        self.lesson = self.lesson and replace(self.lesson, busy=True)

    def skip_face(self) -> None:
        self.lesson, self.taught = _on_to_next_face(self._asked_for()), None

    def finish(self, name: str, kind: str, *, overwrite: bool | None) -> None:
        self.taught = None
        if overwrite is False:
            self._calibration.check_unused(name)
        self._saving = name, kind
        self._camera.finish_teaching(name, kind, replace=bool(overwrite))
        self.lesson = self.lesson and replace(self.lesson, busy=True)

    def cancel(self) -> None:
        self._camera.cancel_teaching()
        self.lesson = self.taught = None

    def hear(self, taught: Taught) -> None:
        self.taught = taught
        if taught.done:
            self.lesson = None
            name, kind = self._saving
            name = self._calibration.stored_name(name)
            self._calibration.reload_dice(changed=name)
            # The set is stored even if the choice of it cannot be.
            with suppress(DicetableError):
                self._calibration.choose_dice(kind, name)
        elif lesson := self.lesson:
            seen = not taught.problem and (taught.face,) == lesson.faces[:1]
            lesson = replace(lesson, busy=False, looks=lesson.looks + seen)
            self.lesson = _on_to_next_face(lesson) if lesson.looks == LOOKS_A_FACE else lesson

    def _asked_for(self) -> Lesson:
        if self.lesson is None or not self.lesson.faces:
            raise RefusedError("No face is being asked for.")
        return self.lesson


def _on_to_next_face(lesson: Lesson) -> Lesson:
    return replace(lesson, faces=lesson.faces[1:], looks=0)
