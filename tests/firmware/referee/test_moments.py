"""A throw that can win is announced truly, and turns of fortune are told."""

import random
from itertools import product

import pytest

from dicetable.games import GAMES
from dicetable.games.dice import sides_of
from dicetable.games.values import THROW, Move, Setup
from dicetable.games.words import percent
from dicetable.referee.moments import decider, fortunes
from support.evenings import fair_move


def after(name, moves, *rules, dice=None, players=("Ann", "Bob", "Cy")):
    game = GAMES[name].start(Setup(players, dice or GAMES[name].about.dice[0], rules, 0))
    for move in filter(None, moves.split(",")):
        game, _ = game.play(game.parse(move))
    return game


@pytest.mark.parametrize(
    ("game", "needs", "chance"),
    [
        (after("lcr", "CCC", dice="lcr"), "Cy wins if Bob throws only L or C", "4%"),
        (after("lcr", "333,335,555", dice="pips"), "Cy wins if Bob throws 1 or 3", "33%"),
        (after("lcr", "CCC", "reverse", dice="lcr"), "Bob wins by throwing only L or C", "4%"),
        (after("lcr", "CCC,CCC", "dot-to-win", dice="lcr"), "Cy wins by keeping every chip", "12%"),
        (
            after("poker", "K K K 9 J,9 9 J Q A", "rounds=1", "showdown"),
            "Cy wins the game by beating Ann's Three Kings",
            "",
        ),
        (
            after("liar", "lost Bob", "lives=2", players=("Ann", "Bob")),
            "Ann wins the game if Bob loses this round",
            "",
        ),
    ],
)
def test_the_room_is_told_what_it_takes(game, needs, chance):
    assert (decider(game).needs, decider(game).chance) == (needs, chance)


def test_a_poker_round_that_gives_the_leader_a_majority_is_announced():
    rules = ("rounds=3", "showdown")
    game = after("poker", "K K K 9 J,9 9 J Q A", *rules, players=("Ann", "Bob"))
    assert decider(game) is None
    game, _ = game.play(game.parse("9 9 J Q A"))
    assert decider(game).needs == "Ann wins the game by beating Bob's Pair of 9s"


@pytest.mark.parametrize("rules", [(), ("wild",), ("reverse",), ("dot-to-win",)])
def test_every_lcr_throw_that_can_win_is_announced_with_its_true_chance(rules):
    rng = random.Random(1)
    for _ in range(2):
        game = after("lcr", "", *rules, dice="lcr")
        while game.result is None:
            throws = list(product(sides_of(game.faces), repeat=game.waiting.dice))
            if game.waiting.dice:
                ends = {one: game.play(Move(THROW, one))[0].result for one in set(throws)}
                wins = sum(bool(ends[one] and ends[one].winners) for one in throws)
                told = decider(game)
                assert (told.chance if told else "0%") == percent(wins / len(throws))
            game, _ = game.play(fair_move(game, rng))


def test_the_display_tells_of_fortunes_and_of_the_throw_that_can_win(party):
    party.start("lcr", ("Ann", "Bob", "Cy", "Di"), dice="lcr")
    party.throws("C C C")
    assert [(one.kind, one.seat) for one in fortunes(party.view)] == [("out", 0)]
    assert "Ann is out of chips" in party.text
    party.throws("R . .")
    assert "Ann is back in" in party.text
    party.throws("C C C", "C C C")
    assert "Bob can win now!" in party.text
