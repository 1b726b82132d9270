"""An LCR throw, entered by what it does: one press for each die that moves a chip."""

from abc import abstractmethod

from dicetable.games.dice import BLANK, WILD
from dicetable.games.game import Game
from dicetable.panel.toolkit.canvas import LINES, WIDTH, Canvas
from dicetable.panel.toolkit.dice import draw_dice
from dicetable.panel.toolkit.dice_entry import Faces
from dicetable.panel.toolkit.die_picture import LARGE
from dicetable.panel.toolkit.screen import Screen

TOP = 18


class MeaningEntry(Screen):
    """Left is an L and right an R; a hold is a C, or on the right a wild. The rest are dots.

    Back takes the last one off, or leaves. So no throw takes more than three presses and OK.
    """

    def begin(self, title: str, game: Game, guess: Faces) -> None:
        """`guess` has a face for each die. It stands until the first press, which starts afresh."""
        self._title, self._count = title, len(guess)
        self._face_for = {meaning: face for face, meaning in game.meanings.items()}
        self._guess = [game.meanings[face] for face in guess if game.meanings[face] != BLANK]
        self._entered: list[str] = []

    @abstractmethod
    def accept(self, faces: Faces, *, by_meaning: bool) -> None:
        """`by_meaning` says that the faces are made up: pip dice that would mean the same."""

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
