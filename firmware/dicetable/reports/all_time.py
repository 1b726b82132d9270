"""Earlier nights, their groups and the all-time table, from the totals of each night."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from dicetable.games.words import counted, listed, quote
from dicetable.model.dates import YEARS
from dicetable.model.errors import RefusedError
from dicetable.model.ledger import Ledger
from dicetable.model.money import format_amount
from dicetable.model.names import name_key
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
    group: str | None = None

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
    """Everybody's totals over all nights, or over those of one group, one year or both."""

    nights: int
    games: int
    players: tuple[PlayerRecord, ...]
    """The most wins come first. Numbered seats are left out, since they are nobody now."""
    group: str | None = None
    year: int | None = None
    champions: tuple[str, ...] = ()
    """Who leads the table's latest year: by wins, and then by chips. Level leaders share."""
    champions_line: str = ""
    """The same in words, such as "Reigning champion: Ann, with 5 wins in 2026"."""
    groups: tuple[str, ...] = ()
    """Every group that the table could be cut to, the most recent first."""
    years: tuple[int, ...] = ()
    """Every year in which this group played, the latest first."""

    @property
    def title(self) -> str:
        return ", ".join(str(cut) for cut in (self.group, self.year) if cut) or "All time"

    def as_json(self) -> dict[str, object]:
        return to_json(self)


class Groups(Struct, frozen=True):
    """The groups under which a night could be filed."""

    names: tuple[str, ...]
    """The most recent comes first."""
    offered: str | None
    """The group to suggest for an unfiled night: that of the last one with mostly the same
    people."""


def groups(journal: Journal, number: int | None = None) -> Groups:
    """Lists the groups, with an offer for the night `number`, which by default is the latest."""
    people, records = journal.people(), journal.nights()
    number = len(records) if number is None else number

    def who(record: NightRecord) -> set[int]:
        return {total.person for total in _merged(record, people)}

    offered = None
    if 1 <= number <= len(records) and records[number - 1].heading.group is None:
        here = who(records[number - 1])
        filed = (record for record in reversed(records[: number - 1]) if record.heading.group)
        alike = (one for one in filed if 2 * len(here & who(one)) > max(len(here), len(who(one))))
        offered = next((record.heading.group for record in alike), None)
    return Groups(_group_names(records), offered)


def _group_names(records: Sequence[NightRecord]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (one.heading.group for one in reversed(records)))))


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
            group=record.heading.group,
        )
        for record in reversed(journal.nights())
    )


def all_time(journal: Journal, group: str | None = None, year: int | None = None) -> AllTime:
    """Adds up every night, or those of a group, a year or both. An unknown group is refused."""
    people, records = journal.people(), journal.nights()
    names = _group_names(records)
    if group is not None:
        group = _known_group(group, names)
        records = [record for record in records if record.heading.group == group]
    years = sorted({record.heading.year for record in records if record.games}, reverse=True)
    if year is not None:
        if year not in YEARS:
            raise RefusedError(f"A year is from {YEARS[0]} to {YEARS[-1]}, not {year}.")
        records = [record for record in records if record.heading.year == year]
    season = year or max(years, default=0)
    leaders = _leaders([record for record in records if record.heading.year == season], people)
    return AllTime(
        nights=len(records),
        games=sum(record.games for record in records),
        players=_table(records, people),
        group=group,
        year=year,
        champions=tuple(leader.name for leader in leaders),
        champions_line=_champions_line(leaders, season, reigning=[season] == years[:1]),
        groups=names,
        years=tuple(years),
    )


def _known_group(wanted: str, names: tuple[str, ...]) -> str:
    if found := next((name for name in names if name_key(name) == name_key(wanted)), None):
        return found
    known = f"Choose {listed(names)}." if names else "File a night first: group NAME."
    raise RefusedError(f"There is no group {quote(wanted)}. {known}")


def _leaders(records: Sequence[NightRecord], people: People) -> list[PlayerRecord]:
    winners = [player for player in _table(records, people) if player.wins]
    return [
        one
        for one in winners
        if (one.wins, one.net_chips) == (winners[0].wins, winners[0].net_chips)
    ]


def _champions_line(leaders: list[PlayerRecord], year: int, *, reigning: bool) -> str:
    if not leaders:
        return ""
    title = ("Reigning champion" if reigning else "Champion") + "s" * (len(leaders) > 1)
    names = listed((leader.name for leader in leaders), "and")
    return f"{title}: {names}, with {counted(leaders[0].wins, 'win')} in {year}"


def _table(records: Sequence[NightRecord], people: People) -> tuple[PlayerRecord, ...]:
    by_person, currencies = defaultdict(list), set()
    for record in records:
        for total in _merged(record, people):
            if total.games and not people[total.person].numbered:
                by_person[total.person].append((record.heading.currency, total))
            if total.net:
                currencies.add(record.heading.currency)
    players = [_record(people[who].name, own, currencies) for who, own in by_person.items()]
    players.sort(key=lambda player: (-player.wins, -player.net_chips, player.name))
    return tuple(players)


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
