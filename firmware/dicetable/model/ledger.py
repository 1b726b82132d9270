"""The night's money, from the results that the journal stores. Unfinished games do not count."""

from collections import defaultdict
from dataclasses import dataclass

from dicetable.games.values import Result
from dicetable.model.events import CashedOut, GameRecord, Night, Started


@dataclass
class Account:
    games: int = 0
    wins: int = 0
    buy_ins: int = 0
    rebuys: int = 0
    paid_in: int = 0
    net: int = 0
    net_chips: int = 0
    unsettled: int = 0
    """The part of `net` that was played on the tab and has not been paid yet."""
    gone: bool = False
    """Cashed out, and has not sat down since."""


@dataclass
class Carry:
    """Chips left in the pot for the next game of the same kind."""

    left_by: Started
    shares: dict[int, int]
    """Who gets how many if there is no such game."""

    @property
    def chips(self) -> int:
        return sum(self.shares.values())


class Ledger:
    def __init__(self, night: Night) -> None:
        self.accounts: dict[int, Account] = defaultdict(Account)
        self.carries: dict[str, Carry] = {}
        self.running: list[dict[int, tuple[int, int]]] = []
        """Everybody's net and net chips after each finished game, ending on the tally's."""
        self._in_play = night.in_play
        for record in night.records:
            self._enter(record)
        if night.closed:
            for game, carry in list(self.carries.items()):
                for person in list(carry.shares):
                    self._hand_back(game, person)
        if self.running:
            self.running[-1] = self._nets()

    def balances(self) -> dict[int, int]:
        """What each is owed on the tab, if the carry goes back. These sum to zero."""
        balances = {person: account.unsettled for person, account in self.accounts.items()}
        for carry in self.carries.values():
            for person, chips in carry.shares.items():
                balances[person] += 0 if carry.left_by.coins else chips * carry.left_by.stake
        if self._in_play and not self._in_play.start.coins:
            self._hold_forfeits(self._in_play, balances)
        return balances

    def _enter(self, record: GameRecord) -> None:
        for person in record.start.people:
            self.accounts[person].gone = False
        if record.result:
            self._finish(record.start, record.result)
            self.running.append(self._nets())
        for cash_out in record.cash_outs:
            self._cash_out(record, cash_out)

    def _nets(self) -> dict[int, tuple[int, int]]:
        return {who: (account.net, account.net_chips) for who, account in self.accounts.items()}

    def _finish(self, start: Started, result: Result) -> None:
        for seat, person in enumerate(start.people):
            account = self.accounts[person]
            account.games += 1
            account.wins += seat in result.winners
            account.buy_ins += start.stake > 0
            account.rebuys += result.rebuys[seat]
            account.paid_in += result.bought[seat] * start.stake
            self._credit(person, result.held[seat] - result.bought[seat], start)
        self.carries.pop(start.game, None)
        if result.carry:
            shares = zip(start.people, result.refund, strict=True)
            self.carries[start.game] = Carry(start, {who: n for who, n in shares if n})

    def _credit(self, person: int, chips: int, start: Started) -> None:
        account = self.accounts[person]
        account.net_chips += chips
        account.net += chips * start.stake
        account.unsettled += 0 if start.coins else chips * start.stake

    def _cash_out(self, record: GameRecord, cash_out: CashedOut) -> None:
        self.accounts[cash_out.person].gone = True
        for payer, payee, amount in cash_out.payments:
            self.accounts[payer].unsettled += amount
            self.accounts[payee].unsettled -= amount
        # They take their share of a carry along, unless it is in the pot being played for.
        played_for = record is self._in_play or (cash_out.mid_game and record.result is None)
        for game in list(self.carries):
            if not (played_for and game == record.start.game):
                self._hand_back(game, cash_out.person)

    def _hand_back(self, game: str, person: int) -> None:
        carry = self.carries[game]
        self._credit(person, carry.shares.pop(person, 0), carry.left_by)
        if not carry.shares:
            del self.carries[game]

    def _hold_forfeits(self, record: GameRecord, balances: dict[int, int]) -> None:
        """What leavers have in the pot is nobody's yet, so a player still seated minds it."""
        forfeits = {cash_out.person: cash_out.forfeit for cash_out in record.cash_outs}
        seated = [person for person in record.start.people if person not in forfeits]
        if not seated:
            return
        carry = self.carries.get(record.start.game)
        # The choice must not hang on the balances, which the leaver's payments change.
        minder = max(seated, key=lambda person: self.accounts[person].net)
        for person, chips in forfeits.items():
            amount = (chips + (carry.shares.get(person, 0) if carry else 0)) * record.start.stake
            balances[person] -= amount
            balances[minder] += amount
