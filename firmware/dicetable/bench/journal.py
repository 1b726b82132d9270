"""A box with 1,000 nights stored, against an empty one."""

import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from dicetable.bench.figure import Figure, milliseconds
from dicetable.games.values import THROW, Move
from dicetable.model.settlement import settle
from dicetable.model.view import Plan
from dicetable.reports.archive import Archive
from dicetable.scoring.moves import play_move
from dicetable.scoring.new_game import start_game
from dicetable.scoring.night import end_night
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo
from dicetable.storage import journal, layout

NIGHTS = 1000
THROWS_A_NIGHT = 500
LONG_GAME = 5000
"""The number of moves in the game that undo is timed in."""
PLAN = Plan("lcr", ("Ann", "Bob", "Cy", "Di", "Ed", "Flo"), stake=25)
MOST_TIMES_SLOWER = 1.5
TABLE, CROWD = 16, 40
"""The number of players at a usual table, and at the largest."""
SETTLING_MS = 200
MOST_TIMES_A_THROW = 3

_OPEN = """
import pathlib, sys
from dicetable.scoring.scorekeeper import Scorekeeper
Scorekeeper(pathlib.Path(sys.argv[1])).close()
"""


def measure(quick: bool) -> Iterator[Figure]:
    nights, throws, samples = (20, 60, 3) if quick else (NIGHTS, THROWS_A_NIGHT, 40)
    with tempfile.TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        stored = fill(full, nights, throws)
        yield Figure(
            f"journal of {nights:,} nights, {stored:,} moves",
            (full / layout.JOURNAL).stat().st_size / 1e6,
            "MB",
        )
        _play(full, throws, end=False)
        yield from _compare("start-up", _start_up, (empty, full), samples // 2)
        # A tally needs a night to add up, so from here on both boxes hold the same open one.
        _play(empty, throws, end=False)
        tally = "tonight's tally"
        yield from _compare(
            tally, lambda data: milliseconds(Archive(data).tally), (empty, full), samples
        )
        yield from _throws(empty, full, 10 * samples)
        all_time = [milliseconds(Archive(full).all_time) for _ in range(3)]
        yield Figure("all-time table, full box", statistics.median(all_time), "ms", 1000)
        yield from _late_in_a_game(Path(folder, "long"), throws if quick else LONG_GAME, samples)
    yield from _settling(samples)


def fill(data: Path, nights: int, throws: int) -> int:
    """Stores `nights` closed nights, backed up as a box's would be. Returns the moves stored."""
    _play(data, throws, end=True)
    stored = journal.repeat_first_night(data, nights)
    Scorekeeper(data).close()
    return stored


def _late_in_a_game(data: Path, moves: int, samples: int) -> Iterator[Figure]:
    blank = Move(THROW, ("dot",) * 3)
    with Scorekeeper(data) as keeper:
        start_game(keeper, PLAN)
        for _ in range(moves):
            play_move(keeper, blank)
        verbs = (partial(play_move, keeper, blank), partial(undo, keeper))
        times = [[milliseconds(verb) for verb in verbs] for _ in range(samples)]
    throw, back = (statistics.median(column) for column in zip(*times, strict=True))
    yield Figure(f"a throw, {moves:,} moves into a game", throw, "ms")
    yield Figure("undo there, over a throw", back / throw, "times", MOST_TIMES_A_THROW)


def _next_throw(keeper: Scorekeeper, chance: random.Random) -> Move:
    if keeper.view.game is None or keeper.view.game.result is not None:
        start_game(keeper, PLAN)
    assert keeper.view.game is not None
    return Move(
        THROW,
        tuple(
            chance.choices(("L", "C", "R", "dot"), (1, 1, 1, 3), k=keeper.view.game.waiting.dice)
        ),
    )


def _play(data: Path, throws: int, *, end: bool) -> None:
    chance = random.Random(1)
    with Scorekeeper(data, chance=chance) as keeper:
        for _ in range(throws):
            play_move(keeper, _next_throw(keeper, chance))
        if end:
            end_night(keeper)


def _start_up(data: Path) -> float:
    """Starts a new process, and runs it up to the point where it can show the table."""
    return milliseconds(lambda: subprocess.run([sys.executable, "-c", _OPEN, data], check=True))


def _throws(empty: Path, full: Path, samples: int) -> Iterator[Figure]:
    with (
        Scorekeeper(empty, chance=random.Random(2)) as one,
        Scorekeeper(full, chance=random.Random(2)) as other,
    ):
        keepers = {empty: (one, random.Random(3)), full: (other, random.Random(3))}
        commits = []

        def throw(data: Path) -> float:
            keeper, chance = keepers[data]
            move = _next_throw(keeper, chance)
            took = milliseconds(lambda: play_move(keeper, move))
            commits.append(keeper.store.last_commit_ms)
            return took

        yield from _compare("a throw", throw, (empty, full), samples)
        yield Figure("of a throw, the commit and its fsync", statistics.median(commits), "ms")


def _compare(
    what: str, timed: Callable[[Path], float], boxes: tuple[Path, Path], samples: int
) -> Iterator[Figure]:
    """Gives both boxes' median times. They take turns, so a busy machine slows both alike."""
    times = [[timed(data) for data in boxes] for _ in range(samples)]
    empty, full = (statistics.median(column) for column in zip(*times, strict=True))
    yield Figure(f"{what}, empty box", empty, "ms")
    yield Figure(f"{what}, full box", full, "ms")
    yield Figure(f"{what}, full over empty", full / empty, "times", MOST_TIMES_SLOWER)


def _settling(samples: int) -> Iterator[Figure]:
    chance = random.Random(4)
    # Debts and credits of different sizes, so that no pair cancels before the search.
    table = [
        [chance.choice((-1, -3, -5, 2, 4, 6)) for _ in range(TABLE - 1)] for _ in range(samples)
    ]
    # Small balances repeat, and so are searched in full; large ones are fitted to each other.
    crowd = [
        [chance.randint(-spread, spread) for _ in range(CROWD - 1)]
        for spread in (8, 30, 5000, 100_000) * samples
    ]
    for players, nights in ((TABLE, table), (CROWD, crowd)):
        balances = (dict(enumerate([*amounts, -sum(amounts)])) for amounts in nights)
        slowest = max(milliseconds(partial(settle, each)) for each in balances)
        yield Figure(f"settling up {players} players, slowest", slowest, "ms", SETTLING_MS)
