"""The highlights of a night: how the results ran, and its best pot, comeback and hand."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct

from dicetable.games.values import CHIPS, WINNER
from dicetable.games.words import counted, listed
from dicetable.model.events import GameRecord, Night
from dicetable.model.ledger import Ledger
from dicetable.model.money import format_amount, format_result
from dicetable.model.people import People
from dicetable.structs import to_json

LEAST_COMEBACK = 2
"""How far behind the winner must have been. Everybody is one behind at some point."""


class Series(Struct, frozen=True):
    name: str
    colour: int
    """The order of joining the night, so that a player looks the same in every chart."""
    values: tuple[int, ...]
    joined: int = 0
    """How many of the values come before a latecomer sat down. They are 0."""


class GameProgress(Struct, frozen=True):
    number: int
    title: str
    unit: str
    """What the series count: "chips", "rounds", "dice"."""
    series: tuple[Series, ...]
    """Each player's standing at the start and after each move."""
    winners: tuple[str, ...]
    over: bool

    @property
    def outcome(self) -> str:
        if not self.over:
            return "still being played"
        return f"{listed(self.winners, 'and')} won" if self.winners else "nobody won"


class Highlight(Struct, frozen=True):
    title: str
    who: str
    what: str
    game: int
    """The game's number within the night."""

    @property
    def text(self) -> str:
        return f"{self.who}, {self.what} (game {self.game})"


class Highlights(Struct, frozen=True):
    currency: str
    night: int | None = None
    staked: bool = False
    running: tuple[Series, ...] = ()
    """Each result at the start and after each game: minor units if `staked`, otherwise chips."""
    games: tuple[GameProgress, ...] = ()
    biggest_pot: Highlight | None = None
    best_comeback: Highlight | None = None
    best_hand: Highlight | None = None

    @property
    def best(self) -> tuple[Highlight, ...]:
        return tuple(one for one in (self.biggest_pot, self.best_comeback, self.best_hand) if one)

    def figure(self, result: int) -> str:
        """A running result as people read it."""
        return format_result(result, self.currency, staked=self.staked)

    def as_json(self) -> dict[str, object]:
        return to_json(self)


_Ranked = tuple[tuple[float, ...], Highlight]


def highlights_of(night: Night, people: People) -> Highlights:
    ledger = Ledger(night, people.merged)
    players = [person for person, account in ledger.accounts.items() if account.took_part]
    colours = {person: colour for colour, person in enumerate(players)}
    records = [record for record in night.records if record.result or record is night.in_play]
    games = [_game(n, record, people, colours) for n, record in enumerate(records, 1)]
    pairs = list(zip(records, games, strict=True))
    staked = any(record.start.stake for record in records if record.result)
    which = 0 if staked else 1
    running = [
        Series(
            people[person].name,
            colour,
            (0, *(nets.get(person, (0, 0))[which] for nets in ledger.running)),
        )
        for person, colour in colours.items()
    ]
    return Highlights(
        currency=night.currency,
        night=night.id or None,
        staked=staked,
        running=tuple(running),
        games=tuple(games),
        biggest_pot=_best([one for pair in pairs for one in _pot(*pair, night.currency)]),
        best_comeback=_best([one for game in games for one in _comebacks(game)]),
        best_hand=_best([one for pair in pairs for one in _hands(*pair)]),
    )


def _best(candidates: list[_Ranked]) -> Highlight | None:
    return max(candidates, key=lambda ranked: ranked[0])[1] if candidates else None


def _game(number: int, record: GameRecord, people: People, colours: dict[int, int]) -> GameProgress:
    start, result = record.start, record.result
    standings = [start.standings]
    for played in record.moves:
        if played.move.verb == WINNER:
            standings.pop()  # The table never stood as the wrong winner left it.
        standings.append(played.standings)
    by_seat = zip(record.people, zip_longest(*standings, fillvalue=0), strict=True)
    series = tuple(
        Series(
            name=people[person].name,
            colour=colours[people[person].id],
            values=values,
            joined=bisect_right(standings, seat, key=len),
        )
        for seat, (person, values) in enumerate(by_seat)
    )
    winners = tuple(series[seat].name for seat in result.winners) if result else ()
    return GameProgress(number, start.title, start.unit, series, winners, result is not None)


def _pot(record: GameRecord, game: GameProgress, currency: str) -> Iterator[_Ranked]:
    chips, stake = record.result.pot if record.result else 0, record.start.stake
    # Antes with no stake are only book-keeping: nobody saw a pot.
    if chips and game.winners and (stake or game.unit == CHIPS):
        size = format_amount(chips * stake, currency) if stake else counted(chips, "chip")
        who = listed(game.winners, "and")
        yield (chips * stake, chips), Highlight("Biggest pot", who, size, game.number)


def _comebacks(game: GameProgress) -> Iterator[_Ranked]:
    """Finds comebacks, ranked by the gap as a share of the game's highest standing."""
    leaders = [
        max(column) for column in zip(*(one.values[:-1] for one in game.series), strict=True)
    ]
    for winner in game.series:
        if winner.name in game.winners and leaders:
            gaps = [top - own for top, own in zip(leaders, winner.values, strict=False)]
            gap = max(gaps[winner.joined :], default=0)
            if gap >= LEAST_COMEBACK:
                what = f"won from {gap} {game.unit} behind"
                highlight = Highlight("Best comeback", winner.name, what, game.number)
                yield (gap / max(leaders), gap), highlight


def _hands(record: GameRecord, game: GameProgress) -> Iterator[_Ranked]:
    for played in record.moves:
        if played.effect.hand and played.effect.seat is not None:
            strength, name = played.effect.hand
            who = game.series[played.effect.seat].name
            yield (strength,), Highlight("Best poker hand", who, name, game.number)
