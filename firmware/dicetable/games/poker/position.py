"""How a game of Poker Dice stands, and how it goes from turn to round to winner."""

from collections.abc import Iterable
from enum import Enum
from typing import Self

from msgspec import Struct

from dicetable.games import checks
from dicetable.games.errors import IllegalMoveError
from dicetable.games.log import Log
from dicetable.games.poker.contest import Contest
from dicetable.games.poker.hands import DICE, Hand, Rank
from dicetable.games.poker.house import PokerRules
from dicetable.games.seats import added, clockwise
from dicetable.games.values import Move, Round, SeatDice, Setup
from dicetable.games.words import counted
from dicetable.structs import replace

FINALISTS = 2
STAND = Move("stand")


class Stage(Enum):
    ROLL_OFF = "roll-off"
    ROUND = "round"
    CONSOLATION = "consolation"
    SUDDEN_DEATH = "sudden death"


class PokerPosition(Struct, frozen=True):
    setup: Setup
    house: PokerRules
    stage: Stage
    contest: Contest
    score: tuple[int, ...]
    opener: int
    """Who opened this round; during the consolation, who opens the final."""
    round: int = 1
    best: int = 0
    """In elimination, the seat with this round's best hand, kept through a tie for lowest."""
    knocked_out: frozenset[int] = frozenset()
    gone: frozenset[int] = frozenset()
    safe: frozenset[int] = frozenset()
    """Under loser-buys, the seats that have won a round."""
    winner: int | None = None
    loser: int | None = None
    """Under loser-buys, the game ends with a loser in place of a winner."""
    judged: "PokerPosition | None" = None
    """The position in which the last contest was judged, kept for showing until the next throw."""

    @property
    def over(self) -> bool:
        return self.winner is not None or self.loser is not None

    @property
    def live(self) -> tuple[int, ...]:
        out = self.knocked_out | self.gone
        return tuple(seat for seat in range(len(self.score)) if seat not in out)

    @property
    def out(self) -> frozenset[int]:
        """Those who have no more to throw: a consolation round brings its players back in."""
        consoled = self.stage is Stage.CONSOLATION and not self.over
        return self.gone if consoled else self.knocked_out | self.gone

    @property
    def turn(self) -> int:
        return self.contest.due[0]

    @property
    def dice(self) -> int:
        return 1 if self.stage is Stage.ROLL_OFF else DICE

    @property
    def scoring(self) -> bool:
        """Whether the hands now being thrown score points."""
        return self.stage is Stage.ROUND and self.house.on_points

    @property
    def knocking_out(self) -> bool:
        return self.stage is Stage.ROUND and self.house.elimination

    @property
    def to_beat(self) -> Hand | None:
        """The best hand so far or, where the lowest is knocked out, the lowest."""
        if self.scoring or not self.contest.hands:
            return None
        return self.contest.ranked[-1 if self.knocking_out else 0]

    @property
    def round_title(self) -> str:
        if self.stage is Stage.ROUND:
            of = f" of {self.house.rounds}" if self.house.rounds else ""
            title = f"Round {self.round}{'' if self.contest.tie_break else of}"
        else:
            title = self.stage.value.capitalize()
        return f"{title}: tie-break" if self.contest.tie_break else title

    def shown_round(self) -> Round:
        """The contest for showing: everybody's hand, and whose is to beat or has decided it."""
        contest = self.contest
        hands = [self._shown(turn.seat, turn.faces, final=True) for turn in contest.hands]
        if contest.lying:
            hands.append(self._shown(self.turn, contest.lying, final=False))
        shown = Round(self.round_title, tuple(hands))
        if self.to_beat is None:
            return shown
        level = contest.level_at(min if self.knocking_out else max)
        if contest.due:
            return replace(shown, marked=level[0], mark="to beat")
        won = "safe" if self.house.loser_buys else "wins"
        mark = "opens" if self.stage is Stage.ROLL_OFF else "out" if self.knocking_out else won
        return shown if len(level) > 1 else replace(shown, marked=level[0], mark=mark)

    def _shown(self, seat: int, faces: tuple[str, ...], *, final: bool) -> SeatDice:
        if self.stage is Stage.ROLL_OFF:
            return SeatDice(seat, faces, "")
        ranking = self.house.ranking
        return SeatDice(seat, ranking.arranged(faces), ranking.name(ranking.hand(faces)), final)

    def _name(self, seat: int) -> str:
        return self.setup.players[seat]

    def throw(self, faces: tuple[str, ...], log: Log) -> Self:
        checks.check_throw(faces, self.house.ranking.faces, self.dice, self._name(self.turn))
        log.seat = self.turn
        if not self.contest.lying:
            log.thrown = faces
        after = replace(self, contest=self.contest.after_throw(faces), judged=None)
        return after if after.contest.throws_left else after.stand(log)

    def stand(self, log: Log) -> Self:
        lying, ranking = self.contest.lying, self.house.ranking
        if not lying:
            raise IllegalMoveError(f"{self._name(self.turn)} must throw before standing.")
        log.seat = self.turn
        score = self.score
        if self.stage is Stage.ROLL_OFF:
            values = ranking.values(lying)
            hand = Hand(values[0], Rank.HIGH_DIE, values)
        else:
            hand = ranking.hand(lying)
            log.hand = hand.strength, ranking.name(hand)
            log.announce(f"{self._name(self.turn)}: {ranking.name(hand)}")
        if self.scoring:
            score = added(score, self.turn, self.house.points(hand))
            log.news.append(f"That scores {counted(self.house.points(hand), 'point')}")
        after = replace(self, score=score, contest=self.contest.after_turn(hand))
        if after.contest.throws < self.contest.throws:
            log.news.append(f"The others get {counted(after.contest.throws, 'throw')}")
        return after if after.contest.due else after._judge(log)

    def skip(self, log: Log) -> Self:
        if self.stage is not Stage.CONSOLATION:
            raise IllegalMoveError("Only a consolation round can be skipped, and this is not one.")
        log.announce("On to the final")
        return self._open(Stage.ROUND, self.live, self.opener)

    def leave(self, seat: int, log: Log) -> Self:
        log.seat = seat
        log.announce(f"{self._name(seat)} leaves")
        after = replace(self, gone=self.gone | {seat}, contest=self.contest.without(seat))
        if self.house.loser_buys:
            return after if seat in self.safe else after._lose(seat, log)
        if len(after.live) == 1:
            return after._win(after.live[0], log)
        if len(after.contest.seats) > 1:
            return after if after.contest.due else after._judge(log)
        if self.knocking_out:
            # One of the two level for lowest has gone, which spares the other.
            return after._survive(log)
        return after._take(after.contest.seats[0], log)

    def _judge(self, log: Log) -> Self:
        """Decides the contest, once everybody in it has had a turn."""
        return replace(self._decide(log), judged=replace(self, judged=None))

    def _decide(self, log: Log) -> Self:
        if self.scoring:
            return self._next_round(self.opener + 1, log)
        contest = self.contest
        after = self if contest.tie_break else replace(self, best=contest.level_at(max)[0])
        level = contest.level_at(min if self.knocking_out else max)
        if len(level) > 1:
            log.announce(f"{len(level)} level: one throw each")
            return replace(after, contest=Contest(level, throws=1, tie_break=True))
        if self.stage is not Stage.ROLL_OFF:
            pair = contest.ranked[-2:] if self.knocking_out else contest.ranked[:2]
            log.announce(self.house.ranking.why(*pair))
        if not self.knocking_out:
            return after._take(level[0], log)
        log.announce(f"{self._name(level[0])} is out")
        return replace(after, knocked_out=self.knocked_out | {level[0]})._survive(log)

    def _take(self, seat: int, log: Log) -> Self:
        """Gives the contest to `seat`, and moves on to whatever follows it."""
        if self.stage is Stage.ROLL_OFF:
            log.announce(f"{self._name(seat)} opens")
            return self._open(Stage.ROUND, self.live, seat)
        if self.stage is Stage.CONSOLATION:
            log.announce(f"{self._name(seat)} wins consolation")
            return self._open(Stage.ROUND, self.live, self.opener)
        after = self if self.house.on_points else replace(self, score=added(self.score, seat, 1))
        if self.house.loser_buys:
            return after._spare(seat, log)
        majority = self.house.rounds is not None and after.score[seat] * 2 > self.house.rounds
        if self.stage is Stage.SUDDEN_DEATH or majority:
            return after._win(seat, log)
        log.announce(f"{self._name(seat)} wins round {self.round}")
        return after._next_round(seat + 1, log)

    def _spare(self, seat: int, log: Log) -> Self:
        """Makes `seat` safe under loser-buys, and opens the next round among the rest."""
        log.announce(f"{self._name(seat)} is safe")
        after = replace(self, safe=self.safe | {seat})
        rest = [other for other in self.live if other not in after.safe]
        if len(rest) == 1:
            return after._lose(rest[0], log)
        return replace(after, round=self.round + 1)._open(Stage.ROUND, rest, seat + 1)

    def _next_round(self, opener: int, log: Log) -> Self:
        most = max(self.score[seat] for seat in self.live)
        reached = self.house.target is not None and most >= self.house.target
        after = replace(self, round=self.round + 1)
        if not reached and self.round != self.house.rounds:
            return after._open(Stage.ROUND, self.live, opener)
        leaders = [seat for seat in self.live if self.score[seat] == most]
        if len(leaders) == 1:
            return self._win(leaders[0], log)
        log.announce(f"{len(leaders)} level: sudden death")
        return after._open(Stage.SUDDEN_DEATH, leaders, opener)

    def _survive(self, log: Log) -> Self:
        """Credits the survivors of an elimination round, and opens the next."""
        score = tuple(rounds + (seat in self.live) for seat, rounds in enumerate(self.score))
        if len(self.live) == 1:
            return replace(self, score=score)._win(self.live[0], log)
        after = replace(self, score=score, round=self.round + 1)
        after = after._open(Stage.ROUND, self.live, self.best + 1)
        losers = self.knocked_out - self.gone
        if self.house.consolation and len(self.live) == FINALISTS and len(losers) > 1:
            contest = self.house.contest(clockwise(losers, after.opener))
            return replace(after, stage=Stage.CONSOLATION, contest=contest)
        return after

    def _open(self, stage: Stage, seats: Iterable[int], start: int) -> Self:
        order = clockwise(seats, start)
        contest = self.house.contest(order)
        return replace(self, stage=stage, contest=contest, opener=order[0])

    def _win(self, seat: int, log: Log) -> Self:
        log.announce(f"{self._name(seat)} wins the game")
        return replace(self, winner=seat, knocked_out=self.knocked_out - {seat})

    def _lose(self, seat: int, log: Log) -> Self:
        log.announce(f"{self._name(seat)} loses, and buys")
        return replace(self, loser=seat)
