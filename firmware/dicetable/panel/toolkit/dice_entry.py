"""Dice that a person enters, checks or corrects, one die at a time."""

from abc import abstractmethod
from collections.abc import Sequence

from dicetable.panel.toolkit.canvas import WIDTH, Canvas, wrap
from dicetable.panel.toolkit.dice import draw_dice, draw_mark
from dicetable.panel.toolkit.die_picture import LARGE
from dicetable.panel.toolkit.notice import sentence
from dicetable.panel.toolkit.screen import Screen

Faces = tuple[str, ...]
TOP = 18
NOTE_LINES = (51, 61)


class DiceEntry(Screen):
    """Left and right change the marked die; OK goes on to the next of `marks`, or accepts.

    With no marks the dice are only offered: OK accepts them, and left or right goes through them.
    """

    def begin(self, title: str, faces: Faces, marks: Sequence[int], note: str = "") -> None:
        self._title, self._note = title, note
        self._allowed = self.view.game.faces if self.view.game else faces
        self._faces = list(faces)
        self._marks, self._at = list(marks), 0

    @abstractmethod
    def accept(self, faces: Faces) -> None: ...

    def step(self, by: int) -> None:
        if not self._marks:
            self.leap(by)
            return
        place = self._marks[self._at]
        turned = self._allowed.index(self._faces[place]) + by
        self._faces[place] = self._allowed[turned % len(self._allowed)]

    def leap(self, by: int) -> None:
        """Opens every die to change, not only the doubtful ones."""
        self._at = (self._marks[self._at] + by) % len(self._faces) if self._marks else 0
        self._marks = list(range(len(self._faces)))

    def ok(self) -> None:
        if self._at < len(self._marks) - 1:
            self._at += 1
        else:
            self.accept(tuple(self._faces))

    def back(self) -> None:
        if self._at:
            self._at -= 1
        else:
            self.panel.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self._title)
        left = (WIDTH - LARGE.width(len(self._faces))) // 2
        top = TOP if self._note else TOP + 6
        draw_dice(canvas, self._faces, left, top)
        if self._marks:
            draw_mark(canvas, self._marks[self._at], left, top)
        finish = "next" if self._at < len(self._marks) - 1 else "accept"
        canvas.paragraph(sentence(self._note), NOTE_LINES, "centre")
        # A long reason matters more than the hint, which is the same every time.
        if len(wrap(self._note)) < len(NOTE_LINES):
            canvas.hint(f"< > change   OK: {finish}")
