"""Where the panel starts, and the menu that holding OK opens."""

from functools import partial

from dicetable.games.game import Game
from dicetable.panel.screens.corrections import FixTable, History
from dicetable.panel.screens.device_setup import BoxSetup, walk_through
from dicetable.panel.screens.new_game import NextGame, choose_game
from dicetable.panel.screens.people import Roster
from dicetable.panel.screens.phone import phone_menu
from dicetable.panel.screens.playing import Turn
from dicetable.panel.screens.tallies import Tallies, cash_out, close_night, end_night
from dicetable.panel.toolkit.canvas import LINES, Canvas
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, Menu, Notice, Row, confirm
from dicetable.referee.commands import (
    Abandon,
    Command,
    EnterThrow,
    FinishWriting,
    Pause,
    PlayMove,
    Switch,
    TakeOffer,
)


def home(panel: Panel) -> Screen:
    game = panel.view.game
    return Turn(panel, game) if game else NextGame(panel)


def greet(panel: Panel, *, new_box: bool) -> None:
    """The screens of power-on. `new_box` offers the first-run tests, if they are still to do."""
    view = panel.view
    if view.night is not None:
        rows = [
            Row("Resume", panel.home),
            Row("Close it and show the tally", partial(_close_after_asking, panel)),
        ]
        panel.open(Choice(panel, "A night is open", rows))
    elif new_box and Switch.WALKED_THROUGH not in view.switches:
        walk_through(panel)
    if view.notice:
        panel.open(Notice(panel, "Data repaired", view.notice))


def _close_after_asking(panel: Panel) -> None:
    game = panel.view.game
    (end_night if game and not game.result else close_night)(panel)


class MainMenu(Menu):
    title = "Menu"

    def hold_ok(self) -> None:
        self.panel.home()

    def rows(self) -> list[Row]:
        panel, view = self.panel, self.view
        game = view.game
        playing = game is not None and game.result is None
        tonight = view.night is not None
        rows = (
            self._moves(game)
            if game and playing
            else [Row("New game", partial(choose_game, panel))]
        )
        if game and view.history:
            rows.append(Row("History", lambda: panel.open(History(panel, game))))
        if game and playing:
            rows += self._mending(game)
        offered = {
            Row("Players", lambda: panel.open(Roster(panel))): True,
            Row("Cash out", partial(cash_out, panel)): tonight,
            Row("Rules", self._rules): game is not None,
            Row("Abandon the game", self._abandon): playing,
            Row("Tally", lambda: panel.open(Tallies(panel))): view.plan is not None,
            Row("Phone", partial(phone_menu, panel)): True,
            Row("Set-up", lambda: panel.open(BoxSetup(panel))): True,
            Row("End the night", partial(end_night, panel)): tonight,
            Row("Power off", self._power_off): True,
        }
        return rows + [row for row, wanted in offered.items() if wanted]

    def _row(self, label: str, command: Command[object]) -> Row:
        return Row(label, partial(self._do, command))

    def _do(self, command: Command[object]) -> None:
        """Goes back to the game, unless the command has raised a question."""
        self.send(command)
        if self.view.question is None:
            self.panel.home()

    def _moves(self, game: Game) -> list[Row]:
        waiting = game.waiting
        rows = [self._row("Enter a throw by hand", EnterThrow())] if waiting.dice else []
        if waiting.stand:
            rows.append(self._row("Stand", PlayMove(waiting.stand)))
        offers = (*filter(None, [waiting.offer]), *game.offers)
        return rows + [self._row(offer.label, TakeOffer(offer)) for offer in offers]

    def _mending(self, game: Game) -> list[Row]:
        fix = Row("Fix table", lambda: self.panel.open(FixTable(self.panel, game)))
        paused = self.view.paused
        pause = self._row("Play on" if paused else "Pause", Pause(on=not paused))
        return [fix, pause] if game.about.fixable else [pause]

    def _rules(self) -> None:
        game = self.view.game
        assert game is not None
        chosen = dict(rule.partition("=")[::2] for rule in game.setup.rules)
        options = [
            f"{option.title} {chosen[option.name]}".strip() + f": {option.short}"
            for option in game.options(game.setup.dice)
            if option.name in chosen
        ]
        lines = [*filter(None, [game.key]), *options, *game.about.full.splitlines()]
        self.panel.open(Notice(self.panel, game.about.title, *lines))

    def _abandon(self) -> None:
        abandon = partial(self._do, Abandon())
        confirm(self.panel, "Abandon it?", "Stakes and rebuys go back.", abandon)

    def _power_off(self) -> None:
        def power_off() -> None:
            self.send(FinishWriting())
            self.context.platform.power_off()
            self.panel.open(Goodbye(self.panel))

        confirm(self.panel, "Power off?", "The night is saved, and can be resumed.", power_off)


class Goodbye(Screen):
    """Stays on the glass after the program has gone, which is before the system has halted."""

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Good night")
        text = "All is saved. Unplug when the Pi's green light has stopped flashing."
        canvas.paragraph(text, LINES[1:], "centre")
