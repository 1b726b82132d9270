"""Liar Dice behind the `Game` interface."""

from functools import cached_property
from typing import ClassVar, Self

from dicetable.games import checks, words
from dicetable.games.about import About, Option
from dicetable.games.dice import PIPS, RANKED, RANKED_WORDS
from dicetable.games.errors import IllegalMoveError, MalformedMoveError
from dicetable.games.game import Game
from dicetable.games.liar.bids import Bid, Bidding, BidStyle
from dicetable.games.liar.help import ABOUT, options
from dicetable.games.liar.odds import odds_page
from dicetable.games.liar.position import LiarPosition
from dicetable.games.liar.questions import bid_questions, claim_question, pick_number
from dicetable.games.log import Log
from dicetable.games.poker.hands import DICE
from dicetable.games.seats import by_name, clockwise, takes_the_antes, who
from dicetable.games.values import (
    JOIN,
    LEAVE,
    THROW,
    WINNER,
    WON,
    Answer,
    Board,
    Effect,
    Fit,
    Move,
    OddsRow,
    Offer,
    Result,
    Setup,
    Waiting,
)
from dicetable.structs import AbstractStructMeta, replace

SPOT_ON = "spot-on"
"""The move for a round that `seat` won by saying that the bid was exact."""
ALL_BUT = "all but "
CALLS = ("call", "exact")
MOST_LIVES = 99
ONE_CUP_LIVES = 3

_CLASHES = {
    ("hands", "spot-on"): "a poker hand has no exact count",
    ("one-cup", "spot-on"): "a poker hand has no exact count",
    ("one-cup", "hands"): "one shares five dice, and in the other everybody has their own",
}


class Liar(LiarPosition, Game, frozen=True, dict=True, metaclass=AbstractStructMeta):
    about: ClassVar[About] = ABOUT

    @classmethod
    def options(cls, dice: str) -> tuple[Option, ...]:
        return options(RANKED.get(dice, PIPS))

    @classmethod
    def needs(cls, players: int) -> str:
        return f"{DICE * players} dice, {words.counted(players, 'cup')}"

    @classmethod
    def start(cls, setup: Setup) -> Self:
        checks.check_setup(setup, ABOUT)
        known = [option.name for option in cls.options(setup.dice)]
        rules = checks.read_rules(setup.rules, known, ABOUT)
        checks.refuse_clashes(rules, _CLASHES)
        wild = checks.wild_face(rules, RANKED_WORDS[setup.dice])
        lives = checks.number(rules, "lives", range(1, MOST_LIVES + 1))
        on = {name: checks.switch(rules, name) for name in ("spot-on", "hands", "one-cup")}
        setup = replace(setup, rules=checks.spell_rules({"wild": wild, "lives": lives, **on}))
        style = next((each for each in BidStyle if on.get(each.value)), BidStyle.COUNTS)
        lives = lives or (ONE_CUP_LIVES if on["one-cup"] else None)
        left = (lives or DICE,) * len(setup.players)
        bidding = Bidding(style, setup.dice, wild)
        return cls(setup, bidding, lives is not None, on["spot-on"], left, setup.first or 0)

    def parse(self, text: str) -> Move:
        verb, rest = words.split_move(text)
        if (
            verb == "lost"
            and words.find_seat(rest, self.setup.players) is None
            and rest.startswith(ALL_BUT)
        ):
            name = rest.removeprefix(ALL_BUT)
            return Move(
                SPOT_ON, seat=words.read_seat(name, self.setup.players, "lost all but NAME")
            )
        if verb in CALLS:
            return self._read_call(verb, rest)
        if verb in ("lost", LEAVE, WON):
            return Move(verb, seat=words.read_seat(rest, self.setup.players, f"{verb} NAME"))
        if verb == JOIN:
            return self.joining(rest)
        if verb == "bid":
            bid = self.bidding.read(rest)
            return Move(verb, bid.faces, numbers=bid.groups)
        if verb == "count":
            matched = words.read_number(rest)
            if matched is None:
                raise MalformedMoveError("Say how many dice matched, as in 'count 4'.")
            return Move(verb, numbers=(matched,))
        ways = (RANKED_WORDS[self.setup.dice],)
        return Move(THROW, words.read_throw(text, ways, self.faces, ABOUT, self.setup.rules))

    def _read_call(self, verb: str, text: str) -> Move:
        """Reads "call NAME", or "call BID by NAME"."""
        said, by, name = f" {text}".partition(" by ")
        if not by or words.find_seat(text, self.setup.players) is not None:
            said, name = "", text
        bid = self.bidding.read(said.strip()) if said else Bid(())
        return Move(
            verb, bid.faces, words.read_seat(name, self.setup.players, f"{verb} NAME"), bid.groups
        )

    def describe(self, move: Move) -> str | None:
        if move.verb in ("bid", *CALLS) and move.numbers:
            return f"{move.verb} {self.bidding.spoken(Bid(move.numbers, move.faces))}"
        return None

    def play(self, move: Move) -> tuple[Self, Effect]:
        checks.check_timing(move, self.result)
        log = Log()
        return self._after(move, log), log.effect

    def _after(self, move: Move, log: Log) -> Self:
        by_seat = {"lost": self.lose, SPOT_ON: self.all_lose_but, WON: self.win}
        if move.verb in by_seat:
            return by_seat[move.verb](checks.seat_of(move, self.setup, self.out), log)
        if move.verb in CALLS:
            bid = Bid(move.numbers, move.faces) if move.numbers else None
            caller = checks.seat_of(move, self.setup, self.out)
            return self.call(caller, bid, log, exact=move.verb == "exact")
        if move.verb == "bid":
            return self.raise_to(Bid(move.numbers, move.faces), log)
        if move.verb == "count":
            if len(move.numbers) != 1:
                raise IllegalMoveError("A count is one number.")
            return self.count(move.numbers[0], log)
        if move.verb == THROW:
            return self.show(move.faces, log)
        if move.verb in (LEAVE, WINNER):
            act = self.leave if move.verb == LEAVE else self.win
            return act(checks.seat_of(move, self.setup, self.gone), log)
        raise checks.no_such_move(move, ABOUT)

    def fit_of(self, move: Move, was: Game) -> Fit:
        """A corrected die can bring a verdict sooner or later, and so shift the rounds."""
        assert isinstance(was, Liar)
        if move.verb in (WON, WINNER):
            return Fit.FITS
        if was.round < self.round and was.caller is not None:
            return Fit.FITS if move.verb == LEAVE else Fit.NEEDLESS
        # A claim that was entered after the look was asked for only as far as those dice needed.
        same_cup = was.under_the_cup == self.under_the_cup
        return Fit.FITS if was.round == self.round and same_cup else Fit.WRONG

    @cached_property
    def waiting(self) -> Waiting:
        if self.over:
            return Waiting("nothing")
        if self.caller is None:
            call = self._call("Call", "call", "Who calls?")
            advice = () if self.last_bid else ("After a call, press OK",)
            return Waiting(
                "choice", self.turn, offer=self._who_lost(), advice=advice, shortcut=call
            )
        if hand := self.under_the_cup:
            claim = Offer("Claim", "bid", (claim_question(self.bidding, hand),))
            return Waiting("choice", self.turn, offer=claim, ask_at_once=True)
        offer = self._who_lost()
        if self.bid and self.countable:
            question = pick_number("How many matched?", range(self.in_play + 1), self.bid.groups[0])
            offer = Offer("Count", "count", (question,))
        return Waiting("count", self.turn, self.dice[self.turn], offer)

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self.over:
            return ()
        if self.caller is not None:
            return () if self.waiting.offer == self._who_lost() else (self._who_lost(),)
        raises = bid_questions(self.bidding, self.bid, self.in_play)
        return (
            *[Offer("Bid", "bid", raises)] * bool(raises),
            self._call("Call", "call", "Who calls?"),
            *[self._call("Spot on", "exact", "Who says exact?")] * self.spot_on,
        )

    def _call(self, label: str, verb: str, prompt: str) -> Offer:
        """Asks who calls and, where it is needed and has not been entered, the last bid first."""
        callers = who(prompt, self.setup, clockwise(self.live, self.turn))
        if self.bid or self.one_cup:
            return Offer(label, verb, (callers,))
        answers = tuple(replace(one, words=f"by {one.words}") for one in callers.answers)
        bid = bid_questions(self.bidding, None, self.in_play)
        return Offer(label, verb, (*bid, replace(callers, answers=answers)))

    def _who_lost(self) -> Offer:
        # Naming the round keeps people from answering for the one that has just been settled.
        prompt = f"Who lost round {self.round}?" if self.round > 1 else "Who lost?"
        question = who(prompt, self.setup, self.live)
        if self.spot_on:
            all_but = (
                Answer(f"All but {one.label}", ALL_BUT + one.words, one.seat, verb=SPOT_ON)
                for one in question.answers
            )
            question = replace(question, answers=(*question.answers, *all_but))
        return Offer("Who lost?", "lost", (question,))

    @cached_property
    def board(self) -> Board:
        public: dict[str, object] = {
            "dice_left": by_name(self.setup, self.dice),
            "pot": 0 if self.over else len(self.left),
        }
        if self.with_lives:
            public["lives"] = by_name(self.setup, self.left)
        if self.bid and self.countable:
            public["bid"] = {"count": self.bid.groups[0], "face": self.bid.faces[0]}
        elif self.bid:
            public["claim"] = self.bidding.spoken(self.bid)
        shown = {hand.seat for hand in self.shown}
        return Board(
            *(("Round", self.round) if self.one_cup else ("Dice", self.in_play)),
            unit="lives" if self.with_lives else "dice",
            standings=self.left,
            order=tuple(range(len(self.left))),
            out=self.out,
            lines=() if self.over else self._lines(),
            public=public,
            round=None if self.over else self.shown_round,
            last_round=self.last_round,
            face_down=tuple(0 if seat in shown else dice for seat, dice in enumerate(self.dice)),
            bid=self.public_bid or self.last_bid,
        )

    def _lines(self) -> tuple[str, ...]:
        bid = self.public_bid
        if self.caller is None:
            return (f"Bid: {bid.words}" if bid else f"Round {self.round}: throw, bid",)
        if self.under_the_cup:
            return (self.shown[0].name,)
        if bid is None:
            return ("Lift the cup in the tray",)
        called = f"{'Exact?' if self.exact else 'Called:'} {bid.words}"
        if not self.shown:
            return called, "Show dice in the tray"
        short = f"{words.counted(self.missing, 'die', 'dice')} short so far"
        return called, f"{bid.found} so far" if bid.found else short

    @property
    def result(self) -> Result | None:
        return takes_the_antes(self.setup, self.live[0]) if self.over else None

    def paid_in(self, seat: int) -> int:
        return 1

    @property
    def key(self) -> str | None:
        return self.bidding.wild and f"{self.bidding.wild} is wild"

    def odds_rows(self) -> tuple[OddsRow, ...]:
        return () if self.over else odds_page(self)
