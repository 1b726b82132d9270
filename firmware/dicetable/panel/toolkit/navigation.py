"""The open screens, the top one of which has the buttons and the display."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from dicetable.errors import DicetableError
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.context import ScreenContext
from dicetable.panel.toolkit.notice import Notice, sentence
from dicetable.panel.toolkit.screen import Screen
from dicetable.referee.commands import Command
from dicetable.referee.view import TableView

R = TypeVar("R")


class Panel:
    """`home` makes the bottom screen and `menu` what holding OK opens."""

    def __init__(
        self,
        context: ScreenContext,
        *,
        home: Callable[["Panel"], Screen],
        menu: Callable[["Panel"], Screen],
    ) -> None:
        self.context = context
        self._home, self._menu = home, menu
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
        canvas = Canvas(person.name for person in (*self.view.seats, *self.view.roster))
        self.top.draw(canvas)
        return canvas

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turns a refusal, or a bug in a screen, into a notice. The game is in the journal."""
        try:
            yield
        except DicetableError as refusal:
            self.context.devices.signals.mark("refused")
            self.open(Notice(self, "Not done", sentence(str(refusal))))
        except Exception as bug:
            self.context.platform.report(bug)
            self.home()
            text = f"The game is safe. A screen failed: {type(bug).__name__}."
            self.open(Notice(self, "Sorry, a fault", text))
