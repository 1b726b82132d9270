"""Screens on which a person enters a throw: die by die, or in LCR by what it does."""

from abc import abstractmethod
from collections.abc import Sequence

from dicetable.games.dice import BLANK, WILD
from dicetable.games.game import Game
from dicetable.games.words import sentence
from dicetable.panel.toolkit.canvas import LINES, WIDTH, Canvas, wrap
from dicetable.panel.toolkit.dice import draw_dice, draw_mark
from dicetable.panel.toolkit.die_picture import LARGE
from dicetable.panel.toolkit.navigation import Screen

Faces = tuple[str, ...]
TOP = 18
NOTE_LINES = (51, 61)


class DiceEntry(Screen):
    """Enters dice.

    Left and right change the marked die; OK goes on to the next of `marks`, or accepts.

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


class MeaningEntry(Screen):
    """Enters an LCR throw.

    Left is an L and right an R; a hold is a C, or on the right a wild. The rest are dots.

    Back takes the last one off, or leaves. So no throw takes more than three presses and OK.
    """

    def begin(self, title: str, game: Game, guess: Faces) -> None:
        """Starts from `guess`, a face for each die, which stands until the first press."""
        self._title, self._count = title, len(guess)
        self._face_for = {meaning: face for face, meaning in game.meanings.items()}
        self._guess = [game.meanings[face] for face in guess if game.meanings[face] != BLANK]
        self._entered: list[str] = []

    @abstractmethod
    def accept(self, faces: Faces, *, by_meaning: bool) -> None:
        """Hands on the throw. With `by_meaning`, its faces are made-up pips that mean the same."""

    @property
    def _meanings(self) -> Faces:
        return (*(self._guess or self._entered), *[BLANK] * self._count)[: self._count]

    def step(self, by: int) -> None:
        self._add("R" if by > 0 else "L")

    def leap(self, by: int) -> None:
        self._add(WILD if by > 0 and WILD in self._face_for else "C")

    def _add(self, meaning: str) -> None:
        self._guess = []
        if len(self._entered) < self._count:
            self._entered.append(meaning)
        else:
            self.context.devices.signals.mark("refused")

    def ok(self) -> None:
        faces = tuple(self._face_for[meaning] for meaning in self._meanings)
        self.accept(faces, by_meaning=faces != self._meanings)

    def back(self) -> None:
        if self._guess:
            self._guess = []
        elif self._entered:
            self._entered.pop()
        else:
            self.panel.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self._title, "OK: count")
        draw_dice(canvas, self._meanings, (WIDTH - LARGE.width(self._count)) // 2, TOP)
        canvas.columns("< left", "right >", LINES[2])
        canvas.columns(
            "Hold: pot", "Hold: wild" if WILD in self._face_for else "Hold: pot", LINES[3]
        )
        canvas.hint("Back: take one off" if self._guess or self._entered else "The rest are dots")
