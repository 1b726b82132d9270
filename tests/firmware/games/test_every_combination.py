"""Seeded games under every allowed combination of options, with every kind of interruption."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from dicetable.games import GAMES
from dicetable.games.errors import BadSetupError, IllegalMoveError
from dicetable.games.values import (
    BANK,
    FIX,
    JOIN,
    LEAVE,
    POT,
    SEATS,
    THROW,
    TIME_UP,
    WINNER,
    Move,
    Setup,
)
from support.moves import random_move
from support.scripted_game import NAMES

MOST_MOVES = 3000
MOST_SEATS = 8
"""Latecomers stop here, or they would keep a hand going for ever."""
LONGEST_LINE = 26
"""Characters, with names of three letters."""
VERBS = [
    THROW,
    JOIN,
    LEAVE,
    FIX,
    TIME_UP,
    SEATS,
    WINNER,
    "steal",
    "rebuy",
    "stand",
    "skip",
    "bid",
    "call",
    "count",
    "exact",
    "spot-on",
    "?",
]


def kinds_of_setting(option, rng):
    """Off, and each setting; where they differ only in a number or a face, one at random."""
    return [
        None,
        *(option.settings if len(option.settings) <= 2 else [rng.choice(option.settings)]),
    ]


def openings(kind, dice, rng):
    options = kind.options(dice)
    for picks in product(*(range(len(kinds_of_setting(option, rng))) for option in options)):
        chosen = (kinds_of_setting(o, rng)[pick] for o, pick in zip(options, picks, strict=True))
        rules = tuple(filter(None, chosen))
        players = rng.randint(4 if "consolation" in rules else kind.about.players[0], 6)
        first = None if kind.about.rolls_off and rng.random() < 0.5 else rng.randrange(players)
        carry = rng.randrange(6) if kind.about.name == "lcr" else 0
        try:
            yield kind.start(Setup(NAMES[:players], dice, rules, first, carry))
        except BadSetupError:
            continue


def any_move(game, rng):
    """Mostly a legal move; now and then an interruption or nonsense, which may be refused."""
    seats, chance = len(game.setup.players), rng.random()
    if chance < 0.01:
        return Move(LEAVE, seat=rng.randrange(seats))
    if chance < 0.03 and game.about.fixable:
        numbers = [*game.board.standings, game.board.prize]
        rng.shuffle(numbers)
        return Move(FIX, seat=rng.randrange(seats), numbers=tuple(numbers))
    if chance < 0.05 and game.join_seats and seats < MOST_SEATS:
        name = NAMES[rng.choice([seats, *sorted(game.board.out)])]
        return game.joining(name, rng.choice(game.join_seats.answers).seat)
    if chance < 0.055:
        offer = game.who_won
        return offer.move([rng.choice(question.answers) for question in offer.questions])
    if chance < 0.07:
        return Move(SEATS, numbers=tuple(rng.sample(range(seats), seats)))
    if chance < 0.08:
        with suppress(IllegalMoveError):
            holders = rng.sample(range(seats), rng.randint(1, min(seats, 3)))
            return game.holding([(seat, rng.randrange(5)) for seat in holders])
    if chance < 0.18:
        faces = tuple(rng.choices([*game.faces, "7"], k=rng.randrange(6)))
        numbers = tuple(rng.choices(range(-1, 9), k=rng.randrange(3)))
        return Move(rng.choice(VERBS), faces, rng.choice([None, *range(-2, 8)]), numbers)
    return None


def play_out(game, rng):
    """Each move, the position it led to, and what it did."""
    steps = []
    while game.result is None:
        assert len(steps) < MOST_MOVES, game.setup
        if move := any_move(game, rng):
            with suppress(IllegalMoveError):
                steps.append((move, *game.play(move)))
        else:
            move = random_move(game, rng)
            steps.append((move, *game.play(move)))
        game = steps[-1][1] if steps else game
    check_money(game)
    with suppress(IllegalMoveError):
        move = Move(WINNER, seat=rng.randrange(len(game.setup.players)))
        steps.append((move, *game.play(move)))
        assert (move.seat in steps[-1][1].result.winners) != game.has_one_loser
    return steps


def check_screen(game, effect):
    board, waiting = game.board, game.waiting
    assert (waiting.kind == "nothing") == (game.result is not None)
    assert game.result or (waiting.seat is not None and (waiting.dice or waiting.offer))
    assert game.result or waiting.seat not in board.out
    assert len(board.lines) <= 2
    assert min(board.standings) >= 0
    assert sorted(board.order) == list(range(len(game.setup.players)))
    for line in (*board.lines, *effect.news):
        assert line.isascii()
        assert len(line) <= 2 * LONGEST_LINE, line
        assert not line[0].islower(), "each is a whole sentence"


def check_transfers(before, after, effect):
    """Chips and dice move only as the effect says, so none is made or lost."""
    held = Counter({**dict(enumerate(before.board.standings)), POT: before.board.prize, BANK: 0})
    for transfer in effect.transfers:
        assert transfer.chips > 0
        held[transfer.source] -= transfer.chips
        held[transfer.target] += transfer.chips
    assert tuple(held[seat] for seat in range(len(held) - 2)) == after.board.standings
    assert after.board.unit != "chips" or held[POT] == after.board.prize


def check_money(game):
    result = game.result
    assert sum(result.held) + result.carry == sum(result.bought) + game.setup.carry
    assert sum(result.refund) == result.carry
    assert result.bought == tuple(map(game.paid_in, range(len(game.setup.players))))
    assert not game.board.out.intersection(result.winners)
    assert not any(result.held[seat] for seat in game.board.out)


@pytest.mark.parametrize(
    ("name", "dice", "combinations", "repeats"),
    [
        ("lcr", "lcr", 54, 2),
        ("lcr", "pips", 108, 1),
        ("poker", "poker", 192, 1),
        ("poker", "pips", 192, 1),
        ("liar", "pips", 16, 3),
        ("liar", "poker", 16, 3),
    ],
)
def test_games_end_conserve_their_chips_and_replay_exactly(name, dice, combinations, repeats):
    kind, rng = GAMES[name], Random(f"{name} {dice}")
    starts = [start for _ in range(repeats) for start in openings(kind, dice, rng)]
    assert len(starts) == combinations * repeats
    for start in starts:
        steps = play_out(start, rng)
        check_money(steps[-1][1])
        # The replay meets no refused move, and is compared with positions that have since been
        # played from: so refusals changed nothing, and undo is exact.
        replayed = kind.start(start.setup)
        assert replayed == start
        for move, position, effect in steps:
            before, (replayed, repeated) = replayed, replayed.play(move)
            assert (replayed, repeated) == (position, effect)
            check_screen(position, effect)
            if name != "poker":
                check_transfers(before, position, effect)
        assert (replayed.offers, replayed.odds(), replayed.time_cap) == ((), (), None)


@pytest.mark.parametrize("name", GAMES)
def test_odds_can_be_asked_for_at_any_moment(name):
    rng = Random(name)
    for start in rng.sample(list(openings(GAMES[name], "pips", rng)), 4):
        steps = [step for step in play_out(start, rng) if step[1].result is None]
        for _, position, _ in rng.sample(steps, min(len(steps), 4 if name == "lcr" else 40)):
            assert all(len(line) <= LONGEST_LINE for line in position.odds())
