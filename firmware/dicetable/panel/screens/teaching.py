"""Teaching the reader a set of dice, and the sets that it has been taught."""

from functools import partial
from itertools import count

from dicetable.games.dice import FACES, KINDS, required_faces
from dicetable.games.words import fold, sentence
from dicetable.panel.toolkit.canvas import LINES, Canvas
from dicetable.panel.toolkit.dice import draw_dice
from dicetable.panel.toolkit.entry import Speller
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import (
    CancelLesson,
    FinishLesson,
    LearnFace,
    RemoveDice,
    RenameDice,
    StartLesson,
)
from dicetable.referee.view import LOOKS_A_FACE, Lesson

NEW_SET = "My dice"


def start_lesson(panel: Panel) -> None:
    """Asks for the kind of dice, with a wild face or without, and then for each face."""

    def teach(kind: str, *, wild: bool) -> None:
        panel.send(StartLesson(kind, optional_faces=wild))
        panel.swap(TeachingScreen(panel, saves=True))

    rows = []
    for kind, name in KINDS.items():
        rows.append(Row(name, partial(teach, kind, wild=False)))
        if FACES[kind] != required_faces(kind):
            rows.append(Row(f"{name} with a wild", partial(teach, kind, wild=True)))
    panel.open(Picker(panel, "Which kind?", rows))


def _unused_name(panel: Panel) -> str:
    taken = set(map(fold, panel.view.taught_sets))
    names = (f"{NEW_SET} {number}" if number > 1 else NEW_SET for number in count(1))
    return next(name for name in names if fold(name) not in taken)


class TeachingScreen(Screen):
    """Follows the lesson. Unless it `saves` the set, a phone began it and will name it."""

    def __init__(self, panel: Panel, *, saves: bool = False) -> None:
        super().__init__(panel)
        self._saves = saves
        self._name = ""

    def ok(self) -> None:
        lesson = self.view.lesson
        if lesson and lesson.faces:
            self.send(LearnFace())
        elif lesson and self._saves and not lesson.busy:
            self._name = _unused_name(self.panel)
            self.send(FinishLesson(self._name, lesson.kind, replace=False))

    def press(self, button: str, hold: bool) -> None:
        """A hold acts as a tap, so that no single press throws the lesson away."""
        super().press(button, hold=False)

    def back(self) -> None:
        lost = "What it has seen of these dice is lost."
        stop = partial(self.send, CancelLesson())
        self.panel.open(Confirm(self.panel, "Stop teaching?", lost, act=stop))

    def update(self) -> None:
        lesson, taught = self.view.lesson, self.view.taught
        if lesson is None and taught and taught.done:
            named = f", as {self._name}" if self._name else ""
            alike = [f"{one} and {other} look alike: it will ask." for one, other in taught.alike]
            said = f"It now reads these dice{named}."
            self.panel.swap(TaughtNotice(self.panel, "Taught", said, *alike))
        elif lesson is None:
            self.panel.close()
        elif not (lesson.faces or self._name):
            self.ok()

    def leave(self) -> None:
        if self.view.lesson:
            self.send(CancelLesson())

    def draw(self, canvas: Canvas) -> None:
        lesson, taught = self.view.lesson, self.view.taught
        problem = sentence(taught.problem or "") if taught else ""
        if lesson and lesson.faces:
            _draw_request(canvas, lesson)
            canvas.paragraph(problem, LINES[2:4])
            canvas.hint("OK: look   Back: stop")
        else:
            canvas.title("Teach it dice")
            doing = "Learning…" if self._saves else "Name them on the phone."
            canvas.paragraph(problem or doing, LINES)


class TaughtNotice(Notice):
    def dice_landed(self) -> None:
        """Stays, since the camera reads the same dice again as soon as it has learnt them."""


def _draw_request(canvas: Canvas, lesson: Lesson) -> None:
    canvas.title("Teach it dice", f"{lesson.looks + 1} of {LOOKS_A_FACE}")
    draw_dice(canvas, lesson.faces[:1], 0, 19)
    first = ("Lay every die with", "this face up.")
    again = ("Move them about,", "this face still up.")
    for line, baseline in zip(again if lesson.looks else first, LINES, strict=False):
        canvas.text(line, baseline, left=22)


class TaughtSets(Menu):
    title = "Taught dice"

    def rows(self) -> list[Row]:
        sets = self.view.taught_sets.items()
        rows = [Row(name, partial(self._open, name), KINDS[kind]) for name, kind in sets]
        return [*rows, Row("Done", self.panel.close)]

    def _open(self, name: str) -> None:
        def rename(new_name: str) -> None:
            if new_name:
                self.send(RenameDice(name, new_name))
            self.panel.return_to(self)

        def remove() -> None:
            self.send(RemoveDice(name))
            self.panel.return_to(self)

        panel, why = self.panel, f"{name} would have to be taught again."
        rows = [
            Row("Rename", lambda: panel.open(Speller(panel, rename))),
            Row("Remove", lambda: panel.open(Confirm(panel, "Remove them?", why, act=remove))),
        ]
        panel.open(Picker(panel, name, rows))
