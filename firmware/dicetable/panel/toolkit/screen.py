"""What every screen is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, TypeVar

from dicetable.panel.toolkit.canvas import Canvas
from dicetable.referee.commands import Command
from dicetable.referee.view import TableView

if TYPE_CHECKING:
    from dicetable.panel.toolkit.navigation import Panel

R = TypeVar("R")

LEAP = 4
"""Holding left or right moves this many steps."""


class Screen(ABC):
    """Unless a screen says otherwise, back leaves it and holding OK opens the menu."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.context = panel.context

    @property
    def view(self) -> TableView:
        return self.panel.view

    def send(self, command: Command[R]) -> R:
        return self.panel.send(command)

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def press(self, button: str, hold: bool) -> None:
        match button:
            case "ok" if hold:
                self.hold_ok()
            case "ok":
                self.ok()
            case "back" if hold:
                self.panel.home()
            case "back":
                self.back()
            case _:
                (self.leap if hold else self.step)(1 if button == "right" else -1)

    def ok(self) -> None:
        self.panel.close()

    def hold_ok(self) -> None:
        self.panel.menu()

    def back(self) -> None:
        self.panel.close()

    def step(self, by: int) -> None:  # noqa: B027
        """Right is 1, left is -1."""

    def leap(self, by: int) -> None:
        self.step(LEAP * by)

    def dice_landed(self) -> None:  # noqa: B027
        """Called on the top screen when new dice have come to rest."""

    def update(self) -> None:  # noqa: B027
        """Called on the top screen before each frame."""

    def leave(self) -> None:  # noqa: B027
        """Called when the screen is closed, in whatever way."""
