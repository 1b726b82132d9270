"""Poker Dice behind the `Game` interface."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Self

from dicetable.games import checks, words
from dicetable.games.about import About, Option
from dicetable.games.dice import CARDS, RANKED
from dicetable.games.errors import MalformedMoveError
from dicetable.games.game import Game
from dicetable.games.log import Log
from dicetable.games.poker.contest import Contest
from dicetable.games.poker.hands import DICE, Rank
from dicetable.games.poker.help import ABOUT, options
from dicetable.games.poker.house import PokerRules, spellings
from dicetable.games.poker.position import STAND, PokerPosition, Stage
from dicetable.games.review import Review
from dicetable.games.seats import by_name, clockwise, pays_the_others, takes_the_antes, who
from dicetable.games.values import (
    JOIN,
    LEAVE,
    THROW,
    WINNER,
    WON,
    Board,
    Effect,
    Move,
    OddsRow,
    Offer,
    Result,
    Setup,
    Waiting,
)
from dicetable.structs import AbstractStructMeta, replace

SKIP = Move("skip")


class Poker(PokerPosition, Game, frozen=True, dict=True, metaclass=AbstractStructMeta):
    about: ClassVar[About] = ABOUT

    @classmethod
    def options(cls, dice: str) -> tuple[Option, ...]:
        return options(RANKED.get(dice, CARDS))

    @classmethod
    def needs(cls, players: int) -> str:
        return f"{DICE} dice"

    @classmethod
    def start(cls, setup: Setup) -> Self:
        checks.check_setup(setup, ABOUT)
        house = PokerRules.read(setup)
        order = clockwise(range(len(setup.players)), setup.first or 0)
        stage = Stage.ROLL_OFF if setup.first is None else Stage.ROUND
        contest = Contest(order, throws=1) if setup.first is None else house.contest(order)
        setup = replace(setup, rules=house.spelt)
        return cls(setup, house, stage, contest, (0,) * len(order), order[0])

    def parse(self, text: str) -> Move:
        verb, rest = words.split_move(text)
        if verb == WON and self.has_one_loser:
            raise MalformedMoveError("All but one win this game, so say who lost: 'lost NAME'.")
        if verb in (LEAVE, "lost" if self.has_one_loser else WON):
            seat = words.read_seat(rest, self.setup.players, f"{verb} NAME")
            return Move(LEAVE if verb == LEAVE else WON, seat=seat)
        if verb == JOIN:
            return self.joining(rest)
        if verb in (STAND.verb, SKIP.verb):
            words.alone(verb, rest)
            return Move(verb)
        ways = spellings(self.setup.dice)
        return Move(THROW, words.read_throw(text, ways, self.faces, ABOUT, self.setup.rules))

    def play(self, move: Move) -> tuple[Self, Effect]:
        checks.check_timing(move, self.result)
        log = Log()
        if move.verb == THROW:
            after = self.throw(move.faces, log)
        elif move.verb == STAND.verb:
            after = self.stand(log)
        elif move.verb == SKIP.verb:
            after = self.skip(log)
        elif move.verb == LEAVE:
            after = self.leave(checks.seat_of(move, self.setup, self.gone), log)
        elif move.verb in (WON, WINNER):
            barred = self.gone if self.result else self.gone | self.knocked_out
            end = self._lose if self.has_one_loser else self._win
            after = end(checks.seat_of(move, self.setup, barred), log)
        else:
            raise checks.no_such_move(move, ABOUT)
        return after, log.effect

    @cached_property
    def waiting(self) -> Waiting:
        if self.over:
            return Waiting("nothing")
        lying = self.contest.lying
        return Waiting("throw", self.turn, self.dice, kept=lying, stand=STAND if lying else None)

    @property
    def offers(self) -> tuple[Offer, ...]:
        if not self.over and self.stage is Stage.CONSOLATION:
            return (Offer("Skip to final", SKIP.verb),)
        return ()

    @property
    def who_won(self) -> Offer:
        if not self.has_one_loser:
            return Offer("Who won?", WON, (who("Who won?", self.setup, self.live),))
        asked = who("Who lost?", self.setup, self.live)
        answers = tuple(replace(answer, verb=WON) for answer in asked.answers)
        return Offer(asked.prompt, "lost", (replace(asked, answers=answers),))

    @property
    def has_one_loser(self) -> bool:
        return self.house.loser_buys

    @cached_property
    def board(self) -> Board:
        over = self.over
        ranking, lying = self.house.ranking, () if over else self.contest.lying
        public = {
            "round": self.round,
            "score": by_name(self.setup, self.score),
            "pot": 0 if over else self.at_stake,
            "stage": self.stage.value,
            "hand": ranking.name(ranking.hand(lying)) if lying else None,
            "throws_left": 0 if over else self.contest.throws_left,
        }
        unit = "points" if self.house.on_points else "rounds"
        lines = () if over else tuple(filter(None, (self._turn_line(), self._aim_line())))
        order = tuple(range(len(self.score)))
        return Board(
            "Round",
            self.round,
            unit,
            self.score,
            order,
            self.out,
            lines,
            public,
            round=None if over else self.shown_round(),
            rounds=self.house.rounds if self.stage is Stage.ROUND else None,
            last_round=self.judged.shown_round() if self.judged else None,
            safe=self.safe - self.gone,
        )

    def _turn_line(self) -> str:
        contest = self.contest
        if self.stage is Stage.ROLL_OFF:
            return "Highest die opens"
        if contest.lying:
            hand = self.house.ranking.hand(contest.lying)
            # "Three of a kind" would need a second line.
            alike = hand.rank in (Rank.THREE_OF_A_KIND, Rank.FOUR_OF_A_KIND, Rank.FIVE_OF_A_KIND)
            name = self.house.ranking.name(hand) if alike else hand.rank.words.capitalize()
            return f"{name}, {contest.throws_left} to go"
        throws = words.counted(contest.throws, "throw")
        if contest.tie_break:
            return f"Tie-break, {throws}"
        if self.stage is not Stage.ROUND:
            return f"{self.stage.value.capitalize()}, {throws}"
        return f"Up to {throws}" if contest.throws > 1 else "One throw"

    def _aim_line(self) -> str | None:
        if self.scoring and self.contest.lying:
            points = self.house.points(self.house.ranking.hand(self.contest.lying))
            return f"Worth {words.counted(points, 'point')}"
        if self.scoring and self.house.target:
            return f"First to {self.house.target}"
        if self.to_beat:
            return f"Beat {self.house.ranking.spell(self.to_beat.values)}"
        return None

    @property
    def faces(self) -> tuple[str, ...]:
        return self.house.ranking.faces

    @property
    def result(self) -> Result | None:
        if self.loser is not None:
            others = [seat for seat in self.live if seat != self.loser]
            return pays_the_others(self.setup, self.loser, others)
        return None if self.winner is None else takes_the_antes(self.setup, self.winner)

    def paid_in(self, seat: int) -> int:
        if self.result:
            return self.result.bought[seat]
        if self.house.loser_buys:
            return 0 if seat in self.safe else self.at_stake
        return 1

    @property
    def at_stake(self) -> int:
        return len(self.live) - 1 if self.house.loser_buys else len(self.score)

    @property
    def key(self) -> str | None:
        wild = self.house.ranking.wild
        return wild and f"{wild} is wild"

    def odds_rows(self) -> tuple[OddsRow, ...]:
        if self.over or self.stage is Stage.ROLL_OFF:
            return ()
        from dicetable.games.poker.hints import hints  # numpy is loaded only when asked

        return tuple((line,) for line in hints(self))

    def review(self, moves: Iterable[tuple[Move, Effect]]) -> Review:
        from dicetable.games.poker.skill import review  # numpy is loaded only when asked

        game, steps = self.start(self.setup), []
        for move, effect in moves:
            steps.append((game, move, effect.thrown))
            game = game.play(move)[0]
        return review(game, steps)
