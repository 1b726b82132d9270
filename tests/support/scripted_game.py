"""Plays typed moves straight through a game's rules, with no night or journal round them."""

import pytest

from dicetable.games import GAMES
from dicetable.games.errors import GameError
from dicetable.games.values import BANK, POT, Setup

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", *(f"Guest {n}" for n in range(7, 100)))


class ScriptedGame:
    def __init__(self, game, *rules, players=3, dice=None, first=0, carry=0):
        kind = GAMES[game]
        names = NAMES[:players] if isinstance(players, int) else tuple(players)
        self.game = kind.start(Setup(names, dice or kind.about.dice[0], rules, first, carry))
        self.effect = None

    def play(self, *moves):
        for move in moves:
            self.game, self.effect = self.game.play(self._move(move))
        return self

    def refuses(self, move, because, error=GameError):
        with pytest.raises(error, match=because):
            self.game.play(self._move(move))

    def _move(self, move):
        return self.game.parse(move) if isinstance(move, str) else move

    @property
    def names(self):
        return self.game.setup.players

    @property
    def ring(self):
        """Those still playing, clockwise."""
        board = self.game.board
        return [self.names[seat] for seat in board.order if seat not in board.out]

    @property
    def turn(self):
        return self.names[self.game.waiting.seat]

    @property
    def dice(self):
        return self.game.waiting.dice

    @property
    def standings(self):
        return self.game.board.standings

    @property
    def prize(self):
        return self.game.board.prize

    @property
    def news(self):
        return self.effect.news

    @property
    def handed(self):
        names = {POT: "pot", BANK: "bank", **dict(enumerate(self.names))}
        return [(names[t.source], names[t.target], t.chips) for t in self.effect.transfers]

    @property
    def winners(self):
        """None while the game goes on."""
        result = self.game.result
        return result and [self.names[seat] for seat in result.winners]

    @property
    def choices(self):
        return [answer.label for answer in self.game.waiting.offer.questions[0].answers]

    @property
    def offers(self):
        return [offer.verb for offer in self.game.offers]
