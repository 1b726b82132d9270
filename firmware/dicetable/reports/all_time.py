"""Earlier nights and the all-time table, from the totals written as each night closed."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from dicetable.model.ledger import Ledger
from dicetable.model.money import format_amount
from dicetable.model.people import People
from dicetable.storage.journal import Journal
from dicetable.storage.records import NightRecord, Total
from dicetable.structs import to_json


class NightSummary(Struct, frozen=True):
    id: int
    date: str
    open: bool
    games: int
    currency: str
    players: tuple[str, ...]
    """The players' names, the best result first."""

    def as_json(self) -> dict[str, object]:
        return to_json(self)


class PlayerRecord(Struct, frozen=True):
    name: str
    nights: int
    games: int
    wins: int
    net: dict[str, int]
    """The result in each currency. Currencies are never added together."""
    net_chips: int
    amounts: tuple[str, ...] = ()
    """`net` as people read it, with US$ and CA$ told apart where the table has both."""

    @property
    def money(self) -> str:
        return ", ".join(self.amounts)


class AllTime(Struct, frozen=True):
    nights: int
    games: int
    players: tuple[PlayerRecord, ...]
    """The most wins come first. Numbered seats are left out, since they are nobody now."""

    def as_json(self) -> dict[str, object]:
        return to_json(self)


def nights(journal: Journal) -> tuple[NightSummary, ...]:
    """Lists the nights, newest first."""
    people = journal.people()

    def players(record: NightRecord) -> tuple[str, ...]:
        totals = sorted(_merged(record, people), key=_rank)
        played = {total.person for total in totals if total.games}
        if not record.heading.closed:
            accounts = Ledger(journal.night(record.number), people.merged).accounts
            played = {person for person, account in accounts.items() if account.took_part}
        return tuple(people[total.person].name for total in totals if total.person in played)

    return tuple(
        NightSummary(
            id=record.number,
            date=record.heading.opened,
            open=not record.heading.closed,
            games=record.games,
            currency=record.heading.currency,
            players=players(record),
        )
        for record in reversed(journal.nights())
    )


def all_time(journal: Journal) -> AllTime:
    people, records = journal.people(), journal.nights()
    by_person, currencies = defaultdict(list), set()
    for record in records:
        for total in _merged(record, people):
            if total.games and not people[total.person].numbered:
                by_person[total.person].append((record.heading.currency, total))
            if total.net:
                currencies.add(record.heading.currency)
    players = [_record(people[who].name, own, currencies) for who, own in by_person.items()]
    players.sort(key=lambda player: (-player.wins, -player.net_chips, player.name))
    return AllTime(len(records), sum(record.games for record in records), tuple(players))


def _merged(record: NightRecord, people: People) -> Iterable[Total]:
    """Joins a night's totals, which are stored by the id that played, into one for each person."""
    totals: dict[int, Total] = {}
    for total in record.totals:
        person = people.merged.get(total.person, total.person)
        if person != total.person or person in totals:
            other = totals.get(person, Total(person, 0, 0, 0, 0))
            totals[person] = Total(
                person=person,
                games=total.games + other.games,
                wins=total.wins + other.wins,
                net=total.net + other.net,
                net_chips=total.net_chips + other.net_chips,
            )
        else:
            totals[person] = total
    return totals.values()


def _rank(total: Total) -> tuple[int, ...]:
    return -total.net, -total.net_chips, -total.wins, total.person


def _record(name: str, nights: list[tuple[str, Total]], among: set[str]) -> PlayerRecord:
    """Adds up one person's `nights`, each of which is a currency and a total."""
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
        amounts=tuple(format_amount(net[code], code, signed=True, among=among) for code in net),
    )
