"""Setting up a game with the buttons: the game, players, dice, rules and stake."""

from dataclasses import replace
from functools import partial

from dicetable.games import GAMES
from dicetable.games.about import Option
from dicetable.games.dice import KINDS
from dicetable.model.money import format_amount
from dicetable.model.view import Change, Plan
from dicetable.panel.screens.people import Seating, Seats, Ticking
from dicetable.panel.screens.tallies import Tallies, end_night
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.widgets import Choice, Dial, Menu, Notice, Row
from dicetable.referee.commands import CheckPlan, ChooseDice, GetPlans, PlayAgain, StartGame, Undo

STAKES = (0, 1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10000)
"""Minor units. A phone takes any other amount."""
LOOKS = {
    "pips": "Ordinary dice, with 1 to 6 pips.",
    "lcr": "L, C, R and dots, or Left, Right and a star.",
    "poker": "Printed 9, 10, J, Q, K and A.",
}


class NextGame(Menu):
    """Between games. With no game on the table it is the bottom screen."""

    title = "dicetable"

    def rows(self) -> list[Row]:
        panel, view = self.panel, self.view
        rows = []
        if view.plan:
            label = f"{GAMES[view.plan.game].about.title} again"
            rows.append(Row(label, self._again, help=_few(self.send(GetPlans()).still_here)))
        rows.append(Row("New game", partial(choose_game, panel), help="Game, players and rules"))
        if view.plan:
            rows.append(Row("Tally", lambda: panel.open(Tallies(panel)), help="Who owes whom"))
        if view.night is not None:
            rows.append(Row("End the night", partial(end_night, panel), help="Close the tally"))
        return [*rows, Row("More", panel.menu, help="Or hold OK, at any time")]

    def back(self) -> None:
        if self.view.game is None and self.view.can_undo:
            change = self.send(Undo())
            self.panel.home()
            self.panel.open(undone_notice(self.panel, change))
        else:
            self.panel.close()

    def _again(self) -> None:
        self.send(PlayAgain())
        self.panel.home()


def _few(names: tuple[str, ...]) -> str:
    listed = ", ".join(names)
    return listed if len(listed) <= 22 else f"The same {len(names)} players"


def undone_notice(panel: Panel, change: Change) -> Notice:
    return Notice(panel, change.kind.heading, change.subject, *change.notes)


def choose_game(panel: Panel) -> None:
    rows = [
        Row(game.about.title, partial(_draft, panel, name), help=game.about.short)
        for name, game in GAMES.items()
    ]
    last = panel.view.plan
    panel.open(Choice(panel, "Which game?", rows, list(GAMES).index(last.game) if last else 0))


def _draft(panel: Panel, game: str) -> None:
    """Starts from what is remembered, and asks straight away for whatever is missing."""
    plans = panel.send(GetPlans())
    plan = plans.by_game.get(game) or Plan(game, ())
    if plan.dice and (kind := panel.view.taught_sets.get(plan.dice)):
        panel.send(ChooseDice(kind, plan.dice))
        plan = replace(plan, dice=kind)
    ids = {person.name: person.id for person in panel.view.roster}
    seats = tuple(ids[name] for name in plans.still_here)
    setup = GameSetup(panel, replace(plan, currency=None), seats)
    panel.open(setup)
    if plan.dice is None:
        setup.choose_dice()
    if len(setup.plan.players) not in setup.game.about.players:
        setup.choose_players()


class GameSetup(Menu):
    def __init__(self, panel: Panel, plan: Plan, seats: Seats) -> None:
        super().__init__(panel)
        self._plan, self._seats = plan, seats
        self._opener: int | None = None
        self.game = GAMES[plan.game]
        self.title = self.game.about.title

    @property
    def plan(self) -> Plan:
        """With the players' names as they are now."""
        seated = self._seated()
        first = None if self._opener is None else seated.get(self._opener)
        return replace(self._plan, players=tuple(seated.values()), first=first)

    @plan.setter
    def plan(self, plan: Plan) -> None:
        self._plan = plan

    def draw(self, canvas: Canvas) -> None:
        # Each game remembers its own stake, and that row is out of sight from Start.
        self.aside = self._amount(self._plan.stake) if self._plan.stake else "no stake"
        super().draw(canvas)

    def _seated(self) -> dict[int, str]:
        names = {person.id: person.name for person in self.view.roster}
        return {person: names[person] for person in self._seats if person in names}

    def rows(self) -> list[Row]:
        plan, about = self.plan, self.game.about
        drawn = "Roll off" if about.rolls_off else "Drawn"
        return [
            Row("Start", self._start, help=f"Needs {self.game.needs(len(plan.players))}"),
            Row("Players", self.choose_players, str(len(plan.players)), "Tick them in and out"),
            Row("Seats", self._seat, help="Clockwise round the table"),
            Row("Dice", self.choose_dice, self._dice_name(), "The kind on the table"),
            Row("Rules", self._rules, str(len(plan.rules) or "Plain"), "House rules"),
            Row("Stake", self._stake, self._amount(plan.stake), "A chip, or the ante"),
            Row("First", self._first, plan.first or drawn, "Who throws first"),
            Row("How to play", self._explain, help="The rules in full"),
        ]

    def _reseat(self, seats: Seats) -> None:
        self._seats = seats

    def choose_players(self) -> None:
        seats = self.game.about.players
        self.panel.open(Ticking(self.panel, tuple(self._seated()), seats, self._reseat))

    def _seat(self) -> None:
        self.panel.open(Seating(self.panel, tuple(self._seated()), self._reseat))

    def _dice_name(self) -> str:
        kind = self.plan.dice
        name = self.view.chosen_dice.get(kind, kind) if kind else "Choose"
        return KINDS.get(name, name)

    def choose_dice(self) -> None:
        def choose(kind: str, name: str) -> None:
            self.send(ChooseDice(kind, name))
            # A rule that names a face, or a pip key, belongs to the dice it was chosen for.
            settings = {rule for option in self.game.options(kind) for rule in option.settings}
            same = kind == self.plan.dice
            rules = tuple(rule for rule in self.plan.rules if same or rule in settings)
            self.plan = replace(self.plan, dice=kind, rules=rules)
            self.panel.close()

        kinds = self.game.about.dice
        rows = [Row(KINDS[k], partial(choose, k, k), help=LOOKS[k]) for k in kinds]
        rows += [
            Row(name, partial(choose, kind, name), help=f"Taught, as {KINDS[kind].lower()}.")
            for name, kind in self.view.taught_sets.items()
            if kind in kinds
        ]
        self.panel.open(Choice(self.panel, "Which dice?", rows))

    def _rules(self) -> None:
        self.panel.open(Rules(self, rare=False))

    def _amount(self, stake: int) -> str:
        return format_amount(stake, self.view.currency) if stake else "None"

    def _stake(self) -> None:
        stakes = sorted({*STAKES, self.plan.stake})

        def choose(place: int) -> None:
            self.plan = replace(self.plan, stake=stakes[place])

        labels = [self._amount(stake) for stake in stakes]
        self.panel.open(Dial(self.panel, "Stake", labels, stakes.index(self.plan.stake), choose))

    def _first(self) -> None:
        def choose(person: int | None) -> None:
            self._opener = person
            self.panel.close()

        by_chance = "Roll off" if self.game.about.rolls_off else "Draw lots"
        rows = [Row(by_chance, partial(choose, None))]
        rows += [Row(name, partial(choose, person)) for person, name in self._seated().items()]
        self.panel.open(Choice(self.panel, "Who is first?", rows))

    def _explain(self) -> None:
        self.panel.open(Notice(self.panel, self.title, *self.game.about.full.splitlines()))

    def _start(self) -> None:
        def start(coins: bool) -> None:
            self.send(StartGame(replace(self.plan, coins=coins)))
            self.panel.home()

        if self.plan.dice is None:
            self.choose_dice()
            return
        self.send(CheckPlan(self.plan))
        if not self.plan.stake:
            start(coins=False)
            return
        rows = [
            Row("On the tab", partial(start, False), help="Settled at the end of the night."),
            Row("With coins", partial(start, True), help="Paid on the table as you play."),
        ]
        self.panel.open(Choice(self.panel, "Coins or tab?", rows, int(self.plan.coins)))


class Rules(Menu):
    def __init__(self, setup: GameSetup, *, rare: bool) -> None:
        super().__init__(setup.panel)
        self._setup, self._rare = setup, rare
        self.title = "More rules" if rare else "Rules"

    def rows(self) -> list[Row]:
        game, plan = self._setup.game, self._setup.plan
        options = game.options(plan.dice or game.about.dice[0])
        rows = [
            Row(option.title, partial(self._choose, option), self._setting(option), option.short)
            for option in options
            if option.rare == self._rare
        ]
        if not self._rare and any(option.rare for option in options):
            more = partial(self.panel.open, Rules(self._setup, rare=True))
            rows.append(Row("More", more, help="The rarer rules."))
        return [*rows, Row("Done", self.panel.close, help="They are remembered.")]

    def _setting(self, option: Option) -> str:
        chosen = (rule for rule in self._setup.plan.rules if _option_of(rule) == option.name)
        return _value(next(chosen, None))

    def _choose(self, option: Option) -> None:
        def choose(rule: str | None) -> None:
            self._set(option, rule)
            self.panel.close()

        if len(option.settings) == 1:
            self._set(option, option.settings[0] if self._setting(option) == "off" else None)
            return
        rows = [Row(_value(rule), partial(choose, rule)) for rule in (None, *option.settings)]
        labels = [row.label for row in rows]
        cursor = labels.index(self._setting(option)) if self._setting(option) in labels else 0
        self.panel.open(Choice(self.panel, option.title, rows, cursor))

    def _set(self, option: Option, rule: str | None) -> None:
        plan = self._setup.plan
        others = tuple(each for each in plan.rules if _option_of(each) != option.name)
        changed = replace(plan, rules=(*others, rule) if rule else others)
        # Turning a rule off is always allowed, or a clash could never be undone.
        if rule:
            self.send(CheckPlan(changed))
        self._setup.plan = changed


def _option_of(rule: str) -> str:
    return rule.partition("=")[0]


def _value(rule: str | None) -> str:
    return "off" if rule is None else rule.partition("=")[2] or "on"
