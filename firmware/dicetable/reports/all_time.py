"""Earlier nights and the all-time table, from the totals written as each night closed."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass

from dicetable.model.money import format_amount
from dicetable.storage.journal import Journal
from dicetable.storage.records import Total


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


def nights(journal: Journal) -> tuple[NightSummary, ...]:
    """Newest first."""
    names = journal.people().names
    return tuple(
        NightSummary(
            id=record.night.id,
            date=record.night.opened,
            open=not record.night.closed,
            games=record.games,
            currency=record.night.currency,
            players=tuple(names[total.person] for total in sorted(record.totals, key=_rank)),
        )
        for record in reversed(journal.nights())
    )


def all_time(journal: Journal) -> AllTime:
    names, records = journal.people().names, journal.nights()
    by_person = defaultdict(list)
    for record in records:
        for total in record.totals:
            if total.games:
                by_person[total.person].append((record.night.currency, total))
    players = [_record(names[person], own) for person, own in by_person.items()]
    players.sort(key=lambda player: (-player.wins, -player.net_chips, player.name))
    return AllTime(len(records), sum(record.games for record in records), tuple(players))


def _rank(total: Total) -> tuple[int, ...]:
    return -total.net, -total.net_chips, -total.wins, total.person


def _record(name: str, nights: list[tuple[str, Total]]) -> PlayerRecord:
    """`nights` holds a currency and a total for each night that they played."""
    net: Counter[str] = Counter()
    for currency, total in nights:
        if total.net:
            net[currency] += total.net
    return PlayerRecord(
        name=name,
        nights=len(nights),
        games=sum(total.games for _, total in nights),
        wins=sum(total.wins for _, total in nights),
        net=dict(net),
        net_chips=sum(total.net_chips for _, total in nights),
    )
