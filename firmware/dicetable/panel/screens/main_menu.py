"""The menu that holding OK opens."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import LEAVE, Move
from dicetable.panel.screens.box import BoxSettings, power_off, save_last_minute
from dicetable.panel.screens.corrections import FixTable, HistoryMenu
from dicetable.panel.screens.new_game import GameChoice
from dicetable.panel.screens.night import cash_out, end_night, open_tally
from dicetable.panel.screens.people import RosterMenu, seat_latecomer
from dicetable.panel.screens.phone import open_phone_menu
from dicetable.panel.screens.rules import explain_in_play, show_tips
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.notice import Confirm
from dicetable.referee.commands import Abandon, Command, EnterThrow, Pause, PlayMove, TakeOffer


class MainMenu(Menu):
    """It has only the rows that can be used now, with those of the game in play first."""

    title = "Menu"

    def hold_ok(self) -> None:
        self.panel.home()

    def rows(self) -> list[Row]:
        panel, view, game = self.panel, self.view, self.view.game
        tonight = view.night is not None
        if game and view.in_play:
            rows = [*self._moves(game), *self._history(game), *self._mending(game)]
        else:
            rows = [Row("New game", lambda: panel.open(GameChoice(panel))), *self._history(game)]
        offered = (
            (Row("Players", lambda: panel.open(RosterMenu(panel))), True),
            (Row("Cash out", partial(cash_out, panel)), tonight),
            *((row, True) for row in self._reading(game)),
            (Row("Abandon the game", self._abandon), view.in_play),
            (Row("Tally", partial(open_tally, panel)), view.plan is not None),
            (Row("Save the last minute", partial(save_last_minute, panel)), game is not None),
            (Row("Phone", partial(open_phone_menu, panel)), True),
            (Row("Set-up", lambda: panel.open(BoxSettings(panel))), True),
            (Row("End the night", partial(end_night, panel)), tonight),
            (Row("Power off", partial(power_off, panel)), True),
        )
        return rows + [row for row, wanted in offered if wanted]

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
        rows += [self._row(offer.label, TakeOffer(offer)) for offer in offers]
        if where := game.join_seats:
            rows.append(Row("Latecomer", partial(seat_latecomer, self.panel, game, where)))
        return rows

    def _history(self, game: Game | None) -> list[Row]:
        if game is None or not self.view.history:
            return []
        return [Row("History", lambda: self.panel.open(HistoryMenu(self.panel, game)))]

    def _mending(self, game: Game) -> list[Row]:
        fix = Row("Fix table", lambda: self.panel.open(FixTable(self.panel, game)))
        paused = self.view.paused
        pause = self._row("Play on" if paused else "Pause", Pause(on=not paused))
        leave = Row("Leave this game", partial(self._leave, game))
        return [fix, pause, leave] if game.about.fixable else [pause, leave]

    def _leave(self, game: Game) -> None:
        """For somebody who stays at the party. Cashing out also settles up."""
        board, names = game.board, game.setup.players
        seats = [seat for seat in board.order if seat not in board.out]
        rows = [self._row(names[seat], PlayMove(Move(LEAVE, seat=seat))) for seat in seats]
        self.panel.open(Picker(self.panel, "Who drops out?", rows))

    def _reading(self, game: Game | None) -> list[Row]:
        if game is None:
            return []
        rules = Row("Rules", partial(explain_in_play, self.panel, game))
        tips = Row("Tips", partial(show_tips, self.panel, game.about))
        return [rules, tips] if game.about.tips else [rules]

    def _abandon(self) -> None:
        abandon = partial(self._do, Abandon())
        self.panel.open(
            Confirm(self.panel, "Abandon it?", "Stakes and rebuys go back.", act=abandon)
        )
