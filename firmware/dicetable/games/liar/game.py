"""Liar Dice behind the `Game` interface."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Self

from dicetable.games import checks, words
from dicetable.games.about import About, Option
from dicetable.games.dice import PIPS, RANKED, RANKED_WORDS, read_face
from dicetable.games.errors import IllegalMoveError, MalformedMoveError
from dicetable.games.game import Game
from dicetable.games.liar.help import ABOUT, options
from dicetable.games.liar.odds import odds_page
from dicetable.games.liar.position import DICE, Bid, LiarPosition
from dicetable.games.log import Log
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
    Move,
    Offer,
    OfferQuestion,
    Result,
    Row,
    Setup,
    Waiting,
)
from dicetable.structs import AbstractStructMeta, replace

SPOT_ON = "spot-on"
"""The move for a round that `seat` won by saying that the bid was exact."""
ALL_BUT = "all but "
MOST_LIVES = 99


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
        wild = checks.wild_face(rules, RANKED_WORDS[setup.dice])
        lives = checks.number(rules, "lives", range(1, MOST_LIVES + 1))
        spot_on = checks.switch(rules, "spot-on")
        spelt = checks.spell_rules({"wild": wild, "lives": lives, "spot-on": spot_on})
        setup = replace(setup, rules=spelt)
        left = (lives or DICE,) * len(setup.players)
        return cls(setup, wild, lives is not None, spot_on, left, setup.first or 0)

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
        if verb in ("lost", "call", "exact", LEAVE, WON):
            return Move(verb, seat=words.read_seat(rest, self.setup.players, f"{verb} NAME"))
        if verb == JOIN:
            return self.joining(rest)
        if verb == "bid":
            return self._read_bid(rest)
        if verb == "count":
            matched = words.read_number(rest)
            if matched is None:
                raise MalformedMoveError("Say how many dice matched, as in 'count 4'.")
            return Move(verb, numbers=(matched,))
        ways = (RANKED_WORDS[self.setup.dice],)
        return Move(THROW, words.read_throw(text, ways, self.faces, ABOUT, self.setup.rules))

    def _read_bid(self, text: str) -> Move:
        # "3x5" has a times sign; "six" has not.
        parts = words.split_list(re.sub(r"(?<![a-z])[x*\N{MULTIPLICATION SIGN}]", " ", text))
        count = words.read_number(parts[0]) if len(parts) == 2 else None
        if count is None:
            raise MalformedMoveError(
                f"A bid is a count and then a face, as in 'bid 3 {self.faces[-2]}'."
            )
        face = read_face(parts[1], RANKED_WORDS[self.setup.dice])
        if face is None:
            raise MalformedMoveError(
                f"{words.quote(parts[1])} is not a face of these dice; "
                f"use {words.listed(self.faces)}."
            )
        return Move("bid", (face,), numbers=(count,))

    def play(self, move: Move) -> tuple[Self, Effect]:
        checks.check_timing(move, self.result)
        log = Log()
        return self._after(move, log), log.effect

    def _after(self, move: Move, log: Log) -> Self:
        by_seat = {
            "lost": self.lose,
            "call": self.call,
            "exact": self.call_exact,
            SPOT_ON: self.all_lose_but,
            WON: self.win,
        }
        if move.verb in by_seat:
            return by_seat[move.verb](checks.seat_of(move, self.setup, self.out), log)
        match move:
            case Move("bid", faces=(face,), numbers=(count,)):
                return self.raise_to(Bid(count, face), log)
            case Move("count", numbers=(matched,)):
                return self.count(matched, log)
            case Move("bid" | "count"):
                raise IllegalMoveError("A bid takes one count and one face; a count, one number.")
        if move.verb == THROW:
            return self.show(move.faces, log)
        if move.verb in (LEAVE, WINNER):
            act = self.leave if move.verb == LEAVE else self.win
            return act(checks.seat_of(move, self.setup, self.gone), log)
        raise checks.no_such_move(move, ABOUT)

    @cached_property
    def waiting(self) -> Waiting:
        if self.over:
            return Waiting("nothing")
        if self.caller is None:
            advice = ("Hold OK: raise or call",) if self.bid else ("Bid aloud, or hold OK",)
            return Waiting("choice", self.turn, offer=self._who_lost(), advice=advice)
        question = _pick_number("How many matched?", range(self.in_play + 1))
        offer = Offer("Count", "count", (question,))
        return Waiting(
            "count", self.turn, self.dice[self.turn], offer, advice=("Put dice in the tray, or",)
        )

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self.over:
            return ()
        if self.caller is not None:
            return (self._who_lost(),)
        offers = []
        if counts := range(self.lowest_count, self.in_play + 1):
            faces = tuple(Answer(face, face, face=face) for face in self.faces)
            questions = _pick_number("How many dice?", counts), OfferQuestion("Which face?", faces)
            offers.append(Offer("Bid", "bid", questions))
        if self.bid:
            callers = who("Who calls?", self.setup, clockwise(self.live, self.turn))
            offers.append(Offer("Call", "call", (callers,)))
            if self.spot_on:
                offers.append(
                    Offer("Spot on", "exact", (replace(callers, prompt="Who says exact?"),))
                )
        return tuple(offers)

    def _who_lost(self) -> Offer:
        question = who("Who lost?", self.setup, self.live)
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
        lines = []
        if self.with_lives:
            public["lives"] = by_name(self.setup, self.left)
        if self.bid:
            public["bid"] = {"count": self.bid.count, "face": self.bid.face}
            called = "" if self.caller is None else ", exact?" if self.exact else ", called"
            lines.append(f"Bid: {self.bid}{called}")
        if self.shown:
            lines.append(f"{self.matched} found so far")
        order = tuple(range(len(self.left)))
        unit = "lives" if self.with_lives else "dice"
        return Board("Dice", self.in_play, unit, self.left, order, self.out, tuple(lines), public)

    @property
    def result(self) -> Result | None:
        return takes_the_antes(self.setup, self.live[0]) if self.over else None

    def paid_in(self, seat: int) -> int:
        return 1

    @property
    def key(self) -> str | None:
        return self.wild and f"{self.wild} is wild"

    def odds_rows(self) -> tuple[Row, ...]:
        return () if self.over else odds_page(self)


def _pick_number(prompt: str, numbers: Iterable[int]) -> OfferQuestion:
    return OfferQuestion(prompt, tuple(Answer(str(n), str(n), number=n) for n in numbers))
