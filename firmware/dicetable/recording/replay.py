"""Plays a recording through the real watcher and referee, on the recording's own clock."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
from msgspec import Struct, field

from dicetable.camera.events import CameraEvent, Preview
from dicetable.camera.playback import Playback
from dicetable.errors import DicetableError
from dicetable.games.values import Move
from dicetable.recording import records
from dicetable.recording.commands import read_command
from dicetable.recording.files import Json, Record, RecordingPart, open_recording
from dicetable.recording.outcomes import Outcome, OutcomeListener
from dicetable.referee.commands import Aim, KeepAim, PlayMove, Undo
from dicetable.referee.questions import Topic
from dicetable.referee.referee import Referee
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage.store import ScratchStore
from dicetable.structs import replace
from dicetable_vision.reading import Tray, VisionError

TICK_S = 0.5
"""How often time passes for a press that waits, when no pictures come."""


class Replayed(Struct, frozen=True):
    """One press, or one hands-free count."""

    at: float
    """Seconds since the recording's first picture or press."""
    outcome: Outcome
    live: Outcome | None
    """What the same press did at the table, if the recording says."""


class PartEnded(Struct, frozen=True):
    name: str
    at: float
    why: str | None
    """Why the part ended, or None if it was cut short."""


class _Survey(Struct):
    """What must be known of a part before it is played."""

    began: float | None = None
    ended: float = 0.0
    why: str | None = None
    live: dict[int, Outcome] = field(default_factory=dict)


def replay(path: Path) -> Iterator[Replayed | PartEnded]:
    """Plays each part in turn. A damaged recording is refused before any of it is played."""
    with open_recording(path) as parts:
        surveys = [_survey(part) for part in parts]
        if all(survey.began is None for survey in surveys):
            raise parts[0].damaged("it holds nothing to play")
        played = 0.0
        for part, survey in zip(parts, surveys, strict=True):
            began = survey.ended if survey.began is None else survey.began
            with _understanding(part):
                for outcome in _play(part, survey.live):
                    live = None if outcome.press is None else survey.live.get(outcome.press)
                    yield Replayed(played + outcome.at - began, outcome, live)
            played += survey.ended - began
            yield PartEnded(part.name, played, survey.why)


@contextmanager
def _understanding(part: RecordingPart) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, VisionError, cv2.error) as error:
        raise part.damaged(f"it holds a record that makes no sense ({error!r})") from error


def _survey(part: RecordingPart) -> _Survey:
    survey = _Survey()
    with _understanding(part):
        for place, record in enumerate(part.records()):
            if record.kind not in records.KINDS or (record.kind == records.OPENING) != (place == 0):
                raise ValueError(record.kind)
            survey.ended = max(survey.ended, record.at) if place else record.at
            if record.kind in (records.SHOT, records.PRESS) and survey.began is None:
                survey.began = record.at
            elif record.kind == records.END:
                survey.why = record.fields["why"]
            elif record.kind == records.OUTCOME and record.fields["press"] is not None:
                survey.live[record.fields["press"]] = records.read_outcome(record)
    return survey


def _play(part: RecordingPart, live: dict[int, Outcome]) -> Iterator[Outcome]:
    stream = part.records()
    if (first := next(stream, None)) is None:
        return
    with TemporaryDirectory(prefix="dicetable-replay-") as scratch:
        data = Path(scratch)
        with _PartReplay(records.read_opening(first, data), data, live) as table:
            for record in stream:
                yield from table.play(record)
            yield from table.finish()


class _PartReplay:
    """Replays one part. Where it counts otherwise than the table did, it adopts the table's game.

    So one difference is reported once, and does not give every later throw to the wrong player.
    """

    def __init__(self, opening: records.Opening, data: Path, live: dict[int, Outcome]) -> None:
        self._now, self._live = opening.at, live
        self._events: deque[CameraEvent] = deque()
        self._outcomes: list[Outcome] = []
        self._made: list[Move] = []
        self._made_live: list[Move] = []
        store = ScratchStore(data, opening.state)
        self._keeper = Scorekeeper(data, clock=lambda: self._now, store=store)
        self._camera = Playback(self._events.append, data=data)
        self._referee = Referee(self._keeper, self._camera, lambda: self._now)
        self._listener = OutcomeListener(self._referee, lambda: self._now, self._note)
        self._referee.listener = self._listener
        self._referee.send(Aim(opening.aiming))
        if opening.fault:
            self._camera.go_blind(opening.fault)
        self._catch_up()

    def __enter__(self) -> "_PartReplay":
        return self

    def __exit__(self, *_: object) -> None:
        self._camera.close()
        self._keeper.close()

    def play(self, record: Record) -> list[Outcome]:
        """Plays one record, and returns the outcomes that have become known."""
        while self._is_waiting() and self._now + TICK_S < record.at:
            self._now += TICK_S
            self._catch_up()
        self._now = max(self._now, record.at)
        match record.kind:
            case records.SHOT:
                self._catch_up(leaving=record.fields.get("behind", 0))
                self._camera.play(records.read_shot(record))
            case records.BLIND:
                self._camera.go_blind(record.fields["fault"])
            case records.PRESS:
                self._press(record.fields)
            case records.COMMAND:
                self._align()
                self._send(record.fields)
            case records.OUTCOME if record.fields["press"] is None:
                self._made_live += records.read_outcome(record).moves
        self._catch_up()
        if any(outcome.press is not None for outcome in self._outcomes):
            self._align()
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    def finish(self) -> list[Outcome]:
        self._listener.stop_waiting()
        return self._outcomes

    def _is_waiting(self) -> bool:
        question = self._referee.view.question
        return question is not None and question.topic is Topic.WAITING

    def _press(self, stored: Json) -> None:
        self._listener.stop_waiting()
        self._align()
        with self._listener.during_press(stored["number"], stored["button"]):
            for command in stored["commands"]:
                self._send(command)

    def _send(self, stored: Json) -> None:
        command = read_command(stored, self._referee.view)
        if isinstance(command, KeepAim):
            # The aim is taken as it was kept: a JPEG's loss must not move the tray's edge.
            area = stored["area"]
            tray = Tray(tuple(area), stored["die_size"]) if area else None
            self._referee.hear(Preview(b"", None, tray, None))
        if command is not None:
            with suppress(DicetableError):
                self._referee.send(command)

    def _catch_up(self, leaving: int | None = None) -> None:
        """Lets the camera take up its requests, and the referee hear what it says."""
        while self._events or self._camera.take_request(leaving=leaving):
            if self._events:
                with suppress(DicetableError):
                    self._referee.hear(self._events.popleft())
        with suppress(DicetableError):
            self._referee.tick()

    def _note(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        self._made += outcome.moves
        if outcome.press is not None:
            self._made_live += self._live.get(outcome.press, outcome).moves

    def _align(self) -> None:
        made, wanted = self._made, self._made_live
        self._made, self._made_live = [], []
        while made and wanted and _in_any_order(made[0]) == _in_any_order(wanted[0]):
            made, wanted = made[1:], wanted[1:]
        for command in (*[Undo()] * len(made), *map(PlayMove, wanted)):
            with suppress(DicetableError):
                self._referee.send(command)


def _in_any_order(move: Move) -> Move:
    """Returns the move without what depends on the order of its dice, or on how it was typed."""
    return replace(move, faces=tuple(sorted(move.faces)), by_meaning=False, name="")
