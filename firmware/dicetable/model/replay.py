"""Replays a game's record through its rules, under today's names."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from dicetable.games import GAMES
from dicetable.games.errors import GameError
from dicetable.games.game import Game
from dicetable.games.values import (
    FIX,
    JOIN,
    SEATS,
    THROW,
    TIME_UP,
    WINNER,
    WON,
    Effect,
    Move,
    Setup,
    Transfer,
)
from dicetable.model.errors import RefusedError
from dicetable.model.events import GameRecord, Played, Started
from dicetable.model.people import People
from dicetable.model.view import Entry
from dicetable.structs import replace


@contextmanager
def refusing() -> Iterator[None]:
    """Turns a game's refusal into the scorekeeper's."""
    try:
        yield
    except GameError as error:
        raise RefusedError(str(error)) from error


class Position(Struct, frozen=True):
    """A game and how it got there. It keeps every earlier position, so going back is quick."""

    start: Started
    people: People
    games: tuple[Game, ...]
    """The game at the start, and after each move."""
    moves: tuple[Played, ...] = ()
    history: tuple[Entry, ...] = ()
    """An entry for each move."""
    pictures: frozenset[int] = frozenset()
    """The ids of the entries that have a picture."""

    @classmethod
    def opening(cls, start: Started, people: People) -> "Position":
        names = tuple(people[person].name for person in start.people)
        setup = Setup(names, start.kind, start.rules, start.first, start.carry, start.version)
        return cls(start, people, (GAMES[start.game].start(setup),))

    @property
    def game(self) -> Game:
        return self.games[-1]

    def index_of(self, entry_id: int) -> int | None:
        """Returns the place of a move in `moves` and `history`."""
        index = bisect_left(self.moves, entry_id, key=lambda played: played.id)
        return index if index < len(self.moves) and self.moves[index].id == entry_id else None

    def after_first(self, count: int) -> "Position":
        """Returns the position after only that many of the moves."""
        if count == len(self.moves):
            return self
        games, moves, history = self.games[: count + 1], self.moves[:count], self.history[:count]
        return replace(self, games=games, moves=moves, history=history)

    def following(self, moves: Sequence[Played]) -> "Position":
        """Returns the position after more moves."""
        if not moves:
            return self
        game, games, entries = self.game, [], []
        for played in moves:
            move = named(played, self.people)
            game, effect = game.play(move)
            if effect.thrown != played.effect.thrown:
                effect = replace(effect, thrown=played.effect.thrown)
            games.append(game)
            entries.append(self._entry(played, move, effect, game))
        return replace(
            self,
            games=self.games + tuple(games),
            moves=self.moves + tuple(moves),
            history=self.history + tuple(entries),
        )

    def playing(
        self,
        entry_id: int,
        move: Move,
        seconds: float,
        *,
        person: int | None = None,
        thrown: tuple[str, ...] | None = None,
    ) -> "Position":
        """Plays a new move. `person` is a latecomer, and `thrown` is what the camera saw thrown."""
        game, effect = self.game.play(move)
        # Dice that were only shown, such as those under one cup, are not a throw.
        if thrown is not None and (effect.thrown or self.game.waiting.kept):
            effect = replace(effect, thrown=thrown)
        played = _as_stored(entry_id, move, effect, game, seconds, person)
        return replace(
            self,
            games=(*self.games, game),
            moves=(*self.moves, played),
            history=(*self.history, self._entry(played, move, effect, game)),
        )

    def _entry(self, played: Played, move: Move, effect: Effect, game: Game) -> Entry:
        right = replace(move, faces=played.right) if played.right else move
        faces = shown = right.faces if move.verb == THROW else ()
        if faces and game.meanings and not played.effect.thrown:
            shown = tuple(game.meanings[face] for face in faces)
            right = replace(right, faces=shown)
        text = "Misread made good" if played.amends else describe(right, effect, game)
        return Entry(played.id, move, effect, text, faces, played.id in self.pictures, shown)

    def with_pictures(self, kept: Iterable[int]) -> "Position":
        pictures, history = frozenset(kept), self.history
        if pictures == self.pictures:
            return self
        for entry_id in pictures ^ self.pictures:
            if (index := self.index_of(entry_id)) is not None:
                entry = replace(history[index], picture=entry_id in pictures)
                history = (*history[:index], entry, *history[index + 1 :])
        return replace(self, history=history, pictures=pictures)

    def moves_shared_with(self, moves: Sequence[Played]) -> int:
        """Counts the moves from the start that are the same in both."""

        def differ(count: int) -> bool:
            return self.moves[:count] != moves[:count]

        # Nearly always they part near the end, so look there first.
        most, back = min(len(self.moves), len(moves)), 0
        while differ(max(0, most - back)):
            back = 2 * back + 1
        return bisect_left(range(most + 1), True, max(0, most - back) + 1, key=differ) - 1


def make_move(game: Game, entry_id: int, move: Move, seconds: float) -> tuple[Game, Played]:
    """Plays a move, and returns the game after it and the move as the journal keeps it."""
    game, effect = game.play(move)
    return game, _as_stored(entry_id, move, effect, game, seconds)


def _as_stored(
    entry_id: int, move: Move, effect: Effect, game: Game, seconds: float, person: int | None = None
) -> Played:
    """Drops what the journal leaves out of a move, so that a restart changes nothing."""
    move, effect = replace(move, by_meaning=False, name=""), replace(effect, news=())
    standings = game.board.standings
    return Played(entry_id, move, effect, round(seconds, 1), standings, game.result, person=person)


def named(played: Played, people: People) -> Move:
    """Returns a stored move as the rules take it. A latecomer's move has their name of today."""
    if played.person is None:
        return played.move
    return replace(played.move, name=people[played.person].name)


def replay(
    record: GameRecord | None, people: People, known: Iterable[Position | None] = ()
) -> Position | None:
    """Returns the position that a record leads to, reusing what it can of a `known` one.

    It is None for a game begun under rules that this release lacks, which cannot go on.
    """
    rules = GAMES.get(record.start.game) if record else None
    if record is None or rules is None or not rules.about.plays(record.start.version):
        return None
    try:
        base = next((one for one in known if one and _is_of(one, record, people)), None)
        base = base or Position.opening(record.start, people)
        if base.people is not people:
            base = replace(base, people=people)
        shared = base.moves_shared_with(record.moves)
        return base.after_first(shared).following(record.moves[shared:])
    except GameError:
        return None


def _is_of(position: Position, record: GameRecord, people: People) -> bool:
    """Whether a position is of this game, with nobody in it renamed since."""
    names = zip(position.game.setup.players, record.people, strict=False)
    return position.start is record.start and all(name == people[who].name for name, who in names)


def seating(record: GameRecord, position: Position | None) -> tuple[int, ...]:
    """Returns the people of a game clockwise, with each latecomer where they sat down."""
    people = record.people
    return tuple(people[seat] for seat in position.game.board.order) if position else people


def describe(move: Move, effect: Effect, game: Game) -> str:
    """Writes a line of the history, such as "Ann: L R dot", "Bob: steal Cy" or "Di joins"."""
    if line := {FIX: "Table fixed", TIME_UP: "Time is up", SEATS: "Seats changed"}.get(move.verb):
        return line
    if move.verb == JOIN:
        return f"{move.name} joins"
    names = game.setup.players
    if move.verb in (WON, WINNER):
        how = "Caught up" if move.verb == WON else "Put right"
        return f"{how}: {names[move.seat or 0]} {'lost' if game.has_one_loser else 'won'}"
    words = [] if move.verb == THROW else [move.verb]
    words += [*map(str, move.numbers), *move.faces]
    if own := game.describe(move):
        words = [own]
    if move.seat is not None and move.seat != effect.seat:
        words.append(names[move.seat])
    line = " ".join(words)
    return line[:1].upper() + line[1:] if effect.seat is None else f"{names[effect.seat]}: {line}"


def gains(effects: Iterable[Effect]) -> Counter[int]:
    """Adds up the chips that each seat, the pot and the bank have gained."""
    gained: Counter[int] = Counter()
    for effect in effects:
        for transfer in effect.transfers:
            gained[transfer.source] -= transfer.chips
            gained[transfer.target] += transfer.chips
    return gained


def transfers_for(gained: Counter[int]) -> tuple[Transfer, ...]:
    """Finds a few hand-overs that bring about those gains and losses, which sum to zero."""
    due, transfers = gained.copy(), []
    while any(due.values()):
        source, target = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        chips = min(-due[source], due[target])
        transfers.append(Transfer(source, target, chips))
        due[source] += chips
        due[target] -= chips
    return tuple(transfers)
