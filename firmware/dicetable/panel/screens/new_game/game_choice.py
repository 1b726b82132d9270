"""Choosing the game, which is the first step of setting one up."""

from functools import partial

from dicetable.games import GAMES
from dicetable.games.about import About, Preset
from dicetable.games.rules import Rule
from dicetable.model.view import Plan
from dicetable.panel.screens.new_game.game_setup import Draft, GameSetup, title_of
from dicetable.panel.screens.people.lineup import Lineup
from dicetable.panel.toolkit.menu import Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.referee.commands import ChooseDice, GetPlans
from dicetable.structs import replace


class GameChoice(Menu):
    """Opens on the last game. The players and stake chosen for one game stay for another."""

    title = "Which game?"

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._plans = self.send(GetPlans())
        self._draft = Draft(Lineup(panel, self._plans.still_here))
        if self.view.plan:
            self.cursor = [row.label for row in self.rows()].index(title_of(self.view.plan))

    def rows(self) -> list[Row]:
        rows = []
        for about in (game.about for game in GAMES.values()):
            rows.append(Row(about.title, partial(self._set_up, about, None), help=about.short))
            rows += [
                Row(preset.title, partial(self._set_up, about, preset), help=preset.short)
                for preset in about.presets
            ]
        return rows

    def _set_up(self, about: About, preset: Preset | None) -> None:
        """Starts from how that game was last played."""
        plan = self._plans.by_game.get(about.name) or Plan(about.name, ())
        if plan.dice and (kind := self.view.taught_sets.get(plan.dice)):
            self.send(ChooseDice(kind, plan.dice))
            plan = replace(plan, dice=kind)
        plan = replace(plan, rules=_rules_for(about, preset, plan.rules), currency=None)
        setup = GameSetup(self.panel, plan, self._draft)
        self.panel.open(setup)
        setup.ask_for_what_is_missing(preset.dice if preset else None)


def _rules_for(about: About, preset: Preset | None, last: tuple[str, ...]) -> tuple[str, ...]:
    """Last time's rules, with the preset's in place of any other preset's."""
    added = preset.rules if preset else ()
    dropped = {rule for each in about.presets for rule in each.rules}
    replaced = {Rule.read(rule).name for rule in added}
    kept = (rule for rule in last if rule not in dropped and Rule.read(rule).name not in replaced)
    return (*kept, *added)
