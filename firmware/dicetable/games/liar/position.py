"""How a game of Liar Dice stands, and how bids, calls and losses change it."""

from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.errors import IllegalMoveError
from dicetable.games.liar.bids import Bid, Bidding, BidStyle
from dicetable.games.log import Log
from dicetable.games.poker.hands import DICE, Hand
from dicetable.games.seats import added, clockwise, left_of, right_of
from dicetable.games.values import BANK, PublicBid, Round, SeatDice, Setup
from dicetable.games.words import sentence
from dicetable.structs import replace


class LiarPosition(Struct, frozen=True):
    setup: Setup
    bidding: Bidding
    with_lives: bool
    spot_on: bool
    left: tuple[int, ...]
    """Each seat's dice, or lives."""
    turn: int
    round: int = 1
    gone: frozenset[int] = frozenset()
    bid: Bid | None = None
    caller: int | None = None
    exact: bool = False
    """The caller says that the bid is exactly right, and not that it fails."""
    shown: tuple[SeatDice, ...] = ()
    """The dice shown since the call, clockwise from the caller."""
    last_round: Round | None = None
    """The round that has just ended, kept for showing until the next bid or call."""
    last_bid: PublicBid | None = None
    """The last round's bid and verdict, if it was refereed."""

    @property
    def faces(self) -> tuple[str, ...]:
        return self.bidding.faces

    @property
    def one_cup(self) -> bool:
        return self.bidding.style is BidStyle.ONE_CUP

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
        """Each seat's dice. The one cup is with whoever is to play."""
        if self.one_cup:
            return added((0,) * len(self.left), self.turn, DICE)
        return tuple(DICE if left and self.with_lives else left for left in self.left)

    @property
    def in_play(self) -> int:
        return sum(self.dice)

    @property
    def shown_faces(self) -> tuple[str, ...]:
        return tuple(face for hand in self.shown for face in hand.faces)

    @property
    def unshown(self) -> int:
        return self.in_play - len(self.shown_faces)

    @property
    def matched(self) -> int:
        """How many of the dice shown count towards a bid on one face."""
        matching = (*self.bid.faces, self.bidding.wild) if self.bid else ()
        return sum(face in matching for face in self.shown_faces)

    @property
    def countable(self) -> bool:
        """Whether the bid can be settled by saying how many dice matched."""
        return self.bid is not None and self.bid.count is not None and not self.one_cup

    @property
    def under_the_cup(self) -> Hand | None:
        """The hand in the one-cup game, once it has been shown."""
        return self.bidding.ranking.hand(self.shown_faces) if self.one_cup and self.shown else None

    @property
    def public_bid(self) -> PublicBid | None:
        if self.bid is None:
            return None
        found = f"{self.matched} found" if self.shown and self.countable else ""
        said, dice = self.bidding.spoken(self.bid), self.bidding.named_dice(self.bid)
        return PublicBid(
            said, dice, self.caller, self.shown[0].name if self.under_the_cup else found
        )

    @property
    def shown_round(self) -> Round:
        return Round(f"Round {self.round}", self.shown)

    def _name(self, seat: int) -> str:
        return self.setup.players[seat]

    def raise_to(self, bid: Bid, log: Log) -> Self:
        """Makes a bid or, after a one-cup call that named none, says what the claim was."""
        if self.bid is not None:
            self._check_not_called()
        self._check_bid(bid)
        log.announce(f"Bid: {self.bidding.spoken(bid)}")
        after = replace(self, bid=bid, last_round=None, last_bid=None)
        if self.caller is None:
            # Only the last bid need be entered, so it may not be the bid of the player due.
            return replace(after, turn=left_of(self.turn, self.live))
        log.news.clear()
        return after._judge_the_cup(log)

    def _check_bid(self, bid: Bid) -> None:
        bidding = self.bidding
        checks.check_throw(bid.faces, self.faces, len(bid.faces), "A bid")
        if not bidding.is_bid(bid):
            raise IllegalMoveError(f"There is no such bid. {bidding.usage}")
        if not 1 <= (dice := sum(bid.groups)) <= self.in_play:
            raise IllegalMoveError(
                f"{self.in_play} dice are in play; bid from 1 to {self.in_play}, not {dice}."
            )
        if self.bid and bidding.height(bid) <= bidding.height(self.bid):
            on_counts = bidding.style is BidStyle.COUNTS
            remedy = "more dice, or as many of a higher face" if on_counts else "a higher hand"
            raise IllegalMoveError(
                f"{sentence(bidding.spoken(bid))} does not raise {bidding.spoken(self.bid)}; "
                f"bid {remedy}."
            )

    def call(self, caller: int, bid: Bid | None, log: Log, *, exact: bool) -> Self:
        """Calls `bid`, or the standing one. With one cup, the claim may wait for the look."""
        self._check_not_called()
        if exact:
            self._check_spot_on()
        after = self.raise_to(bid, Log()) if bid and bid != self.bid else self
        if after.bid is None and not self.one_cup:
            raise IllegalMoveError(f"There is no bid to call; enter it first. {self.bidding.usage}")
        log.seat = caller
        if exact and after.bid:
            log.announce(f"{self._name(caller)} says exactly {self.bidding.spoken(after.bid)}")
        else:
            log.announce(f"{self._name(caller)} calls {self._name(right_of(caller, self.live))}")
        return replace(
            after, caller=caller, turn=caller, exact=exact, last_round=None, last_bid=None
        )

    def show(self, faces: tuple[str, ...], log: Log) -> Self:
        self._check_called()
        if self.under_the_cup:
            raise IllegalMoveError("The dice have been shown; enter the claim, or who lost.")
        checks.check_throw(faces, self.faces, self.dice[self.turn], self._name(self.turn))
        log.seat, ranking = self.turn, self.bidding.ranking
        if self.one_cup:
            # These dice were kept and thrown again in secret, so they say nothing about fairness.
            hand = SeatDice(self.turn, ranking.arranged(faces), ranking.name(ranking.hand(faces)))
            return replace(self, shown=(hand,))._judge_the_cup(log)
        log.thrown = faces
        after = replace(self, shown=(*self.shown, SeatDice(self.turn, ranking.arranged(faces), "")))
        if not after._is_certain():
            return replace(after, turn=left_of(self.turn, self.live))
        if self.countable:
            return after.count(after.matched, log)
        return after._settle(holds=not after.missing, found="", log=log)

    @property
    def missing(self) -> int:
        """The fewest further dice that could make the bid good."""
        return self.bidding.missing(self.bid, self.shown_faces) if self.bid else 0

    def _is_certain(self) -> bool:
        """Whether the dice that are still hidden cannot change the verdict."""
        # Version 1 had everybody show their dice, and its stored games must replay as played.
        if not self.unshown or self.setup.version == 1:
            return not self.unshown
        too_many = self.bid is not None and self.matched > self.bid.groups[0]
        return (too_many if self.exact else not self.missing) or self.missing > self.unshown

    def count(self, matched: int, log: Log) -> Self:
        self._check_called()
        if self.bid is None or not self.countable:
            raise IllegalMoveError("A count cannot settle this bid; show the dice, or who lost.")
        if not 0 <= matched <= self.in_play:
            raise IllegalMoveError(f"{self.in_play} dice are in play, so {matched} cannot match.")
        wanted = self.bid.groups[0]
        holds = matched == wanted if self.exact else matched >= wanted
        return self._settle(holds=holds, found=f"{matched} found", log=log)

    def _judge_the_cup(self, log: Log) -> Self:
        """Gives the verdict, once both the claim and the hand are known."""
        if self.bid is None or (hand := self.under_the_cup) is None:
            return self
        return self._settle(
            holds=self.bidding.reaches(self.bid, hand), found=self.shown[0].name, log=log
        )

    def _settle(self, *, holds: bool, found: str, log: Log) -> Self:
        bid, caller = self.public_bid, self.caller
        assert bid is not None
        assert caller is not None
        verdict = (("fails", "holds"), ("not exact", "exact"))[self.exact][holds]
        bid = replace(bid, found=found, verdict=verdict)
        # The hand under one cup is shown with its dice, and would make the sentence too long.
        log.announce(replace(bid, found="").outcome if self.one_cup else bid.outcome)
        if self.exact:
            after = self.all_lose_but(caller, log) if holds else self.lose(caller, log)
        else:
            after = self.lose(caller if holds else right_of(caller, self.live), log)
        return replace(after, last_bid=bid)

    def lose(self, loser: int, log: Log) -> Self:
        if log.seat is None:
            log.seat = loser
        log.moved[loser, BANK] += 1
        after = replace(self, left=added(self.left, loser, -1))
        penalty = "loses a life" if self.with_lives else "loses a die"
        log.announce(f"{self._name(loser)} {penalty if after.left[loser] else 'is out'}")
        return after._new_round(loser, log, replace(self.shown_round, marked=loser, mark="loses"))

    def all_lose_but(self, caller: int, log: Log) -> Self:
        """Takes one from every other player, since `caller` rightly said that the bid was exact."""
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
        ended = replace(self.shown_round, marked=caller, mark="wins")
        return replace(self, left=left)._new_round(caller, log, ended)

    def leave(self, seat: int, log: Log) -> Self:
        log.seat = seat
        log.announce(f"{self._name(seat)} leaves")
        after = replace(
            self, left=added(self.left, seat, -self.left[seat]), gone=self.gone | {seat}
        )
        if not self.left[seat]:
            return after
        log.moved[seat, BANK] += self.left[seat]
        return after._new_round(self.turn, log, None)

    def win(self, seat: int, log: Log) -> Self:
        """Gives `seat` the game, however it stands."""
        left = added((0,) * len(self.left), seat, self.left[seat] or 1)
        for other, (was, now) in enumerate(zip(self.left, left, strict=True)):
            if was != now:
                log.moved[(other, BANK) if was > now else (BANK, other)] += abs(was - now)
        return replace(self, left=left)._new_round(seat, log, None)

    def _new_round(self, opener: int, log: Log, ended: Round | None) -> Self:
        """Starts the next round or, if none has `ended`, this one again."""
        turn = clockwise(self.live, opener)[0]
        if self.over:
            log.announce(f"{self._name(turn)} wins the game")
        number = self.round + (ended is not None and not self.over)
        after = replace(self, turn=turn, round=number, last_round=ended, last_bid=None)
        return replace(after, bid=None, caller=None, exact=False, shown=())

    def _check_called(self) -> None:
        if self.caller is None:
            raise IllegalMoveError(
                "The dice stay hidden until a call; enter the bid and the call, or who lost."
            )

    def _check_spot_on(self) -> None:
        if not self.spot_on:
            raise IllegalMoveError("This game is played without the spot-on rule.")

    def _check_not_called(self) -> None:
        if self.caller is not None:
            how = "say how many dice matched" if self.countable else "show the dice"
            raise IllegalMoveError(f"{self._name(self.caller)} has called; {how}, or who lost.")
