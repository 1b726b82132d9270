"""The screen between games."""

from functools import partial

from dicetable.model.errors import StakeNeededError
from dicetable.model.view import Plan
from dicetable.panel.screens.new_game.game_choice import GameChoice
from dicetable.panel.screens.new_game.game_setup import title_of
from dicetable.panel.screens.night.closing import end_night
from dicetable.panel.screens.night.tallies import open_tally
from dicetable.panel.screens.play.changes import spell_out_change
from dicetable.panel.toolkit.canvas import wrap
from dicetable.panel.toolkit.menu import Menu, Row
from dicetable.referee.commands import PlayAgain, Undo


class NextGame(Menu):
    """With no game on the table, it is the bottom screen."""

    title = "dicetable"

    def rows(self) -> list[Row]:
        panel, plan = self.panel, self.view.plan
        rows = [
            Row("New game", lambda: panel.open(GameChoice(panel)), help="Game, players and rules")
        ]
        if plan:
            rows.insert(0, Row(f"{title_of(plan)} again", self._again, help=_players(plan)))
            rows.append(Row("Tally", partial(open_tally, panel), help="Who owes whom"))
        if self.view.night is not None:
            rows.append(Row("End the night", partial(end_night, panel), help="Close the tally"))
        return [*rows, Row("More", panel.menu, help="Or hold OK, at any time")]

    def back(self) -> None:
        if self.view.game is None and self.view.can_undo:
            change = self.send(Undo())
            self.panel.home()
            spell_out_change(self.panel, change)
        else:
            self.panel.close()

    def _again(self) -> None:
        try:
            self.send(PlayAgain())
        except StakeNeededError:
            choice = GameChoice(self.panel)
            self.panel.open(choice)
            choice.ok()  # It opens on the last game, whose set-up asks for the stake.
        else:
            self.panel.home()


def _players(plan: Plan) -> str:
    listed = ", ".join(plan.players)
    return listed if len(wrap(listed)) == 1 else f"The same {len(plan.players)} players"
