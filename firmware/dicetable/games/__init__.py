"""The rules. Pure: a position and a move give the next position, with no I/O, clock or chance."""

from collections.abc import Mapping

from dicetable.games.errors import BadSetupError
from dicetable.games.game import Game
from dicetable.games.lcr.game import Lcr
from dicetable.games.liar.game import Liar
from dicetable.games.poker.game import Poker
from dicetable.games.words import fold, listed, quote

__all__: list[str] = []

_ALL: tuple[type[Game], ...] = (Lcr, Poker, Liar)
GAMES: Mapping[str, type[Game]] = {game.about.name: game for game in _ALL}


def game_named(text: str) -> type[Game]:
    """The game with this name or title, in any case."""
    for game in GAMES.values():
        if fold(text) in (game.about.name, fold(game.about.title)):
            return game
    raise BadSetupError(f"There is no game {quote(text)}; choose {listed(GAMES)}.")
