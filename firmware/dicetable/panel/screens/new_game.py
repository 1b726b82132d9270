"""Starting a game: the screen between games, the choice of game, and its set-up."""

from functools import partial

from msgspec import Struct

from dicetable.games import GAMES
from dicetable.games.about import About, Preset
from dicetable.games.dice import KINDS
from dicetable.games.rules import Rule
from dicetable.model.errors import StakeNeededError
from dicetable.model.money import format_amount
from dicetable.model.view import Plan
from dicetable.panel.screens.box import hands_free_row
from dicetable.panel.screens.night import end_night, open_tally
from dicetable.panel.screens.people import Lineup, PlayerPicker, SeatingMenu
from dicetable.panel.screens.rules import HouseRules, explain
from dicetable.panel.screens.second_thoughts import undo
from dicetable.panel.toolkit.canvas import Canvas, wrap
from dicetable.panel.toolkit.entry import Dial
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.referee.commands import CheckPlan, ChooseDice, GetPlans, PlayAgain, StartGame
from dicetable.structs import replace

STAKES = (0, 1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10000)
"""The stakes on the dial, in minor units. A phone takes any other amount."""
LOOKS = {
    "pips": "Ordinary dice, with 1 to 6 pips.",
    "lcr": "L, C, R and dots, or Left, Right and a star.",
    "poker": "Printed 9, 10, J, Q, K and A.",
}


class NextGame(Menu):
    """Offers the next game. With no game on the table, it is the bottom screen."""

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
        return [*rows, Row("Menu", panel.menu, help="Or hold OK, at any time")]

    def back(self) -> None:
        if self.view.game is None and self.view.can_undo:
            undo(self.panel)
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


class Draft(Struct):
    """The part of a set-up that stays when the game is changed."""

    lineup: Lineup
    stake: int | None = None
    """It is None until somebody chooses one, which leaves each game the stake that it last had."""


def title_of(plan: Plan) -> str:
    """The game's title, or its preset's where the rules are those of one: "LCR Wild"."""
    about = GAMES[plan.game].about
    presets = (each.title for each in about.presets if set(each.rules) <= set(plan.rules))
    return next(presets, about.title)


class GameSetup(Menu):
    def __init__(self, panel: Panel, plan: Plan, draft: Draft) -> None:
        super().__init__(panel)
        self._plan, self._draft = plan, draft
        self._game = GAMES[plan.game]
        self._opener: int | None = None

    def plan(self) -> Plan:
        """Returns the plan as it stands, with the players' names as they are now."""
        seated = {person.id: person.name for person in self._draft.lineup.people}
        first = None if self._opener is None else seated.get(self._opener)
        plan = replace(self._plan, players=tuple(seated.values()), first=first)
        stake = self._draft.stake
        return plan if stake is None else replace(plan, stake=stake, lapsed_stake=None)

    def ask_for_what_is_missing(self, boxed_dice: str | None) -> None:
        """Asks for whatever the plan still lacks.

        `boxed_dice` are a preset's kind. The screens are stacked, so the last is seen first.
        """
        plan = self.plan()
        if plan.lapsed_stake:
            self._choose_stake()
        if plan.dice is None or boxed_dice not in (None, plan.dice):
            self._choose_dice(boxed_dice)
        if len(plan.players) not in self._game.about.players:
            self._choose_players()

    def draw(self, canvas: Canvas) -> None:
        # Each game remembers its own stake, and that row is out of sight from Start.
        plan = self.plan()
        self.title = title_of(plan)
        self.aside = self._amount(plan.stake) if plan.stake else "no stake"
        super().draw(canvas)

    def rows(self) -> list[Row]:
        plan, panel = self.plan(), self.panel
        count = len(plan.players)
        return [
            Row("Start", self._start, help=f"Needs {self._game.needs_under(count, plan.rules)}"),
            Row("Players", self._choose_players, str(count), "Tick them in and out"),
            Row("Seats", self._seat, help="Clockwise round the table"),
            Row("Dice", self._choose_dice, self._dice_name(), "The kind on the table"),
            Row("Rules", self._choose_rules, str(len(plan.rules) or "Plain"), "House rules"),
            Row("Stake", self._choose_stake, self._amount(plan.stake), "A chip, or the ante"),
            Row("First", self._choose_first, plan.first or self._by_chance, "Who throws first"),
            *([hands_free_row(panel)] if self._game.about.hands_free else []),
            Row("How to play", partial(explain, panel, self._game.about), help="Rules and tips"),
        ]

    def _choose_players(self) -> None:
        self.panel.open(PlayerPicker(self.panel, self._draft.lineup, self._game.about.players))

    def _seat(self) -> None:
        self.panel.open(SeatingMenu(self.panel, self._draft.lineup, self.panel.close))

    def _dice_name(self) -> str:
        kind = self._plan.dice
        name = self.view.chosen_dice.get(kind, kind) if kind else "Choose"
        return KINDS.get(name, name)

    def _choose_dice(self, likely: str | None = None) -> None:
        """Opens on the `likely` kind, or else on the last choice."""
        kinds = self._game.about.dice
        sets = [(kind, kind) for kind in kinds]
        sets += [(kind, name) for name, kind in self.view.taught_sets.items() if kind in kinds]
        rows = [
            Row(
                KINDS[kind] if name == kind else name,
                partial(self._use_dice, kind, name),
                help=LOOKS[kind] if name == kind else f"{KINDS[kind]} that you have taught it.",
            )
            for kind, name in sets
        ]
        elsewhere = self.view.plan and self.view.plan.dice
        last = next(kind for kind in (likely, self._plan.dice, elsewhere, *kinds) if kind in kinds)
        cursor = sets.index((last, self.view.chosen_dice.get(last, last)))
        self.panel.open(Picker(self.panel, "Which dice?", rows, cursor))

    def _use_dice(self, kind: str, name: str) -> None:
        self.send(ChooseDice(kind, name))
        if kind != self._plan.dice:
            # A rule that names a face, or a pip key, belongs to the dice it was chosen for.
            settings = {rule for option in self._game.options(kind) for rule in option.settings}
            rules = tuple(rule for rule in self._plan.rules if rule in settings)
            self._plan = replace(self._plan, dice=kind, rules=rules)
        self.panel.close()

    def _choose_rules(self) -> None:
        def keep(rules: tuple[str, ...]) -> None:
            self._plan = replace(self._plan, rules=rules)

        self.panel.open(HouseRules(self.panel, self.plan, keep))

    def _amount(self, stake: int) -> str:
        return format_amount(stake, self.view.currency) if stake else "None"

    def _choose_stake(self) -> None:
        def keep(stake: int) -> None:
            self._draft.stake = stake

        plan = self.plan()
        stakes = sorted({*STAKES, plan.stake})
        was = f"was {plan.lapsed_stake}" if plan.lapsed_stake else ""
        self.panel.open(
            Dial(
                self.panel,
                "Stake",
                stakes,
                start=plan.stake,
                done=keep,
                label=self._amount,
                aside=was,
            )
        )

    @property
    def _by_chance(self) -> str:
        return "Roll off" if self._game.about.rolls_off else "Draw lots"

    def _choose_first(self) -> None:
        def choose(person: int | None) -> None:
            self._opener = person
            self.panel.close()

        rows = [Row(self._by_chance, partial(choose, None))]
        rows += [Row(each.name, partial(choose, each.id)) for each in self._draft.lineup.people]
        self.panel.open(Picker(self.panel, "Who is first?", rows))

    def _start(self) -> None:
        def start(*, cash: bool) -> None:
            self.send(StartGame(replace(self.plan(), coins=cash)))
            self.panel.home()

        plan = self.plan()
        if plan.dice is None or plan.lapsed_stake:
            self.ask_for_what_is_missing(None)
        elif not plan.stake:
            start(cash=False)
        else:
            self.send(CheckPlan(plan))
            rows = [
                Row(
                    "On the tab",
                    partial(start, cash=False),
                    help="Settled at the end of the night.",
                ),
                Row("In cash", partial(start, cash=True), help="Paid on the table as you play."),
            ]
            self.panel.open(Picker(self.panel, "Cash or tab?", rows, int(plan.coins)))
