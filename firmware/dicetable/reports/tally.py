"""The tally: each player's night, and who pays whom."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from dicetable.games.words import counted, listed, quote
from dicetable.model.errors import RefusedError
from dicetable.model.events import Debt, Night
from dicetable.model.ledger import Account, Tab
from dicetable.model.money import format_amount, format_result
from dicetable.model.people import People, Person
from dicetable.model.view import THE_POT, Payment
from dicetable.structs import to_json


class PlayerTally(Struct, frozen=True):
    name: str
    games: int
    wins: int
    buy_ins: int
    """How many of the games had a stake."""
    rebuys: int
    paid_in: int
    """The money that those buy-ins and rebuys came to."""
    net: int
    net_chips: int
    balance: int
    """What the payments clear: the part of `net` that is unpaid, plus a share of the carry.

    A household's whole balance stands to the one who pays for it.
    """
    cashed_out: bool
    id: int = 0
    paid_by: str | None = None
    """Who pays for them, if they are in somebody's household."""
    cash_from_pot: int = 0
    """The carried cash that they were handed from the pot as they cashed out."""


class Household(Struct, frozen=True):
    payer: str
    members: tuple[str, ...]


class Tally(Struct, frozen=True):
    """One night's results, in minor units. The players' `net` and `carry` sum to zero."""

    currency: str
    night: int | None = None
    """The night's number is None on a box that has never been played on."""
    date: str = ""
    open: bool = False
    games: int = 0
    staked: bool = False
    coins: bool = False
    """Whether some of the games were paid on the table."""
    players: tuple[PlayerTally, ...] = ()
    """The best result comes first."""
    payments: tuple[Payment, ...] = ()
    """The payments that are still to be made."""
    exact: bool = True
    """This is false where the table is too large to be sure that no fewer payments would do."""
    banker: str | None = None
    carry: int = 0
    carry_chips: int = 0
    cash_outs: tuple[Payment, ...] = ()
    """The payments already made by or to those who left early."""
    from_pot: tuple[Payment, ...] = ()
    """Carried cash that lies on the table, and who takes it when the night ends."""
    paid: tuple[Payment, ...] = ()
    """The payments that have been ticked as made."""
    households: tuple[Household, ...] = ()
    """Who pays for which of tonight's people."""
    minder: str | None = None
    minded: int = 0
    """What leavers have in the pot being played for, which `minder` holds for the winner."""
    group: str | None = None

    def money(self, minor: int, *, signed: bool = False) -> str:
        return format_amount(minor, self.currency, signed=signed)

    def result(self, player: PlayerTally) -> str:
        """Writes a player's night as money where any was played for, and otherwise as chips."""
        net = player.net if self.staked else player.net_chips
        return format_result(net, self.currency, staked=self.staked)

    def sentence(self, payment: Payment, verb: str = "pays") -> str:
        return payment.sentence(self.currency, verb)

    @property
    def checklist(self) -> list[tuple[Payment, bool]]:
        """Every payment and whether it is made, in an order that a tick does not change."""
        both = [(one, True) for one in self.paid] + [(one, False) for one in self.payments]
        return sorted(both, key=lambda item: (item[0].payer, item[0].payee))

    @property
    def may_bank(self) -> tuple[Person, ...]:
        """Those who can be offered as the banker."""
        return tuple(Person(one.id, one.name) for one in self.players if not one.cashed_out)

    @property
    def may_cash_out(self) -> tuple[str, ...]:
        """Those who are still here, or whom a correction has left owing or owed again."""
        return tuple(one.name for one in self.players if one.balance or not one.cashed_out)

    @property
    def title(self) -> str:
        if self.night is None:
            return "Dice night"
        day = date.fromisoformat(self.date)
        name = ", ".join(filter(None, (f"Night {self.night}", self.group)))
        return f"{name}, {day.day} {day:%B %Y}{' (still open)' if self.open else ''}"

    @property
    def headline(self) -> str:
        if not self.games:
            return "No game has been finished"
        results = {one.name: one.net if self.staked else one.net_chips for one in self.players}
        if (best := max(results.values())) <= 0:
            return "Nobody is ahead"
        leaders = [name for name, result in results.items() if result == best]
        verb = "lead" if self.open else "take" if len(leaders) == 1 else "share"
        ending = "s" if len(leaders) == 1 else ""
        return f"{listed(leaders, 'and')} {verb}{ending}{'' if self.open else ' the night'}"

    @property
    def notes(self) -> tuple[str, ...]:
        """The sentences that explain why the payments are not simply the results."""
        ticked = (f"{self.sentence(payment, 'has paid')}." for payment in self.paid)
        return *ticked, *self.explanations

    @property
    def explanations(self) -> tuple[str, ...]:
        """The notes apart from the ticked payments, for a page that lists those itself."""
        notes = [
            f"{one.payer} pays for {listed(one.members, 'and')}."
            for one in (self.households if self.staked else ())
        ]
        notes += [f"{self.sentence(payment, 'paid')} at a cash-out." for payment in self.cash_outs]
        notes += [
            f"{one.name} took {self.money(one.cash_from_pot)} from the pot at a cash-out."
            for one in self.players
            if one.cash_from_pot
        ]
        if self.minder:
            notes.append(f"{self.minder} only minds {self.money(self.minded)}, for whoever wins.")
        if self.coins:
            notes.append("Games played for cash are already paid.")
        if self.from_pot:
            notes.append(self._cash_going_back())
        elif self.carry:
            notes.append(
                f"The payments assume that the carried pot, {self.money(self.carry)}, goes back."
            )
        elif self.carry_chips:
            notes.append(f"The pot carries {counted(self.carry_chips, 'chip')}.")
        if self.banker and self.payments:
            notes.append(f"{self.banker} is the banker.")
        if not self.exact:
            notes.append(
                "The amounts are exact. With so many people, a few payments fewer might do."
            )
        return tuple(notes)

    def _cash_going_back(self) -> str:
        takers = defaultdict(list)
        for payment in self.from_pot:
            takers[payment.amount].append(payment.payee)
        shares = "; ".join(
            f"{listed(names, 'and')} take {self.money(amount)} each"
            if len(names) > 1
            else f"{names[0]} takes {self.money(amount)}"
            for amount, names in sorted(takers.items(), reverse=True)
        )
        when = "If the night ends now, the" if self.open else "The"
        return f"{when} cash left in the pot goes back: {shares}."

    def as_json(self) -> dict[str, object]:
        return to_json(self) | {
            "payments": [payment.as_json() for payment in self.payments],
            "paid": [payment.as_json() for payment in self.paid],
            "cash_outs": [payment.as_json() for payment in self.cash_outs],
            "from_pot": [payment.as_json() for payment in self.from_pot],
        }


def named(debts: Iterable[Debt], people: People) -> tuple[Payment, ...]:
    """Turns debts between ids into payments between names. Merged people owe each other nothing."""
    return tuple(
        Payment(people[payer].name, people[payee].name, amount)
        for payer, payee, amount in debts
        if people[payer] != people[payee]
    )


def tally_of(night: Night, people: People, banker: str | None = None) -> Tally:
    """Works out a night's tally. A `banker` named here takes the place of the night's own."""
    bank = None if banker is None else people.find(banker)
    if banker is not None and bank is None:
        raise RefusedError(f"Nobody is called {quote(banker)}. The banker must be on the roster.")
    tab = Tab(night, people, bank)
    ledger, settlement, (minder, minded) = tab.ledger, tab.settlement, tab.minded()
    players = _players(tab, people, gone=night.cashed_out(people))
    finished = [record for record in night.records if record.result]
    cash_outs = [cash_out for record in night.records for cash_out in record.cash_outs]
    return Tally(
        currency=night.currency,
        night=night.id or None,
        date=night.opened,
        open=not night.closed,
        games=len(finished),
        staked=any(record.start.stake for record in finished)
        or any(tab.balances.values())
        or bool(tab.paid),
        coins=any(record.start.coins for record in finished),
        players=players,
        payments=named(settlement.debts, people),
        exact=settlement.fewest,
        banker=tab.banker.name if tab.banker else None,
        carry=sum(carry.chips * carry.left_by.stake for carry in ledger.carries.values()),
        carry_chips=sum(carry.chips for carry in ledger.carries.values()),
        cash_outs=named((debt for cash_out in cash_outs for debt in cash_out.payments), people),
        from_pot=tuple(
            Payment(THE_POT, people[person].name, cash)
            for person, cash in ledger.cash_at_close.items()
        ),
        paid=named(tab.paid, people),
        households=_households(players),
        minder=people[minder].name if minded else None,
        minded=minded,
        group=night.group,
    )


def _players(tab: Tab, people: People, gone: frozenset[int]) -> tuple[PlayerTally, ...]:
    """Gives a row to whoever played, banks, pays or is paid. The best result comes first."""
    accounts = {who: account for who, account in tab.ledger.accounts.items() if account.took_part}
    others = [who for debt in (*tab.paid, *tab.settlement.debts) for who in debt[:2]]
    for person in (*others, *([tab.banker.id] if tab.banker else ())):
        accounts.setdefault(person, Account())
    players = [
        PlayerTally(
            name=people[person].name,
            games=account.games,
            wins=account.wins,
            buy_ins=account.buy_ins,
            rebuys=account.rebuys,
            paid_in=account.paid_in,
            net=account.net,
            net_chips=account.net_chips,
            balance=tab.balances[person],
            cashed_out=person in gone,
            id=person,
            paid_by=people[tab.payers[person]].name if person in tab.payers else None,
            cash_from_pot=tab.ledger.cash_taken.get(person, 0),
        )
        for person, account in accounts.items()
    ]
    return tuple(sorted(players, key=lambda one: (-one.net, -one.net_chips, -one.wins)))


def _households(players: Iterable[PlayerTally]) -> tuple[Household, ...]:
    members = defaultdict(list)
    for player in sorted(players, key=lambda one: one.id):
        if player.paid_by:
            members[player.paid_by].append(player.name)
    return tuple(Household(payer, tuple(names)) for payer, names in members.items())
