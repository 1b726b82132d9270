"""Scores films through the real camera pipeline and referee: `python -m films.score FILM...`.

A throw is right if one press, or hands-free play, counts it. It is asked if nothing
is counted, and wrong otherwise. After anything but right it is typed in, as a host would. All runs
on the film's own clock, so a score is the same every time, unless `--slower` brings in real times.
"""

import argparse
import json
import statistics
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2

from dicetable.camera.events import CameraEvent
from dicetable.camera.playback import Playback
from dicetable.errors import DicetableError
from dicetable.model.state import State
from dicetable.model.view import Plan
from dicetable.referee import commands
from dicetable.referee.questions import Topic
from dicetable.referee.referee import Referee
from dicetable.referee.typed_moves import TypeLine
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage.store import ScratchStore

VERDICTS = ("right", "asked", "wrong")
ZERO_2_W = 23
"""A core of a Pi Zero 2 W is estimated to be this many times slower than a server's."""
AIMING_S, PATIENCE_S = 3.0, 8.0
"""OK is pressed this long after aiming begins, and a press that waits is given this long."""

Event = dict[str, Any]


@dataclass(frozen=True)
class ScoredThrow:
    event: Event
    """The film's own account of the throw."""
    verdict: str
    counted: list[str]
    question: str | None
    lag: float | None
    """The seconds from the dice stopping to their count, if no later press held that up."""


class FilmedTable:
    """A table whose camera is a film. A frame is dropped if it passes while the last is watched."""

    def __init__(self, film: Path, keeper: Scorekeeper, slower: float) -> None:
        self.now = self.counted_at = self.spent = 0.0
        self._film, self._slower = cv2.VideoCapture(str(film)), slower
        self._fps, self._position = self._film.get(cv2.CAP_PROP_FPS), 0
        self._wanted_at = self._done_at = 0.0
        self._events: deque[CameraEvent] = deque()
        self._camera = Playback(self._events.append, data=keeper.data, recorded=True)
        self.referee = Referee(keeper, self._camera, lambda: self.now)

    @property
    def moves(self) -> list[str]:
        """Returns the game's moves as they would be typed."""
        history = self.referee.view.history
        return [" ".join(sorted(entry.faces)) or entry.move.verb for entry in history]

    @property
    def is_waiting(self) -> bool:
        question = self.referee.view.question
        return question is not None and question.topic is Topic.WAITING

    def wait(self, until: float) -> None:
        while (self._done_at if self._events else self._wanted_at) <= until:
            if self._events:
                self.now, before = max(self.now, self._done_at), len(self.moves)
                self.referee.hear(self._events.popleft())
                self.counted_at = self.now if len(self.moves) > before else self.counted_at
            else:
                self._watch_a_frame()
        self.now = max(self.now, until)

    def _watch_a_frame(self) -> None:
        """Like a camera, it waits for the next frame to be finished."""
        while self._position < self._wanted_at * self._fps - 0.01:
            self._position += 1
            self._film.grab()
        found, frame = self._film.read()
        self.now = max(self.now, self._position / self._fps)
        self._position += 1
        self.referee.tick()
        started = time.thread_time()
        while self._camera.take_request(leaving=0):
            pass
        pause = self._camera.watch(frame, self.now) if found else 1.0
        spent = time.thread_time() - started
        self.spent += spent
        self._done_at = self.now + spent * self._slower
        self._wanted_at = max(self.now + pause, self._done_at)


def score(film: Path, *, hands_free: bool = False, slower: float = 0) -> Iterator[ScoredThrow]:
    """Plays a film with the events in the JSON file beside it, and judges each throw."""
    with (
        TemporaryDirectory() as data,
        Scorekeeper(Path(data), store=ScratchStore(Path(data), State())) as keeper,
    ):
        table, known = FilmedTable(film, keeper, slower), 0
        owed: list[str] = []
        send = table.referee.send
        send(commands.SetSwitch(commands.Switch.HANDS_FREE, hands_free))
        for event in json.loads(film.with_suffix(".json").read_text()):
            is_late = table.now > event["at"] + 0.5
            table.wait(event["at"])
            if "aim" in event:
                send(commands.Aim(on=True))
                table.wait(event["at"] + AIMING_S)
                send(commands.KeepAim())
            elif setup := event.get("game"):
                rules, players = tuple(setup.get("rules", ())), tuple(setup["players"])
                plan = Plan(setup["game"], players, setup["dice"], rules, setup["first"])
                send(commands.StartGame(plan, abandon=True))
                known = 0
            else:
                if not (hands_free or is_late):
                    with suppress(DicetableError):
                        send(commands.PressOk())
                yield _judge(table, event, known, owed, timed=hands_free)
                # In hands-free play it is the next player's throw that makes a stand.
                owed = ["stand"] if event.get("stands") else []
                if owed and not hands_free:
                    send(TypeLine(owed.pop()))
                known = len(table.moves)


def _judge(
    table: FilmedTable, event: Event, known: int, owed: list[str], *, timed: bool
) -> ScoredThrow:
    """Judges the moves after the first `known`, and leaves the game as it should be."""
    table.wait(event["until"])
    while table.is_waiting and table.now < event["until"] + PATIENCE_S:
        table.wait(table.now + 0.05)
    counted, question = table.moves[known:], table.referee.view.question
    due = [*owed, " ".join(sorted(event["faces"]))]
    is_right = counted == due
    if not is_right:
        while len(table.moves) > known:
            table.referee.send(commands.Undo())
        for line in due:
            table.referee.send(TypeLine(line))
    timed = is_right and (timed or event["at"] < event["landed"])
    return ScoredThrow(
        event,
        "right" if is_right else "wrong" if counted else "asked",
        counted,
        " ".join([question.title, question.text, *question.faces]) if question else None,
        table.counted_at - event["landed"] if timed else None,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m films.score", description=__doc__)
    parser.add_argument("films", nargs="+", type=Path, help="each with its .json beside it")
    parser.add_argument("--hands-free", action="store_true")
    parser.add_argument("--slower", type=float, default=0, help=f"a Zero 2 W is {ZERO_2_W}")
    args = parser.parse_args()
    for film in args.films:
        if not (film.is_file() and film.with_suffix(".json").is_file()):
            parser.error(f"{film} is missing, or has no .json beside it.")
    cv2.setNumThreads(1)
    habits: dict[str, Counter[str]] = defaultdict(Counter)
    lags = []
    for film in args.films:
        for throw in score(film, hands_free=args.hands_free, slower=args.slower):
            event = throw.event
            habits[event["habit"]][throw.verdict] += 1
            lags += [] if throw.lag is None else [throw.lag]
            if throw.verdict != "right":
                print(
                    f"{film.name} {event['at']:.1f} s, {event['habit']}: {throw.verdict}. Threw",
                    *event["faces"],
                    f"and counted {throw.counted}. {throw.question or ''}",
                    flush=True,
                )
    print(f"{'habit':28}" + "".join(f"{verdict:>7}" for verdict in VERDICTS))
    for habit, counts in sorted(habits.items()):
        print(f"{habit:28}" + "".join(f"{counts[verdict]:7}" for verdict in VERDICTS))
    total = sum(habits.values(), Counter[str]())
    lag = {"landed_to_counted_s": round(statistics.median(lags), 2)} if lags else {}
    print(json.dumps({"throws": total.total(), **{each: total[each] for each in VERDICTS}, **lag}))


if __name__ == "__main__":
    main()
