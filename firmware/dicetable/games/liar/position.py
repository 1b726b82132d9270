"""How a game of Liar Dice stands, and how bids, calls and losses change it."""

from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.dice import RANKED
from dicetable.games.errors import IllegalMoveError
from dicetable.games.log import Log
from dicetable.games.seats import added, clockwise, left_of, right_of
from dicetable.games.values import BANK, Setup
from dicetable.structs import replace

DICE = 5
"""Each player's, at the start."""


class Bid(Struct, frozen=True):
    count: int
    face: str

    def __str__(self) -> str:
        return f"{self.count} x {self.face}"


class LiarPosition(Struct, frozen=True):
    setup: Setup
    wild: str | None
    with_lives: bool
    spot_on: bool
    left: tuple[int, ...]
    """Each seat's dice, or lives."""
    turn: int
    gone: frozenset[int] = frozenset()
    bid: Bid | None = None
    caller: int | None = None
    exact: bool = False
    """The caller says that the bid is exactly right, and not that it fails."""
    shown: int = 0
    """How many players have shown their dice since the call, clockwise from the caller."""
    matched: int = 0

    @property
    def faces(self) -> tuple[str, ...]:
        return RANKED[self.setup.dice]

    @property
    def live(self) -> tuple[int, ...]:
        return tuple(seat for seat, left in enumerate(self.left) if left)

    @property
    def out(self) -> frozenset[int]:
        return frozenset(range(len(self.left))).difference(self.live)

    @property
    def over(self) -> bool:
        return len(self.live) == 1

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(DICE if left and self.with_lives else left for left in self.left)

    @property
    def in_play(self) -> int:
        return sum(self.dice)

    @property
    def lowest_count(self) -> int:
        """The fewest dice that the next bid may name."""
        if self.bid is None:
            return 1
        return self.bid.count + (self.bid.face == self.faces[-1])

    def _name(self, seat: int) -> str:
        return self.setup.players[seat]

    def raise_to(self, bid: Bid, log: Log) -> Self:
        self._check_not_called()
        checks.check_throw((bid.face,), self.faces, 1, "A bid")
        if not 1 <= bid.count <= self.in_play:
            raise IllegalMoveError(
                f"{self.in_play} dice are in play; bid from 1 to {self.in_play}, not {bid.count}."
            )
        if self.bid and self._height(bid) <= self._height(self.bid):
            raise IllegalMoveError(
                f"{bid} does not raise {self.bid}; bid more dice, or as many of a higher face."
            )
        # Only the last bid need be entered, so it may not be the bid of the player due.
        log.announce(f"Bid: {bid}")
        return replace(self, bid=bid, turn=left_of(self.turn, self.live))

    def call(self, caller: int, log: Log) -> Self:
        self._check_not_called()
        if self.bid is None:
            raise IllegalMoveError("There is no bid to call; enter it first: 'bid COUNT FACE'.")
        log.seat = caller
        log.announce(f"{self._name(caller)} calls {self._name(right_of(caller, self.live))}")
        return replace(self, caller=caller, turn=caller)

    def call_exact(self, caller: int, log: Log) -> Self:
        self._check_spot_on()
        after = self.call(caller, Log())
        log.seat = caller
        log.announce(f"{self._name(caller)} says exactly {self.bid}")
        return replace(after, exact=True)

    def show(self, faces: tuple[str, ...], log: Log) -> Self:
        bid, _ = self._called()
        checks.check_throw(faces, self.faces, self.dice[self.turn], self._name(self.turn))
        log.seat, log.thrown = self.turn, faces
        matched = self.matched + sum(face in (bid.face, self.wild) for face in faces)
        if self.shown + 1 == len(self.live):
            return self.count(matched, log)
        turn = left_of(self.turn, self.live)
        return replace(self, shown=self.shown + 1, matched=matched, turn=turn)

    def count(self, matched: int, log: Log) -> Self:
        bid, caller = self._called()
        if not 0 <= matched <= self.in_play:
            raise IllegalMoveError(f"{self.in_play} dice are in play, so {matched} cannot match.")
        if self.exact:
            right = matched == bid.count
            log.announce(f"{bid} is {'exact' if right else 'not exact'}: {matched} found")
            return self.all_lose_but(caller, log) if right else self.lose(caller, log)
        holds = matched >= bid.count
        log.announce(f"{bid} {'holds' if holds else 'fails'}: {matched} found")
        return self.lose(caller if holds else right_of(caller, self.live), log)

    def lose(self, loser: int, log: Log) -> Self:
        if log.seat is None:
            log.seat = loser
        log.moved[loser, BANK] += 1
        after = replace(self, left=added(self.left, loser, -1))
        penalty = "loses a life" if self.with_lives else "loses a die"
        log.announce(f"{self._name(loser)} {penalty if after.left[loser] else 'is out'}")
        return after._new_round(loser, log)

    def all_lose_but(self, caller: int, log: Log) -> Self:
        """`caller` was right that the bid was exact: every other player loses one."""
        self._check_spot_on()
        if log.seat is None:
            log.seat = caller
        left = self.left
        for seat in clockwise(self.live, caller)[1:]:
            log.moved[seat, BANK] += 1
            left = added(left, seat, -1)
            if not left[seat]:
                log.announce(f"{self._name(seat)} is out")
        log.announce(f"All but {self._name(caller)} lose a {'life' if self.with_lives else 'die'}")
        return replace(self, left=left)._new_round(caller, log)

    def leave(self, seat: int, log: Log) -> Self:
        log.seat = seat
        log.announce(f"{self._name(seat)} leaves")
        after = replace(
            self, left=added(self.left, seat, -self.left[seat]), gone=self.gone | {seat}
        )
        if not self.left[seat]:
            return after
        log.moved[seat, BANK] += self.left[seat]
        return after._new_round(self.turn, log)

    def win(self, seat: int, log: Log) -> Self:
        """Gives `seat` the game, however it stands."""
        left = added((0,) * len(self.left), seat, self.left[seat] or 1)
        for other, (was, now) in enumerate(zip(self.left, left, strict=True)):
            if was != now:
                log.moved[(other, BANK) if was > now else (BANK, other)] += abs(was - now)
        return replace(self, left=left)._new_round(seat, log)

    def _new_round(self, opener: int, log: Log) -> Self:
        turn = clockwise(self.live, opener)[0]
        if self.over:
            log.announce(f"{self._name(turn)} wins the game")
        return replace(self, turn=turn, bid=None, caller=None, exact=False, shown=0, matched=0)

    def _height(self, bid: Bid) -> tuple[int, int]:
        return bid.count, self.faces.index(bid.face)

    def _called(self) -> tuple[Bid, int]:
        if self.bid is None or self.caller is None:
            raise IllegalMoveError(
                "The dice stay hidden until a call; enter the bid and the call, or who lost."
            )
        return self.bid, self.caller

    def _check_spot_on(self) -> None:
        if not self.spot_on:
            raise IllegalMoveError("This game is played without the spot-on rule.")

    def _check_not_called(self) -> None:
        if self.caller is not None:
            raise IllegalMoveError(
                f"{self._name(self.caller)} has called; say how many dice matched, or who lost."
            )
