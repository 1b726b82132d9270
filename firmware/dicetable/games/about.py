"""How a game describes itself, once, for the panel, the phone, the terminal and the manual."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    name: str
    """As `--rule` takes it."""
    title: str
    """For a menu row: at most 14 characters."""
    short: str
    """For the panel: at most two lines of about 24 characters."""
    full: str
    settings: tuple[str, ...]
    """The whole rules that a menu offers beside "off": `("wild", "wild=jackpot")`."""
    rare: bool = False
    """Sits under "More"."""


@dataclass(frozen=True)
class Verb:
    usage: str
    """As it is typed: "steal NAME"."""
    help: str


@dataclass(frozen=True)
class About:
    name: str
    title: str
    version: int
    """Rises when a change to the rules would replay old moves differently."""
    short: str
    full: str
    players: range
    dice: tuple[str, ...]
    """The kinds of dice that it can be played with, the default first."""
    verbs: tuple[Verb, ...]
    rolls_off: bool = False
    """It finds its own opener when `Setup.first` is None."""
    fixable: bool = False
    """It takes the `fix` move."""
    joinable: bool = False
    """It takes the `join` move."""
    hands_free: bool = False
    """A throw that settles needs no choice from its thrower, so it can count without a press."""
    secret: bool = False
    """The camera must not look, except while dice are due."""
