"""Adds up the night's money from the stored results. Unfinished games do not count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct

from dicetable.games.values import Result
from dicetable.model.events import CashedOut, Debt, GameRecord, Night, Started
from dicetable.model.people import People, Person
from dicetable.model.settlement import Settlement, settle, through_banker
from dicetable.structs import replace


class Account(Struct):
    """One person's games and money on one night."""

    games: int = 0
    wins: int = 0
    buy_ins: int = 0
    rebuys: int = 0
    paid_in: int = 0
    net: int = 0
    net_chips: int = 0
    unsettled: int = 0
    """The part of `net` that was played on the tab and has not been paid yet."""
    from_pot: int = 0
    """The cash that the person was handed back from a carried pot on the table."""
    took_part: bool = False
    """This is false for somebody who only sat in games that were given up."""


class Carry(Struct):
    """Chips left in the pot for the next game of the same kind."""

    left_by: Started
    shares: dict[int, int]
    """The chips that each id gets back if there is no such game."""

    @property
    def chips(self) -> int:
        return sum(self.shares.values())


class Ledger:
    """Each person's account for one night. `merged` joins accounts, and changes no amount."""

    def __init__(self, night: Night, merged: Mapping[int, int] | None = None) -> None:
        self.accounts: dict[int, Account] = defaultdict(Account)
        self.carries: dict[str, Carry] = {}
        self.running: list[dict[int, tuple[int, int]]] = []
        """Everybody's net and net chips after each finished game. The last is the tally's."""
        self.cash_at_close: dict[int, int] = defaultdict(int)
        """The carried cash that each person takes off the table when the night ends."""
        self.cash_taken: dict[int, int] = {}
        """The carried cash that each person was handed from the pot as they cashed out."""
        self._merged = merged or {}
        self._in_play = night.in_play
        for record in night.records:
            self._enter(record)
        self.cash_taken |= {who: one.from_pot for who, one in self.accounts.items() if one.from_pot}
        for game, carry in list(self.carries.items()):
            for person, chips in list(carry.shares.items()):
                if carry.left_by.coins:
                    self.cash_at_close[self._id(person)] += chips * carry.left_by.stake
                if night.closed:
                    self._hand_back(game, person)
        if self.running:
            self.running[-1] = self._nets()

    def balances(self, banker: int | None = None) -> dict[int, int]:
        """Returns what each is owed on the tab, if the carry goes back. These sum to zero."""
        balances = {person: account.unsettled for person, account in self.accounts.items()}
        for carry in self.carries.values():
            if not carry.left_by.coins:
                for person, chips in carry.shares.items():
                    balances[self._id(person)] += chips * carry.left_by.stake
        minder, forfeits = self.minded(banker)
        for person, amount in forfeits.items():
            balances[person] -= amount
            balances[minder] = balances.get(minder, 0) + amount
        return balances

    def _id(self, person: int) -> int:
        return self._merged.get(person, person)

    def _account(self, person: int) -> Account:
        return self.accounts[self._id(person)]

    def _enter(self, record: GameRecord) -> None:
        for person in record.people:
            self._account(person).took_part |= bool(record.result) or record is self._in_play
        if record.result:
            self._finish(record, record.result)
            self.running.append(self._nets())
        for cash_out in record.cash_outs:
            self._cash_out(record, cash_out)

    def _nets(self) -> dict[int, tuple[int, int]]:
        return {who: (account.net, account.net_chips) for who, account in self.accounts.items()}

    def _finish(self, record: GameRecord, result: Result) -> None:
        start, people = record.start, record.people
        for seat, person in enumerate(people):
            account = self._account(person)
            account.games += 1
            account.wins += seat in result.winners
            account.buy_ins += start.stake > 0
            account.rebuys += result.rebuys[seat]
            account.paid_in += result.bought[seat] * start.stake
            self._credit(person, result.held[seat] - result.bought[seat], start)
        self.carries.pop(start.game, None)
        if result.carry:
            shares = zip(people, result.refund, strict=True)
            self.carries[start.game] = Carry(start, {who: n for who, n in shares if n})

    def _credit(self, person: int, chips: int, start: Started) -> None:
        account = self._account(person)
        account.net_chips += chips
        account.net += chips * start.stake
        account.unsettled += 0 if start.coins else chips * start.stake

    def _cash_out(self, record: GameRecord, cash_out: CashedOut) -> None:
        for payer, payee, amount in cash_out.payments:
            for person, change in ((payer, amount), (payee, -amount)):
                self._account(person).unsettled += change
                self._account(person).took_part = True
        # They take their share of a carry along, unless it is in the pot being played for.
        played_for = record is self._in_play or (cash_out.mid_game and record.result is None)
        for person in (cash_out.person, *cash_out.aliases):
            for game, carry in list(self.carries.items()):
                if person in carry.shares and not (played_for and game == record.start.game):
                    self._hand_back(game, person)

    def _hand_back(self, game: str, person: int) -> None:
        carry = self.carries[game]
        chips = carry.shares.pop(person)
        self._credit(person, chips, carry.left_by)
        if carry.left_by.coins:
            self._account(person).from_pot += chips * carry.left_by.stake
        if not carry.shares:
            del self.carries[game]

    def minded(self, banker: int | None) -> tuple[int, dict[int, int]]:
        """Returns who minds what leavers have in the pot on the tab, and each leaver's amount.

        That money is nobody's until the game ends, so the banker or a player holds it.
        """
        if (record := self._in_play) is None or record.start.coins:
            return 0, {}
        people = [self._id(person) for person in record.people]
        forfeits = {self._id(one.person): one.forfeit for one in record.cash_outs}
        staying = [person for person in people if person not in forfeits]
        if not (forfeits and staying):
            return 0, {}
        # The choice must not hang on the balances, which the leaver's payments change, nor pass
        # to a latecomer.
        from_the_start = people[: len(record.start.people)]
        minder = banker or max(
            staying, key=lambda person: (person in from_the_start, self.accounts[person].net)
        )
        held = {person: chips for person, chips in forfeits.items() if person in people}
        if carry := self.carries.get(record.start.game):
            for person, chips in carry.shares.items():
                if (person := self._id(person)) in forfeits:
                    held[person] = held.get(person, 0) + chips
        return minder, {person: chips * record.start.stake for person, chips in held.items()}


class Tab:
    """What is still to be paid on a night, after cash-outs and ticks, and between households.

    A `banker` given here takes the place of the night's own.
    """

    def __init__(self, night: Night, people: People, banker: Person | None = None) -> None:
        self.banker = banker or night.banker_present(people)
        self.ledger = Ledger(night, people.merged)
        self.payers = people.payers(night.paid_by if night.closed else people.paid_by.items())
        """Who pays for each member of a household."""
        self.paid = tuple((people[a].id, people[b].id, amount) for a, b, amount in night.paid)
        """The payments that are ticked as made."""
        self._bank = self.banker.id if self.banker else None
        self._due = night.due
        self.balances: Counter[int] = Counter()
        """What each is still owed. A household's sum stands to its payer, and all sum to zero."""
        for person, amount in self.ledger.balances(self._bank).items():
            self.balances[self.payer_of(person)] += amount
        for person, amount in _paid_off(self.paid).items():
            # What passes through the banker's hands is not their household's money.
            self.balances[person if person == self._bank else self.payer_of(person)] += amount

    def payer_of(self, person: int) -> int:
        return self.payers.get(person, person)

    def minded(self) -> tuple[int, int]:
        """Returns who holds leavers' stakes for the winner of the game in play, and how much."""
        minder, forfeits = self.ledger.minded(self._bank)
        return self.payer_of(minder), sum(forfeits.values())

    @cached_property
    def settlement(self) -> Settlement:
        """The payments that clear the balances."""
        if self._bank:
            return through_banker(self.balances, self._bank)
        fewest = settle(self.balances)
        left = _paid_off(self._due)
        left.update(self.balances)
        still_fit = len(self._due) <= len(fewest.debts) and not any(left.values())
        return replace(fewest, debts=self._due) if still_fit else fewest


def _paid_off(payments: Iterable[Debt]) -> Counter[int]:
    """Returns how making these payments changes what each person is owed."""
    changes: Counter[int] = Counter()
    for payer, payee, amount in payments:
        changes[payer] += amount
        changes[payee] -= amount
    return changes
