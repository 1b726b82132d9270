"""Moves as people type them."""

from dicetable.games.words import alone, split_move
from dicetable.model.replay import refusing
from dicetable.model.view import Change, Entry
from dicetable.scoring.moves import play_move
from dicetable.scoring.new_game import abandon, play_again
from dicetable.scoring.night import end_night
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo


def type_move(keeper: Scorekeeper, text: str) -> Entry | Change | None:
    actions = {"undo": undo, "again": play_again, "abandon": abandon, "end": end_night}
    with refusing():
        verb, rest = split_move(text)
        if verb not in actions:
            return play_move(keeper, keeper.current_game()[1].game.parse(text))
        alone(verb, rest)
    return actions[verb](keeper)
