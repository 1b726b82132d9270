"""The rules. Pure: a position and a move give the next position, with no I/O, clock or chance."""

from collections.abc import Mapping

from dicetable.games.errors import BadSetupError
from dicetable.games.game import Game
from dicetable.games.lcr.game import Lcr
from dicetable.games.liar.game import Liar
from dicetable.games.poker.game import Poker
from dicetable.games.words import letters, listed, quote

__all__: list[str] = []

_ALL: tuple[type[Game], ...] = (Lcr, Poker, Liar)
GAMES: Mapping[str, type[Game]] = {game.about.name: game for game in _ALL}


def game_named(text: str) -> type[Game]:
    """The game with this name, title or alias, whatever the case and punctuation."""
    for game in GAMES.values():
        about = game.about
        if letters(text) in map(
            letters, (about.name, about.title, about.long_title, *about.aliases)
        ):
            return game
    raise BadSetupError(f"There is no game {quote(text)}; choose {listed(GAMES)}.")


def game_and_rules(text: str) -> tuple[type[Game], tuple[str, ...]]:
    """Finds a game or a preset such as "LCR Wild" by name, and gives the rules that it implies."""
    for game in GAMES.values():
        for preset in game.about.presets:
            if letters(text) == letters(preset.title):
                return game, preset.rules
    return game_named(text), ()
