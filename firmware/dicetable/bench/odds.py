"""How long hints and odds take, and the memory that they add."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

from dicetable.bench.figure import Figure, milliseconds
from dicetable.games import GAMES
from dicetable.games.game import Game
from dicetable.games.values import THROW, Move, Setup

HINT_MS = 20
LCR_MS = 200
MEMORY_MB = 30
STATUS = Path("/proc/self/status")

CASES: tuple[tuple[str, str, int, tuple[str, ...], int], ...] = (
    ("Poker Dice hint", "poker", 4, ("wild=9", "opener-sets-throws"), HINT_MS),
    ("LCR, 5 players, exact", "lcr", 5, (), LCR_MS),
    ("LCR, 6 players, simulated", "lcr", 6, (), LCR_MS),
    ("LCR, 16 players, simulated", "lcr", 16, (), LCR_MS),
    ("LCR, 16 players, jackpot, dot to win", "lcr", 16, ("wild=jackpot", "dot-to-win"), LCR_MS),
    ("LCR, 40 players, simulated", "lcr", 40, (), LCR_MS),
    ("LCR, 40 players, wild, reverse", "lcr", 40, ("wild", "reverse"), LCR_MS),
    ("LCR, 40 players, jackpot, dot to win", "lcr", 40, ("wild=jackpot", "dot-to-win"), LCR_MS),
)
"""Each case has a name, the game, its players and rules, and the target once warm."""


def measure(quick: bool) -> Iterator[Figure]:
    # A fresh process, so that "first" and the memory include loading numpy.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield from pool.submit(_figures, 1 if quick else 20).result()


def _figures(samples: int) -> list[Figure]:
    before = _peak_megabytes()
    figures = []
    for name, game, players, rules, limit in CASES:
        kind = GAMES[game]
        setup = Setup(tuple(map(str, range(players))), kind.about.dice[0], rules, first=0)
        first, *warm = (milliseconds(at.odds) for at in _opening(kind.start(setup), samples))
        figures.append(Figure(f"{name}: first", first, "ms"))
        figures.append(Figure(f"{name}: slowest after", max(warm), "ms", limit))
    after = _peak_megabytes()
    if before is not None and after is not None:
        figures.append(Figure("Memory added, numpy included", after - before, "MB", MEMORY_MB))
    return figures


def _opening(game: Game, moves: int) -> Iterator[Game]:
    """A game's first positions, which have most left to work out."""
    rng = Random(1)
    yield game
    for _ in range(moves):
        waiting = game.waiting
        move = Move(THROW, tuple(rng.choices(game.faces, k=waiting.dice)))
        if waiting.offer:
            move = waiting.offer.move([question.answers[0] for question in waiting.offer.questions])
        game, _ = game.play(move)
        if game.result:
            return
        yield game


def _peak_megabytes() -> float | None:
    """Gives this process's peak memory, or None off Linux.

    `getrusage` would report the parent's peak.
    """
    found = STATUS.exists() and re.search(r"VmHWM:\s*(\d+) kB", STATUS.read_text())
    return int(found[1]) / 1024 if found else None
