"""Earlier nights and the all-time table, from the totals written as each night closed."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass

from dicetable.model.ledger import Ledger
from dicetable.model.money import format_amount
from dicetable.storage import journal


@dataclass(frozen=True)
class NightSummary:
    id: int
    date: str
    open: bool
    games: int
    currency: str
    players: tuple[str, ...]
    """The best result first."""

    def as_json(self) -> dict[str, object]:
        return asdict(self)


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    nights: int
    games: int
    wins: int
    net: dict[str, int]
    """By currency, which are never added together."""
    net_chips: int

    @property
    def money(self) -> str:
        return ", ".join(format_amount(net, code, signed=True) for code, net in self.net.items())


@dataclass(frozen=True)
class AllTime:
    nights: int
    games: int
    players: tuple[PlayerRecord, ...]
    """Most wins first."""

    def as_json(self) -> dict[str, object]:
        return asdict(self)


@dataclass(frozen=True)
class _Total:
    night: int
    person: int
    games: int
    wins: int
    net: int
    net_chips: int


def _totals(db: sqlite3.Connection) -> tuple[list[_Total], int]:
    """Everybody's total for every night, the open one included, and that one's games."""
    totals = [_Total(*row) for row in db.execute("SELECT * FROM totals")]
    night = journal.read_state(db).night
    if night is None:
        return totals, 0
    ledger = Ledger(night)
    for person, one in ledger.accounts.items():
        totals.append(_Total(night.id, person, one.games, one.wins, one.net, one.net_chips))
    return totals, len(ledger.running)


def nights(db: sqlite3.Connection) -> tuple[NightSummary, ...]:
    names = journal.read_people(db).names
    totals, games_tonight = _totals(db)
    players = defaultdict(list)
    for total in sorted(totals, key=lambda total: (-total.net, -total.net_chips, -total.wins)):
        players[total.night].append(names[total.person])
    found = db.execute("SELECT id, opened, games, currency FROM nights ORDER BY id DESC")
    return tuple(
        NightSummary(
            id=night,
            date=opened,
            open=games is None,
            games=games_tonight if games is None else games,
            currency=currency,
            players=tuple(players[night]),
        )
        for night, opened, games, currency in found
    )


def all_time(db: sqlite3.Connection) -> AllTime:
    names = journal.read_people(db).names
    currencies = dict(db.execute("SELECT id, currency FROM nights"))
    totals, games_tonight = _totals(db)
    by_person = defaultdict(list)
    for total in totals:
        if total.games:
            by_person[total.person].append(total)
    players = [_record(names[person], own, currencies) for person, own in by_person.items()]
    players.sort(key=lambda player: (-player.wins, -player.net_chips, player.name))
    (games,) = db.execute("SELECT coalesce(sum(games), 0) FROM nights").fetchone()
    return AllTime(len(currencies), games + games_tonight, tuple(players))


def _record(name: str, totals: list[_Total], currencies: dict[int, str]) -> PlayerRecord:
    net: Counter[str] = Counter()
    for total in totals:
        if total.net:
            net[currencies[total.night]] += total.net
    return PlayerRecord(
        name=name,
        nights=len(totals),
        games=sum(total.games for total in totals),
        wins=sum(total.wins for total in totals),
        net=dict(net),
        net_chips=sum(total.net_chips for total in totals),
    )
