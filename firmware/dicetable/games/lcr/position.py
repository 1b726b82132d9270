"""Where the chips are in a hand of LCR, and how each move shifts them."""

from collections.abc import Container, Sequence
from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.errors import IllegalMoveError
from dicetable.games.lcr.help import ABOUT
from dicetable.games.lcr.house import BUY_IN, MOST_DICE, LcrRules
from dicetable.games.log import Log
from dicetable.games.seats import added
from dicetable.games.values import BANK, POT, SEATS, Move, Setup
from dicetable.games.words import counted, some_of
from dicetable.structs import replace


class LcrPosition(Struct, frozen=True):
    setup: Setup
    house: LcrRules
    chips: tuple[int, ...]
    pot: int
    turn: int
    order: tuple[int, ...]
    """Every seat, clockwise. An empty one keeps its place, since odd chips may start from it."""
    steals: int = 0
    """How many wilds of the present throw still need a victim."""
    emptied: tuple[int, ...] = ()
    """Seats without chips, in the order that they ran out."""
    rebought: frozenset[int] = frozenset()
    gone: frozenset[int] = frozenset()
    returned: tuple[int, ...] = ()
    """Seats that were left and then joined again, once for each time."""
    last: bool = False
    time_up: bool = False
    winners: tuple[int, ...] | None = None
    """The winners' seats. It is None until the hand is over, and empty if nobody won."""
    won: int = 0
    """The chips that the winners took from the pot."""

    @property
    def seated(self) -> tuple[int, ...]:
        """The seats that have not been left, clockwise."""
        return tuple(seat for seat in self.order if seat not in self.gone)

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if self.chips[seat])

    @property
    def victims(self) -> tuple[int, ...]:
        """Those whom the thrower may steal from, nearest on the left first."""
        others = (seat for seat in self.clockwise(self.turn) if seat != self.turn)
        return tuple(seat for seat in others if self.chips[seat])

    @property
    def dice(self) -> int:
        return min(self.chips[self.turn], MOST_DICE)

    @property
    def total(self) -> int:
        """The number of chips in play, those in the pot included."""
        return sum(self.chips) + self.pot

    def clockwise(self, start: int) -> tuple[int, ...]:
        """The seats that have not been left, in playing order from the place of `start`."""
        place = self.order.index(start)
        ring = self.order[place:] + self.order[:place]
        return tuple(seat for seat in ring if seat not in self.gone)

    def left_of(self, seat: int) -> int:
        return next(other for other in self.clockwise(seat) if other != seat)

    def right_of(self, seat: int) -> int:
        return self.clockwise(seat)[-1]

    def shares_of(self, chips: int, among: Container[int]) -> dict[int, int]:
        """Splits `chips` equally, with the odd ones going clockwise from the first thrower."""
        takers = [seat for seat in self.clockwise(self.setup.first or 0) if seat in among]
        each, odd = divmod(chips, len(takers))
        return {seat: each + (place < odd) for place, seat in enumerate(takers)}

    def _name(self, seat: int) -> str:
        return self.setup.players[seat]

    def throw(self, faces: tuple[str, ...], log: Log) -> Self:
        self._check_no_steal_is_due()
        meanings = self.house.meanings
        if "wild" in faces and not self.house.wild:
            raise IllegalMoveError("A wild needs the wild rule; in this hand enter it as a dot.")
        checks.check_throw(faces, tuple(meanings), self.dice, self._name(self.turn))
        log.seat = self.turn
        thrown = [meanings[face] for face in faces]
        targets = {"L": self.left_of(self.turn), "R": self.right_of(self.turn), "C": POT}
        after = self
        for face in thrown:
            if face in targets:
                after = after._pay(self.turn, targets[face], 1, log)
        wilds = thrown.count("wild")
        if self.house.jackpot and wilds == MOST_DICE:
            log.announce(f"{self._name(self.turn)} hits the jackpot")
            after, wilds = after._pay(POT, self.turn, after.pot, log), 0
        if len(self.holders) == 1 and targets.keys().isdisjoint(thrown):
            return after._award(self.holders, log)
        return replace(after, steals=wilds)._finish_throw(log)

    def steal(self, victim: int, log: Log) -> Self:
        if not self.steals:
            raise IllegalMoveError(f"No steal is due: {self._name(self.turn)} is to throw.")
        if victim not in self.victims:
            cause = "is the thrower" if victim == self.turn else "has no chips"
            choices = some_of(map(self._name, self.victims))
            raise IllegalMoveError(f"{self._name(victim)} {cause}; steal from {choices}.")
        log.seat = self.turn
        after = self._pay(victim, self.turn, 1, log)
        return replace(after, steals=self.steals - 1)._finish_throw(log)

    def rebuy(self, seat: int, log: Log) -> Self:
        if not self.house.rebuy:
            raise IllegalMoveError("This hand is played without the rebuy rule.")
        self._check_no_steal_is_due()
        if seat in self.rebought:
            raise IllegalMoveError(f"{self._name(seat)} has had this hand's one rebuy.")
        if self.chips[seat]:
            raise IllegalMoveError(f"{self._name(seat)} still has chips, so cannot rebuy.")
        log.seat = seat
        log.announce(f"{self._name(seat)} buys back in")
        return replace(self._pay(BANK, seat, BUY_IN, log), rebought=self.rebought | {seat})

    def join(self, seat: int, name: str, right_of: int, log: Log) -> Self:
        """Seats a newcomer in the next free `seat`, or somebody who left in their old one."""
        self._check_join(seat, name, right_of)
        if seat in self.gone:
            after = replace(self, gone=self.gone - {seat}, returned=(*self.returned, seat))
        else:
            setup = replace(self.setup, players=(*self.setup.players, name))
            after = replace(self, setup=setup, chips=(*self.chips, 0))
        order = [other for other in self.order if other != seat]
        # On the right of the first in the list is the list's end.
        order.insert(order.index(right_of) or len(order), seat)
        log.seat = seat
        log.announce(f"{after._name(seat)} joins on {self._name(right_of)}'s right")
        return replace(after, order=tuple(order))._pay(BANK, seat, BUY_IN, log)

    def _check_join(self, seat: int, name: str, right_of: int) -> None:
        if seat in self.seated:
            raise IllegalMoveError(f"{self._name(seat)} is already in this hand.")
        if seat not in self.gone and (seat != len(self.chips) or not name):
            raise IllegalMoveError("A latecomer needs a name and the next free seat number.")
        if right_of == seat or right_of not in self.order:
            raise IllegalMoveError("A latecomer must sit beside somebody who is at the table.")
        if len(self.seated) >= ABOUT.players[-1]:
            raise IllegalMoveError(f"The table is full: {ABOUT.title} seats {ABOUT.players[-1]}.")
        self._check_no_steal_is_due()

    def leave(self, seat: int, log: Log) -> Self:
        log.seat = seat
        log.announce(f"{self._name(seat)} leaves")
        after = replace(self._pay(seat, POT, self.chips[seat], log), gone=self.gone | {seat})
        if len(after.seated) == 1:
            return after._award(after.seated, log)
        if self.steals:
            return replace(after, steals=0 if seat == self.turn else self.steals)._finish_throw(log)
        return after._go_on(self.turn, log)

    def fix(self, turn: int, numbers: tuple[int, ...], log: Log) -> Self:
        self._check_fix(numbers)
        log.announce("Table fixed")
        return self._recount(numbers, log)._go_on(turn, log)

    def end_with(self, winner: int, numbers: tuple[int, ...], log: Log) -> Self:
        """Ends a hand that went on without the box. `numbers` are those of a `WON` move."""
        match numbers:
            case () | (_,) if not self.house.reverse:
                holder, chips = winner, numbers[0] if numbers else 1
            case (holder, chips) if self.house.reverse and holder in self.seated:
                if holder == winner:
                    raise IllegalMoveError(
                        f"{self._name(winner)} cannot both run out and keep chips."
                    )
            case _:
                raise IllegalMoveError("Name the winner and, only under reverse, who kept chips.")
        if not 1 <= chips <= self.total:
            raise IllegalMoveError(
                f"The last holder had from 1 to {self.total} chips, not {chips}."
            )
        return self._recount(added((0,) * len(self.chips), holder, chips), log)._award(
            [winner], log
        )

    def correct_winner(self, winner: int, log: Log) -> Self:
        """Gives a finished hand to `winner`. If somebody had won it, the carry stays the same."""
        if not self.winners:
            holder = added((0,) * len(self.chips), winner, 1)
            return self._recount(holder, log)._award([winner], log)
        after = self
        if len(self.winners) == 1:  # The two change places, so each ends with the other's chips.
            was = self.winners[0]
            more = self.chips[was] - self.chips[winner]
            ends = (was, winner) if more > 0 else (winner, was)
            after = self._pay(*ends, abs(more), log)
        else:
            for seat, share in self.shares_of(self.won, self.winners).items():
                after = after._pay(seat, winner, share * (seat != winner), log)
        log.announce(f"{self._name(winner)} wins")
        return replace(after, winners=(winner,))

    def reseat(self, order: tuple[int, ...], log: Log) -> Self:
        """Puts the seats in another order. Chips and the turn go with their owners."""
        self._check_no_steal_is_due()
        for seat in order:
            checks.seat_of(Move(SEATS, seat=seat), self.setup, self.gone)
            if order.count(seat) > 1:
                raise IllegalMoveError(f"{self._name(seat)} is named twice.")
        if missing := [self._name(seat) for seat in self.seated if seat not in order]:
            raise IllegalMoveError(f"Give everybody a seat; there is none for {some_of(missing)}.")
        log.announce("Seats changed")
        moved = iter(order)
        return replace(self, order=tuple(s if s in self.gone else next(moved) for s in self.order))

    def _recount(self, chips: Sequence[int], log: Log) -> Self:
        """Gives each seat that many chips, by way of the pot."""
        after = replace(self, steals=0)
        for seat in self.clockwise(self.turn):
            over = self.chips[seat] - chips[seat]
            ends = (seat, POT) if over > 0 else (POT, seat)
            after = after._pay(*ends, abs(over), log)
        return after

    def _check_fix(self, numbers: tuple[int, ...]) -> None:
        if len(numbers) != len(self.chips) + 1 or min(numbers) < 0:
            raise IllegalMoveError("Give each seat's chips and then the pot, none below 0.")
        total = self.total
        if sum(numbers) != total:
            raise IllegalMoveError(
                f"That makes {counted(sum(numbers), 'chip')}, but {total} are in play; count again."
            )
        for seat in self.gone:
            if numbers[seat]:
                raise IllegalMoveError(f"{self._name(seat)} has left, so holds no chips.")
        if not any(numbers[:-1]):
            raise IllegalMoveError("Somebody must hold a chip; count again.")

    def _check_no_steal_is_due(self) -> None:
        if self.steals:
            choices = some_of(map(self._name, self.victims))
            raise IllegalMoveError(f"{self._name(self.turn)} must first steal from {choices}.")

    def _pay(self, source: int, target: int, chips: int, log: Log) -> Self:
        if not chips:
            return self
        log.moved[source, target] += chips
        held = added(added(self.chips, source, -chips), target, chips)
        emptied = tuple(seat for seat in (*self.emptied, source) if seat >= 0 and not held[seat])
        pot = self.pot + chips * ((target == POT) - (source == POT))
        return replace(self, chips=held, pot=pot, emptied=emptied)

    def _finish_throw(self, log: Log) -> Self:
        """Makes the steals that need no question and, unless one does, passes the turn."""
        if self.steals and len(self.victims) > 1:
            return self
        after = replace(self, steals=0)
        for victim in self.victims:
            after = after._pay(victim, self.turn, min(self.steals, self.chips[victim]), log)
        after = after._go_on(self.left_of(self.turn), log)
        if after.winners is None and self.time_up:
            log.announce("Time is up: most chips wins")
            most = max(after.chips)
            return after._award([seat for seat in after.holders if after.chips[seat] == most], log)
        return after

    def _go_on(self, turn: int, log: Log) -> Self:
        """Ends the hand if it is decided; otherwise the first holder from `turn` throws."""
        if not self.holders:
            return self._nobody_wins(log)
        if len(self.holders) > 1 or self.house.dot_to_win:
            due = next(seat for seat in self.clockwise(turn) if self.chips[seat])
            return replace(self, turn=due)
        ran_out = [seat for seat in self.emptied if seat not in self.gone]
        if self.house.reverse and ran_out:
            log.announce(f"{self._name(ran_out[-1])} ran out of chips last")
            return self._award(ran_out[-1:], log)
        return self._award(self.holders, log)

    def _award(self, winners: Sequence[int], log: Log) -> Self:
        carry = self.pot // 2 if self.house.two_pot and not self.last else 0
        won = self.pot - carry
        if carry:
            log.announce(f"{counted(carry, 'chip')} carried over")
        if len(winners) == 1:
            log.announce(f"{self._name(winners[0])} wins")
        else:
            log.announce(f"{len(winners)} players share the pot")
        after = self._share_out(won, winners, log)
        return replace(after, winners=tuple(winners), won=won, steals=0)

    def _nobody_wins(self, log: Log) -> Self:
        if self.last:
            log.announce("Nobody wins", "The pot is shared out")
            return replace(self._share_out(self.pot, self.seated, log), winners=())
        log.announce("Nobody wins", f"{counted(self.pot, 'chip')} carried over")
        return replace(self, winners=())

    def _share_out(self, chips: int, among: Sequence[int], log: Log) -> Self:
        after = self
        for seat, share in self.shares_of(chips, among).items():
            after = after._pay(POT, seat, share, log)
        return after
