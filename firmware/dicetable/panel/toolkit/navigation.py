"""What a screen is, and the stack of open screens, whose top has the buttons and the display."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from dicetable.errors import DicetableError
from dicetable.games.words import sentence
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.context import ScreenContext
from dicetable.referee.commands import Command
from dicetable.referee.view import TableView

R = TypeVar("R")

LEAP = 4
"""Holding left or right moves this many steps."""


class Screen(ABC):
    """One screen. Unless it says otherwise, back leaves it and holding OK opens the menu."""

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
        """Handles a tap on right, where `by` is 1, or on left, where it is -1."""

    def leap(self, by: int) -> None:
        self.step(LEAP * by)

    def dice_landed(self) -> None:  # noqa: B027
        """The panel calls this on the top screen when new dice have come to rest."""

    def update(self) -> None:  # noqa: B027
        """The panel calls this on the top screen before each frame."""

    def leave(self) -> None:  # noqa: B027
        """The panel calls this when the screen is closed, in whatever way."""


class Panel:
    """The stack of open screens.

    `home` makes the bottom screen, `menu` the one that holding OK opens, and `notice` the one
    that gives the title and text of a refusal or a fault.
    """

    def __init__(
        self,
        context: ScreenContext,
        *,
        home: Callable[[Panel], Screen],
        menu: Callable[[Panel], Screen],
        notice: Callable[[Panel, str, str], Screen],
    ) -> None:
        self.context = context
        self._home, self._menu, self._notice = home, menu, notice
        self.own_undo: int | None = None
        """The revision that the last undo made at this panel led to."""
        self._screens = [home(self)]
        self._home_game = self.view.game

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def at_home(self) -> bool:
        return len(self._screens) == 1

    @property
    def view(self) -> TableView:
        return self.context.referee.view

    def send(self, command: Command[R]) -> R:
        return self.context.referee.send(command)

    def holds(self, kind: type[Screen]) -> bool:
        """Whether such a screen is open, on top or not."""
        return any(isinstance(screen, kind) for screen in self._screens)

    def open(self, screen: Screen) -> None:
        self._screens.append(screen)

    def close(self) -> None:
        if not self.at_home:
            self._screens.pop().leave()

    def swap(self, screen: Screen) -> None:
        self.close()
        self.open(screen)

    def return_to(self, screen: Screen) -> None:
        """Closes every screen above that one."""
        while self.top is not screen and not self.at_home:
            self.close()

    def home(self) -> None:
        while not self.at_home:
            self.close()
        self._renew_home()

    def _renew_home(self) -> None:
        self._screens[0], self._home_game = self._home(self), self.view.game

    def menu(self) -> None:
        self.home()
        self.open(self._menu(self))

    def frame(self) -> Canvas:
        if self._home_game != self.view.game:
            self._renew_home()
        updated = None
        while self.top is not updated:  # An update may bring another screen to the top.
            updated = self.top
            with self.guard():
                updated.update()
        with self.guard():
            return self._draw()
        return self._draw()

    def _draw(self) -> Canvas:
        people = sorted((*self.view.seats, *self.view.roster), key=lambda person: person.id)
        canvas = Canvas(person.name for person in people)
        self.top.draw(canvas)
        return canvas

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turns a refusal, or a bug in a screen, into a notice. The game is in the journal."""
        try:
            yield
        except DicetableError as refusal:
            self.context.devices.signals.mark("refused")
            self.open(self._notice(self, "Not done", sentence(str(refusal))))
        except Exception as bug:
            self.context.platform.report(bug)
            self.home()
            text = f"The game is safe. A screen failed: {type(bug).__name__}."
            self.open(self._notice(self, "Sorry, a fault", text))
