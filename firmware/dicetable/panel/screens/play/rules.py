"""A game's rules and tips, to read."""

from dicetable.games.about import About
from dicetable.games.game import Game
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice


def explain(panel: Panel, about: About, *first: str) -> None:
    panel.open(Notice(panel, about.title, *first, *about.full.splitlines(), *_tips(about)))


def explain_in_play(panel: Panel, game: Game) -> None:
    """As `explain`, with the dice's key and the house rules that are on ahead of the rest."""
    options = {option.name: option for option in game.options(game.setup.dice)}
    house = [f"{options[r.name].describe(r)}. {options[r.name].short}" for r in game.rules]
    explain(panel, game.about, *filter(None, [game.key]), *house)


def show_tips(panel: Panel, about: About) -> None:
    panel.open(Notice(panel, "Tips", *_tips(about)[1:]))


def _tips(about: About) -> list[str]:
    """Each after an empty line."""
    return [line for tip in about.tips for line in ("", tip)]
