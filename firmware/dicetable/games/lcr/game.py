"""LCR behind the `Game` interface."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Self

from dicetable.games import checks
from dicetable.games.about import About, Option
from dicetable.games.errors import IllegalMoveError, MalformedMoveError
from dicetable.games.game import Game
from dicetable.games.lcr import catching_up
from dicetable.games.lcr.help import ABOUT, OPTIONS
from dicetable.games.lcr.house import BUY_IN, MOST_DICE, LcrRules
from dicetable.games.lcr.position import LcrPosition
from dicetable.games.lcr.typed import read_join, read_move
from dicetable.games.log import Log
from dicetable.games.seats import who
from dicetable.games.values import (
    FIX,
    JOIN,
    LEAVE,
    SEATS,
    THROW,
    TIME_UP,
    WINNER,
    WON,
    Answer,
    Board,
    Effect,
    Move,
    OddsRow,
    Offer,
    OfferQuestion,
    Result,
    Setup,
    Waiting,
)
from dicetable.games.words import counted, find_seat, fold, split_move
from dicetable.structs import AbstractStructMeta, replace


class Lcr(LcrPosition, Game, frozen=True, dict=True, metaclass=AbstractStructMeta):
    about: ClassVar[About] = ABOUT

    @classmethod
    def options(cls, dice: str) -> tuple[Option, ...]:
        return tuple(option for option in OPTIONS if option.name != "pip-key" or dice == "pips")

    @classmethod
    def needs(cls, players: int) -> str:
        return f"{MOST_DICE} dice, {BUY_IN * players} chips"

    @classmethod
    def start(cls, setup: Setup) -> Self:
        checks.check_setup(setup, ABOUT, carries=True)
        house = LcrRules.read(setup)
        order = tuple(range(len(setup.players)))
        setup = replace(setup, rules=house.spelt)
        return cls(setup, house, (BUY_IN,) * len(order), setup.carry, setup.first or 0, order)

    def parse(self, text: str) -> Move:
        if split_move(text)[0] == JOIN:
            self._check_not_over(JOIN)
            return self.joining(*read_join(text, self))
        return read_move(text, self)

    def joining(self, name: str, right_of: int | None = None) -> Move:
        if not fold(name):
            raise MalformedMoveError("The name is missing; type 'join NAME'.")
        known = find_seat(name, self.setup.players)
        seat = len(self.setup.players) if known is None else known
        # The neighbour is spelt out, so that correcting an earlier throw moves nobody's chair.
        move = Move(
            JOIN, seat=seat, numbers=(self.turn if right_of is None else right_of,), name=name
        )
        self.play(move)  # Refuses now, before the caller adds anybody to the roster.
        return move

    @property
    def join_seats(self) -> OfferQuestion | None:
        if self.winners is not None or self.steals or len(self.seated) >= ABOUT.players[-1]:
            return None
        names = self.setup.players
        answers = (
            Answer(f"Right of {names[seat]}", f"right of {names[seat]}", seat)
            for seat in self.clockwise(self.turn)
        )
        return OfferQuestion("Sitting where?", tuple(answers))

    @property
    def who_won(self) -> Offer:
        return catching_up.who_won(self)

    def holding(self, holders: Sequence[tuple[int, int]]) -> Move:
        return catching_up.holding(self, holders)

    def play(self, move: Move) -> tuple[Self, Effect]:
        self._check_not_over(move.verb)
        checks.check_timing(move, self.result)
        log = Log()
        return self._after(move, log), log.effect

    def _check_not_over(self, verb: str) -> None:
        if self.winners is None:
            return
        if verb == "last":
            raise IllegalMoveError("This hand is over; start the next, then mark that last.")
        if verb == JOIN:
            raise IllegalMoveError("This hand is over; seat them when you start the next.")

    def _after(self, move: Move, log: Log) -> Self:
        by_seat = {
            "steal": self.steal,
            "rebuy": self.rebuy,
            LEAVE: self.leave,
            WINNER: self.correct_winner,
        }
        with_numbers = {FIX: self.fix, WON: self.end_with}
        if move.verb == THROW:
            log.thrown = () if move.by_meaning else move.faces
            return self.throw(move.faces, log)
        if move.verb in by_seat:
            return by_seat[move.verb](checks.seat_of(move, self.setup, self.gone), log)
        if move.verb == JOIN:
            if move.seat is None or len(move.numbers) != 1:
                raise IllegalMoveError("'join' needs the latecomer's seat and one neighbour.")
            return self.join(move.seat, move.name, move.numbers[0], log)
        if move.verb in with_numbers:
            seat = checks.seat_of(move, self.setup, self.gone)
            return with_numbers[move.verb](seat, move.numbers, log)
        if move.verb == SEATS:
            return self.reseat(move.numbers, log)
        return self._mark(move, log)

    def _mark(self, move: Move, log: Log) -> Self:
        """Makes a move that only changes how the hand will end."""
        if move.verb == "last":
            if self.last:
                raise IllegalMoveError("This is already the last hand.")
            log.announce("Last hand: the whole pot is paid")
            return replace(self, last=True)
        if move.verb == TIME_UP:
            if self.time_cap is None:
                raise IllegalMoveError("No time cap is running.")
            log.announce("Time is up: last throw")
            return replace(self, time_up=True)
        raise checks.no_such_move(move, ABOUT)

    @cached_property
    def waiting(self) -> Waiting:
        if self.winners is not None:
            return Waiting("nothing")
        if self.steals:
            question = who("Steal from?", self.setup, self.victims)
            return Waiting("choice", self.turn, offer=Offer("Steal", "steal", (question,)))
        return Waiting("throw", self.turn, self.dice)

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self.winners is not None:
            return ()
        offers = []
        broke = [seat for seat in self.seated if not self.chips[seat] and seat not in self.rebought]
        if self.house.rebuy and broke and not self.steals:
            offers.append(Offer("Rebuy", "rebuy", (who("Who rebuys?", self.setup, broke),)))
        if (self.house.two_pot or self.house.dot_to_win) and not self.last:
            offers.append(Offer("Last hand", "last"))
        return tuple(offers)

    @cached_property
    def board(self) -> Board:
        chips = {self.setup.players[seat]: self.chips[seat] for seat in self.order}
        public = {"chips": chips, "pot": self.pot}
        return Board(
            "Pot", self.pot, "chips", self.chips, self.order, self.gone, self._lines(), public
        )

    def _lines(self) -> tuple[str, ...]:
        if self.winners is not None:
            return ()
        lines = []
        if self.steals:
            lines.append(f"Steal {counted(self.steals, 'chip')}")
        if len(self.holders) == 1:
            lines.append("Keep every chip to win")
        if self.time_up:
            lines.append("Time is up: last throw")
        return tuple(lines)

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(self.house.meanings)

    @property
    def result(self) -> Result | None:
        if self.winners is None:
            return None
        seats = range(len(self.chips))
        refund = self.shares_of(self.pot, self.seated)
        return Result(
            winners=self.winners,
            bought=tuple(self.paid_in(seat) for seat in seats),
            held=self.chips,
            rebuys=tuple(int(seat in self.rebought) for seat in seats),
            pot=self.won,
            carry=self.pot,
            refund=tuple(refund.get(seat, 0) for seat in seats),
        )

    def paid_in(self, seat: int) -> int:
        return BUY_IN * (1 + (seat in self.rebought) + self.returned.count(seat))

    @property
    def key(self) -> str | None:
        return self.house.key

    @property
    def meanings(self) -> Mapping[str, str]:
        return self.house.meanings

    @property
    def time_cap(self) -> float | None:
        if self.house.minutes is None or self.time_up or self.winners is not None:
            return None
        return self.house.minutes * 60

    def chances(self) -> tuple[tuple[float, ...], bool] | None:
        if self.winners is not None:
            return None
        from dicetable.games.lcr.odds import live_odds  # numpy is loaded only when asked

        odds = live_odds(self)
        return odds.win, odds.exact

    def odds_rows(self) -> tuple[OddsRow, ...]:
        if self.winners is not None:
            return ()
        from dicetable.games.lcr.odds import odds_page  # numpy is loaded only when asked

        return odds_page(self)
