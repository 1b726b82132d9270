"""How a game describes itself, once, for the panel, the phone, the terminal and the manual."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from dicetable.games.rules import Rule, rule_named
from dicetable.games.values import OfferQuestion


class Setting(Struct, frozen=True):
    """One row of an option's menu."""

    rule: str | None
    """The rule is spelt as `--rule` takes it. None leaves the option out."""
    label: str


class Option(Struct, frozen=True):
    """A house rule that can be chosen. Its methods take rules in their standard spelling."""

    name: str
    """The option's name, as `--rule` takes it."""
    title: str
    """The label of its menu row, which has room for 14 characters."""
    short: str
    """The panel's help, which has room for two lines of about 24 characters."""
    full: str
    settings: tuple[str, ...]
    """The rules that a menu offers: `("wild", "wild=jackpot")`."""
    rare: bool = False
    """Whether menus list it under "More"."""
    unset_label: str = "Off"
    """What a menu shows while the option is left out."""
    value_label: str = "{}"
    """How a value is shown: "{} min"."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The labels of settings that have a name of their own, by rule."""
    questions: tuple[OfferQuestion, ...] = ()
    """The questions that build a value which `settings` lacks, by joining their answers' words."""
    needs: str = ""
    """What to fetch, where this rule changes that: "5 dice, 1 cup"."""

    @property
    def choices(self) -> tuple[Setting, ...]:
        """The whole menu: the option left out, then each setting."""
        return tuple(Setting(rule, self._label(rule)) for rule in (None, *self.settings))

    def chosen(self, rules: Iterable[str]) -> Setting:
        """How `rules` set this option, which need not be one of `choices`."""
        rule = rule_named(self.name, rules)
        text = None if rule is None else str(rule)
        return Setting(text, self._label(text))

    def choose(self, rules: Iterable[str], setting: Setting) -> tuple[str, ...]:
        """Returns `rules` with this option changed to `setting`."""
        others = tuple(rule for rule in rules if Rule.read(rule).name != self.name)
        return (*others, setting.rule) if setting.rule else others

    def describe(self, rule: Rule) -> str:
        """Puts the rule into words: "Rebuy", "Time cap: 20 min"."""
        return self.title if rule.value is None else f"{self.title}: {self._label(str(rule))}"

    def _label(self, rule: str | None) -> str:
        if rule is None:
            return self.unset_label
        value = Rule.read(rule).value
        return self.names.get(rule, "On" if value is None else self.value_label.format(value))


class Preset(Struct, frozen=True):
    """A game with certain rules that people know by a name of its own."""

    title: str
    rules: tuple[str, ...]
    dice: str
    """The kind of dice in its box."""
    short: str


class Verb(Struct, frozen=True):
    """A move that is typed as a word."""

    usage: str
    """How the move is typed, such as "steal NAME"."""
    help: str
    needs: tuple[str, ...] = ()
    """The options of which one must be on for the move to have a use; empty if it always has."""
    unless: tuple[str, ...] = ()
    """The options under which it has no use."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class About(Struct, frozen=True):
    name: str
    title: str
    long_title: str
    """The title spelt out: "Left Center Right"."""
    version: int
    """The number rises when a change to the rules would replay old moves differently."""
    short: str
    full: str
    players: range
    dice: tuple[str, ...]
    """The kinds of dice that it can be played with, the default first."""
    verbs: tuple[Verb, ...]
    earlier_versions: tuple[int, ...] = ()
    """The rules still play a stored game of these versions as it was, by `Setup.version`."""
    aliases: tuple[str, ...] = ()
    """Other names that people type for it."""
    presets: tuple[Preset, ...] = ()
    tips: tuple[str, ...] = ()
    """Each tip is a paragraph of advice on play."""
    antes: bool = False
    """Whether each player stakes one ante, so that the chips in a `Result` are not shown."""
    rolls_off: bool = False
    """Whether the game finds its own opener when `Setup.first` is None."""
    fixable: bool = False
    """Whether the game takes the `fix` move."""
    joinable: bool = False
    """Whether the game takes the `join` move."""
    hands_free: bool = False
    """A throw that settles needs no choice from its thrower, so it can count without a press."""
    reviewed: bool = False
    """Whether `Game.review` tells its skill from its luck."""
    secret: bool = False
    """The camera must not look, except while dice are due."""

    def plays(self, version: int) -> bool:
        return version in (self.version, *self.earlier_versions)

    def verbs_under(self, rules: Iterable[str]) -> tuple[Verb, ...]:
        """The verbs that have a use under `rules`."""
        on = {Rule.read(rule).name for rule in rules}
        usable = (verb for verb in self.verbs if on.isdisjoint(verb.unless))
        return tuple(verb for verb in usable if not verb.needs or on.intersection(verb.needs))
