"""The menu that holding OK opens."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import LEAVE, Move
from dicetable.panel.screens.box import BoxSettings, power_off, save_last_minute
from dicetable.panel.screens.corrections import FixTable, HistoryMenu, HoldersMenu
from dicetable.panel.screens.new_game import GameChoice
from dicetable.panel.screens.night import cash_out, end_night, open_tally
from dicetable.panel.screens.people import RosterMenu, change_seats, seat_latecomer
from dicetable.panel.screens.phone import open_phone_menu
from dicetable.panel.screens.rules import explain_in_play, show_tips
from dicetable.panel.screens.second_thoughts import correct_winner
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.notice import Confirm
from dicetable.referee.commands import (
    Abandon,
    Command,
    EnterThrow,
    Pause,
    PlayMove,
    ReopenNight,
    TakeOffer,
)

FRONT_ROWS = 3
"""These fill one screen, together with the row that leads to the rest."""


class MainMenu(Menu):
    """Shows the first few of the rows that can be used now. The rest lie behind More."""

    title = "Menu"

    def hold_ok(self) -> None:
        self.panel.home()

    def rows(self) -> list[Row]:
        more = Row("More", lambda: self.panel.open(MoreMenu(self.panel)))
        return [*self.all_rows()[:FRONT_ROWS], more]

    def all_rows(self) -> list[Row]:
        """Lists every row that can be used now, with those that a party needs most first."""
        panel, view, game = self.panel, self.view, self.view.game
        tonight, played = view.night is not None, view.plan is not None
        tally = Row("Tally", partial(open_tally, panel))
        end = Row("End the night", partial(end_night, panel))
        if game and view.in_play:
            first, last = (
                [*self._playing(game), tally],
                [Row("Abandon the game", self._abandon), end],
            )
        else:
            first, last = [Row("New game", lambda: panel.open(GameChoice(panel)))], []
            first += [tally] * played + [end] * tonight
            first += [self._row("Reopen the night", ReopenNight())] * (played and not tonight)
            first += self._history(game)
        offered = (
            (Row("Cash out", partial(cash_out, panel)), tonight),
            (Row("Phone", partial(open_phone_menu, panel)), True),
            (Row("Players", lambda: panel.open(RosterMenu(panel))), True),
            (Row("Wrong winner", partial(correct_winner, panel)), tonight),
            *((row, True) for row in self._reading(game)),
            (Row("Save the last minute", partial(save_last_minute, panel)), game is not None),
            (Row("Set-up", lambda: panel.open(BoxSettings(panel))), True),
        )
        middle = [row for row, wanted in offered if wanted]
        return [*first, *middle, *last, Row("Power off", partial(power_off, panel))]

    def _row(self, label: str, command: Command[object]) -> Row:
        return Row(label, partial(self._do, command))

    def _do(self, command: Command[object]) -> None:
        """Sends a command and goes back to the game, unless the command has raised a question."""
        self.send(command)
        if self.view.question is None:
            self.panel.home()

    def _playing(self, game: Game) -> list[Row]:
        panel, waiting, paused = self.panel, game.waiting, self.view.paused
        rows = [self._row("Enter a throw by hand", EnterThrow())] if waiting.dice else []
        if waiting.stand:
            rows.append(self._row("Stand", PlayMove(waiting.stand)))
        offers = (*filter(None, [waiting.offer]), *game.offers)
        offered = [self._row(offer.label, TakeOffer(offer)) for offer in offers]
        # In LCR the offers are rare, and in the other games they are the play itself.
        catch_up = [Row("Catch up", partial(self._catch_up, game))]
        rows += catch_up + offered if game.about.fixable else offered + catch_up
        rows += self._history(game)
        rows.append(self._row("Play on" if paused else "Pause", Pause(on=not paused)))
        if where := game.join_seats:
            rows.append(Row("Latecomer", partial(seat_latecomer, panel, game, where)))
        if game.about.joinable:
            rows.append(Row("Change seats", partial(change_seats, panel, game)))
        return [*rows, Row("Leave this game", partial(self._leave, game))]

    def _catch_up(self, game: Game) -> None:
        """Offers the ways to tell the box what the table has done without it."""
        panel, offer = self.panel, game.who_won
        rows = [Row(offer.label, partial(self._do, TakeOffer(offer)), help="The game is over")]
        if game.about.fixable:
            holders, fix = HoldersMenu(panel, game), FixTable(panel, game)
            rows.append(
                Row("Who still has chips?", partial(panel.open, holders), help="Only a few")
            )
            rows.append(Row("Fix table", partial(panel.open, fix), help="A few chips are astray"))
        panel.open(Picker(panel, "Catch up", rows))

    def _history(self, game: Game | None) -> list[Row]:
        if game is None or not self.view.history:
            return []
        return [Row("History", lambda: self.panel.open(HistoryMenu(self.panel, game)))]

    def _leave(self, game: Game) -> None:
        """Asks who leaves the game but stays at the party. Cashing out also settles up."""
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


class MoreMenu(MainMenu):
    title = "More"

    def rows(self) -> list[Row]:
        return self.all_rows()[FRONT_ROWS:]
