"""Dice that a person enters, checks or corrects."""

from abc import abstractmethod
from collections.abc import Sequence

from dicetable.panel.toolkit.canvas import WIDTH, Canvas, wrap
from dicetable.panel.toolkit.dice import PITCH, SIDE, draw_dice
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import sentence

Faces = tuple[str, ...]
TOP = 20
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
        left = (WIDTH - PITCH * len(self._faces) + PITCH - SIDE) // 2
        top = TOP if self._note else TOP + 6
        draw_dice(canvas, self._faces, left, top - 2)
        if self._marks:
            place = self._marks[self._at]
            x, y = left + place * PITCH + SIDE // 2, top + SIDE - 1
            canvas.pen.polygon([(x, y), (x - 3, y + 3), (x + 3, y + 3)], 1)
            canvas.words.append(f"Die {place + 1} is marked")
        finish = "next" if self._at < len(self._marks) - 1 else "accept"
        canvas.paragraph(sentence(self._note), NOTE_LINES, "centre")
        # A long reason matters more than the hint, which is the same every time.
        if len(wrap(self._note)) < len(NOTE_LINES):
            canvas.hint(f"< > change   OK: {finish}")
