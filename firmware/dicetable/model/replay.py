"""The game on the table: the replay of its record under today's names."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dicetable.games import GAMES
from dicetable.games.errors import GameError
from dicetable.games.game import Game
from dicetable.games.values import FIX, THROW, TIME_UP, Effect, Move, Setup, Transfer
from dicetable.model.errors import RefusedError
from dicetable.model.events import GameRecord, Played, Started
from dicetable.model.people import People
from dicetable.model.view import Entry


@contextmanager
def refusing() -> Iterator[None]:
    """Turns a game's refusal into the scorekeeper's."""
    try:
        yield
    except GameError as error:
        raise RefusedError(str(error)) from error


@dataclass(frozen=True)
class Position:
    game: Game
    history: tuple[Entry, ...] = ()

    @classmethod
    def opening(cls, start: Started, people: People) -> "Position":
        names = tuple(people.names[person] for person in start.people)
        setup = Setup(names, start.kind, start.rules, start.first, start.carry)
        return cls(GAMES[start.game].start(setup))

    def play(self, id: int, move: Move, seconds: float) -> tuple["Position", Played]:
        game, effect = self.game.play(move)
        entry = Entry(id, move, effect, describe(move, effect, game), _faces(move))
        stored = replace(effect, news=())
        played = Played(id, move, stored, round(seconds, 1), game.board.standings, game.result)
        return Position(game, (*self.history, entry)), played

    def following(self, moves: Iterable[Played]) -> "Position":
        game, history = self.game, list(self.history)
        for played in moves:
            game, effect = game.play(played.move)
            shown = replace(played.move, faces=played.right) if played.right else played.move
            text = "Misread made good" if played.amends else describe(shown, effect, game)
            history.append(Entry(played.id, played.move, effect, text, _faces(shown)))
        return Position(game, tuple(history))

    def pictured(self, kept: Container[int]) -> "Position":
        history = (
            entry
            if entry.picture == (entry.id in kept)
            else replace(entry, picture=not entry.picture)
            for entry in self.history
        )
        return Position(self.game, tuple(history))


def replay(record: GameRecord | None, people: People) -> Position | None:
    """None also for a game begun under other rules than today's, which cannot go on."""
    rules = GAMES.get(record.start.game) if record else None
    if record is None or rules is None or rules.about.version != record.start.version:
        return None
    try:
        return Position.opening(record.start, people).following(record.moves)
    except GameError:
        return None


def _faces(move: Move) -> tuple[str, ...]:
    return move.faces if move.verb == THROW else ()


def describe(move: Move, effect: Effect, game: Game) -> str:
    """A line of the history: "Ann: L R dot", "Bob: steal Cy"."""
    if move.verb in (FIX, TIME_UP):
        return "Table fixed" if move.verb == FIX else "Time is up"
    names = game.setup.players
    words = [] if move.verb == THROW else [move.verb]
    words += [*map(str, move.numbers), *move.faces]
    if move.seat is not None and move.seat != effect.seat:
        words.append(names[move.seat])
    line = " ".join(words)
    return line[:1].upper() + line[1:] if effect.seat is None else f"{names[effect.seat]}: {line}"


def gains(effects: Iterable[Effect]) -> Counter[int]:
    """The chips that each seat, the pot and the bank are up by."""
    gained: Counter[int] = Counter()
    for effect in effects:
        for transfer in effect.transfers:
            gained[transfer.source] -= transfer.chips
            gained[transfer.target] += transfer.chips
    return gained


def handovers(before: Iterable[Entry], after: Iterable[Entry]) -> tuple[Transfer, ...]:
    """What to hand over so that chips which followed one history match the other."""
    due = gains(entry.effect for entry in after)
    due.subtract(gains(entry.effect for entry in before))
    transfers = []
    while any(due.values()):
        source, target = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        chips = min(-due[source], due[target])
        transfers.append(Transfer(source, target, chips))
        due[source] += chips
        due[target] -= chips
    return tuple(transfers)
