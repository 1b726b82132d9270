"""Legal moves for any game, found only through what the game says it offers."""

from contextlib import suppress

from dicetable.games.errors import IllegalMoveError
from dicetable.games.values import THROW, Move

SIDE_MOVE = 0.2
"""How often an offer is taken in place of the move awaited."""
STAND = 0.4


def random_move(game, rng):
    """A legal move in a game that is not over. Never a join, leave, fix or time-up."""
    waiting = game.waiting
    if game.offers and rng.random() < SIDE_MOVE:
        move = _answered(game, rng.choice(game.offers), rng)
        # Answers are offered one question at a time, so together they may be too low a bid.
        with suppress(IllegalMoveError):
            game.play(move)
            return move
    if waiting.stand and rng.random() < STAND:
        return waiting.stand
    if waiting.offer and (not waiting.dice or rng.random() < SIDE_MOVE):
        return _answered(game, waiting.offer, rng)
    return Move(THROW, tuple(rng.choices(game.faces, k=waiting.dice)))


def _answered(game, offer, rng):
    answers = []
    while question := offer.next_question(answers):
        answers.append(rng.choice(question.answers))
    move = offer.move(answers)
    assert move == game.parse(" ".join([offer.verb, *(answer.words for answer in answers)]))
    return move
