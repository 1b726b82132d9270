"""Whole evenings played by fair dice, in memory, as the journal would hold them."""

import random

from dicetable.games import GAMES
from dicetable.games.dice import sides_of
from dicetable.games.values import THROW, Move, Setup
from dicetable.model.events import GameRecord, Night, Started
from dicetable.model.people import People
from dicetable.model.replay import make_move
from dicetable.reports.all_time import AllTime
from dicetable.reports.archive import NightReport
from support.moves import random_move

PARTY = (
    *("Grandma Jo", "Ann", "Christopher Anderson", "Bob", "Zoë", "Christina Anderson", "Dev"),
    *("Uncle Ned", "Priya", "Christian Andersen", "Mo", "Maximiliana Smythe-Oakes", "Kit", "Lou"),
    *("Hal", "Ivy", "Omar", "Flo", "Sven", "Tess", "Raj", "Bea", "Wolfgang", "Noor", "Eli"),
    *("Great-Aunt Wilhelmina", "Gus", "Pia", "Sam", "Yuki", "Ola", "Rex", "Una", "Vic", "Xan"),
    *("Jade", "Cy", "Di", "Quentin", "Fern"),
)


def fair_move(game, rng):
    """A move in which the dice fall as real ones do."""
    move = random_move(game, rng)
    if move.verb != THROW:
        return move
    return Move(THROW, tuple(rng.choices(sides_of(game.faces), k=len(move.faces))))


def evening(seed, players, games, stake=25):
    """A closed night and its people. `games` holds each game's name and then its rules."""
    rng, records, entry = random.Random(seed), [], 0
    names = PARTY[:players]
    for name, *rules in games:
        about = GAMES[name].about
        seats = sorted(rng.sample(range(players), min(players, about.players[-1])))
        first = rng.randrange(len(seats))
        setup = Setup(tuple(names[seat] for seat in seats), about.dice[0], tuple(rules), first)
        game = GAMES[name].start(setup)
        start = Started(
            game=name,
            title=about.title,
            version=about.version,
            people=tuple(seat + 1 for seat in seats),
            dice=setup.dice,
            kind=setup.dice,
            faces=game.faces,
            rules=game.setup.rules,
            first=first,
            carry=0,
            stake=stake,
            coins=False,
            unit=game.board.unit,
            standings=game.board.standings,
        )
        moves = []
        while game.result is None:
            game, played = make_move(game, entry := entry + 1, fair_move(game, rng), 0)
            moves.append(played)
        records.append(GameRecord(start).after_moves(tuple(moves)))
    people = People(dict(enumerate(names, 1)))
    return Night("USD", "2026-12-31", closed=True, id=1, records=tuple(records)), people


def report_of(night, people):
    return NightReport.of(night, people, AllTime(1, len(night.records), ()))
