"""Reading a game's rules and tips, and choosing its house rules."""

from collections.abc import Callable
from functools import partial

from dicetable.games import GAMES
from dicetable.games.about import About, Option, Setting
from dicetable.games.game import Game
from dicetable.games.rules import Rule
from dicetable.games.values import Answer
from dicetable.model.view import Plan
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice
from dicetable.referee.commands import CheckPlan
from dicetable.structs import replace


def explain(panel: Panel, about: About, *first: str) -> None:
    panel.open(Notice(panel, about.title, *first, *about.full.splitlines(), *_tips(about)))


def explain_in_play(panel: Panel, game: Game) -> None:
    """Explains the game, starting with the dice's key and the house rules that are on."""
    options = {option.name: option for option in game.options(game.setup.dice)}
    house = [f"{options[r.name].describe(r)}. {options[r.name].short}" for r in game.rules]
    explain(panel, game.about, *filter(None, [game.key]), *house)


def show_tips(panel: Panel, about: About) -> None:
    panel.open(Notice(panel, "Tips", *_tips(about)[1:]))


def _tips(about: About) -> list[str]:
    """Lists the tips, each after an empty line."""
    return [line for tip in about.tips for line in ("", tip)]


class HouseRules(Menu):
    """The menu of house rules. `plan` gives the present plan, and `keep` takes its new rules."""

    def __init__(
        self,
        panel: Panel,
        plan: Callable[[], Plan],
        keep: Callable[[tuple[str, ...]], None],
        *,
        rare: bool = False,
    ) -> None:
        super().__init__(panel)
        self._plan, self._keep, self._rare = plan, keep, rare
        self.title = "More rules" if rare else "Rules"

    def rows(self) -> list[Row]:
        plan = self._plan()
        game = GAMES[plan.game]
        options = game.options(plan.dice or game.about.dice[0])
        rows = [
            Row(each.title, partial(self._choose, each), each.chosen(plan.rules).label, each.short)
            for each in options
            if each.rare == self._rare
        ]
        if not self._rare and any(option.rare for option in options):
            more = HouseRules(self.panel, self._plan, self._keep, rare=True)
            rows.append(Row("More", partial(self.panel.open, more), help="The rarer rules."))
        return [*rows, Row("Done", self.panel.close, help="They are remembered.")]

    def _choose(self, option: Option) -> None:
        def choose(setting: Setting) -> None:
            self._set(option, setting)
            self.panel.close()

        choices, chosen = option.choices, option.chosen(self._plan().rules)
        if len(option.settings) == 1:
            self._set(option, choices[chosen.rule is None])
            return
        rows = [Row(setting.label, partial(choose, setting)) for setting in choices]
        if option.questions:
            rows.append(Row("Another…", partial(self._build, option, ())))
        cursor = choices.index(chosen) if chosen in choices else len(rows) - 1
        self.panel.open(Picker(self.panel, option.title, rows, cursor))

    def _build(self, option: Option, said: tuple[Answer, ...]) -> None:
        """Asks the option's next question, leaving out the answers that have been used."""
        if len(said) == len(option.questions):
            value = "".join(answer.words for answer in said)
            self._set(option, Setting(str(Rule(option.name, value)), value))
            self.panel.return_to(self)
            return
        question, used = option.questions[len(said)], {answer.label for answer in said}
        rows = [
            Row(answer.label, partial(self._build, option, (*said, answer)))
            for answer in question.answers
            if answer.label not in used
        ]
        self.panel.open(Picker(self.panel, question.prompt, rows))

    def _set(self, option: Option, setting: Setting) -> None:
        plan = self._plan()
        rules = option.choose(plan.rules, setting)
        # Turning a rule off is always allowed, or a clash could never be undone.
        if setting.rule:
            self.send(CheckPlan(replace(plan, rules=rules)))
        self._keep(rules)
